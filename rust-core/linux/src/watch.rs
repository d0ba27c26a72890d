//! Who is following which process. The bus's and the display's event threads both report here.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use desktop::{Changes, Process};
use parking_lot::Mutex;

use crate::apps::process::busy_times_below;
use crate::atspi::Toolkit;

#[derive(Default)]
pub struct Watchers(Mutex<HashMap<u32, (Process, Weak<Changes>)>>);

impl Watchers {
    pub fn follow(&self, process: Process, toolkit: Toolkit) -> Arc<Changes> {
        let mut watched = self.0.lock();
        watched.retain(|_, (_, changes)| changes.strong_count() > 0);
        let held = watched.get(&process.pid).filter(|held| held.0 == process);
        let changes = held.and_then(|held| held.1.upgrade()).unwrap_or_else(|| {
            let changes = Arc::new(Changes::new(toolkit.reaction()));
            watched.insert(process.pid, (process, Arc::downgrade(&changes)));
            changes
        });
        drop(watched);
        self.learn_toolkit(process.pid, toolkit);
        changes
    }

    /// A browser that is still starting may be followed before it says what it is.
    pub fn learn_toolkit(&self, pid: u32, toolkit: Toolkit) {
        if let Some(changes) = self.of(pid).filter(|_| toolkit.is_browser()) {
            changes.mark_as_browser(move || busy_times_below(pid));
        }
    }

    pub fn of(&self, pid: u32) -> Option<Arc<Changes>> {
        self.0.lock().get(&pid)?.1.upgrade()
    }

    pub fn note(&self, pid: u32) {
        if let Some(changes) = self.of(pid) {
            changes.note();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().values().all(|(_, changes)| changes.strong_count() == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_that_was_followed_early_is_still_waited_for() {
        let watchers = Watchers::default();
        let changes = watchers.follow(Process { pid: 1, started: 0 }, Toolkit::Other);
        assert!(changes.lag().is_zero());
        watchers.learn_toolkit(1, Toolkit::Firefox);
        assert!(!changes.lag().is_zero());
    }
}
