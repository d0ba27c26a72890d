//! Qt's toggle action flips a button's state and sends no click, which is what many apps listen for (seen here in
//! 5.15 and 6.4). The space bar does both, and needs no aim at a checkbox that is wider than its words.

use std::time::{Duration, Instant};

use desktop::{Context, Delivery, NodeKey, Result, Role};

use super::{Subject, cannot};
use crate::atspi::{COMPONENT, Peer, State, Toolkit};
use crate::roles;
use crate::x11::Target;

const TOGGLE_TIME: Duration = Duration::from_secs(1);

/// Gives such a button the focus, and gives its state. `None` for any other element.
pub fn focus_for_space(
    context: &Context,
    peer: &Peer,
    target: &Target,
    key: NodeKey,
) -> Result<Option<State>> {
    let is_button = || peer.elements.lock().get(key).is_some_and(|it| roles::is_button(it.role));
    if peer.toolkit != Toolkit::Qt || !is_button() {
        return Ok(None);
    }
    let button = Subject::find(context, peer, key)?;
    let actions = button.actions(8)?;
    let press = roles::press(button.element.role, peer.toolkit, &actions);
    if !button.state.is_enabled() || press.is_none_or(|press| actions[press] != "toggle") {
        return Ok(None);
    }
    let takes_focus = || {
        button.call(button.object.call(COMPONENT, "GrabFocus", &()))?;
        Ok(button.call(button.object.ask("GetState"))?.state().is_some_and(|it| it.contains(State::FOCUSED)))
    };
    if button.state.contains(State::FOCUSABLE) && target.as_if_focused(context, takes_focus)? {
        return Ok(Some(button.state));
    }
    Err(cannot("click it"))
}

/// An app's shortcut gets the space bar before the focused button does.
pub fn check_toggled(context: &Context, peer: &Peer, key: NodeKey, before: State) -> Result<Delivery> {
    let give_up = Instant::now() + TOGGLE_TIME;
    let ticks = |state: State| (state.contains(State::CHECKED), state.contains(State::INDETERMINATE));
    while Instant::now() < give_up {
        let soon = context.within(TOGGLE_TIME);
        // The press may have closed the window, or keep the app busy.
        let Ok(button) = Subject::find(&soon, peer, key) else {
            return context.check().map(|()| Delivery::Sent);
        };
        let may_stay_on = before.contains(State::CHECKED) && button.element.role != Role::Checkbox;
        if may_stay_on || ticks(button.state) != ticks(before) {
            return Ok(Delivery::Sent);
        }
        context.pause(Context::POLL)?;
    }
    Ok(Delivery::Uncertain(
        "The space bar did not change it. The app refused, or ran a command of its own for that key. {raw: true} \
         clicks with the pointer."
            .into(),
    ))
}
