//! Hearing the user's Escape. A compositor tells of that key only by keeping it from the apps, so it is held
//! only while a script runs, and not for one that is over before anyone could react.

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{Context, LogError, Result, StopLatch};
use parking_lot::{Mutex, MutexGuard};

use super::adapter::Compositor;
use crate::atspi::PATIENCE;

const BRIEF_SCRIPT: Duration = Duration::from_millis(100);
const CHECK_EVERY: Duration = Duration::from_millis(25);

pub struct EscapeGrab {
    compositor: Arc<Compositor>,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    /// Since when it has been wanted without a break.
    wanted: Option<Instant>,
    is_held: bool,
    is_tended: bool,
}

impl EscapeGrab {
    pub fn new(compositor: Arc<Compositor>) -> Self {
        Self { compositor, state: Mutex::default() }
    }

    pub fn want(self: &Arc<Self>, is_wanted: bool) {
        let mut state = self.state.lock();
        state.wanted = state.wanted.or(Some(Instant::now())).filter(|_| is_wanted);
        if is_wanted && !state.is_tended {
            let own = self.clone();
            state.is_tended = crate::x11::spawn("escape-grab", move || own.tend()).is_ok();
        }
    }

    /// Lets Escape through to the apps for as long as the result is held, since ours would be caught too.
    pub fn release(&self, context: &Context) -> Result<MutexGuard<'_, State>> {
        let mut state = self.state.lock();
        self.hold(context, &mut state, false).map(|()| state)
    }

    pub fn let_go(&self) {
        let released = self.release(&Context::new(PATIENCE, StopLatch::default()));
        released.map(|mut state| state.wanted = None).debug_on_error("let Escape go");
    }

    fn tend(&self) {
        loop {
            std::thread::sleep(CHECK_EVERY);
            let (mut state, context) = (self.state.lock(), Context::new(PATIENCE, StopLatch::default()));
            let is_due = state.wanted.is_some_and(|since| since.elapsed() >= BRIEF_SCRIPT);
            let outcome = self.hold(&context, &mut state, is_due).debug_on_error("listen for Escape");
            if state.wanted.is_none() || outcome.is_none() {
                return *state = State::default();
            }
        }
    }

    fn hold(&self, context: &Context, state: &mut State, on: bool) -> Result<()> {
        if state.is_held != on {
            self.compositor.adapter(context)?.grab_escape(context, on)?;
            state.is_held = on;
        }
        Ok(())
    }
}
