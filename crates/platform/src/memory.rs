//! How much memory this process holds, and giving back what it doesn't need.

/// The bytes of physical memory that this process holds now, if the system says.
pub fn resident() -> Option<u64> {
    os::resident()
}

/// Hands freed memory back to the system, for a process that goes idle after much work.
///
/// glibc would keep it, up to 64 MB for each thread. Other allocators need no telling.
pub fn release() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: both take only integers, and the allocator's locks.
    unsafe {
        // Trimming skips the ends of the threads' heaps. Those shrink by themselves beyond this
        // threshold, which grows with every large allocation unless it is set.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 128 << 10);
        libc::malloc_trim(0);
    }
}

#[cfg(target_os = "linux")]
mod os {
    pub(super) fn resident() -> Option<u64> {
        let status = std::fs::read("/proc/self/status").ok()?;
        let status = String::from_utf8_lossy(&status);
        let value = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        let kibibytes: u64 = value.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024)
    }
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
mod os {
    use std::mem::MaybeUninit;

    pub(super) fn resident() -> Option<u64> {
        let pid = std::process::id().try_into().ok()?;
        let size = size_of::<libc::proc_taskinfo>().try_into().ok()?;
        let mut info = MaybeUninit::<libc::proc_taskinfo>::uninit();
        // SAFETY: the buffer is writable for `size` bytes.
        let written = unsafe {
            libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, info.as_mut_ptr().cast(), size)
        };
        // SAFETY: the kernel has filled the whole structure.
        (written == size).then(|| unsafe { info.assume_init() }.pti_resident_size)
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod os {
    use windows::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
    use windows::Win32::System::Threading::GetCurrentProcess;

    pub(super) fn resident() -> Option<u64> {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters).try_into().ok()?;
        // SAFETY: this process's own handle is always valid, and `counters` has `size` bytes.
        unsafe { GetProcessMemoryInfo(GetCurrentProcess(), &mut counters, size) }.ok()?;
        counters.WorkingSetSize.try_into().ok()
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
mod os {
    pub(super) fn resident() -> Option<u64> {
        None
    }
}
