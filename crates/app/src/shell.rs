//! What the desktop app needs besides the service.

use jipsa_messages::{Problem, problem};
use url::Url;

use crate::App;

const DEFAULT_HOTKEY: &str = "Control+Alt+KeyJ";
/// Word and 1Password use these too, but whoever began with them has them in their fingers.
const FIRST_RELEASE_HOTKEY: &str = "Control+Shift+Space";

impl App {
    /// The keys that raise the widget, unless the user wants none.
    pub fn hotkey(&self) -> Option<String> {
        let chosen = self.setup.text("JIPSA_HOTKEY", &self.setup.settings.hotkey);
        let usual = || match self.store.is_from_first_release() {
            Ok(true) => FIRST_RELEASE_HOTKEY.into(),
            _ => DEFAULT_HOTKEY.into(),
        };
        Some(chosen.unwrap_or_else(usual)).filter(|keys| keys != "none")
    }

    /// Opens a link that the user clicked, in their browser or mail program.
    pub fn open_link(&self, link: &str) -> Result<(), Problem> {
        let url =
            followable(link).ok_or_else(|| problem!(Invalid: "not_a_web_address", url = link))?;
        self.desktop.as_ref().ok_or(problem!("desktop_unsupported"))?.browse(url.as_str())
    }
}

/// Any other scheme could start a program or open a local file.
fn followable(link: &str) -> Option<Url> {
    Url::parse(link).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
}

#[cfg(test)]
mod tests {
    use super::followable;

    #[test]
    fn only_web_and_mail_links_are_followed() {
        for link in ["https://a.example/?q=한글", "HTTP://a.example", "mailto:a@b.example"] {
            assert!(followable(link).is_some(), "{link}");
        }
        for link in ["file:///bin/sh", "javascript:1", "ms-settings:", r"C:\a.exe", "--help", ""] {
            assert_eq!(followable(link), None);
        }
    }
}
