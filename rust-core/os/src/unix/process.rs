//! Child processes, and this process's own user, output and end.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use command_fds::{CommandFdExt, FdMapping};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, getpgid, kill_process_group, test_kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// Makes the child lead a group, which its own children join. Ctrl-C in our terminal does not reach it.
pub fn lead_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Kills a child that was started with [`lead_group`], and the rest of its group.
pub fn kill_group(leader: &Child) -> io::Result<()> {
    Ok(kill_process_group(Pid::from_child(leader), Signal::KILL)?)
}

/// `leader` is the pid of a child that was started with [`lead_group`].
pub fn is_in_group(pid: u32, leader: u32) -> bool {
    let group = to_pid(pid).and_then(|pid| getpgid(Some(pid)).ok());
    group.is_some() && group == to_pid(leader)
}

/// True also if a sandbox refuses the question, which says nothing about the process.
pub fn is_running(pid: u32) -> bool {
    to_pid(pid).is_some_and(|pid| test_kill_process(pid) != Err(Errno::SRCH))
}

fn to_pid(pid: u32) -> Option<Pid> {
    Pid::from_raw(pid.try_into().ok()?)
}

/// Starts a child that gets none of the pipes that are meant for another.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

/// Gives the child two pipes beside its standard streams. Here they are its descriptors 3 and 4.
pub fn pass_pipes(command: &mut Command, input: PipeReader, output: PipeWriter) -> io::Result<PassedPipes> {
    let pipes = vec![
        FdMapping { parent_fd: input.into(), child_fd: 3 },
        FdMapping { parent_fd: output.into(), child_fd: 4 },
    ];
    command.fd_mappings(pipes).map(|_| PassedPipes).map_err(io::Error::other)
}

/// Keep it until the child has started. Here the command holds the pipes itself.
pub struct PassedPipes;

/// Starts a program that is no child of ours. It survives a caller that kills its own process tree, and does not
/// keep that caller's pipes open. On macOS, LaunchServices does this job.
#[cfg(target_os = "linux")]
pub fn spawn_detached(mut command: Command) -> io::Result<()> {
    // SAFETY: `detach` makes only system calls, which are safe between fork and exec.
    unsafe { command.pre_exec(detach) };
    // The wait fails, harmlessly, if our parent left SIGCHLD ignored.
    let _ = command.spawn()?.wait();
    Ok(())
}

#[cfg(target_os = "linux")]
fn detach() -> io::Result<()> {
    rustix::process::setsid()?;
    // SAFETY: none of these calls touches memory, and the process has one thread.
    unsafe {
        libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, libc::CLOSE_RANGE_CLOEXEC);
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => Ok(()),
            _ => libc::_exit(0),
        }
    }
}

/// The system's name for this process's user. Here it is the uid.
pub fn user_id() -> String {
    rustix::process::getuid().as_raw().to_string()
}

/// glibc gives each thread a heap of its own, which keeps what is freed there. Call it before any thread starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn use_one_heap() {
    // SAFETY: it takes no pointer, and only sets a limit of the allocator's.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Makes the file this process's standard error, for native code too.
pub fn redirect_stderr(file: &File) -> io::Result<()> {
    Ok(rustix::stdio::dup2_stderr(file)?)
}

/// Closes standard output, so that its reader sees the end. What is printed later goes to standard error.
pub fn redirect_stdout_to_stderr() -> io::Result<()> {
    Ok(rustix::stdio::dup2_stdout(io::stderr())?)
}

/// Makes a write to a closed stream an error, and not the end of this process.
/// Rust's `main` does so too, but a static library has none.
pub fn survive_broken_pipes() {
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
}

/// Ends this process without running its exit handlers.
pub fn exit_now(code: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(code) }
}

/// Requests that this process end: Ctrl-C, a closed terminal, or a plain `kill`.
pub struct EndSignals(Signals);

impl EndSignals {
    /// From now on, such a request does not end the process.
    pub fn catch() -> io::Result<Self> {
        Signals::new([SIGHUP, SIGINT, SIGTERM]).map(Self)
    }

    /// Returns at the first request since [`EndSignals::catch`].
    pub fn wait(mut self) {
        self.0.forever().next();
    }
}
