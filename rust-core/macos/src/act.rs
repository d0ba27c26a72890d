//! Actions on elements.

use desktop::{Delivery, ElementAction, Error, ErrorKind, Result, Window};

use crate::attributes::{Attributes, names};
use crate::ax::Ax;
use crate::guard::FocusGuard;
use crate::menus::Command;
use crate::native::{Handle, Read, Value};
use crate::native_records::{AX_ACTION_UNSUPPORTED, AX_ATTRIBUTE_UNSUPPORTED, AX_INVALID_ELEMENT};
pub use crate::press::perform;
use crate::{input, late_dialog, menus, press, roles, text, windows};

pub fn act(ax: &Ax, window: &Window, handle: Handle, action: &ElementAction) -> Result<Delivery> {
    // A handle that this app's reads did not give may be another app's.
    let seen = ax.app.handles.lock().get(handle).ok_or_else(|| ax.error(AX_INVALID_ELEMENT))?;
    let written = match action {
        ElementAction::SetText(_) | ElementAction::SetNumber(_) => Some("AXValue"),
        ElementAction::SelectText(_) => Some("AXSelectedTextRange"),
        ElementAction::Focus => Some("AXFocused"),
        _ => None,
    };
    // This also shows that the app is answering, so that a frozen one gives an error and not a doubt.
    let element = ax.read_one(Read {
        actions: written.is_none(),
        settable: names(written.as_slice()),
        ..Read::of(
            handle,
            &[
                "AXRole",
                "AXSubrole",
                "AXTitle",
                "AXIdentifier",
                "AXEnabled",
                "AXFocused",
                "AXParent",
                "AXPosition",
                "AXSize",
                "AXFilename",
            ],
        )
    })?;
    let _guarding = FocusGuard::around(ax);
    let write = |value| match written.filter(|name| element.can_set(name)) {
        Some(name) => set(ax, handle, name, value),
        None => Err(ax.error(AX_ATTRIBUTE_UNSUPPORTED)),
    };
    match action {
        ElementAction::Press if element.role() == "AXMenuItem" && !element.has_area() && !seen.in_web => {
            run_command(ax, window, &element)
        }
        // AppKit reports success for a press on a disabled control.
        ElementAction::Press if element.flag("AXEnabled") == Some(false) => Err(disabled()),
        ElementAction::Press => match element.role() {
            "AXMenuItem" => menus::pick(ax, &element),
            "AXMenuBarItem" | "AXPopUpButton" | "AXMenuButton" => {
                press::perform_unadvertised(ax, &element, "AXPress")
            }
            "AXButton" if !seen.in_web => {
                late_dialog::wait_after(ax, element.text("AXTitle"), || perform(ax, &element, "AXPress"))
            }
            _ => perform(ax, &element, "AXPress"),
        },
        ElementAction::Named(name) => {
            let offered =
                element.actions.iter().find(|action| roles::action_name(action).as_ref() == Some(name));
            perform(ax, &element, offered.ok_or_else(|| ax.error(AX_ACTION_UNSUPPORTED))?)
        }
        ElementAction::Select => select(ax, &element),
        ElementAction::SetSelected(_) => {
            Err(Error::unsupported("A row joins a selection by a click with Command."))
        }
        ElementAction::InsertText { .. } => Err(Error::unsupported("The window takes keys wherever it is.")),
        ElementAction::ScrollIntoView => scroll_into_view(ax, &element),
        // Both are reported by Cua, and not seen by us.
        ElementAction::Focus if seen.in_web && ax.app.is_chromium && !ax.was_front() => {
            Err(Error::unsupported("Chromium does not move a background page's focus on request."))
        }
        ElementAction::SetText(_) if seen.in_web => {
            Err(Error::unsupported("A web field shows written text that its page never receives."))
        }
        ElementAction::SetNumber(_) if seen.in_web && element.role() == "AXIncrementor" => {
            Err(Error::unsupported("A web field shows a written number that its page never receives."))
        }
        // Finder only relabels the row (reported by @vashp2029/glovebox; not seen by us).
        ElementAction::SetText(_) if element.get("AXFilename").is_some() && !element.is("AXFocused") => {
            Err(Error::refused(
                "Setting this would not rename the file. Select it, press Return, and type the name.",
            ))
        }
        ElementAction::Focus => write(Value::Flag(true)),
        ElementAction::SetText(wanted) if element.role() == "AXTextArea" => {
            text::replace_all(ax, window, handle, wanted)
        }
        ElementAction::SetText(_) if text::only_echoes_writes(&element) => {
            Err(Error::unsupported("A field shows written text that its app never takes."))
        }
        ElementAction::SetText(wanted) => write(Value::Text(wanted.clone())),
        ElementAction::EndEdit if seen.in_web || !text::only_echoes_writes(&element) => {
            Err(Error::unsupported("This field gives each key to its app at once."))
        }
        ElementAction::EndEdit => text::end_edit(ax, window, &element),
        ElementAction::SetNumber(number) if number.is_finite() => write(Value::Number(*number)),
        ElementAction::SetNumber(number) => {
            Err(Error::invalid(format!("{number} cannot be set. Give a finite number.")))
        }
        ElementAction::SelectText(range) => write(Value::Range([range.start as i64, range.len() as i64])),
    }
}

pub fn set(ax: &Ax, element: Handle, attribute: &str, value: Value) -> Result<Delivery> {
    ax.context.check()?;
    ax.delivery(ax.native().set(element, attribute, &value))
}

/// Scrolling twice does no harm, so an error here leaves the way open to the wheel.
fn scroll_into_view(ax: &Ax, element: &Attributes) -> Result<Delivery> {
    if !element.can("AXScrollToVisible") {
        return Err(ax.error(AX_ACTION_UNSUPPORTED));
    }
    ax.context.check()?;
    ax.delivery(ax.native().perform(element.element, "AXScrollToVisible"))
}

/// Runs an item of a closed menu. It goes to the key window, which also decides whether it is enabled.
fn run_command(ax: &Ax, window: &Window, item: &Attributes) -> Result<Delivery> {
    if !windows::is_blank(window) {
        input::aim_commands_at(ax, windows::target(ax, window)?)?;
    }
    let command = Command::validate(ax, item.element)?;
    command.check_title(item.text("AXTitle"))?;
    if command.is_enabled {
        return command.run(ax);
    }
    if ax.was_front() {
        return Err(disabled());
    }
    Err(Error::not_focused(format!("That menu item is disabled while {} is in the background.", ax.name())))
}

fn disabled() -> Error {
    Error::refused("That element is disabled, so nothing was pressed. Read the window to see why.")
}

fn select(ax: &Ax, element: &Attributes) -> Result<Delivery> {
    if element.role() == "AXRadioButton" || element.subrole() == "AXTabButton" {
        return perform(ax, element, "AXPress");
    }
    let row = match (element.role(), element.link("AXParent")) {
        ("AXCell", Some(row)) => &ax.get(row, &["AXRole", "AXParent"])?,
        _ => element,
    };
    // Writing the parent's list also clears the rest of the selection.
    let list = if row.role() == "AXRow" { "AXSelectedRows" } else { "AXSelectedChildren" };
    let places = [
        (row.link("AXParent"), list, Value::Elements(vec![row.element])),
        (Some(row.element), "AXSelected", Value::Flag(true)),
    ];
    for (holder, attribute, value) in places {
        let Some(holder) = holder else { continue };
        if ax.read_one(Read { settable: names(&[attribute]), ..Read::of(holder, &[]) })?.can_set(attribute) {
            match set(ax, holder, attribute, value) {
                Err(error) if error.kind == ErrorKind::Unsupported => {}
                outcome => return outcome,
            }
        }
    }
    Err(ax.error(AX_ATTRIBUTE_UNSUPPORTED))
}
