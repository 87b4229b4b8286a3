jipsa_toolbox::tools! {
    crate::Answers =>
}
