//! A freedesktop.org desktop: desktop entries, X11 windows, PulseAudio and MPRIS.

mod bus;
mod command_line;
mod entries;
pub(super) mod keeper;
mod logind;
mod owners;
mod portal;
mod processes;
mod pulse;
pub(super) mod session;
mod start;
mod x11;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use sysinfo::Signal;

use self::entries::Entry;
use self::owners::Owners;
use self::processes::Processes;
use super::{
    Desktop, Error, Instance, KnownFolder, MediaCommand, Part, Playback, PowerAction, Program,
    Result, Started, Volume, failed,
};

pub(super) struct Linux {
    pub(super) secret_variables: Vec<String>,
}

impl Linux {
    fn without_secrets(&self, mut command: Command) -> Command {
        for variable in &self.secret_variables {
            command.env_remove(variable);
        }
        command
    }
}

impl Desktop for Linux {
    fn programs(&self) -> Vec<Program> {
        entries::shown().iter().filter_map(Entry::program).collect()
    }

    fn launch(&self, program: &Program, file: Option<&Path>) -> Result<Started> {
        let entry = Entry::read(&program.path)?;
        match entry.bus_name().and_then(bus::Application::find) {
            Some(application) => start::activate(application, file),
            None => start::program(self.without_secrets(start::command(&entry, file)?)),
        }
    }

    fn instances(&self, programs: &[&Program]) -> Result<Vec<Instance>> {
        // With no X server there are no windows to see, but processes still tell what runs.
        let windows = x11::windows().unwrap_or_default();
        let (entries, processes) = (entries::shown(), Processes::now()?);
        let owners = Owners::new(&entries, &processes, &windows);
        Ok(programs.iter().map(|program| owners.instance(&program.id)).collect())
    }

    fn lists_windows(&self) -> bool {
        !is_wayland() && x11::windows().is_ok()
    }

    fn raise(&self, _: &Program, instance: &Instance) -> Result<bool> {
        x11::raise(&instance.windows)
    }

    /// A signal gives no chance to save, so it is only for what has nowhere to show a window.
    fn ask_to_close(&self, instance: &Instance) -> Result<()> {
        let Instance { windows, processes: pids } = instance;
        if !windows.is_empty() {
            return x11::close(windows);
        } else if is_wayland() {
            return bus::quit(pids).then_some(()).ok_or(Error::CannotAskToClose);
        }
        let processes = Processes::now()?;
        if !self.lists_windows() || processes.among(pids).any(processes::may_show_elsewhere) {
            Err(Error::WindowsUnseen)
        } else if processes.among(pids).any(processes::has_socket) {
            bus::quit(pids).then_some(()).ok_or(Error::NoWindow)
        } else {
            processes.signal(pids, Signal::Term);
            Ok(())
        }
    }

    fn kill(&self, instance: &Instance) -> Result<()> {
        Processes::now().map(|processes| processes.signal(&instance.processes, Signal::Kill))
    }

    fn open(&self, target: &OsStr) -> Result<Started> {
        let opener = opener(target).ok_or_else(|| Error::MissingCommand("xdg-open".into()))?;
        start::opener(self.without_secrets(opener))
    }

    fn reveal(&self, path: &Path) -> Result<Started> {
        // Not every file manager can select a file; any can show the folder around it.
        bus::show_in_file_manager(path)
            .map(|()| Started::handed_over())
            .or_else(|_| self.open(path.parent().unwrap_or(path).as_os_str()))
    }

    fn folder(&self, folder: KnownFolder) -> Option<PathBuf> {
        let home = dirs::home_dir()?;
        if folder == KnownFolder::Home {
            return Some(home);
        }
        let names = super::SYSTEMS.list(folder.key());
        let usual = names.iter().map(|name| home.join(name));
        folder.configured().into_iter().chain(usual).find(|path| path.is_dir() && *path != home)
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

    fn microphones_muted(&self) -> Result<Vec<bool>> {
        pulse::microphones_muted()
    }

    fn set_microphones_muted(&self, muted: bool) -> Result<()> {
        pulse::set_microphones_muted(muted)
    }

    fn media(&self, command: MediaCommand) -> Result<Playback> {
        bus::control_player(command)
    }

    /// On Wayland, the X server's picture would be black.
    fn screenshot(&self) -> Result<Vec<u8>> {
        if is_wayland() { portal::screenshot() } else { x11::screenshot() }
    }

    fn screenshots_folder(&self) -> Option<PathBuf> {
        let (pictures, names) =
            (self.folder(KnownFolder::Pictures)?, super::SYSTEMS.list("screenshots"));
        names.iter().map(|name| pictures.join(name)).find(|folder| folder.is_dir())
    }

    fn control_power(&self, action: PowerAction) -> Result<()> {
        logind::control(action)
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
    env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}
