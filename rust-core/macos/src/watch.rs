//! An app's accessibility notifications, as `Changes`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use desktop::Changes;
use parking_lot::Mutex;

use crate::ax::Ax;
use crate::helpers::busy_times;
use crate::native::Native;

const NOTIFICATIONS: &[&str] = &[
    "AXFocusedUIElementChanged",
    "AXFocusedWindowChanged",
    "AXWindowCreated",
    "AXWindowMoved",
    "AXWindowResized",
    "AXSheetCreated",
    "AXCreated",
    "AXUIElementDestroyed",
    "AXValueChanged",
    "AXTitleChanged",
    "AXSelectedChildrenChanged",
    "AXSelectedRowsChanged",
    "AXSelectedTextChanged",
    "AXRowCountChanged",
    "AXLayoutChanged",
    "AXMenuOpened",
    "AXMenuClosed",
    "AXMenuItemSelected",
];
// Estimates, not measurements. Chromium sends its tree's changes in delayed batches.
const REACTION: Duration = Duration::from_millis(120);
const CHROMIUM_REACTION: Duration = Duration::from_millis(350);

#[derive(Default)]
pub struct Watched {
    changes: Mutex<Weak<Changes>>,
    /// An observer may exist, though perhaps not for every notification.
    was_asked: AtomicBool,
    is_complete: AtomicBool,
}

impl Watched {
    pub fn note(&self) {
        if let Some(changes) = self.changes.lock().upgrade() {
            changes.note();
        }
    }

    pub fn stop(&self, native: &dyn Native, pid: i32) {
        self.is_complete.store(false, Ordering::SeqCst);
        if self.was_asked.swap(false, Ordering::SeqCst) {
            native.unobserve(pid);
        }
    }

    /// Drops the observer once nobody listens, since notifications slow the app down.
    pub fn stop_if_unheard(&self, native: &dyn Native, pid: i32) {
        if self.changes.lock().strong_count() == 0 {
            self.stop(native, pid);
        }
    }
}

pub fn watch(ax: &Ax) -> Arc<Changes> {
    let changes = {
        let mut shared = ax.app.watched.changes.lock();
        let pid = ax.pid();
        let changes = shared.upgrade().unwrap_or_else(|| {
            Arc::new(match ax.app.is_chromium {
                true => Changes::new(CHROMIUM_REACTION).of_browser(move || busy_times(pid)),
                false => Changes::new(REACTION),
            })
        });
        *shared = Arc::downgrade(&changes);
        changes
    };
    observe(ax);
    changes
}

/// An app that is still launching turns observers away, so each listing of its windows tries again.
pub fn observe(ax: &Ax) {
    let watched = &ax.app.watched;
    let is_heard = watched.changes.lock().strong_count() > 0;
    if is_heard && !watched.is_complete.load(Ordering::SeqCst) {
        watched.was_asked.store(true, Ordering::SeqCst);
        watched.is_complete.store(ax.native().observe(ax.pid(), NOTIFICATIONS) == 0, Ordering::SeqCst);
    }
}
