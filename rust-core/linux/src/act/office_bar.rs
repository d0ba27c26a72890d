//! LibreOffice's own scroll bars, which go to 0 whatever value they are given (seen here in 7.4).

use desktop::{Delivery, Result};

use super::Subject;
use crate::atspi::{ACTION, VALUE};

/// The actions that go back and on by a page, and then by a line.
const STRIDES: [(i32, i32); 2] = [(2, 3), (0, 1)];
const MOST_STEPS: f64 = 2_000.0;

impl Subject<'_> {
    /// GTK's bars have no actions.
    pub(super) fn has_steps(&self) -> Result<bool> {
        Ok(self.actions(8)?.len() == STRIDES.len() * 2)
    }

    /// Ends within half a line of the goal.
    pub(super) fn step_to(&self, goal: f64) -> Result<Delivery> {
        let offset =
            || Ok(self.call(self.object.get(VALUE, "CurrentValue"))?.property::<f64>().unwrap_or(goal));
        for (back, on) in STRIDES {
            let take = |steps: f64| {
                let action = if steps < 0.0 { back } else { on };
                let calls = (0..steps.abs().min(MOST_STEPS) as usize)
                    .map(|_| self.object.call(ACTION, "DoAction", &action));
                self.peer.bus.batch(self.context, calls).and_then(|_| offset())
            };
            let start = offset()?;
            if start == goal {
                break;
            }
            // The first step shows how long a step is.
            let now = take((goal - start).signum())?;
            if now != start {
                take(((goal - now) / (now - start).abs()).round())?;
            }
        }
        Ok(Delivery::Sent)
    }
}
