//! The text on the system's clipboard.
//!
//! On Linux the clipboard is only a promise of the process that copied. So there a keeper process
//! holds the text until something else is copied, or the desktop ends.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Error, Result, failed, soon};

#[derive(Debug, Clone, Default)]
pub struct Clipboard {
    /// The program, and the one argument with which it runs [`Clipboard::keep`].
    pub keeper: (PathBuf, OsString),
}

impl Clipboard {
    /// Its text, which is empty if it holds none, as when a picture was copied.
    pub fn text(&self) -> Result<String> {
        text_of(&mut connect()?)
    }

    /// Returns once the text is there for other programs. An empty one clears the clipboard.
    pub fn set_text(&self, text: &str) -> Result<()> {
        let mut clipboard = connect()?;
        if text.is_empty() {
            clipboard.clear().map_err(failed)?;
        } else {
            cfg_select! {
                target_os = "linux" => super::linux::keeper::start(&self.keeper, text).map_err(failed)?,
                _ => clipboard.set_text(text).map_err(failed)?,
            }
        }
        let is_there = soon(|| Ok(text_of(&mut clipboard)? == text))?;
        is_there.then_some(()).ok_or(Error::ClipboardUnchanged)
    }

    /// The whole life of a keeper process.
    pub fn keep() -> std::io::Result<()> {
        cfg_select! {
            target_os = "linux" => super::linux::keeper::serve(),
            _ => Ok(()),
        }
    }
}

fn connect() -> Result<arboard::Clipboard> {
    arboard::Clipboard::new().map_err(|_| Error::NoClipboard)
}

fn text_of(clipboard: &mut arboard::Clipboard) -> Result<String> {
    match clipboard.get_text() {
        Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
        outcome => outcome.map_err(failed),
    }
}
