//! The calls into macOS.

mod keys;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use objc2::rc::autoreleasepool;
use objc2_app_kit::{NSApplicationActivationPolicy, NSRunningApplication};
use objc2_foundation::NSString;

use super::{bundles, sound};
use crate::desktop::{
    Desktop, Error, MediaCommand, Part, Presence, Program, Result, Volume, failed,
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
    fn open_with(&self, options: &[&OsStr], target: Option<&OsStr>) -> Result<()> {
        let mut open = Command::new("/usr/bin/open");
        open.args(options).args(target.into_iter().flat_map(|target| ["--".as_ref(), target]));
        for variable in &self.secret_variables {
            open.env_remove(variable);
        }
        match output(&mut open) {
            Err(Error::Failed(cause)) if cause.contains("-10814") => Err(Error::NoHandler),
            outcome => outcome.map(drop),
        }
    }
}

impl Desktop for MacOs {
    fn programs(&self) -> Vec<Program> {
        let own = dirs::home_dir().map(|home| home.join("Applications"));
        bundles::installed(&own.into_iter().chain(PLACES.map(PathBuf::from)).collect::<Vec<_>>())
    }

    fn launch(&self, program: &Program, file: Option<&Path>) -> Result<()> {
        self.open_with(&["-a".as_ref(), program.path.as_ref()], file.map(Path::as_os_str))
    }

    fn presence(&self, programs: &[&Program]) -> Result<Vec<Presence>> {
        let is_in_dock = |instance: &NSRunningApplication| {
            instance.activationPolicy() == NSApplicationActivationPolicy::Regular
        };
        let presence = |program: &&Program| {
            let in_dock = each_instance(program, is_in_dock);
            Presence::of(in_dock.contains(&true), !in_dock.is_empty())
        };
        Ok(programs.iter().map(presence).collect())
    }

    // Whether either of these worked shows in the program's presence.
    fn ask_to_close(&self, program: &Program) -> Result<()> {
        each_instance(program, NSRunningApplication::terminate);
        Ok(())
    }

    fn kill(&self, program: &Program) -> Result<()> {
        each_instance(program, NSRunningApplication::forceTerminate);
        Ok(())
    }

    fn open(&self, target: &OsStr) -> Result<()> {
        self.open_with(&[], Some(target))
    }

    fn reveal(&self, path: &Path) -> Result<()> {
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

    fn media(&self, command: MediaCommand) -> Result<Option<String>> {
        sound::key(command, keys::is_sounding()).map_or(Ok(()), keys::press).map(|()| None)
    }

    fn missing(&self) -> Vec<Part> {
        Part::absent([
            (Part::Speakers, self.volume().is_ok()),
            (Part::MediaKeys, keys::are_permitted()),
        ])
    }
}

/// Asks afresh each time: the workspace's own list changes only with a main run loop.
fn each_instance(program: &Program, act: impl Fn(&NSRunningApplication) -> bool) -> Vec<bool> {
    autoreleasepool(|_| {
        let id = NSString::from_str(&program.id);
        let instances = NSRunningApplication::runningApplicationsWithBundleIdentifier(&id);
        instances.iter().map(|instance| act(&instance)).collect()
    })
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
