//! Only a signed bundle may use the notification centre itself, so a script does it.

use std::io;
use std::process::Command;

use super::Notification;

pub(super) fn show(notification: &Notification) -> io::Result<()> {
    let sound = if notification.rings { r#" sound name "Glass""# } else { "" };
    let display =
        format!("display notification (item 2 of argv) with title (item 1 of argv){sound}");
    let mut script = Command::new("/usr/bin/osascript");
    // The texts are arguments, and never a part of the script.
    script.args(["-e", "on run argv", "-e", &display, "-e", "end run", "--"]);
    let output = script.args([&notification.title, &notification.body]).output()?;
    if output.status.success() {
        return Ok(());
    }
    Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
}
