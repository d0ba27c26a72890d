//! `glovebox serve`: the host, until its desktop ends, it has been idle too long or it is told to quit.

use host::Options;
#[cfg(target_os = "linux")]
use host::linux::platform;
#[cfg(windows)]
use host::windows::platform;
use os::process::{self, EndSignals};
use server::Display;

use crate::output::{Outcome, say};

pub fn run(detached: bool) -> Outcome {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    os::process::use_one_heap();
    #[cfg(target_os = "linux")]
    let program = host::linux::OWN_EXECUTABLE.into();
    #[cfg(windows)]
    let program = std::env::current_exe().map_err(|error| format!("Cannot find this program: {error}."))?;
    let options = Options { exit_when_idle: true, ..Options::from_environment(program)? };
    server::start_diagnostics(&options.home, &Display::from_environment().unwrap_or_else(Display::none))?;
    let platform = platform(&options.home)?;
    let name = platform.display().name.clone();
    let signals = EndSignals::catch().map_err(|error| format!("Cannot watch for signals: {error}."))?;
    let running = host::start(platform, options)?;
    #[cfg(windows)]
    let _tray = host::windows::Tray::show(running.host().clone(), state::Home::locate()?);
    running.quit_after("the host was told to quit", || signals.wait());
    if detached {
        process::redirect_stdout_to_stderr()
            .map_err(|error| format!("Cannot tell the client that the host is ready: {error}."))?;
    } else {
        say(format!("Serving display {name} (pid {}).", std::process::id()))?;
    }
    running.wait();
    Ok(())
}
