/// The build script makes a permission for each, without which no window may call it.
pub(crate) const COMMANDS: &[&str] =
    &["pick_folder", "play", "open_link", "needs_answer", "hide_widget", "open_main"];
