//! Noticing, between the keys of a text, that the app has moved its focus to another element.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use desktop::{Context, Diversion, FocusHolder, Result, Role, wait};

use crate::atspi::{Locator, Object, Peer, State, Toolkit};
use crate::roles;

/// After this long a text goes on in bursts, with a look after each.
const KEY_BY_KEY_TIME: Duration = Duration::from_secs(5);
const NEW_FIELD_TIME: Duration = Duration::from_millis(250);
const NEW_HOLDER_TIME: Duration = Duration::from_millis(500);

pub struct FocusWatch<'a> {
    context: &'a Context,
    peer: &'a Peer,
    began: Instant,
    /// The field that the keys are meant for. There is none while they go to the window as a whole.
    field: RefCell<Option<Holder>>,
    /// Whether the latest look found something focused.
    was_held: Cell<bool>,
}

struct Holder {
    object: Object,
    kind: FocusHolder,
}

impl<'a> FocusWatch<'a> {
    pub fn new(context: &'a Context, peer: &'a Peer) -> Self {
        Self { context, peer, began: Instant::now(), field: RefCell::default(), was_held: Cell::new(false) }
    }

    pub fn wants_single_keys(&self) -> bool {
        self.field.borrow().is_some() && self.began.elapsed() < KEY_BY_KEY_TIME
    }

    pub fn has_field(&self) -> bool {
        self.field.borrow().is_some()
    }

    /// With no field focused, the first character may bring one up. A GTK 3 file chooser then empties it once more
    /// when its folder has loaded (seen here).
    pub fn follow_first_key(&self) -> Result<()> {
        self.follow_focus()?;
        if self.has_field() { self.context.pause(NEW_FIELD_TIME) } else { Ok(()) }
    }

    /// Takes the focused field for the one that is meant.
    pub fn follow_focus(&self) -> Result<()> {
        self.peer.await_held_keys(self.context)?;
        // The events that came before this answer have been heard.
        self.peer.bus.call(self.context, self.peer.probe())?;
        self.field.replace(self.holder()?.filter(|it| it.kind.is_field));
        Ok(())
    }

    /// A Tab or a Return may move the focus on purpose. A page tells of that too late for the watch to go on.
    pub fn follow_key(&self) -> Result<()> {
        if self.peer.toolkit.is_browser() {
            self.field.take();
            return Ok(());
        }
        self.follow_focus()
    }

    /// Call it once the app has taken `sent` characters, of which the last `unchecked` came since the call before.
    pub fn check(&self, sent: usize, unchecked: usize) -> Result<Option<Diversion>> {
        let mut field = self.field.borrow_mut();
        let Some(meant) = &*field else { return Ok(None) };
        self.peer.await_held_keys(self.context)?;
        let state = self.peer.bus.call(self.context, meant.object.ask("GetState"))?.state();
        let state = state.filter(|state| !state.contains(State::DEFUNCT));
        if state.is_some_and(|state| state.contains(State::FOCUSED)) {
            self.was_held.set(true);
            return Ok(None);
        }
        let is_other = |it: &Holder| it.object != meant.object && !it.kind.is_suggestion();
        let Some(holder) = self.holder()?.filter(is_other) else { return Ok(None) };
        if self.peer.toolkit == Toolkit::LibreOffice && self.is_in_other_document(&holder, meant)? {
            return Ok(None);
        }
        let was_rebuilt = state.is_none() && holder.kind.is_field;
        // A paragraph that flows onto the next page goes on in a second object.
        let has_flowed = self.peer.toolkit == Toolkit::LibreOffice
            && (meant.kind.role, holder.kind.role) == (Role::TextArea, Role::TextArea);
        if was_rebuilt || has_flowed || meant.kind.hands_on_to(holder.kind) {
            *field = Some(holder);
            return Ok(None);
        }
        let key = |it: &Holder| Locator::Object(it.object.clone()).key();
        // A page runs in another process, and tells of its focus some keys late.
        let is_exact = unchecked == 1 && !self.peer.toolkit.is_browser();
        Ok(Some(Diversion { from: key(meant), to: key(&holder), sent, is_exact }))
    }

    /// Between our keys, the document that has the user's focus claims it again. The keys still go to ours.
    fn is_in_other_document(&self, holder: &Holder, meant: &Holder) -> Result<bool> {
        let window_of = |it: &Holder| self.peer.ancestor(self.context, &it.object, Role::Window);
        Ok(window_of(holder)?.zip(window_of(meant)?).is_some_and(|(theirs, ours)| theirs != ours))
    }

    /// When GTK 3 moves the focus, nothing has it until the app is next idle (seen here).
    fn holder(&self) -> Result<Option<Holder>> {
        let holder = if self.was_held.get() {
            wait::until(self.context, NEW_HOLDER_TIME, || self.holder_now())?
        } else {
            self.holder_now()?
        };
        self.was_held.set(holder.is_some());
        Ok(holder)
    }

    fn holder_now(&self) -> Result<Option<Holder>> {
        let Some(object) = self.peer.heard.lock().focused.clone() else { return Ok(None) };
        let questions = [object.ask("GetState"), object.ask("GetRole"), object.extents(self.peer.toolkit)];
        let [state, role, extents] = self.peer.bus.calls(self.context, questions)?;
        let Some(state) = state.state().filter(|state| state.contains(State::FOCUSED)) else {
            return Ok(None);
        };
        let role = roles::role(role.get().unwrap_or(0), state);
        let is_field = state.contains(State::EDITABLE) && (role.takes_text() || role == Role::Stepper);
        Ok(Some(Holder { object, kind: FocusHolder { role, frame: extents.extents(), is_field } }))
    }
}
