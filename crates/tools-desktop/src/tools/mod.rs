jipsa_toolbox::tools! {
    crate::Host =>
    launch_program::Launch,
    close_program::Close,
    list_programs::List,
    open_url::OpenUrl,
    open_folder::OpenFolder,
    control_media::Control,
}
