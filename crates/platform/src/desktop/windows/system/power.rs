//! Locking the screen, sleeping, restarting and shutting down.

use std::env;
use std::path::Path;

use windows::Win32::Foundation::{LPARAM, WPARAM};
use windows::Win32::System::Power::{
    GetPwrCapabilities, SYSTEM_POWER_CAPABILITIES, SetSuspendState,
};
use windows::Win32::System::RemoteDesktop::{
    WTS_CURRENT_SESSION, WTS_SESSIONSTATE_LOCK, WTSFreeMemory, WTSINFOEXW,
    WTSQuerySessionInformationW, WTSSessionInfoEx,
};
use windows::Win32::System::Shutdown::LockWorkStation;
use windows::Win32::UI::WindowsAndMessaging::{
    GetShellWindow, PostMessageW, SC_MONITORPOWER, WM_SYSCOMMAND,
};
use windows::core::{Error as SystemError, HRESULT, PWSTR};

use crate::desktop::{Error, PowerAction, Result, failed, soon};
use crate::process::windowless;

pub(super) fn control(action: PowerAction) -> Result<()> {
    match action {
        PowerAction::Lock => lock(),
        PowerAction::Sleep => sleep(),
        PowerAction::Restart => shutdown("/r"),
        PowerAction::ShutDown => shutdown("/s"),
    }
}

fn lock() -> Result<()> {
    // SAFETY: the call takes no argument.
    unsafe { LockWorkStation() }?;
    soon(|| Ok(is_locked()))?.then_some(()).ok_or(Error::LockUnseen)
}

fn is_locked() -> bool {
    let (mut buffer, mut size) = (PWSTR::null(), 0);
    // SAFETY: this class of information is a `WTSINFOEXW`, which is freed after its only use.
    unsafe {
        let (session, class) = (WTS_CURRENT_SESSION, WTSSessionInfoEx);
        if WTSQuerySessionInformationW(None, session, class, &mut buffer, &mut size).is_err() {
            return false;
        }
        let state =
            buffer.0.cast::<WTSINFOEXW>().read_unaligned().Data.WTSInfoExLevel1.SessionFlags;
        WTSFreeMemory(buffer.0.cast());
        state.cast_unsigned() == WTS_SESSIONSTATE_LOCK
    }
}

/// Most new laptops have no call for it. They sleep whenever their screen is off.
fn sleep() -> Result<()> {
    const OFF: LPARAM = LPARAM(2);
    let mut capabilities = SYSTEM_POWER_CAPABILITIES::default();
    // SAFETY: the first call only fills in the capabilities, and the others take no pointer.
    unsafe {
        if GetPwrCapabilities(&mut capabilities) && capabilities.AoAc {
            let monitor = WPARAM(SC_MONITORPOWER as usize);
            Ok(PostMessageW(Some(GetShellWindow()), WM_SYSCOMMAND, monitor, OFF)?)
        } else if SetSuspendState(false, false, false) {
            Ok(())
        } else {
            Err(SystemError::from_thread().into())
        }
    }
}

/// With any delay but none, Windows would end programs without letting them ask about unsaved work.
fn shutdown(way: &str) -> Result<()> {
    let system = env::var_os("SystemRoot").ok_or(Error::NoPowerManager)?;
    let mut command = windowless(Path::new(&system).join(r"System32\shutdown.exe"));
    // What it prints is in the console's code page, but it exits with the error's number.
    match command.args([way, "/t", "0"]).output().map_err(failed)?.status.code() {
        Some(0) => Ok(()),
        code => Err(failed(HRESULT::from_win32(code.unwrap_or(1).cast_unsigned()).message())),
    }
}
