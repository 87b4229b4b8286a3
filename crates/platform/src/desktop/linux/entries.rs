//! Desktop entries: what is installed, and how to start it.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use freedesktop_desktop_entry::{DesktopEntry, Iter, current_desktop, default_paths};

use super::{Error, Program, Result, failed};

const KOREAN: &[&str] = &["ko_KR", "ko"];
const UNTRANSLATED: &[&str] = &[];

/// GLib's launchers mark what they start with these two variables. We read and set the same.
pub(super) const LAUNCHED_FILE: &str = "GIO_LAUNCHED_DESKTOP_FILE";
pub(super) const LAUNCHED_PID: &str = "GIO_LAUNCHED_DESKTOP_FILE_PID";

pub(super) fn installed() -> Vec<Program> {
    let desktops = current_desktop().unwrap_or_default();
    let mut seen = HashSet::new();
    Iter::new(default_paths())
        .entries(Some(KOREAN))
        // The first entry of an id wins, even a hidden one: that is how users remove a program.
        .filter(|entry| seen.insert(entry.id().to_owned()))
        .map(Entry)
        .filter(|entry| entry.is_shown(&desktops))
        .filter_map(|entry| entry.program())
        .collect()
}

pub(super) struct Entry(DesktopEntry);

impl Entry {
    pub(super) fn of(program: &Program) -> Result<Self> {
        DesktopEntry::from_path(&program.path, Some(KOREAN)).map(Self).map_err(failed)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0.path
    }

    /// Whether this is a class that the program's windows carry.
    pub(super) fn has_class(&self, class: &str) -> bool {
        let own = self.0.startup_wm_class().unwrap_or(self.0.id());
        own.eq_ignore_ascii_case(class)
    }

    /// The command line as it shows in the running process: without a leading `env A=B`.
    pub(super) fn arguments(&self) -> Vec<String> {
        let arguments = self.0.parse_exec().unwrap_or_default();
        let is_setup = |argument: &String| base_name(argument) == "env" || argument.contains('=');
        arguments.into_iter().skip_while(is_setup).collect()
    }

    pub(super) fn command(&self, file: Option<&Path>) -> Result<Command> {
        // The parser takes only text, so a mark stands in for a path that may not be.
        const FILE: &str = "\0";
        let files = file.map(|_| FILE);
        let line = self.0.parse_exec_with_uris(files.as_slice(), UNTRANSLATED).map_err(failed)?;
        if let Some(missing) = line.first().filter(|program| which::which(program).is_err()) {
            return Err(Error::MissingCommand(missing.clone()));
        }
        let takes_file = line.iter().any(|argument| argument == FILE);
        let line = line.into_iter().map(|argument| match file {
            Some(file) if argument == FILE => file.into(),
            _ => OsString::from(argument),
        });

        // Only the child knows its pid. The command stays in arguments, which `sh` never parses.
        let mut command = Command::new("/bin/sh");
        command.args(["-c", &format!(r#"export {LAUNCHED_PID}=$$; exec "$@""#), "sh"]);
        if self.0.terminal() {
            command.args(terminal()?);
        }
        command.args(line).args(file.filter(|_| !takes_file)).env(LAUNCHED_FILE, self.path());
        if let Some(folder) = self.0.path().filter(|folder| Path::new(folder).is_dir()) {
            command.current_dir(folder);
        }
        Ok(command)
    }

    fn is_shown(&self, desktops: &[String]) -> bool {
        let names_ours = |list: Vec<&str>| {
            list.iter().any(|name| desktops.iter().any(|ours| ours.eq_ignore_ascii_case(name)))
        };
        let entry = &self.0;
        entry.type_() == Some("Application")
            && !entry.hidden()
            && !entry.no_display()
            && entry.exec().is_some()
            && entry.only_show_in().is_none_or(names_ours)
            && !entry.not_show_in().is_some_and(names_ours)
            && entry.try_exec().is_none_or(|program| which::which(program).is_ok())
    }

    fn program(&self) -> Option<Program> {
        let entry = &self.0;
        let name = entry.name(UNTRANSLATED)?.trim().to_owned();
        let kinds = [entry.generic_name(UNTRANSLATED), entry.generic_name(KOREAN)];
        let mut other_names: Vec<String> = kinds.into_iter().flatten().map(String::from).collect();
        // With arguments, the command is someone else's: an interpreter, a browser, `flatpak`.
        if let [command] = self.arguments().as_slice() {
            other_names.push(base_name(command).to_owned());
        }
        Some(Program {
            id: entry.id().to_owned(),
            korean_name: entry.name(KOREAN).map(|ko| ko.trim().to_owned()).filter(|ko| *ko != name),
            name,
            other_names,
            categories: entry.categories().into_iter().flatten().map(String::from).collect(),
            path: entry.path.clone(),
        })
    }
}

/// The start of a command line that runs the rest in a terminal window.
fn terminal() -> Result<&'static [&'static str]> {
    const TERMINALS: &[&[&str]] = &[
        &["xdg-terminal-exec"],
        &["x-terminal-emulator", "-e"],
        &["gnome-terminal", "--"],
        &["konsole", "-e"],
        &["xterm", "-e"],
    ];
    let installed = TERMINALS.iter().copied().find(|line| which::which(line[0]).is_ok());
    installed.ok_or_else(|| Error::MissingCommand("x-terminal-emulator".into()))
}

pub(super) fn base_name(command: &str) -> &str {
    command.rsplit('/').next().unwrap_or(command)
}
