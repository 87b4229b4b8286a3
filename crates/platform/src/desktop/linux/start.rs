//! Starting a program or an opener, and following it until it shows or fails.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use super::command_line::FILE_VARIABLE;
use super::entries::Entry;
use super::{Error, Result, bus, failed, is_wayland, x11};
use crate::desktop::{Stage, Started};
use crate::process::spawn_detached;

/// GLib's launchers mark what they start with these two variables. We read and set the same.
pub(super) const LAUNCHED_FILE: &str = "GIO_LAUNCHED_DESKTOP_FILE";
pub(super) const LAUNCHED_PID: &str = "GIO_LAUNCHED_DESKTOP_FILE_PID";

/// Long enough to see a program fail for a missing library, short enough to feel instant.
const START_PATIENCE: Duration = Duration::from_millis(150);
/// An opener is a script that takes a moment to find that nothing handles its target.
const OPEN_PATIENCE: Duration = Duration::from_millis(700);
/// How `xdg-open` exits when it has tried every program that it knows.
const NO_HANDLER: i32 = 3;

/// Each terminal, with what makes it run the rest of a line in a window that is known to be that
/// program's: a process of its own, or else the role `ID`, which is the entry's id.
const TERMINALS: &[(&str, &[&str])] = &[
    ("xdg-terminal-exec", &[]),
    ("x-terminal-emulator", &["-e"]),
    ("gnome-terminal", &["--role", "ID", "--"]),
    ("konsole", &["--separate", "-e"]),
    ("xfce4-terminal", &["--disable-server", "-x"]),
    ("mate-terminal", &["--disable-factory", "-x"]),
    ("lxterminal", &["--no-remote", "-e"]),
    ("ptyxis", &["--standalone", "--"]),
    ("kgx", &["--"]),
    ("alacritty", &["-e"]),
    ("kitty", &[]),
    ("foot", &[]),
    ("xterm", &["-e"]),
];

pub(super) fn command(entry: &Entry, file: Option<&Path>) -> Result<Command> {
    let line = entry.line.as_ref();
    let line = line.ok_or_else(|| failed(format!("{}: no valid Exec", entry.path().display())))?;
    let folder = entry.folder();
    let is_missing = |program: &&String| match folder {
        Some(folder) if program.contains('/') => which::which(folder.join(program)).is_err(),
        _ => which::which(program).is_err(),
    };
    // What `env` is to run may be on a path that it sets.
    let sets_path = entry.invocation.variables.iter().any(|(name, _)| name == "PATH");
    if let Some(missing) = entry.invocation.words.first().filter(|it| !sets_path && is_missing(it))
    {
        return Err(Error::MissingCommand(missing.clone()));
    }

    // Only the child knows its pid. The command stays in arguments, which `sh` never parses.
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &format!(r#"export {LAUNCHED_PID}=$$; exec "$@""#), "sh"]);
    if entry.needs_terminal() {
        let (terminal, options) = terminal()?;
        command.arg(terminal).args(options.iter().map(|it| it.replace("ID", entry.id())));
    }
    command.args(line.words(file)).env(LAUNCHED_FILE, entry.path());
    command.envs(file.filter(|_| line.reads_file_variable()).map(|file| (FILE_VARIABLE, file)));
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    Ok(command)
}

pub(super) fn program(command: Command) -> Result<Started> {
    follow(command, START_PATIENCE, failed)
}

pub(super) fn opener(command: Command) -> Result<Started> {
    let name = command.get_program().display().to_string();
    follow(command, OPEN_PATIENCE, move |status| match status.code() {
        Some(NO_HANDLER) => Error::NoHandler,
        _ => failed(format!("{name}: {status}")),
    })
}

pub(super) fn activate(application: bus::Application, file: Option<&Path>) -> Result<Started> {
    let (file, (answer, answered)) = (file.map(PathBuf::from), mpsc::channel());
    thread::spawn(move || answer.send(application.activate(file.as_deref())));
    let stage = move |patience| match answered.recv_timeout(patience) {
        Ok(outcome) => outcome.map(|()| Stage::HandedOver),
        Err(RecvTimeoutError::Timeout) => Ok(Stage::Starting),
        Err(RecvTimeoutError::Disconnected) => Ok(Stage::HandedOver),
    };
    stage(START_PATIENCE)?;
    Ok(Started::new(move || stage(Duration::ZERO)))
}

/// It fails at once if the command does within `patience`.
fn follow(
    mut command: Command,
    patience: Duration,
    failure: impl Fn(ExitStatus) -> Error + Send + 'static,
) -> Result<Started> {
    let mut child = spawn_detached(&mut command).map_err(failed)?;
    if let Some(status) = child.wait(patience).filter(has_failed) {
        return Err(failure(status));
    }
    Ok(Started::new(move || match child.wait(Duration::ZERO) {
        Some(status) if has_failed(&status) => Err(failure(status)),
        Some(_) => Ok(Stage::HandedOver),
        None if is_shown(child.pid) => Ok(Stage::Shown),
        None => Ok(Stage::Starting),
    }))
}

/// What someone ended on purpose has not.
fn has_failed(status: &ExitStatus) -> bool {
    use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
    !status.success() && !matches!(status.signal(), Some(SIGHUP | SIGINT | SIGKILL | SIGTERM))
}

/// Whether the process that leads this session, or a child of it, has a window.
fn is_shown(leader: u32) -> bool {
    // Wayland lists no windows, but a program shares memory with it in order to draw one.
    let draws_on_wayland = || {
        let maps = fs::read_to_string(format!("/proc/{leader}/maps")).unwrap_or_default();
        maps.lines()
            .any(|line| line.split_once("/memfd:").is_some_and(|it| it.1.contains("wayland")))
    };
    let is_in_session = |pid: u32| {
        // SAFETY: the call touches no memory.
        #[allow(unsafe_code)]
        let session = unsafe { libc::getsid(pid.cast_signed()) };
        session == leader.cast_signed()
    };
    let windows = x11::windows().unwrap_or_default();
    windows.iter().filter_map(|window| window.pid).any(is_in_session)
        || is_wayland() && draws_on_wayland()
}

/// The user's terminal. Debian's `x-terminal-emulator` is a link to it, or to its wrapper.
fn terminal() -> Result<(&'static str, &'static [&'static str])> {
    let found = TERMINALS.iter().find_map(|it| Some((it, which::which(it.0).ok()?)));
    let (first, path) = found.ok_or_else(|| Error::MissingCommand("x-terminal-emulator".into()))?;
    let real = path.canonicalize().unwrap_or(path);
    let is_behind_it = |name: &str| real.file_stem().is_some_and(|it| it == name);
    let chosen = TERMINALS.iter().find(|it| is_behind_it(it.0) && which::which(it.0).is_ok());
    Ok(*chosen.unwrap_or(first))
}
