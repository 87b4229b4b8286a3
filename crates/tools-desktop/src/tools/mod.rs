jipsa_toolbox::tools! {
    crate::Host =>
    launch_program::Launch,
    focus_program::Focus,
    close_program::Close,
    list_programs::List,
    open_url::OpenUrl,
    open_folder::OpenFolder,
    control_media::Control,
    read_clipboard::ReadClipboard,
    write_clipboard::WriteClipboard,
    take_screenshot::TakeScreenshot,
    control_power::ControlPower,
    get_system_status::GetStatus,
}
