//! Actions on elements.

use desktop::{Delivery, ElementAction, Error, ErrorKind, Result, Window};

use crate::attributes::{Attributes, names};
use crate::ax::Ax;
use crate::guard::FocusGuard;
use crate::native::{Handle, Read, Value};
use crate::native_records::{AX_ACTION_UNSUPPORTED, AX_ATTRIBUTE_UNSUPPORTED, AX_INVALID_ELEMENT};
use crate::{input, menus, roles, windows};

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
        ElementAction::Press => press(ax, window, &element),
        ElementAction::Named(name) => {
            let offered =
                element.actions.iter().find(|action| roles::action_name(action).as_ref() == Some(name));
            menus::perform_opening(ax, handle, offered.ok_or_else(|| ax.error(AX_ACTION_UNSUPPORTED))?)
        }
        ElementAction::Select => select(ax, &element),
        ElementAction::ScrollIntoView => perform(ax, &element, "AXScrollToVisible"),
        // Both are reported by Cua, and not seen by us.
        ElementAction::Focus if seen.in_web && ax.app.is_chromium && !ax.was_front() => {
            Err(Error::unsupported("Chromium does not move a background page's focus on request."))
        }
        ElementAction::SetText(_) if seen.in_web => {
            Err(Error::unsupported("A web field shows written text that its page never receives."))
        }
        // Finder only relabels the row (reported by @vashp2029/glovebox; not seen by us).
        ElementAction::SetText(_) if element.get("AXFilename").is_some() && !element.is("AXFocused") => {
            Err(Error::refused(
                "Setting this would not rename the file. Select it, press Return, and type the name.",
            ))
        }
        ElementAction::Focus => write(Value::Flag(true)),
        ElementAction::SetText(text) => write(Value::Text(text.clone())),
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

pub fn perform(ax: &Ax, element: &Attributes, action: &str) -> Result<Delivery> {
    ax.context.check()?;
    ax.delivery(if element.can(action) {
        ax.native().perform(element.element, action)
    } else {
        AX_ACTION_UNSUPPORTED
    })
}

fn press(ax: &Ax, window: &Window, element: &Attributes) -> Result<Delivery> {
    let handle = element.element;
    let is_command = element.role() == "AXMenuItem" && !element.has_area();
    let is_enabled = if is_command {
        // A menu command goes to the key window, which also decides whether it is enabled.
        input::aim_commands_at(ax, windows::target(ax, window)?)?;
        ax.get(handle, &["AXEnabled"])?.flag("AXEnabled")
    } else {
        element.flag("AXEnabled")
    };
    // AppKit reports success for a press on a disabled control.
    if is_enabled == Some(false) {
        return Err(Error::refused(
            "That element is disabled, so nothing was pressed. Read the window to see why.",
        ));
    }
    match element.role() {
        "AXMenuItem" if !is_command => menus::pick(ax, handle),
        "AXMenuItem" | "AXMenuBarItem" | "AXPopUpButton" | "AXMenuButton" => {
            menus::perform_opening(ax, handle, "AXPress")
        }
        _ => perform(ax, element, "AXPress"),
    }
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
