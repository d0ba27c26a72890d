//! How hard an app's child processes work. These are the kernel's C calls, so they need no Swift.

use desktop::BusyTimes;

#[cfg(target_os = "macos")]
pub fn busy_times(parent: i32) -> BusyTimes {
    use std::time::Duration;

    let mut children: [libc::pid_t; 512] = [0; 512];
    // SAFETY: the size is the buffer's, in bytes. The answer is a count of pids, or -1.
    let count = unsafe {
        libc::proc_listchildpids(parent, children.as_mut_ptr().cast(), size_of_val(&children) as i32)
    };
    let mut tick = mach2::mach_time::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: it only fills in the two numbers.
    unsafe { mach2::mach_time::mach_timebase_info(&mut tick) };
    let busy_time = |&pid: &libc::pid_t| {
        let size = size_of::<libc::proc_taskinfo>() as i32;
        // SAFETY: the record holds only integers, and the size is its own.
        let (filled, task) = unsafe {
            let mut task: libc::proc_taskinfo = std::mem::zeroed();
            (libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size), task)
        };
        // These are the clock's ticks, which on Apple silicon are not nanoseconds.
        let ticks = task.pti_total_user + task.pti_total_system;
        (filled == size).then(|| (pid as u32, Duration::from_nanos(ticks) * tick.numer / tick.denom.max(1)))
    };
    children.iter().take(count.max(0) as usize).filter_map(busy_time).collect()
}

/// The apps of the stand-ins are recordings, and have no processes.
#[cfg(not(target_os = "macos"))]
pub fn busy_times(_: i32) -> BusyTimes {
    Vec::new()
}
