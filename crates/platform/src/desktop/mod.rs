//! The user's desktop: programs, windows, sound and folders.

#[cfg(target_os = "linux")]
mod linux;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What Jipsa needs of a desktop. Calls block, and none of them waits for a program to react.
pub trait Desktop: Send + Sync {
    /// The programs that the system's own launcher would show.
    fn programs(&self) -> Vec<Program>;

    /// Starts a program, with a file to open if one is given.
    fn launch(&self, program: &Program, file: Option<&Path>) -> Result<()>;

    /// How each of these programs is running now.
    fn presence(&self, programs: &[&Program]) -> Result<Vec<Presence>>;

    /// Asks a program to close, leaving it the chance to ask about unsaved work.
    fn ask_to_close(&self, program: &Program) -> Result<()>;

    /// Ends a program at once.
    fn kill(&self, program: &Program) -> Result<()>;

    /// Opens an address, a folder or a file in its default program.
    fn open(&self, target: &OsStr) -> Result<()>;

    /// Shows a file in the file manager.
    fn reveal(&self, path: &Path) -> Result<()>;

    fn folder(&self, folder: KnownFolder) -> Option<PathBuf>;

    fn volume(&self) -> Result<Volume>;

    fn set_volume(&self, percent: u8) -> Result<()>;

    fn set_muted(&self, muted: bool) -> Result<()>;

    /// Sends a command to the player that it most likely means, and returns that player's name.
    fn media(&self, command: MediaCommand) -> Result<String>;

    /// The parts that can't be reached from this process.
    fn missing(&self) -> Vec<Part>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Screen,
    Opener,
    Sound,
    Players,
}

/// This system's desktop, if Jipsa can drive it. Programs that it starts won't see the
/// environment variables named in `secret_variables`.
pub fn native(secret_variables: Vec<String>) -> Option<Arc<dyn Desktop>> {
    #[cfg(target_os = "linux")]
    return Some(Arc::new(linux::Linux { secret_variables }));
    #[cfg(not(target_os = "linux"))]
    {
        drop(secret_variables);
        None
    }
}

/// An installed program.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Program {
    /// What the system knows it by, such as `org.xfce.mousepad`.
    pub id: String,
    /// Its untranslated name.
    pub name: String,
    pub korean_name: Option<String>,
    /// Less formal names: its command, its kind ("Text Editor").
    pub other_names: Vec<String>,
    /// What it is for, as freedesktop.org categories such as `TextEditor`.
    pub categories: Vec<String>,
    /// The file that describes or starts it.
    pub path: PathBuf,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Absent,
    /// Running with no window, as in the tray.
    Background,
    Windowed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KnownFolder {
    Home,
    Desktop,
    Documents,
    Downloads,
    Music,
    Pictures,
    Videos,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Volume {
    pub percent: u8,
    pub muted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MediaCommand {
    Play,
    Pause,
    PlayPause,
    Next,
    Previous,
}

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the command `{0}` is not installed")]
    MissingCommand(String),
    #[error("no program is set up to open that")]
    NoHandler,
    #[error("no media player is running")]
    NoPlayer,
    #[error("this desktop has no way to ask that program to close")]
    CannotAskToClose,
    #[error("{0}")]
    Failed(String),
}
