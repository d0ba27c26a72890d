//! Actions on elements, through accessibility.

mod focus;
mod insertion;
mod office_bar;
mod qt_toggle;
mod scroll;
mod select;
mod text;
mod text_format;

use std::time::{Duration, Instant};

use desktop::{Context, Delivery, ElementAction, Error, NodeKey, Result, Role, wait};
use x11rb::protocol::xproto::FOCUS_IN_EVENT;

use crate::atspi::{
    ACTION, Call, Element, Interfaces, Locator, Object, Peer, Pending, Reply, SELECTION, State, Toolkit,
};
use crate::roles;
use crate::x11::Target;
pub use focus::grab_focus;
pub use insertion::{caret_at_focus, insert_at_focus, typed_at};
pub use qt_toggle::{check_toggled, focus_for_space};
pub use text_format::formats;

/// A GTK 4 window lists whole groups of actions.
const MOST_COMMANDS: i32 = 500;
const SPRING_BACK: Duration = Duration::from_millis(300);

/// An element that has just been found to exist.
struct Subject<'a> {
    context: &'a Context,
    peer: &'a Peer,
    element: Element,
    object: Object,
    state: State,
    interfaces: Interfaces,
}

pub fn gone() -> Error {
    Error::gone("The element no longer exists. Read the window again.")
}

/// The field may have gone, which is no error.
pub fn end_edit(context: &Context, peer: &Peer, target: &Target, key: NodeKey) -> Result<Delivery> {
    let Ok(field) = Subject::find(context, peer, key) else { return Err(needs_no_end_of_edit()) };
    if peer.toolkit.ends_edit_with_focus(field.element.role) {
        return field.lose_focus_briefly(target);
    }
    Err(match field.waits_for_focus_to_leave() {
        Ok(true) => Error::not_focused("The field gives its text to the app when the focus leaves it."),
        _ => needs_no_end_of_edit(),
    })
}

pub fn selection(context: &Context, peer: &Peer, key: NodeKey) -> Result<Option<std::ops::Range<usize>>> {
    Subject::find(context, peer, key)?.shown_selection()
}

pub fn needs_no_end_of_edit() -> Error {
    Error::unsupported("A field gives each key to its app at once.")
}

/// A native Wayland window has no `target`.
pub fn perform(
    context: &Context,
    peer: &Peer,
    target: Option<&Target>,
    key: NodeKey,
    action: &ElementAction,
) -> Result<Delivery> {
    let subject = Subject::find(context, peer, key)?;
    // Toolkits report success for a disabled control, and do nothing.
    if roles::is_disabled(subject.state, subject.element.role, peer.toolkit)
        && *action != ElementAction::ScrollIntoView
    {
        return Err(Error::refused("The element is disabled. Read the window to see what it waits for."));
    }
    if subject.element.is_behind_dialog && subject.element.role != Role::ScrollBar {
        return Err(Error::refused("The element is behind a modal dialog. Answer or close that first."));
    }
    match action {
        // A browser in the background answers that it opened the list, and does not (seen here).
        ElementAction::Press
            if subject.element.role == Role::ComboBox && subject.is_browser_behind(target)? =>
        {
            Err(cannot("open it"))
        }
        ElementAction::Press | ElementAction::Select if target.is_some() && subject.needs_real_click() => {
            Err(cannot("click it"))
        }
        ElementAction::Press => {
            // As for a click in a menu: the command must not find that the menu has the focus.
            if let Some(target) = target.filter(|_| peer.toolkit == Toolkit::Qt)
                && target.has_qt_menu()?
            {
                target.display.tell_focus(target.client.id, FOCUS_IN_EVENT)?;
                target.display.drain(context, target.client.id)?;
            }
            subject.press()
        }
        ElementAction::Named(name) => {
            let invoke = || {
                subject
                    .invoke(|actions| actions.iter().position(|action| *action == roles::action_words(name)))
            };
            match target {
                // A field in a toolbar hands the focus to the document, and asks for it if the window lacks it.
                Some(target) if peer.toolkit == Toolkit::LibreOffice && !target.has_focus()? => {
                    target.as_if_focused(context, invoke)
                }
                _ => invoke(),
            }
        }
        ElementAction::Select => subject.select(),
        ElementAction::SetSelected(_) => Err(cannot("select it beside others")),
        ElementAction::Focus => subject.focus(target.ok_or_else(|| cannot("focus it"))?),
        ElementAction::SetText(text) => subject.set_text(text),
        ElementAction::InsertText { text, at_end } => subject.insert_text(text, *at_end),
        ElementAction::EndEdit => Err(needs_no_end_of_edit()),
        ElementAction::SetNumber(number) => subject.set_number(*number),
        ElementAction::SelectText(range) => subject.quietly(target, || subject.select_text(range)),
        ElementAction::ScrollIntoView => subject.scroll_into_view(),
    }
}

fn cannot(what: &str) -> Error {
    Error::unsupported(format!(
        "The app offers no way to {what} through accessibility. Use the mouse or keys."
    ))
}

impl<'a> Subject<'a> {
    fn find(context: &'a Context, peer: &'a Peer, key: NodeKey) -> Result<Self> {
        let element = peer.elements.lock().get(key).ok_or_else(gone)?;
        Self::of(context, peer, element)
    }

    fn of(context: &'a Context, peer: &'a Peer, element: Element) -> Result<Self> {
        let follow = |call| peer.bus.call(context, call)?.object().ok_or_else(gone);
        let object = match &element.locator {
            Locator::Object(object) | Locator::Choice { combo: object, .. } => object.clone(),
            Locator::Row { table, row } => follow(table.cell(*row, 0))?,
            Locator::Cell { table, row, column, steps } => steps
                .iter()
                .try_fold(follow(table.cell(*row, *column))?, |object, &step| follow(object.child(step)))?,
        };
        let [state, interfaces] =
            peer.bus.calls(context, [object.ask("GetState"), object.ask("GetInterfaces")])?;
        let state = state.state().filter(|state| !state.contains(State::DEFUNCT)).ok_or_else(gone)?;
        Ok(Self { context, peer, element, object, state, interfaces: interfaces.interfaces() })
    }

    fn call(&self, call: Call) -> Result<Reply> {
        self.peer.bus.call(self.context, call)
    }

    fn require(&self, interface: Interfaces, what: &str) -> Result<()> {
        if self.interfaces.contains(interface) { Ok(()) } else { Err(cannot(what)) }
    }

    /// GTK 3.24 toggles a table's checkbox as if it were in the state of the last one drawn, and selects a row of
    /// a list box without activating it, which is what a sidebar waits for (seen here).
    fn needs_real_click(&self) -> bool {
        let is_in_cell = matches!(self.element.locator, Locator::Cell { .. });
        let role = self.element.role;
        self.peer.toolkit == Toolkit::Gtk3 && (role == Role::ListItem || role == Role::Checkbox && is_in_cell)
    }

    fn press(&self) -> Result<Delivery> {
        if let Locator::Choice { combo, index } = &self.element.locator {
            let choose = combo.call(SELECTION, "SelectChild", index);
            // Its only action opens and closes its list.
            let close = self.state.contains(State::EXPANDED).then(|| combo.call(ACTION, "DoAction", &0));
            return self.change("choose it", close.into_iter().chain([choose]).collect());
        }
        let press = || self.invoke(|actions| roles::press(self.element.role, self.peer.toolkit, actions));
        if self.element.role != Role::ToggleButton {
            return press();
        }
        // galculator 2.1 lets its keys spring back after 100 ms, and loses a press on one that is still down (seen here).
        let last = self
            .peer
            .toggled
            .lock()
            .iter()
            .rfind(|pressed| pressed.0 == self.object)
            .map(|pressed| pressed.1);
        if let Some(last) = last {
            let is_up = || {
                Ok(self
                    .call(self.object.ask("GetState"))?
                    .state()
                    .is_none_or(|state| !state.contains(State::CHECKED)))
            };
            wait::holds(self.context, SPRING_BACK.saturating_sub(last.elapsed()), is_up)?;
        }
        let delivery = press()?;
        let mut toggled = self.peer.toggled.lock();
        toggled.retain(|pressed| pressed.1.elapsed() < SPRING_BACK);
        toggled.push((self.object.clone(), Instant::now()));
        Ok(delivery)
    }

    /// The names of its first few actions.
    fn actions(&self, most: i32) -> Result<Vec<String>> {
        let count = self.call(self.object.get(ACTION, "NActions"))?.property().unwrap_or(0).min(most);
        let names =
            self.peer.bus.batch(self.context, (0..count).map(|index| self.object.action_name(index)))?;
        Ok(names.iter().map(|name| roles::action_words(&name.get::<String>().unwrap_or_default())).collect())
    }

    fn invoke(&self, pick: impl Fn(&[String]) -> Option<usize>) -> Result<Delivery> {
        self.require(Interfaces::ACTION, "do that")?;
        // A window has a group's role here.
        let most = if self.element.role == Role::Group { MOST_COMMANDS } else { 8 };
        let index = pick(&self.actions(most)?).ok_or_else(|| cannot("do that"))?;
        let delivery = self.change("do that", vec![self.object.call(ACTION, "DoAction", &(index as i32))])?;
        let animation = self.peer.toolkit.press_animation();
        let is_gtk4_item = self.peer.toolkit == Toolkit::Gtk4 && self.element.role != Role::Switch;
        if delivery != Delivery::Sent
            || animation.is_zero()
            || !(roles::is_button(self.element.role) || is_gtk4_item)
        {
            return Ok(delivery);
        }
        Ok(after_sending(self.context.pause(animation).and_then(|()| self.call(self.peer.probe()))))
    }

    fn set_number(&self, number: f64) -> Result<Delivery> {
        self.require(Interfaces::VALUE, "set that number")?;
        // java-atk-wrapper 0.40 answers that it set a spinner, and does not (seen here).
        if self.peer.toolkit == Toolkit::Swing && self.element.role == Role::Stepper {
            return Err(cannot("set that number"));
        }
        if !number.is_finite() {
            return Err(Error::invalid(format!("{number} is not a value that a control can take.")));
        }
        if self.peer.toolkit == Toolkit::LibreOffice
            && self.element.role == Role::ScrollBar
            && self.has_steps()?
        {
            return self.step_to(number);
        }
        self.change("set that number", vec![self.object.set_number(number)])
    }

    /// Sends the calls and waits until the app has carried them out. The last call's answer decides.
    fn change(&self, what: &str, calls: Vec<Call>) -> Result<Delivery> {
        let pending = self.peer.send_changes(self.context, calls)?;
        match self.verdict(&pending) {
            Ok(false) => Err(cannot(what)),
            verdict => Ok(after_sending(verdict)),
        }
    }

    /// Whether the app took the calls.
    fn verdict(&self, pending: &Pending) -> Result<bool> {
        // An app that answers later calls but not this one is running a dialog inside it.
        for _ in 0..5 {
            let replies = pending.replies(Duration::from_millis(20));
            let accepted = replies.as_deref().and_then(<[Reply]>::last).map(|reply| {
                reply.is_abandoned() || reply.success().is_some() && reply.get::<bool>() != Some(false)
            });
            // GTK 3 answers before it acts, so only a later answer shows that it has finished.
            self.call(self.peer.probe())?;
            if let Some(accepted) = accepted {
                return Ok(accepted);
            }
        }
        Ok(true)
    }
}

fn after_sending<T>(confirmation: Result<T>) -> Delivery {
    match confirmation {
        Ok(_) => Delivery::Sent,
        Err(error) => Delivery::Uncertain(format!("The action was sent, but not confirmed. {error}")),
    }
}
