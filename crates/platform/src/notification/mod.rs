//! The system's notifications.

use std::io;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(windows, test))]
mod windows;

pub struct Notification {
    pub title: String,
    pub body: String,
    /// Whether it makes a sound, and stays until it is dismissed.
    pub rings: bool,
    pub snooze: Option<Snooze>,
}

/// A button that brings a notification back later. macOS shows none.
pub struct Snooze {
    pub label: String,
    pub dismiss_label: String,
    pub minutes: u8,
    /// Called on a click, except on Windows, which brings the notification back by itself.
    pub on_click: Box<dyn FnOnce() + Send>,
}

impl Notification {
    /// Returns once the system has taken it.
    pub fn show(self) -> io::Result<()> {
        cfg_select! {
            target_os = "linux" => linux::show(self).map_err(io::Error::other),
            target_os = "macos" => macos::show(&self),
            windows => windows::show(&self).map_err(io::Error::other),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }
}

/// A text that stays text within markup.
#[cfg(any(target_os = "linux", windows, test))]
fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
