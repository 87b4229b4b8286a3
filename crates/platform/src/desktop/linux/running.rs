//! Which processes and windows belong to an installed program.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System, UpdateKind,
};

use super::entries::{Entry, LAUNCHED_FILE, LAUNCHED_PID, base_name};
use super::{Presence, Result, failed, x11};

/// A snapshot of the user's processes and windows.
pub(super) struct Running {
    system: System,
    windows: Vec<x11::Window>,
}

/// One program's share of a snapshot.
pub(super) struct Instance {
    pub(super) windows: Vec<u32>,
    processes: BTreeSet<Pid>,
}

impl Instance {
    pub(super) fn pids(&self) -> Vec<u32> {
        self.processes.iter().map(|pid| pid.as_u32()).collect()
    }

    pub(super) fn presence(&self) -> Presence {
        Presence::of(!self.windows.is_empty(), !self.processes.is_empty())
    }
}

impl Running {
    pub(super) fn now() -> Result<Self> {
        let details = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_cmd(UpdateKind::Always)
            .with_environ(UpdateKind::Always)
            .with_user(UpdateKind::Always);
        let mut system = System::new().map_err(failed)?;
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        // With no X server there are no windows to see, but processes still tell what runs.
        Ok(Self { system, windows: x11::windows().unwrap_or_default() })
    }

    pub(super) fn instance(&self, entry: &Entry) -> Instance {
        let line = entry.arguments();
        let started = |process: &Process| match launched_from(process) {
            Some(file) => file.file_name() == entry.path().file_name(),
            None => runs(process, &line),
        };
        let wrapped = |process: &Process| {
            let parent = process.parent().and_then(|parent| self.system.process(parent));
            parent.is_some_and(|parent| is_shell(parent) && started(parent))
        };
        let mut processes: BTreeSet<Pid> = self
            .own_processes()
            .filter(|process| started(process) || wrapped(process))
            .map(Process::pid)
            .collect();

        let owner = |window: &x11::Window| window.pid.map(Pid::from_u32);
        let is_ours = |window: &&x11::Window| {
            let process = owner(window).and_then(|pid| self.system.process(pid));
            // Two entries may share an executable, and so a class: the launch mark tells them apart.
            let claimed = process.is_some_and(|process| launched_from(process).is_some());
            owner(window).is_some_and(|pid| processes.contains(&pid))
                || !claimed && window.classes.iter().any(|class| entry.has_class(class))
        };
        let windows: Vec<&x11::Window> = self.windows.iter().filter(is_ours).collect();
        // A sandboxed window reports the pid of its own namespace, which means nothing in ours.
        let shares_a_name = |window: &x11::Window, process: &Process| {
            let name = process.name().to_string_lossy().to_lowercase();
            window.classes.iter().any(|class| class.to_lowercase().contains(&name))
        };
        processes.extend(windows.iter().filter_map(|window| {
            let process = self.system.process(owner(window)?)?;
            shares_a_name(window, process).then(|| process.pid())
        }));
        Instance { windows: windows.iter().map(|window| window.id).collect(), processes }
    }

    pub(super) fn signal(&self, instance: &Instance, signal: Signal) {
        for process in instance.processes.iter().filter_map(|pid| self.system.process(*pid)) {
            // Whether it worked shows in the next snapshot.
            process.kill_with(signal);
        }
    }

    /// The live processes of this user, apart from Jipsa itself.
    fn own_processes(&self) -> impl Iterator<Item = &Process> {
        let me = Pid::from_u32(std::process::id());
        let user = self.system.process(me).and_then(Process::user_id);
        self.system.processes().values().filter(move |process| {
            process.pid() != me
                && process.user_id() == user
                && process.status() != ProcessStatus::Zombie
        })
    }
}

/// The entry that a launcher started this very process from. Children inherit the variables,
/// but not the pid.
fn launched_from(process: &Process) -> Option<&Path> {
    let variable = |name: &str| {
        process
            .environ()
            .iter()
            .find_map(|pair| pair.to_str()?.strip_prefix(name)?.strip_prefix('='))
    };
    let is_original = variable(LAUNCHED_PID)? == process.pid().to_string();
    variable(LAUNCHED_FILE).filter(|_| is_original).map(Path::new)
}

/// Whether a process runs this command line, perhaps through an interpreter or with more arguments.
fn runs(process: &Process, line: &[String]) -> bool {
    let Some((program, arguments)) = line.split_first() else { return false };
    let actual: Vec<&str> = process.cmd().iter().filter_map(|argument| argument.to_str()).collect();
    // The kernel names an interpreter's process after the script, cut to 15 bytes.
    let is_script =
        process.name().to_str().is_some_and(|name| base_name(program).starts_with(name));
    let starts_at = |at: usize| {
        actual.get(at).is_some_and(|first| base_name(first) == base_name(program))
            && actual[at + 1..].iter().take(arguments.len()).eq(arguments)
    };
    starts_at(0) || is_script && starts_at(1)
}

fn is_shell(process: &Process) -> bool {
    let program = process.cmd().first().map(Path::new).and_then(Path::file_name);
    matches!(program.and_then(OsStr::to_str), Some("sh" | "bash" | "dash"))
}
