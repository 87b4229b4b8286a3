//! The calls into macOS.

mod audio;
mod keys;
mod power;
mod screen;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use objc2::rc::{Retained, autoreleasepool};
use objc2_app_kit::{NSApplicationActivationPolicy, NSRunningApplication};
use objc2_foundation::NSString;

use super::{bundles, sound};
use crate::desktop::{
    Desktop, Error, Instance, MediaCommand, Part, Playback, PowerAction, Program, Result, Started,
    Volume, Window, failed, soon,
};

const PLACES: [&str; 4] = [
    "/Applications",
    "/System/Applications",
    "/System/Library/CoreServices/Applications",
    "/System/Library/CoreServices/Finder.app",
];

pub(in crate::desktop) struct MacOs {
    pub(in crate::desktop) secret_variables: Vec<String>,
}

impl MacOs {
    /// `open` ends once Launch Services has taken over, and hands its environment on.
    fn open_with(&self, options: &[&OsStr], target: Option<&OsStr>) -> Result<Started> {
        let mut open = Command::new("/usr/bin/open");
        open.args(options).args(target.into_iter().flat_map(|target| ["--".as_ref(), target]));
        for variable in &self.secret_variables {
            open.env_remove(variable);
        }
        match output(&mut open) {
            Err(Error::Failed(cause)) if cause.contains("-10814") => Err(Error::NoHandler),
            outcome => outcome.map(|_| Started::handed_over()),
        }
    }
}

impl Desktop for MacOs {
    fn programs(&self) -> Vec<Program> {
        let own = dirs::home_dir().map(|home| home.join("Applications"));
        bundles::installed(&own.into_iter().chain(PLACES.map(PathBuf::from)).collect::<Vec<_>>())
    }

    fn launch(&self, program: &Program, file: Option<&Path>) -> Result<Started> {
        self.open_with(&["-a".as_ref(), program.path.as_ref()], file.map(Path::as_os_str))
    }

    /// Asks afresh each time: the workspace's own list changes only with a main run loop.
    fn instances(&self, programs: &[&Program]) -> Result<Vec<Instance>> {
        Ok(autoreleasepool(|_| programs.iter().map(|program| instance(program)).collect()))
    }

    fn lists_windows(&self) -> bool {
        false
    }

    /// Opening a running program is what a click in the Dock does, and takes no permission.
    fn raise(&self, program: &Program, instance: &Instance) -> Result<bool> {
        self.launch(program, None)?;
        soon(|| Ok(autoreleasepool(|_| applications(instance).any(|it| it.isActive()))))
    }

    fn ask_to_close(&self, instance: &Instance) -> Result<()> {
        tell_each(instance, NSRunningApplication::terminate);
        Ok(())
    }

    fn kill(&self, instance: &Instance) -> Result<()> {
        tell_each(instance, NSRunningApplication::forceTerminate);
        Ok(())
    }

    fn open(&self, target: &OsStr) -> Result<Started> {
        self.open_with(&[], Some(target))
    }

    fn reveal(&self, path: &Path) -> Result<Started> {
        self.open_with(&["-R".as_ref()], Some(path.as_ref()))
    }

    fn volume(&self) -> Result<Volume> {
        let settings = script("get volume settings")?;
        sound::volume(&settings).ok_or_else(|| failed(settings.trim()))
    }

    fn set_volume(&self, percent: u8) -> Result<()> {
        script(&format!("set volume output volume {percent}")).map(drop)
    }

    fn set_muted(&self, muted: bool) -> Result<()> {
        script(&format!("set volume output muted {muted}")).map(drop)
    }

    fn microphones_muted(&self) -> Result<Vec<bool>> {
        Ok(audio::microphones_muted())
    }

    fn set_microphones_muted(&self, muted: bool) -> Result<()> {
        audio::set_microphones_muted(muted);
        soon(|| Ok(!audio::microphones_muted().contains(&!muted))).map(drop)
    }

    fn media(&self, command: MediaCommand) -> Result<Playback> {
        let (key, response) = sound::key(command, audio::is_sounding());
        key.map_or(Ok(()), keys::press).map(|()| Playback { player: None, response })
    }

    fn screenshot(&self) -> Result<Vec<u8>> {
        screen::capture()
    }

    fn screenshots_folder(&self) -> Option<PathBuf> {
        screen::folder()
    }

    fn control_power(&self, action: PowerAction) -> Result<()> {
        power::control(action)
    }

    fn missing(&self) -> Vec<Part> {
        Part::absent([
            (Part::Speakers, self.volume().is_ok()),
            (Part::MediaKeys, keys::are_permitted()),
        ])
    }
}

/// A program's place in the Dock stands for its windows, which take a permission to see.
fn instance(program: &Program) -> Instance {
    let id = NSString::from_str(&program.id);
    let mut instance = Instance::default();
    for running in &NSRunningApplication::runningApplicationsWithBundleIdentifier(&id) {
        let pid = running.processIdentifier().cast_unsigned();
        instance.processes.push(pid);
        if running.activationPolicy() == NSApplicationActivationPolicy::Regular {
            instance.windows.push(Window { id: pid as usize, pid });
        }
    }
    instance
}

/// Whether it worked shows in the next [`instance`].
fn tell_each(instance: &Instance, tell: impl Fn(&NSRunningApplication) -> bool) {
    autoreleasepool(|_| {
        for running in applications(instance) {
            tell(&running);
        }
    });
}

fn applications(instance: &Instance) -> impl Iterator<Item = Retained<NSRunningApplication>> {
    let pids = instance.processes.iter().map(|pid| pid.cast_signed());
    pids.filter_map(NSRunningApplication::runningApplicationWithProcessIdentifier)
}

fn script(line: &str) -> Result<String> {
    output(Command::new("/usr/bin/osascript").args(["-e", line]))
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output().map_err(failed)?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => Err(failed(String::from_utf8_lossy(&output.stderr).trim())),
    }
}
