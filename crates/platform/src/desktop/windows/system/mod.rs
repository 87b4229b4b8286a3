//! The calls into Windows.

#![allow(unsafe_code)]

mod com;
mod installed;
mod power;
mod processes;
mod screen;
mod shell;
mod sound;
mod taskbar;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use self::com::in_apartment;
pub(crate) use self::installed::current_path;
use super::running::Running;
use crate::desktop::{
    Desktop, Error, Instance, MediaCommand, Part, Playback, PowerAction, Program, Result, Stage,
    Started, Volume, failed,
};

pub(in crate::desktop) struct Windows {
    pub(in crate::desktop) secret_variables: Vec<String>,
}

impl Windows {
    /// The shell hands this process's environment to what it starts, and takes no other.
    fn forget_secrets(&self) {
        for variable in &self.secret_variables {
            // SAFETY: Windows locks the environment for every access.
            unsafe { env::remove_var(variable) };
        }
    }
}

impl Desktop for Windows {
    fn programs(&self) -> Vec<Program> {
        in_apartment(|| Ok(installed::menu().programs())).unwrap_or_default()
    }

    fn launch(&self, program: &Program, file: Option<&Path>) -> Result<Started> {
        self.forget_secrets();
        in_apartment(|| {
            let Some(process) = shell::launch(&program.path, file)? else {
                return Ok(Started::handed_over());
            };
            let target = installed::target(&program.path);
            Ok(Started::new(move || match processes::exit_code(&process) {
                None => Ok(Stage::Starting),
                Some(code) if target.has_failed(code) => {
                    Err(failed(format!("exit code {code:#x}")))
                }
                Some(_) => Ok(Stage::HandedOver),
            }))
        })
    }

    fn instances(&self, programs: &[&Program]) -> Result<Vec<Instance>> {
        instances(programs)
    }

    fn lists_windows(&self) -> bool {
        true
    }

    /// The windows are listed from the front to the back.
    fn raise(&self, _: &Program, instance: &Instance) -> Result<bool> {
        taskbar::raise(instance.windows.first().ok_or(Error::NoWindow)?.id)
    }

    fn ask_to_close(&self, instance: &Instance) -> Result<()> {
        match instance.windows.as_slice() {
            [] => Err(Error::NoWindow),
            windows => windows.iter().try_for_each(|window| taskbar::close(window.id)),
        }
    }

    fn kill(&self, instance: &Instance) -> Result<()> {
        instance.processes.iter().for_each(|&pid| processes::kill(pid));
        Ok(())
    }

    // The shell itself finds the program, and has failed by now if there is none.
    fn open(&self, target: &OsStr) -> Result<Started> {
        self.forget_secrets();
        in_apartment(|| shell::open(target)).map(|()| Started::handed_over())
    }

    fn reveal(&self, path: &Path) -> Result<Started> {
        self.forget_secrets();
        in_apartment(|| shell::reveal(path)).map(|()| Started::handed_over())
    }

    fn volume(&self) -> Result<Volume> {
        in_apartment(sound::volume)
    }

    fn set_volume(&self, percent: u8) -> Result<()> {
        in_apartment(|| sound::set_volume(percent))
    }

    fn set_muted(&self, muted: bool) -> Result<()> {
        in_apartment(|| sound::set_muted(muted))
    }

    fn microphones_muted(&self) -> Result<Vec<bool>> {
        in_apartment(sound::microphones_muted)
    }

    fn set_microphones_muted(&self, muted: bool) -> Result<()> {
        in_apartment(|| sound::set_microphones_muted(muted))
    }

    fn media(&self, command: MediaCommand) -> Result<Playback> {
        sound::control_player(command)
    }

    fn screenshot(&self) -> Result<Vec<u8>> {
        in_apartment(screen::capture)
    }

    fn screenshots_folder(&self) -> Option<PathBuf> {
        screen::folder()
    }

    fn control_power(&self, action: PowerAction) -> Result<()> {
        power::control(action)
    }

    fn missing(&self) -> Vec<Part> {
        Part::absent([(Part::Speakers, self.volume().is_ok())])
    }
}

fn instances(programs: &[&Program]) -> Result<Vec<Instance>> {
    in_apartment(|| {
        let targets: Vec<_> = programs.iter().map(|it| installed::target(&it.path)).collect();
        let mut running = Running { processes: processes::all()?, windows: taskbar::windows()? };
        // Only a Store app is worth opening every process for.
        if targets.iter().any(|target| target.file.is_none() && target.app_id.is_some()) {
            for process in &mut running.processes {
                process.target.app_id = processes::store_app_id(process.pid);
            }
        }
        Ok(targets.iter().map(|target| running.instance(target)).collect())
    })
}

impl From<windows::core::Error> for Error {
    fn from(error: windows::core::Error) -> Self {
        failed(error)
    }
}
