//! Sees the person step in on a Wayland desktop, where X hears only of what goes to its own windows.

use std::sync::{Arc, Weak, mpsc};

use desktop::{Context, LogError, Result, StopLatch, UserEvent, UserListener, UserWatch};

use super::WaylandBackend;
use super::adapter::{News, Stage};
use crate::Takeover;
use crate::atspi::PATIENCE;

pub struct WaylandTakeover {
    backend: Arc<WaylandBackend>,
    x11: Option<Takeover>,
    escape_stops: Box<dyn Fn() -> bool + Send + Sync>,
}

struct Listening {
    backend: Arc<WaylandBackend>,
    listener: UserListener,
    _x11: Option<Box<dyn Send>>,
}

impl WaylandTakeover {
    /// `escape_stops` is asked for each script: the key is kept from the user's apps only if it is of use.
    pub fn new(
        backend: Arc<WaylandBackend>,
        x11: Option<Takeover>,
        escape_stops: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { backend, x11, escape_stops: Box::new(escape_stops) }
    }
}

impl UserWatch for WaylandTakeover {
    fn watch(&self, listener: UserListener) -> Box<dyn Send> {
        let mut listeners = self.backend.listeners.lock();
        if listeners.is_empty() {
            // What an earlier script did not hand back, it kept on purpose.
            self.backend.borrowed.lock().take_if(|borrowed| !borrowed.is_owed);
        }
        listeners.push(listener.clone());
        self.backend.escape.want((self.escape_stops)());
        let (escape, passed_on) = (self.backend.escape.clone(), listener.clone());
        let from_x11 = move |event| {
            if event != UserEvent::Escape || !escape.may_be_ours() {
                passed_on(event);
            }
        };
        let _x11 = self.x11.as_ref().map(|x11| x11.watch(Arc::new(from_x11)));
        Box::new(Listening { backend: self.backend.clone(), listener, _x11 })
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let mut listeners = self.backend.listeners.lock();
        listeners.retain(|other| !Arc::ptr_eq(other, &self.listener));
        if listeners.is_empty() {
            self.backend.escape.want(false);
        }
    }
}

/// Passes the compositor's news to the guard and to the scripts that run.
pub fn follow(backend: &Weak<WaylandBackend>, news: &mpsc::Receiver<News>) {
    // A review can take seconds, which Escape must not wait for. One that is due covers all changes so far.
    let ((changed, changes), reviewed) = (mpsc::sync_channel(1), backend.clone());
    let review = move || {
        while let Some(backend) = changes.recv().ok().and_then(|()| reviewed.upgrade()) {
            backend.review_focus().debug_on_error("review a change of focus");
        }
    };
    crate::x11::spawn("focus-guard", review).warn_on_error("guard the user's focus");
    for news in news {
        match news {
            News::Escape => backend.upgrade().iter().for_each(|backend| backend.tell(UserEvent::Escape)),
            News::Changed => drop(changed.try_send(())),
        }
    }
}

impl WaylandBackend {
    fn tell(&self, event: UserEvent) {
        self.listeners.lock().iter().for_each(|listener| listener(event));
    }

    fn review_focus(&self) -> Result<()> {
        if !self.guard.is_watching() && self.listeners.lock().is_empty() {
            return Ok(());
        }
        let review = self.guard.review(&Context::new(PATIENCE, StopLatch::default()))?;
        self.tell(UserEvent::Focus { pid: review.stage.focused().map(|pane| review.stage.owner(pane)) });
        if review.was_users_choice {
            self.tell_of_click(&review.stage);
        }
        Ok(())
    }

    /// The user's going to a window stands for a click into it, which no compositor reports.
    fn tell_of_click(&self, stage: &Stage) {
        if let Some(window) = stage.focused().and_then(|pane| self.pairs.window_of(pane)) {
            self.tell(UserEvent::Click { window });
        }
    }
}
