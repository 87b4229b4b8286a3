//! How much memory this process holds, and giving back what it doesn't need.

/// The bytes of physical memory that this process holds now, if the system says.
#[cfg(not(windows))]
pub fn resident() -> Option<u64> {
    use std::cell::RefCell;

    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    thread_local!(static SYSTEM: RefCell<Option<System>> = RefCell::new(System::new().ok()));
    let pid = sysinfo::get_current_pid().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    SYSTEM.with_borrow_mut(|system| {
        let system = system.as_mut()?;
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
        Some(system.process(pid)?.memory())
    })
}

/// Here `sysinfo` would list every process each time, and a worker asks a hundred times a second.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn resident() -> Option<u64> {
    use windows::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
    use windows::Win32::System::Threading::GetCurrentProcess;

    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters).try_into().ok()?;
    // SAFETY: this process's own handle is always valid, and `counters` has `size` bytes.
    unsafe { GetProcessMemoryInfo(GetCurrentProcess(), &mut counters, size) }.ok()?;
    counters.WorkingSetSize.try_into().ok()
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
