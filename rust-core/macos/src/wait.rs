use std::sync::mpsc::{RecvTimeoutError, channel};

pub use desktop::wait::holds_every;
use desktop::{Context, Error, Result};

/// Runs a call that cannot be interrupted on its own thread, so that a stop need not wait for it.
pub fn detached<T: Send + 'static>(
    context: &Context,
    call: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    context.check()?;
    let (sender, receiver) = channel();
    std::thread::spawn(move || sender.send(call()).is_ok());
    loop {
        match receiver.recv_timeout(Context::POLL) {
            Ok(answer) => return Ok(answer),
            Err(RecvTimeoutError::Timeout) => context.check()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::failed("A call to macOS crashed. Try again."));
            }
        }
    }
}
