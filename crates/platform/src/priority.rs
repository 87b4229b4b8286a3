//! Letting long work give way to whatever the user is doing.

use std::io;

/// Lowers this process's claim on the processor, for good. Idle cores remain its to use.
///
/// Call it before starting threads: on Linux it affects only the calling thread and those that
/// it starts afterwards.
#[allow(unsafe_code)]
pub fn lower() -> io::Result<()> {
    cfg_select! {
        unix => {
            /// The lowest priority, so that no inherited value makes this a forbidden raise.
            const NICEST: libc::c_int = 19;
            // SAFETY: the call takes only integers, of which 0 means the caller.
            match unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, NICEST) } {
                0 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            }
        }
        windows => {
            use windows::Win32::System::Threading::{
                BELOW_NORMAL_PRIORITY_CLASS, GetCurrentProcess, SetPriorityClass,
            };
            // SAFETY: this process's own handle is always valid.
            unsafe { SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS) }
                .map_err(io::Error::other)
        }
    }
}
