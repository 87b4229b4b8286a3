//! Starting other programs.

use std::ffi::OsStr;
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// The variables that a child needs in order to work at all. None of them holds a secret.
pub const BASIC_VARIABLES: &[&str] = if cfg!(windows) {
    &[
        "APPDATA",
        "COMSPEC",
        "HOMEDRIVE",
        "HOMEPATH",
        "LOCALAPPDATA",
        "PATH",
        "PATHEXT",
        "PROCESSOR_ARCHITECTURE",
        "PROGRAMDATA",
        "PROGRAMFILES",
        "PROGRAMFILES(X86)",
        "SYSTEMDRIVE",
        "SYSTEMROOT",
        "TEMP",
        "TMP",
        "USERNAME",
        "USERPROFILE",
        "WINDIR",
    ]
} else {
    &["HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER"]
};

/// The program that a terminal would run for this name. On Windows `npx` is `npx.cmd`, for which
/// [`Command`] doesn't look, though it quotes the arguments of such a script safely.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    match cfg!(windows).then(|| which::which(&program)) {
        Some(Ok(found)) => Command::new(found),
        _ => Command::new(program),
    }
}

/// A [`command`] for which Windows opens no console window.
pub fn windowless(program: impl AsRef<OsStr>) -> Command {
    cfg_select! {
        windows => {
            let mut command = command(program);
            std::os::windows::process::CommandExt::creation_flags(&mut command, NO_WINDOW);
            command
        }
        _ => command(program),
    }
}

#[cfg(windows)]
pub(crate) const NO_WINDOW: u32 = windows::Win32::System::Threading::CREATE_NO_WINDOW.0;

/// Whether a process has been stopped until further notice, as Ctrl-Z does. Windows has no such key.
pub fn is_suspended(pid: u32) -> bool {
    if cfg!(windows) || pid == std::process::id() {
        return false;
    }
    let pid = Pid::from_u32(pid);
    let Some(system) = look_at(ProcessesToUpdate::Some(&[pid])) else { return false };
    system.process(pid).is_some_and(|process| process.status() == ProcessStatus::Stop)
}

/// The states, parents and start times of these processes.
pub(crate) fn look_at(processes: ProcessesToUpdate<'_>) -> Option<System> {
    let mut system = System::new().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(processes, true, nothing);
    Some(system)
}

/// A program that outlives Jipsa and its terminal.
pub struct Detached {
    /// On Unix it is also the id of the session that the program and its children are in.
    pub pid: u32,
    end: mpsc::Receiver<ExitStatus>,
    status: Option<ExitStatus>,
}

impl Detached {
    /// Its exit status, if it has ended or does within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        self.status = self.status.or_else(|| self.end.recv_timeout(patience).ok());
        self.status
    }
}

pub fn spawn_detached(command: &mut Command) -> io::Result<Detached> {
    spawn_detached_with_input(command, Stdio::null())
}

pub(crate) fn spawn_detached_with_input(
    command: &mut Command,
    input: impl Into<Stdio>,
) -> io::Result<Detached> {
    command.stdin(input).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        // SAFETY: `setsid` is async-signal-safe and touches no memory.
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(|| match libc::setsid() {
                -1 => Err(io::Error::last_os_error()),
                _ => Ok(()),
            });
        }
    }
    #[cfg(windows)]
    keep_standard_handles();
    let mut child = command.spawn()?;
    let (pid, (ended, end)) = (child.id(), mpsc::channel());
    // The thread also reaps the child, which a long-lived Jipsa would keep as a zombie.
    thread::spawn(move || child.wait().map(|status| ended.send(status)));
    Ok(Detached { pid, end, status: None })
}

/// A child would inherit these whatever its own are, and whoever reads Jipsa's output would wait
/// for that child to end.
#[cfg(windows)]
#[allow(unsafe_code)]
fn keep_standard_handles() {
    use std::os::windows::io::AsRawHandle;

    use windows::Win32::Foundation::{
        HANDLE, HANDLE_FLAG_INHERIT, HANDLE_FLAGS, SetHandleInformation,
    };

    let (input, output, errors) = (io::stdin(), io::stdout(), io::stderr());
    for handle in [input.as_raw_handle(), output.as_raw_handle(), errors.as_raw_handle()] {
        // SAFETY: the call only clears a flag, and fails if the handle is not open.
        unsafe { SetHandleInformation(HANDLE(handle), HANDLE_FLAG_INHERIT.0, HANDLE_FLAGS(0)) }
            .ok();
    }
}
