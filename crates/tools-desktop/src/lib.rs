//! The desktop toolbox: programs, addresses, folders and media.

mod burst;
mod catalog;
mod close;
mod files;
mod folders;
mod media;
mod note;
mod openings;
mod programs;
mod starts;
mod web;

use std::path::PathBuf;
use std::sync::Arc;

use jipsa_messages::{Problem, problem};
use jipsa_platform::desktop::{Desktop, Error};
use jipsa_toolbox::Toolbox;

use crate::burst::BurstGuard;
pub use crate::catalog::{Catalog, Lookup};
use crate::openings::Openings;
use crate::starts::Starts;

/// What the desktop tools share.
pub struct Host {
    desktop: Arc<dyn Desktop>,
    bursts: BurstGuard,
    openings: Openings,
    starts: Starts,
    more_folders: Box<FolderSource>,
}

/// Gives the folders that have a name.
type FolderSource = dyn Fn(&str) -> Vec<PathBuf> + Send + Sync;

impl Host {
    /// `launches` is a file in which all of a home's processes note what they just opened. Which
    /// windows that gave is noted beside it, in `opened.json`.
    /// `more_folders` is asked for a name that no folder near the system's own has.
    pub fn new(
        desktop: Arc<dyn Desktop>,
        launches: PathBuf,
        more_folders: impl Fn(&str) -> Vec<PathBuf> + Send + Sync + 'static,
    ) -> Arc<Self> {
        let more_folders = Box::new(more_folders);
        let openings = Openings::new(launches.with_file_name("opened.json"));
        let (bursts, starts) = (BurstGuard::new(launches), Starts::default());
        Arc::new(Self { desktop, bursts, openings, starts, more_folders })
    }

    pub fn toolbox(self: &Arc<Self>) -> Toolbox {
        Toolbox::builder("desktop", self.clone())
            .tool::<programs::Launch>()
            .tool::<close::Close>()
            .tool::<programs::List>()
            .tool::<web::OpenUrl>()
            .tool::<folders::OpenFolder>()
            .tool::<media::Control>()
            .build()
    }

    /// The programs installed at this moment.
    pub fn catalog(&self) -> Catalog {
        Catalog::new(self.desktop.programs())
    }
}

/// Puts a desktop's error into words.
pub fn desktop_problem(error: Error) -> Problem {
    match error {
        Error::MissingCommand(command) => problem!("command_missing", command = command),
        Error::NoHandler => problem!("no_handler"),
        Error::NoPlayer => problem!("no_player"),
        Error::CannotAskToClose => problem!("cannot_ask_to_close"),
        Error::WindowsUnseen => problem!("windows_unseen"),
        Error::NoWindow => problem!("no_window"),
        Error::KeysNotPermitted => problem!("keys_not_permitted"),
        Error::Failed(cause) => problem!("desktop_failed", cause = cause),
    }
}

/// A name without the case, spacing and punctuation in which people's spellings differ.
fn fold(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let telling = |c: &char| c.is_alphanumeric() || matches!(c, '+' | '#');
    name.nfkc().filter(telling).flat_map(char::to_lowercase).collect()
}
