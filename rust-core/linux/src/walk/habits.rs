//! What the apps of a toolkit listen for, where an action by accessibility does less than a person does.

use desktop::{Node, Role, States};

use super::item::Item;
use super::office_widgets::ARROW_POINTS;
use crate::atspi::{State, Toolkit};

/// `has_input` is false for a window that neither the pointer nor keys can reach.
pub fn mark(node: &mut Node, item: &Item, toolkit: Toolkit, has_input: bool, is_dialog: bool) {
    // GTK 3.24 calls a popover a panel, and no other panel modal (seen here).
    if toolkit == Toolkit::Gtk3 && node.role == Role::Group && item.is(State::MODAL) {
        node.role = Role::Popover;
        doubt_ticks(node);
    }
    if !has_input {
        return;
    }
    let may_be_split = may_be_split(node, item, toolkit);
    let has_qt_menu = has_qt_menu(node, item, toolkit);
    node.states.set(
        States::WANTS_CLICK,
        wants_click(node, toolkit)
            || may_meet_shortcut(node, item, toolkit) && !is_dialog
            || has_qt_menu
            || may_be_split,
    );
    // A tool button that only opens its menu lists no other action.
    if has_qt_menu && item.actions.len() > 1 {
        node.details.get_or_insert_default().has_menu_beside_command = true;
    }
    if may_be_split {
        node.details.get_or_insert_default().arrow_width = Some(ARROW_POINTS);
    }
    // A button with only an icon may listen for the pointer's release, to tell modifiers (seen here in RawTherapee 5.9).
    // So may a switch (seen here in Minder 1.14).
    let is_button = matches!(node.role, Role::Button | Role::ToggleButton | Role::Switch);
    if toolkit == Toolkit::Gtk3 && is_button && item.name.is_empty() {
        node.details.get_or_insert_default().may_miss_press = true;
    }
    // Tabs over empty pages are only a bar, whose app switches at a click (seen here in SciTE 5.3).
    if toolkit == Toolkit::Gtk3 && node.role == Role::TabList && is_bare_bar(node) {
        node.children.iter_mut().for_each(|tab| tab.states |= States::WANTS_CLICK);
    }
    if toolkit == Toolkit::Gtk3 && node.role.is_table() {
        let details = node.details.get_or_insert_default();
        // A cell's action "edit" does nothing (seen here in 3.24).
        details.edits_cells_by_click = true;
        // A right click may leave the selection on another row (seen here in Gramps 5.1).
        details.selects_at_right_click = Some(false);
    }
    if toolkit == Toolkit::Qt && (node.role.is_table() || node.role == Role::List) {
        let details = node.details.get_or_insert_default();
        (details.edits_cells_by_key, details.ticks_items_by_key) = (true, true);
        details.selects_at_right_click = Some(true);
        details.slides_branches = true;
    }
    if toolkit == Toolkit::Gtk3 && node.role == Role::TextArea && node.is(States::EDITABLE) {
        node.details.get_or_insert_default().has_no_placeholder = true;
    }
    if node.is(States::EDITABLE) && toolkit.ends_edit_with_focus(node.role) {
        let details = node.details.get_or_insert_default();
        details.is_read_at_end_of_edit = true;
        // Qt sends neither `textEdited` nor, from 6, `editingFinished` for a text that was set.
        // GTK sends no `end-user-action` for a text area's (seen here in Gtranslator 42).
        details.waits_for_key = toolkit == Toolkit::Qt || node.role == Role::TextArea;
    }
}

/// The items of a popover's menu never say that they are on, and look like plain toggles otherwise (seen here in 3.24).
fn doubt_ticks(popover: &mut Node) {
    fn toggles(node: &mut Node) -> Vec<&mut Node> {
        if matches!(node.role, Role::Checkbox | Role::RadioButton) {
            return vec![node];
        }
        node.children.iter_mut().flat_map(toggles).collect()
    }
    let toggles = toggles(popover);
    if toggles.iter().any(|toggle| toggle.is(States::CHECKED)) {
        return;
    }
    for toggle in toggles {
        toggle.details.get_or_insert_default().may_hide_tick = true;
    }
}

/// A Qt toggle is otherwise pressed with the space bar, which a main window may take for a command of its own.
fn may_meet_shortcut(node: &Node, item: &Item, toolkit: Toolkit) -> bool {
    let is_toggle = node.role.is_checkable() && item.actions.iter().any(|action| action == "toggle");
    toolkit == Toolkit::Qt && is_toggle && item.place.is_none() && node.frame.is_some()
}

/// Its actions show only a menu that is there already, and an app may make that at the click (seen here in Dolphin 22.12).
/// They show it even where a click would run a command (seen here in MKVToolNix 74).
fn has_qt_menu(node: &Node, item: &Item, toolkit: Toolkit) -> bool {
    toolkit == Toolkit::Qt
        && node.role == Role::Button
        && node.frame.is_some()
        && item.actions.iter().any(|action| action == "show menu")
}

/// A toolbar's button that holds a menu. Its action opens the menu even where a click would run a command, and
/// nothing tells the two kinds apart (seen here in Thunderbird).
fn may_be_split(node: &Node, item: &Item, toolkit: Toolkit) -> bool {
    toolkit == Toolkit::Firefox
        && node.role == Role::Button
        && node.frame.is_some()
        && !node.is(States::FOCUSABLE | States::OFFSCREEN)
        && item.children.len() == 1
        && node.children.iter().all(|child| child.role == Role::Menu)
}

fn wants_click(node: &Node, toolkit: Toolkit) -> bool {
    match node.role {
        Role::Tab => false,
        // A press runs the command, but leaves the menu open and tells its `exec()` nothing (seen here in Kate 22.12).
        Role::MenuItem => {
            let is_placed = node.frame.is_some() && !node.is(States::OFFSCREEN);
            toolkit == Toolkit::Qt && is_placed && node.children.is_empty()
        }
        // A group box with a tick ignores a request for the focus (seen here in Qt 5.15).
        Role::Checkbox => toolkit == Toolkit::Qt && !node.children.is_empty(),
        // Selecting a row neither makes it the current one nor activates it (seen here in Zim 0.75 and TeXstudio 4.3).
        _ => node.is(States::SELECTABLE),
    }
}

fn is_bare_bar(tabs: &Node) -> bool {
    let is_blank =
        |part: &Node| matches!(part.role, Role::Group | Role::Text | Role::Image) && part.label.is_empty();
    tabs.children.iter().all(|tab| tab.role == Role::Tab && tab.descendants().skip(1).all(is_blank))
}
