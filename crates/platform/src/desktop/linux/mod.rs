//! A freedesktop.org desktop: desktop entries, X11 windows, PulseAudio and MPRIS.

mod bus;
mod entries;
mod pulse;
mod running;
mod x11;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use sysinfo::Signal;

use self::entries::Entry;
use self::running::Running;
use super::{
    Desktop, Error, KnownFolder, MediaCommand, Part, Presence, Program, Result, Volume, failed,
};
use crate::process::spawn_detached;

/// Long enough to see a program fail for a missing library, short enough to feel instant.
const START_PATIENCE: Duration = Duration::from_millis(150);
/// An opener is a script that takes a moment to find that nothing handles its target.
const OPEN_PATIENCE: Duration = Duration::from_millis(700);
/// How `xdg-open` exits when it has tried every program that it knows.
const NO_HANDLER: i32 = 3;

pub(super) struct Linux {
    pub(super) secret_variables: Vec<String>,
}

impl Linux {
    /// Gives the exit status if the command failed within `patience`.
    fn start(&self, mut command: Command, patience: Duration) -> Result<Option<ExitStatus>> {
        for variable in &self.secret_variables {
            command.env_remove(variable);
        }
        let status = spawn_detached(&mut command, patience).map_err(failed)?;
        Ok(status.filter(|status| !status.success()))
    }
}

impl Desktop for Linux {
    fn programs(&self) -> Vec<Program> {
        entries::installed()
    }

    fn launch(&self, program: &Program, file: Option<&Path>) -> Result<()> {
        let failure = self.start(Entry::of(program)?.command(file)?, START_PATIENCE)?;
        failure.map_or(Ok(()), |status| Err(failed(format!("{}: {status}", program.name))))
    }

    fn presence(&self, programs: &[&Program]) -> Result<Vec<Presence>> {
        let running = Running::now()?;
        let presence = |program: &&Program| match Entry::of(program) {
            Ok(entry) => running.instance(&entry).presence(),
            Err(_) => Presence::Absent,
        };
        Ok(programs.iter().map(presence).collect())
    }

    fn ask_to_close(&self, program: &Program) -> Result<()> {
        let running = Running::now()?;
        let instance = running.instance(&Entry::of(program)?);
        if !instance.windows.is_empty() {
            x11::close(&instance.windows)
        } else if is_wayland() {
            // It may have Wayland windows that we can't see, and a signal would lose their work.
            bus::quit(&instance.pids()).then_some(()).ok_or(Error::CannotAskToClose)
        } else {
            running.signal(&instance, Signal::Term);
            Ok(())
        }
    }

    fn kill(&self, program: &Program) -> Result<()> {
        let running = Running::now()?;
        running.signal(&running.instance(&Entry::of(program)?), Signal::Kill);
        Ok(())
    }

    fn open(&self, target: &OsStr) -> Result<()> {
        let opener = opener(target).ok_or_else(|| Error::MissingCommand("xdg-open".into()))?;
        let name = opener.get_program().display().to_string();
        match self.start(opener, OPEN_PATIENCE)? {
            None => Ok(()),
            Some(status) if status.code() == Some(NO_HANDLER) => Err(Error::NoHandler),
            Some(status) => Err(failed(format!("{name}: {status}"))),
        }
    }

    fn reveal(&self, path: &Path) -> Result<()> {
        // Not every file manager can select a file; any can show the folder around it.
        bus::show_in_file_manager(path)
            .or_else(|_| self.open(path.parent().unwrap_or(path).as_os_str()))
    }

    fn folder(&self, folder: KnownFolder) -> Option<PathBuf> {
        let home = dirs::home_dir()?;
        let usual = match folder {
            KnownFolder::Home => return Some(home),
            KnownFolder::Desktop => ["Desktop", "바탕화면"],
            KnownFolder::Documents => ["Documents", "문서"],
            KnownFolder::Downloads => ["Downloads", "다운로드"],
            KnownFolder::Music => ["Music", "음악"],
            KnownFolder::Pictures => ["Pictures", "사진"],
            KnownFolder::Videos => ["Videos", "비디오"],
        };
        let usual = usual.map(|name| home.join(name));
        let mut candidates = folder.configured().into_iter().chain(usual);
        candidates.find(|path| path.is_dir() && *path != home)
    }

    fn volume(&self) -> Result<Volume> {
        pulse::volume()
    }

    fn set_volume(&self, percent: u8) -> Result<()> {
        pulse::set_volume(percent)
    }

    fn set_muted(&self, muted: bool) -> Result<()> {
        pulse::set_muted(muted)
    }

    fn media(&self, command: MediaCommand) -> Result<Option<String>> {
        bus::control_player(command).map(Some)
    }

    fn missing(&self) -> Vec<Part> {
        Part::absent([
            (Part::Screen, is_wayland() || x11::windows().is_ok()),
            (Part::WindowList, !is_wayland()),
            (Part::Opener, opener(OsStr::new("")).is_some()),
            (Part::Sound, pulse::volume().is_ok()),
            (Part::Players, bus::session().is_ok()),
        ])
    }
}

fn opener(target: &OsStr) -> Option<Command> {
    open::commands(target).into_iter().find(|command| which::which(command.get_program()).is_ok())
}

fn is_wayland() -> bool {
    env::var_os("WAYLAND_DISPLAY").is_some()
}
