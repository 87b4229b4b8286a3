//! The desktop toolbox: programs, addresses, folders, media and the computer itself.

mod burst;
mod catalog;
mod check;
mod files;
mod folders;
mod gauges;
mod note;
mod openings;
mod starts;
mod tools;
mod web;

use std::path::PathBuf;
use std::sync::Arc;

use jipsa_locales::files;
use jipsa_messages::{Cure, Problem, problem};
use jipsa_platform::desktop::{Clipboard, Desktop, Error, Instance, Program};
use jipsa_toolbox::{Context, Miss, Reach, Toolbox};

use crate::burst::BurstGuard;
use crate::catalog::{Catalog, Lookup, not_found};
use crate::openings::Openings;
use crate::starts::Starts;

/// What the desktop tools share.
pub struct Host {
    desktop: Arc<dyn Desktop>,
    clipboard: Clipboard,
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
        clipboard: Clipboard,
        launches: PathBuf,
        more_folders: impl Fn(&str) -> Vec<PathBuf> + Send + Sync + 'static,
    ) -> Arc<Self> {
        let more_folders = Box::new(more_folders);
        let openings = Openings::new(launches.with_file_name("opened.json"));
        let (bursts, starts) = (BurstGuard::new(launches), Starts::default());
        Arc::new(Self { desktop, clipboard, bursts, openings, starts, more_folders })
    }

    pub fn toolbox(self: &Arc<Self>) -> Toolbox {
        tools::builder("desktop", self.clone())
            .rules(
                [files!("computer.rules"), files!("desktop.rules"), files!("web.rules")].concat(),
            )
            .names(|host| {
                host.catalog().names().chain(web::sites::names()).map(String::from).collect()
            })
            .check(Reach::ThisComputer, check::check)
            .build()
    }

    /// The installed name of the program that `name` most likely means.
    pub fn program(&self, name: &str) -> Result<String, Problem> {
        Ok(self.catalog().likeliest(name)?.name.clone())
    }

    /// The installed names of the programs that a sentence means by `name`, likeliest first.
    fn programs_called(&self, name: &str, context: &Context<'_>) -> Result<Vec<String>, Miss> {
        // "It" is no program's name, so its absence is not worth a mention.
        if context.sentence.part(name).is("pronoun") {
            return Err(Miss::Unsure);
        }
        let catalog = context.memo.get_or_make(|| self.catalog());
        match catalog.lookup(name) {
            Lookup::One(program) => Ok(vec![program.name.clone()]),
            Lookup::Several(programs) => Ok(programs.iter().map(|it| it.name.clone()).collect()),
            Lookup::Unknown => Err(match catalog.near(name).as_slice() {
                [] => Miss::Absent(not_found(name, &[])),
                near => Miss::Misspelled(not_found(name, near)),
            }),
        }
    }

    /// The programs installed at this moment.
    fn catalog(&self) -> Catalog {
        Catalog::new(self.desktop.programs())
    }

    /// For each microphone, of which there is at least one, whether it is muted.
    fn microphones_muted(&self) -> Result<Vec<bool>, Problem> {
        let muted = self.desktop.microphones_muted().map_err(desktop_problem)?;
        if muted.is_empty() { Err(problem!(NotFound: "no_microphone")) } else { Ok(muted) }
    }

    /// Those of `programs` that run, and what runs of each.
    fn running<'a>(
        &self,
        programs: &[&'a Program],
    ) -> Result<Vec<(&'a Program, Instance)>, Problem> {
        let instances = self.desktop.instances(programs).map_err(desktop_problem)?;
        let pairs = programs.iter().copied().zip(instances);
        Ok(pairs.filter(|(_, instance)| !instance.is_empty()).collect())
    }
}

/// Puts a desktop's error into words.
pub fn desktop_problem(error: Error) -> Problem {
    match error {
        Error::MissingCommand(command) => problem!("command_missing", command = command)
            .with_cure(Cure::Install { program: command }),
        Error::NoHandler => problem!("no_handler"),
        Error::NoPlayer => problem!("no_player"),
        Error::CannotAskToClose => problem!("cannot_ask_to_close"),
        Error::WindowsUnseen => problem!("windows_unseen"),
        Error::NoWindow => problem!("no_window"),
        Error::KeysNotPermitted => problem!("keys_not_permitted"),
        Error::NoSoundServer => problem!("no_sound_server"),
        Error::NoSoundDevice => problem!("no_sound_device"),
        Error::NoScreen => problem!("no_screen"),
        Error::ScreenNotPermitted => problem!(Refused: "screen_not_permitted"),
        Error::NoScreenshotPortal => problem!("no_screenshot_portal")
            .with_cure(Cure::Install { program: "xdg-desktop-portal".into() }),
        Error::ScreenshotRefused => problem!(Declined: "screenshot_refused"),
        Error::NoClipboard => problem!("no_clipboard"),
        Error::ClipboardUnchanged => problem!("clipboard_unchanged"),
        Error::NoPowerManager => problem!("no_power_manager"),
        Error::LockUnseen => problem!("lock_unseen"),
        Error::Failed(cause) => problem!("desktop_failed", cause = cause),
    }
}

/// A name without the case, spacing and punctuation in which people's spellings differ.
fn fold(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let telling = |c: &char| c.is_alphanumeric() || matches!(c, '+' | '#');
    name.nfkc().filter(telling).flat_map(char::to_lowercase).collect()
}
