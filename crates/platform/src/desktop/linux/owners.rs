//! Which processes and windows belong to which installed program.
//!
//! Programs share executables, interpreters, wrappers and even processes, so each process and each
//! window goes to the entries that fit it best of all, and not to every entry that fits.

use std::collections::BTreeMap;
use std::path::Path;

use sysinfo::Process;

use super::command_line::{base_name, is_interpreter, is_shell};
use super::entries::Entry;
use super::processes::{Processes, variable, words, working_folder};
use super::start::{LAUNCHED_FILE, LAUNCHED_PID};
use super::x11;
use crate::desktop::{Instance, Window};

/// More than one only where nothing tells them apart, as for a program that is installed twice.
type Entries<'a> = Vec<&'a Entry>;

pub(super) struct Owners<'a> {
    entries: &'a [Entry],
    processes: &'a Processes,
    windows: &'a [x11::Window],
    of_processes: BTreeMap<u32, Entries<'a>>,
    /// In the order of `windows`.
    of_windows: Vec<Entries<'a>>,
}

impl<'a> Owners<'a> {
    pub(super) fn new(
        entries: &'a [Entry],
        processes: &'a Processes,
        windows: &'a [x11::Window],
    ) -> Self {
        let (of_processes, of_windows) = Default::default();
        let mut owners = Self { entries, processes, windows, of_processes, of_windows };
        owners.of_processes =
            processes.own().map(|it| (it.pid().as_u32(), owners.of_process(it))).collect();
        owners.of_windows = windows.iter().map(|window| owners.of_window(window)).collect();
        owners
    }

    /// What runs of the entry with this id.
    pub(super) fn instance(&self, id: &str) -> Instance {
        let has_it = |entries: &Entries<'_>| entries.iter().any(|entry| entry.id() == id);
        let (own, others): (Vec<_>, Vec<_>) =
            self.windows.iter().zip(&self.of_windows).partition(|(_, entries)| has_it(entries));
        let draws =
            |windows: &[(&x11::Window, _)], pid| windows.iter().any(|(it, _)| it.pid == Some(pid));
        // What draws a window may only pass it on, as `ssh` does.
        let is_named =
            |pid| own.iter().any(|(it, _)| it.pid == Some(pid) && self.shares_a_name(it, pid));
        let claimed =
            self.of_processes.iter().filter(|&(&pid, entries)| has_it(entries) || is_named(pid));
        let mut processes: Vec<u32> = claimed.map(|(&pid, _)| pid).collect();
        if processes.iter().any(|&pid| draws(&others, pid)) {
            // The launcher and the helpers of a shared process serve the other program too.
            processes.retain(|&pid| draws(&own, pid) && !draws(&others, pid));
        }
        let window = |(window, _): &(&x11::Window, _)| Window {
            id: window.id as usize,
            pid: window.pid.unwrap_or_default(),
        };
        Instance { windows: own.iter().map(window).collect(), processes }
    }

    fn of_process(&self, process: &Process) -> Entries<'a> {
        // A terminal gives each shell a session of its own, so what is typed there isn't counted.
        let by_session = || self.marked(process, process.session_id());
        self.started_as(process).or_else(by_session).unwrap_or_default()
    }

    fn started_as(&self, process: &Process) -> Option<Entries<'a>> {
        let found = |entries: Entries<'a>| Some(entries).filter(|it| !it.is_empty());
        let (sandbox, words) = (variable(process, "FLATPAK_ID"), words(process));
        self.marked(process, Some(process.pid()))
            .or_else(|| found(self.started_as(self.wrapper(process)?)?))
            .or_else(|| found(self.entries.iter().filter(|it| Some(it.id()) == sandbox).collect()))
            .or_else(|| found(self.best(|entry| fit(entry, process, &words))))
    }

    fn of_window(&self, window: &x11::Window) -> Entries<'a> {
        let named = self.best(|entry| window.names.iter().rev().rposition(|it| entry.is_named(it)));
        let running = window.pid.and_then(|pid| self.of_processes.get(&pid));
        let running = running.cloned().unwrap_or_default();
        let mut both = named.clone();
        both.retain(|entry| running.iter().any(|other| other.id() == entry.id()));
        // A browser, an office suite or a terminal draws every later window in its first process.
        let may_serve_others = running.iter().all(|entry| entry.declared_class().is_some())
            || window.pid.is_some_and(|pid| self.count_windows(pid) > 1);
        if !both.is_empty() {
            both
        } else if !named.is_empty() && may_serve_others {
            named
        } else {
            running
        }
    }

    /// The entry that a launcher started as `pid`, if this process bears the mark of that launch.
    fn marked(&self, process: &Process, pid: Option<sysinfo::Pid>) -> Option<Entries<'a>> {
        let is_that_launch = variable(process, LAUNCHED_PID)? == pid?.to_string();
        let file = Path::new(variable(process, LAUNCHED_FILE).filter(|_| is_that_launch)?);
        Some(self.entries.iter().filter(|it| it.path().file_name() == file.file_name()).collect())
    }

    /// The script that started it and stayed, if any.
    fn wrapper(&self, process: &Process) -> Option<&'a Process> {
        let parent = self.processes.parent(process)?;
        let is_script = matches!(words(parent).as_slice(), [shell, _, ..] if is_shell(shell));
        is_script.then_some(parent)
    }

    fn best(&self, score: impl Fn(&Entry) -> Option<usize>) -> Entries<'a> {
        let scored: Vec<_> = self.entries.iter().filter_map(|it| Some((score(it)?, it))).collect();
        let highest = scored.iter().map(|(score, _)| *score).max();
        scored.into_iter().filter(|(score, _)| Some(*score) == highest).map(|(_, it)| it).collect()
    }

    fn count_windows(&self, pid: u32) -> usize {
        self.windows.iter().filter(|window| window.pid == Some(pid)).count()
    }

    fn shares_a_name(&self, window: &x11::Window, pid: u32) -> bool {
        let name = self.processes.get(pid).map(|it| it.name().to_string_lossy().to_lowercase());
        name.is_some_and(|name| window.names.iter().any(|it| it.to_lowercase().contains(&name)))
    }
}

/// How much of an entry's command line a process has, if it runs that line: perhaps through an
/// interpreter, or with more arguments.
fn fit(entry: &Entry, process: &Process, actual: &[&str]) -> Option<usize> {
    let invocation = &entry.invocation;
    let (program, arguments) = invocation.words.split_first()?;
    let is_program = |command: &str| {
        base_name(command) == base_name(program)
            && (command == program || !command.contains('/') || invocation.is_known_by_name())
    };
    let starts_at = |at: usize| {
        actual.get(at).is_some_and(|command| is_program(command))
            && actual[at + 1..].iter().take(arguments.len()).eq(arguments)
    };
    // The kernel names an interpreter's process after the script, cut to 15 bytes.
    let is_script = || {
        process.name().to_str().is_some_and(|name| base_name(program).starts_with(name))
            || is_interpreter(actual[0])
    };
    if !(starts_at(0) || starts_at(1) && is_script()) {
        return None;
    }
    // Only what an interpreter runs tells which program it is.
    let file = match is_interpreter(program) {
        true => arguments.iter().find(|argument| !argument.starts_with('-'))?,
        false => program,
    };
    // Each folder may have its `main.py`.
    let is_relative = !file.starts_with('/') && (file != program || file.contains('/'));
    if let Some(folder) = entry.folder().filter(|_| is_relative)
        && folder.canonicalize().ok() != working_folder(process)
    {
        return None;
    }
    let agrees = |(name, value): &(String, String)| Some(variable(process, name)? == value);
    let agreements: Vec<bool> = invocation.variables.iter().filter_map(agrees).collect();
    // Of two entries that differ only in what they set, a process with none of it is the plainer's.
    let is_complete = agreements.len() == invocation.variables.len();
    let score = 2 * (arguments.len() + agreements.len()) + usize::from(is_complete);
    (!agreements.contains(&false)).then_some(score)
}
