//! The user's processes.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System, UpdateKind,
};

use super::{Result, failed};

/// A snapshot.
pub(super) struct Processes(System);

impl Processes {
    pub(super) fn now() -> Result<Self> {
        let details = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_cmd(UpdateKind::Always)
            .with_environ(UpdateKind::Always)
            .with_user(UpdateKind::Always);
        let mut system = System::new().map_err(failed)?;
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        Ok(Self(system))
    }

    pub(super) fn get(&self, pid: u32) -> Option<&Process> {
        self.0.process(Pid::from_u32(pid))
    }

    pub(super) fn parent(&self, process: &Process) -> Option<&Process> {
        self.0.process(process.parent()?)
    }

    /// The live processes of this user, apart from Jipsa itself.
    pub(super) fn own(&self) -> impl Iterator<Item = &Process> {
        let me = std::process::id();
        let user = self.get(me).and_then(Process::user_id);
        self.0.processes().values().filter(move |process| {
            process.pid().as_u32() != me
                && process.user_id() == user
                && process.status() != ProcessStatus::Zombie
        })
    }

    pub(super) fn among(&self, pids: &[u32]) -> impl Iterator<Item = &Process> {
        self.own().filter(|process| pids.contains(&process.pid().as_u32()))
    }

    /// Whether it worked shows in the next snapshot.
    pub(super) fn signal(&self, pids: &[u32], signal: Signal) {
        for process in self.among(pids) {
            process.kill_with(signal);
        }
    }
}

/// A variable that it was started with, unless that is empty.
pub(super) fn variable<'a>(process: &'a Process, name: &str) -> Option<&'a str> {
    let mut pairs = process.environ().iter();
    let value = pairs.find_map(|pair| pair.to_str()?.strip_prefix(name)?.strip_prefix('='));
    value.filter(|value| !value.is_empty())
}

pub(super) fn words(process: &Process) -> Vec<&str> {
    process.cmd().iter().filter_map(|word| word.to_str()).collect()
}

pub(super) fn working_folder(process: &Process) -> Option<PathBuf> {
    fs::read_link(format!("/proc/{}/cwd", process.pid())).ok()
}

/// Whether the user may have it before them in a terminal, or on a screen other than ours.
pub(super) fn may_show_elsewhere(process: &Process) -> bool {
    let is_terminal = |file: PathBuf| begins(&file, "/dev/pts/") || begins(&file, "/dev/tty");
    let is_on_our_screen = variable(process, "WAYLAND_DISPLAY").is_none()
        && variable(process, "DISPLAY") == env::var("DISPLAY").ok().as_deref();
    fs::read_link(format!("/proc/{}/fd/0", process.pid())).is_ok_and(is_terminal)
        || !is_on_our_screen && has_socket(process)
}

/// No process can have a window without one. It counts as true if the system won't say.
pub(super) fn has_socket(process: &Process) -> bool {
    let Ok(descriptors) = fs::read_dir(format!("/proc/{}/fd", process.pid())) else {
        return process.exists();
    };
    // Its standard streams may be sockets too, to the journal or to whoever started it.
    let is_stream = |descriptor: &Path| ["0", "1", "2"].iter().any(|it| descriptor.ends_with(it));
    let others = descriptors.flatten().map(|entry| entry.path()).filter(|it| !is_stream(it));
    others.filter_map(|it| fs::read_link(it).ok()).any(|file| begins(&file, "socket:"))
}

fn begins(file: &Path, start: &str) -> bool {
    file.as_os_str().as_bytes().starts_with(start.as_bytes())
}
