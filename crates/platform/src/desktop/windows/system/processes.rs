//! The processes of the user's session.

use std::ffi::OsString;
use std::os::windows::io::{AsRawHandle, OwnedHandle};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};
use windows::Win32::Foundation::{HANDLE, STILL_ACTIVE};
use windows::Win32::Storage::Packaging::Appx::GetApplicationUserModelId;
use windows::Win32::System::Threading::{
    GetExitCodeProcess, OpenProcess, PROCESS_ACCESS_RIGHTS, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_TERMINATE, TerminateProcess,
};
use windows::core::{Owned, PWSTR};

use super::com::written;
use crate::desktop::windows::running::Process;
use crate::desktop::windows::{Location, Target};
use crate::desktop::{Result, failed};

/// Apart from Jipsa itself.
pub(super) fn all() -> Result<Vec<Process>> {
    let details =
        ProcessRefreshKind::nothing().with_exe(UpdateKind::Always).with_cmd(UpdateKind::Always);
    let mut system = System::new().map_err(failed)?;
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let me = Pid::from_u32(std::process::id());
    let session = system.process(me).and_then(sysinfo::Process::session_id);
    let processes = system.processes().values();
    Ok(processes.filter(|it| it.pid() != me && it.session_id() == session).map(describe).collect())
}

/// Whether it worked shows in the next snapshot.
pub(super) fn kill(pid: u32) {
    if let Some(process) = open(pid, PROCESS_TERMINATE) {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(*process, 1) }.ok();
    }
}

/// `None` while it runs.
pub(super) fn exit_code(process: &OwnedHandle) -> Option<u32> {
    let mut code = 0;
    // SAFETY: the handle is open, and `code` outlives the call.
    unsafe { GetExitCodeProcess(HANDLE(process.as_raw_handle()), &mut code) }.ok()?;
    (code != STILL_ACTIVE.0.cast_unsigned()).then_some(code)
}

fn describe(process: &sysinfo::Process) -> Process {
    let arguments: OsString = process.cmd().get(1..).unwrap_or_default().join(" ".as_ref());
    let target = Target {
        file: process.exe().map(|path| Location::new(&path.to_string_lossy())),
        arguments: arguments.to_string_lossy().into_owned(),
        app_id: None,
    };
    Process { pid: process.pid().as_u32(), target }
}

pub(super) fn store_app_id(pid: u32) -> Option<String> {
    let process = open(pid, PROCESS_QUERY_LIMITED_INFORMATION)?;
    written(|buffer, length| {
        // SAFETY: the handle is open, and `length` is that of the buffer.
        unsafe { GetApplicationUserModelId(*process, length, Some(PWSTR(buffer.as_mut_ptr()))) }
            .is_ok()
    })
}

fn open(pid: u32, rights: PROCESS_ACCESS_RIGHTS) -> Option<Owned<HANDLE>> {
    // SAFETY: the handle is new, so nobody else closes it.
    unsafe { OpenProcess(rights, false, pid).ok().map(|handle| Owned::new(handle)) }
}
