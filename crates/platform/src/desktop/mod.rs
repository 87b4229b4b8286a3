//! The user's desktop: programs, windows, sound, folders, the screen and the clipboard.

mod clipboard;
mod instance;
#[cfg(target_os = "linux")]
mod linux;
// What these two decide without the system is tested on every system.
#[cfg(any(target_os = "macos", test))]
mod macos;
#[cfg(not(target_os = "macos"))]
mod picture;
mod playback;
#[cfg(any(windows, test))]
pub(crate) mod windows;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use jipsa_locales::Lang;

pub use self::clipboard::Clipboard;
pub use self::instance::{Instance, Stage, Started, Window};
pub use self::playback::{MediaCommand, Playback, Response};

/// What Jipsa needs of a desktop. Calls block, and none waits more than a moment for a program.
pub trait Desktop: Send + Sync {
    /// The programs that the system's own launcher would show.
    fn programs(&self) -> Vec<Program>;

    /// Starts a program, with a file to open if one is given.
    fn launch(&self, program: &Program, file: Option<&Path>) -> Result<Started>;

    /// What runs of each of these programs now.
    fn instances(&self, programs: &[&Program]) -> Result<Vec<Instance>>;

    /// Whether an [`Instance`] has every window that the user sees of its program.
    fn lists_windows(&self) -> bool;

    /// Brings the window of it that was last used to the front. Returns whether it was seen there.
    fn raise(&self, program: &Program, instance: &Instance) -> Result<bool>;

    /// Asks a program, or a part of one, to close, leaving it the chance to ask about unsaved work.
    fn ask_to_close(&self, instance: &Instance) -> Result<()>;

    /// Ends its processes at once.
    fn kill(&self, instance: &Instance) -> Result<()>;

    /// Opens an address, a folder or a file in its default program.
    fn open(&self, target: &OsStr) -> Result<Started>;

    /// Shows a file in the file manager.
    fn reveal(&self, path: &Path) -> Result<Started>;

    /// Where the folder is now, also if the user has moved it, as to OneDrive.
    fn folder(&self, folder: KnownFolder) -> Option<PathBuf> {
        folder.configured().filter(|path| path.is_dir())
    }

    fn volume(&self) -> Result<Volume>;

    fn set_volume(&self, percent: u8) -> Result<()>;

    fn set_muted(&self, muted: bool) -> Result<()>;

    /// For each microphone, whether it is muted.
    fn microphones_muted(&self) -> Result<Vec<bool>>;

    /// Switches all of them, since a call may be using any.
    fn set_microphones_muted(&self, muted: bool) -> Result<()>;

    /// Sends a command to the player that it most likely means.
    fn media(&self, command: MediaCommand) -> Result<Playback>;

    /// What the screen shows, as a PNG file's bytes.
    fn screenshot(&self) -> Result<Vec<u8>>;

    /// The folder that the system keeps for screenshots, if it has one. It may not be made yet.
    fn screenshots_folder(&self) -> Option<PathBuf>;

    /// Succeeds once the screen is seen to be locked, or the system has taken one of the other orders.
    fn control_power(&self, action: PowerAction) -> Result<()>;

    /// The parts that can't be reached from this process.
    fn missing(&self) -> Vec<Part>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Screen,
    /// The list of other programs' windows, which Wayland keeps to itself.
    WindowList,
    Opener,
    /// The sound server.
    Sound,
    /// An output device whose volume can be set.
    Speakers,
    Players,
    /// The permission to press media keys.
    MediaKeys,
}

impl Part {
    fn absent<const N: usize>(parts: [(Self, bool); N]) -> Vec<Self> {
        parts.into_iter().filter(|(_, is_there)| !is_there).map(|(part, _)| part).collect()
    }
}

/// This system's desktop, if Jipsa can drive it. Programs that it starts won't see the
/// environment variables named in `secret_variables`.
pub fn native(secret_variables: Vec<String>) -> Option<Arc<dyn Desktop>> {
    cfg_select! {
        target_os = "linux" => Some(Arc::new(linux::Linux { secret_variables })),
        target_os = "macos" => Some(Arc::new(macos::MacOs { secret_variables })),
        windows => Some(Arc::new(windows::Windows { secret_variables })),
        _ => None,
    }
}

/// Finds the user's desktop for a process that was started without the way to it, as by cron or
/// by an agent that passes few variables on. It changes the environment, and so does nothing once
/// there is a second thread.
pub fn join_session() {
    #[cfg(target_os = "linux")]
    linux::session::join();
}

#[cfg(any(unix, test))]
static SYSTEMS: jipsa_locales::WordFile = jipsa_locales::words!("systems.txt");

/// An installed program.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Program {
    /// What the system knows it by, such as `org.xfce.mousepad`.
    pub id: String,
    /// Its untranslated name.
    pub name: String,
    /// Its name in each language in which it has another.
    pub translated_names: BTreeMap<Lang, String>,
    /// Less formal names: its command, its kind ("Text Editor").
    pub other_names: Vec<String>,
    /// What it is for, as freedesktop.org categories such as `TextEditor`.
    pub categories: Vec<String>,
    /// The file that describes or starts it.
    pub path: PathBuf,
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

impl KnownFolder {
    pub const ALL: [Self; 7] = [
        Self::Home,
        Self::Desktop,
        Self::Documents,
        Self::Downloads,
        Self::Music,
        Self::Pictures,
        Self::Videos,
    ];

    /// What its names stand under in the word lists.
    pub fn key(self) -> &'static str {
        ["home", "desktop", "documents", "downloads", "music", "pictures", "videos"][self as usize]
    }

    fn configured(self) -> Option<PathBuf> {
        match self {
            Self::Home => dirs::home_dir(),
            Self::Desktop => dirs::desktop_dir(),
            Self::Documents => dirs::document_dir(),
            Self::Downloads => dirs::download_dir(),
            Self::Music => dirs::audio_dir(),
            Self::Pictures => dirs::picture_dir(),
            Self::Videos => dirs::video_dir(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Volume {
    pub percent: u8,
    pub muted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PowerAction {
    Lock,
    Sleep,
    Restart,
    ShutDown,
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
    #[error("that program's windows can't be seen from here")]
    WindowsUnseen,
    #[error("that program has no window to close")]
    NoWindow,
    #[error("pressing keys has not been permitted")]
    KeysNotPermitted,
    #[error("no sound server answers")]
    NoSoundServer,
    #[error("the sound device is not there")]
    NoSoundDevice,
    #[error("the screen can't be seen from here")]
    NoScreen,
    #[error("recording the screen has not been permitted")]
    ScreenNotPermitted,
    #[error("this desktop offers no way to take a screenshot")]
    NoScreenshotPortal,
    #[error("the desktop did not allow the screenshot")]
    ScreenshotRefused,
    #[error("the clipboard can't be reached from here")]
    NoClipboard,
    #[error("the clipboard did not change")]
    ClipboardUnchanged,
    #[error("nothing here takes orders about power")]
    NoPowerManager,
    #[error("the screen was not seen to lock")]
    LockUnseen,
    #[error("{0}")]
    Failed(String),
}

fn failed(cause: impl ToString) -> Error {
    Error::Failed(cause.to_string())
}

/// Whether something that was just asked of another process comes true.
fn soon(mut holds: impl FnMut() -> Result<bool>) -> Result<bool> {
    const PATIENCE: Duration = Duration::from_secs(2);
    const POLL: Duration = Duration::from_millis(15);
    let deadline = Instant::now() + PATIENCE;
    while !holds()? {
        if Instant::now() > deadline {
            return Ok(false);
        }
        std::thread::sleep(POLL);
    }
    Ok(true)
}
