//! Hearing the user's Escape. A compositor tells of that key only by keeping it from the apps, so it is held
//! only while a script runs, and not for one that is over before anyone could react.

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{Context, LogError, Result, StopLatch};
use parking_lot::{Mutex, MutexGuard};

use super::adapter::Compositor;
use crate::atspi::PATIENCE;

const BRIEF_SCRIPT: Duration = Duration::from_millis(100);
const ECHO_TIME: Duration = Duration::from_millis(500);
const RENEW_EVERY: Duration = Duration::from_secs(2);
const MOST_FAILURES: u32 = 10;
const CHECK_EVERY: Duration = Duration::from_millis(25);

pub struct EscapeGrab {
    compositor: Arc<Compositor>,
    state: Mutex<State>,
    /// When it was last let through for an Escape of ours.
    released: Mutex<Option<Instant>>,
}

#[derive(Default)]
pub struct State {
    /// Since when it has been wanted without a break.
    wanted: Option<Instant>,
    /// When the compositor was last asked to hold it, unless it has since let go for certain.
    asked: Option<Instant>,
    is_tended: bool,
}

impl EscapeGrab {
    pub fn new(compositor: Arc<Compositor>) -> Self {
        Self { compositor, state: Mutex::default(), released: Mutex::default() }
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
        self.hold(context, &mut state, false)?;
        *self.released.lock() = Some(Instant::now());
        Ok(state)
    }

    /// KWin shows each Escape to Xwayland too, where ours looks like the user's.
    pub fn may_be_ours(&self) -> bool {
        self.released.lock().is_some_and(|at| at.elapsed() < ECHO_TIME)
    }

    pub fn let_go(&self) {
        let released = self.release(&Context::new(PATIENCE, StopLatch::default()));
        released.map(|mut state| state.wanted = None).debug_on_error("let Escape go");
    }

    fn tend(&self) {
        let mut failures = 0;
        loop {
            std::thread::sleep(CHECK_EVERY);
            let (mut state, context) = (self.state.lock(), Context::new(PATIENCE, StopLatch::default()));
            let is_due = state.wanted.is_some_and(|since| since.elapsed() >= BRIEF_SCRIPT);
            let outcome = self.hold(&context, &mut state, is_due).debug_on_error("listen for Escape");
            failures = if outcome.is_some() { 0 } else { failures + 1 };
            if state.wanted.is_none() && (state.asked.is_none() || failures > MOST_FAILURES) {
                return *state = State::default();
            }
        }
    }

    /// A request that got no answer may still be carried out, and a screen lock ends a grab unannounced.
    fn hold(&self, context: &Context, state: &mut State, on: bool) -> Result<()> {
        let is_settled = state.asked.map_or(!on, |at| on && at.elapsed() < RENEW_EVERY);
        if is_settled {
            return Ok(());
        }
        let adapter = self.compositor.adapter(context)?;
        state.asked = Some(Instant::now());
        adapter.grab_escape(context, on)?;
        state.asked.take_if(|_| !on);
        Ok(())
    }
}
