//! Waiting by the wall clock. An ordinary timer stands still while the computer sleeps, and doesn't
//! notice that the clock was set.

use std::time::{Duration, SystemTime};

/// How often the clock is read where the system can't be asked to watch it.
const GLANCE: Duration = Duration::from_millis(500);

pub async fn sleep_until(moment: SystemTime) {
    #[cfg(target_os = "linux")]
    if linux::sleep_until(moment).await.is_ok() {
        return;
    }
    while let Ok(left) = moment.duration_since(SystemTime::now()) {
        tokio::time::sleep(left.min(GLANCE)).await;
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod linux {
    use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
    use std::time::{SystemTime, UNIX_EPOCH};
    use std::{io, ptr};

    use libc::{CLOCK_REALTIME, TFD_CLOEXEC, TFD_NONBLOCK, TFD_TIMER_ABSTIME, timespec};
    use tokio::io::Interest;
    use tokio::io::unix::AsyncFd;

    pub(super) async fn sleep_until(moment: SystemTime) -> io::Result<()> {
        // A time of zero would turn the timer off.
        let since = moment.duration_since(UNIX_EPOCH).ok().filter(|it| !it.is_zero());
        let since = since.ok_or(io::ErrorKind::InvalidInput)?;
        let setting = libc::itimerspec {
            it_value: timespec { tv_sec: since.as_secs() as _, tv_nsec: since.subsec_nanos() as _ },
            it_interval: timespec { tv_sec: 0, tv_nsec: 0 },
        };
        // SAFETY: the call takes no pointer.
        let timer = unsafe { libc::timerfd_create(CLOCK_REALTIME, TFD_CLOEXEC | TFD_NONBLOCK) };
        // SAFETY: the descriptor is new, so nothing else owns it.
        let timer = unsafe { OwnedFd::from_raw_fd(checked(timer)?) };
        // SAFETY: the setting outlives the call, and the old one is not asked for.
        checked(unsafe {
            libc::timerfd_settime(timer.as_raw_fd(), TFD_TIMER_ABSTIME, &setting, ptr::null_mut())
        })?;
        // SAFETY: an `OwnedFd` keeps one descriptor open for as long as it lives.
        let timer = unsafe { AsyncFd::register_with_interest(timer, Interest::READABLE) }?;
        timer.readable().await.map(drop)
    }

    fn checked(result: libc::c_int) -> io::Result<libc::c_int> {
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
    }
}
