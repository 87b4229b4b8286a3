//! Locking the screen, sleeping, restarting and shutting down.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::mem;
use std::process::Command;

use super::{output, script};
use crate::desktop::macos::session::is_locked;
use crate::desktop::{Error, PowerAction, Result, soon};

/// Programs are asked to quit, as from the Apple menu.
pub(super) fn control(action: PowerAction) -> Result<()> {
    match action {
        PowerAction::Lock => return lock(),
        PowerAction::Sleep => output(Command::new("/usr/bin/pmset").arg("sleepnow")),
        PowerAction::Restart => script(r#"tell application "System Events" to restart"#),
        PowerAction::ShutDown => script(r#"tell application "System Events" to shut down"#),
    }
    .map(drop)
}

/// No public call locks the screen, so the private one is looked up in case it goes away.
fn lock() -> Result<()> {
    let login = c"/System/Library/PrivateFrameworks/login.framework/Versions/Current/login";
    // SAFETY: the library is the system's and stays loaded, and its function takes no argument.
    unsafe {
        let library = libc::dlopen(login.as_ptr(), libc::RTLD_LAZY);
        let function = libc::dlsym(library, c"SACLockScreenImmediate".as_ptr());
        let lock = mem::transmute::<*mut c_void, Option<extern "C" fn() -> c_int>>(function);
        lock.ok_or(Error::LockUnseen)?();
    }
    let registry = || output(Command::new("/usr/sbin/ioreg").args(["-n", "Root", "-d", "1"]));
    soon(|| Ok(is_locked(&registry()?)))?.then_some(()).ok_or(Error::LockUnseen)
}
