//! Moving the focus inside a window without taking it from the user's.

use std::time::Duration;

use desktop::{Context, Delivery, Error, NodeKey, Result, wait};

use super::{Subject, after_sending, cannot};
use crate::atspi::{COMPONENT, Peer, State, Toolkit};
use crate::x11::Target;

const WHAT: &str = "focus it";
/// Qt waits 100 ms before it believes that its window has lost the focus.
const LEAVING_TIME: Duration = Duration::from_millis(500);
pub(super) const PAGE_TIME: Duration = Duration::from_secs(2);

/// For a native Wayland window that has the user's focus.
pub fn grab_focus(context: &Context, peer: &Peer, key: NodeKey) -> Result<Delivery> {
    let subject = Subject::find(context, peer, key)?;
    if peer.toolkit == Toolkit::Gtk4 || !subject.state.contains(State::FOCUSABLE) {
        return Err(cannot(WHAT));
    }
    subject.grab()
}

impl Subject<'_> {
    fn grab(&self) -> Result<Delivery> {
        self.change(WHAT, vec![self.object.call(COMPONENT, "GrabFocus", &())])
    }

    pub fn focus(&self, target: &Target) -> Result<Delivery> {
        let grab = || self.grab();
        match self.peer.toolkit {
            _ if !self.state.contains(State::FOCUSABLE) => Err(cannot(WHAT)),
            Toolkit::Gtk3 | Toolkit::Qt | Toolkit::Firefox | Toolkit::Chromium if target.has_focus()? => {
                grab()
            }
            Toolkit::Qt => target.as_if_focused(self.context, grab),
            Toolkit::Firefox | Toolkit::Chromium => self.quietly(Some(target), || self.await_page(grab()?)),
            _ => Err(cannot("focus it without raising its window")),
        }
    }

    /// The field's window is told that it has lost the focus. Tab would do more: it selects what it comes to.
    pub fn lose_focus_briefly(&self, target: &Target) -> Result<Delivery> {
        let await_focused = |goal: bool| {
            let is_there = || {
                let state = self.call(self.object.ask("GetState"))?.state();
                Ok(state.is_none_or(|state| state.contains(State::FOCUSED) == goal))
            };
            wait::holds(self.context, LEAVING_TIME, is_there)
        };
        let left = target
            .as_if_focused(self.context, || await_focused(true).and_then(|_| self.release_a_key(target)))
            .and_then(|_| target.as_if_unfocused(self.context, || await_focused(false)));
        Ok(after_sending(left))
    }

    /// A form may check its fields only as a key comes up (seen here in Osmo 0.4).
    fn release_a_key(&self, target: &Target) -> Result<()> {
        if self.peer.toolkit == Toolkit::Gtk3 { target.release_no_key(self.context) } else { Ok(()) }
    }

    pub fn is_browser_behind(&self, target: Option<&Target>) -> Result<bool> {
        Ok(self.peer.toolkit.is_browser() && target.map(Target::has_focus).transpose()? == Some(false))
    }

    /// A browser asks the window manager for the focus unless it believes that it has it.
    pub fn quietly(
        &self,
        target: Option<&Target>,
        action: impl FnOnce() -> Result<Delivery>,
    ) -> Result<Delivery> {
        match target {
            Some(target) if self.is_browser_behind(Some(target))? => {
                target.as_if_focused(self.context, action)
            }
            _ => action(),
        }
    }

    /// A page runs in another process, so the browser answers before the focus has moved.
    fn await_page(&self, delivery: Delivery) -> Result<Delivery> {
        let is_focused = || {
            let state = self.call(self.object.ask("GetState"))?.state();
            Ok(state.is_some_and(|state| state.contains(State::FOCUSED)))
        };
        // A list or a combo box may pass the focus on to one of its parts.
        let must_keep_it = self.element.role.takes_text();
        let limit = if must_keep_it { PAGE_TIME } else { self.peer.toolkit.reaction() };
        if !wait::holds(self.context, limit, is_focused)? && must_keep_it {
            return Err(Error::failed(
                "The field did not take the focus. Nothing was typed. The page may have moved it: read the window.",
            ));
        }
        Ok(delivery)
    }
}
