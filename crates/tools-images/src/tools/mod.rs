jipsa_toolbox::tools! {
    crate::Images =>
    generate_image::GenerateImage,
    edit_image::EditImage,
    edit_local_image::EditLocalImage,
    get_image_help::GetImageHelp,
}
