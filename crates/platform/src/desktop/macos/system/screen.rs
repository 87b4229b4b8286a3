//! What the main display shows.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use objc2_core_graphics::CGRequestScreenCaptureAccess;

use super::output;
use crate::desktop::macos::session::screenshots_folder;
use crate::desktop::{Error, Result, failed};

/// Without the permission the picture would show only the wallpaper. The system asks for it once.
pub(super) fn capture() -> Result<Vec<u8>> {
    if !CGRequestScreenCaptureAccess() {
        return Err(Error::ScreenNotPermitted);
    }
    let folder = tempfile::tempdir().map_err(failed)?;
    let file = folder.path().join("screen.png");
    output(Command::new("/usr/sbin/screencapture").args(["-x", "-t", "png"]).arg(&file))?;
    fs::read(file).map_err(failed)
}

/// The one that the user chose for the system's own screenshots.
pub(super) fn folder() -> Option<PathBuf> {
    let setting = ["read", "com.apple.screencapture", "location"];
    let setting = output(Command::new("/usr/bin/defaults").args(setting)).ok()?;
    Some(screenshots_folder(&setting, &dirs::home_dir()?)).filter(|folder| folder.is_dir())
}
