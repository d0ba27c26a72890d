//! A node's role, words, states and actions.

use desktop::{Node, Range, Rect, Role, States};

use super::item::Item;
use crate::atspi::{Interfaces, Locator, Toolkit};
use crate::roles;

/// All that does not depend on the node's place in the tree.
pub fn describe(item: &Item, toolkit: Toolkit) -> Node {
    let is_toggle_cell = item.role() == Role::Cell
        && toolkit == Toolkit::Gtk3
        && item.actions.iter().any(|name| name == "toggle");
    let role = match item.role() {
        _ if is_toggle_cell => Role::Checkbox,
        // The root gets its role from the X window. Qt calls any frame inside it a window too.
        Role::Window => Role::Group,
        role => role,
    };
    let name = item.name.replace(roles::is_marker, "").trim().to_owned();
    let name = if toolkit == Toolkit::Gtk4 && role != Role::Text { gtk4_name(name, role) } else { name };
    let own_key =
        || item.place.as_ref().map_or_else(|| Locator::Object(item.object.clone()).key(), Locator::key);
    let mut node = Node {
        key: item.key.unwrap_or_else(own_key),
        role,
        label: if name.is_empty() { labelled(item, toolkit) } else { name },
        id: if toolkit == Toolkit::Qt { qt_id(&item.id) } else { item.id.clone() },
        placeholder: item.placeholder.clone(),
        formula: item.formula.clone(),
        help: without_tags(&item.description),
        states: roles::states(item.state.unwrap_or_default(), role, toolkit),
        secret_length: item.secret_length,
        grid: item.grid,
        cut: item.cut,
        ..Node::default()
    };
    if item.selected_rows.is_some() {
        node.details.get_or_insert_default().selected_rows = item.selected_rows;
    }
    if let [Some(min), Some(max), Some(now)] = item.numbers {
        node.range = Some(Range { min, max, now }).filter(|_| (min + max + now).is_finite());
    }
    match item.text.as_ref().map(|text| text.replace(roles::is_marker, "")) {
        Some(text)
            if role.takes_text() || item.in_sheet || matches!(role, Role::Stepper | Role::Terminal) =>
        {
            node.value = Some(text)
        }
        // Its words become runs among its children.
        Some(_) if toolkit.is_browser() && item.has_embedded() => {}
        Some(text) if text.trim().is_empty() || text.trim() == node.label.trim() => {}
        Some(text) if node.label.is_empty() && role != Role::ComboBox => node.label = text,
        text => node.value = text,
    }
    // Qt 5.15 calls the current tab focused wherever the focus is, and does not call it selected (seen here).
    if toolkit == Toolkit::Qt && role == Role::Tab && node.is(States::FOCUSED) {
        node.states = (node.states - States::FOCUSED) | States::SELECTED;
    }
    // AccessKit 0.21 calls a disabled button enabled. Only the loss of its click tells (seen here).
    if role == Role::Button
        && !item.interfaces.contains(Interfaces::ACTION)
        && item.object.is_from_accesskit()
    {
        node.states |= States::DISABLED;
    }
    let press = roles::press(role, toolkit, &item.actions);
    node.states.set(States::PRESSABLE, press.is_some());
    let expands = node.is(States::EXPANDED | States::COLLAPSED);
    let listed = |(index, action): &(usize, &String)| {
        Some(*index) != press
            && roles::is_useful(action, role)
            && (expands || *action != "expand or contract")
    };
    node.actions = item.actions.iter().enumerate().filter(listed).map(|(_, action)| action.clone()).collect();
    node
}

/// Qt 5.15 counts the group box as a label too, after the real one (seen here).
fn labelled(item: &Item, toolkit: Toolkit) -> String {
    match item.labelled.first() {
        Some(first) if toolkit == Toolkit::Qt => first.clone(),
        _ => item.labelled.join(" "),
    }
}

/// GTK 4.8 names a widget that has no label after its class, and says a button's label twice (seen here).
fn gtk4_name(name: String, role: Role) -> String {
    let is_camel_case = name.chars().all(|letter| letter.is_ascii_alphanumeric())
        && name
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    if is_camel_case && (role == Role::Group || name.starts_with("Gtk") || name.starts_with("Adw")) {
        return String::new();
    }
    if !roles::is_button(role) {
        return name;
    }
    // The first keeps the underscore that marks its access key.
    let is_said_twice = |name: &String| {
        let halves = name.split_at_checked(name.len() / 2);
        halves.is_some_and(|(first, second)| second.strip_prefix(' ') == Some(first))
    };
    match [name.clone(), name.replacen('_', "", 1)].into_iter().find(is_said_twice) {
        Some(twice) => twice[..twice.len() / 2].to_owned(),
        None => name,
    }
}

/// Qt 6.12 makes an id of the way down to a widget, with the class for each one that has no name. Only a name that
/// the app gave the widget itself says anything.
fn qt_id(path: &str) -> String {
    let own = path.rsplit('.').next().unwrap_or_default();
    let is_class = own.strip_prefix('Q').is_some_and(|rest| rest.starts_with(char::is_uppercase));
    if is_class || own.starts_with("qt_") { String::new() } else { path.to_owned() }
}

/// Qt gives a rich tooltip as its HTML.
fn without_tags(text: &str) -> String {
    if !(text.starts_with('<') && text.ends_with('>')) {
        return text.to_owned();
    }
    let between = text.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    between.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// What a node learns from its children.
pub fn finish(node: &mut Node, item: &Item, toolkit: Toolkit) {
    let all = |node: &Node, states| node.children.iter().all(|child| child.is(states));
    if item.is_row() {
        node.frame = bounds(&node.children);
        node.states = States::SELECTABLE;
        node.states.set(States::OFFSCREEN, all(node, States::OFFSCREEN));
        node.states.set(States::SELECTED, node.children.iter().any(|cell| cell.is(States::SELECTED)));
        // Qt calls the other cells of an open branch collapsed (seen here in KTimeTracker 5.0).
        if toolkit == Toolkit::Qt {
            node.children.iter_mut().skip(1).for_each(|cell| cell.states -= States::COLLAPSED);
        }
    } else if node.role == Role::Cell && item.place.is_some() && node.label.is_empty() {
        // A GTK 3 column that draws an icon and a name has a cell inside its cell for each.
        let parts: Vec<Node> = node.children.extract_if(.., |part| part.role == Role::Cell).collect();
        let mut words: Vec<&str> =
            parts.iter().map(|part| part.label.as_str()).filter(|label| !label.is_empty()).collect();
        words.dedup();
        node.label = words.join(" ");
    } else if toolkit == Toolkit::Gtk4 && is_menu_button(node) {
        // The outer widget has the words and the state, and the inner one takes the press.
        let inner = &mut node.children[0];
        inner.role = Role::MenuButton;
        inner.states |= node.states & (States::EXPANDED | States::COLLAPSED);
        if !node.label.is_empty() {
            inner.label = std::mem::take(&mut node.label);
        }
        (node.role, node.states, node.help) = (Role::Group, node.states & States::OFFSCREEN, String::new());
    } else if toolkit == Toolkit::Gtk4
        && node.label.is_empty()
        && (roles::is_button(node.role) || node.role == Role::MenuItem)
    {
        let parts = node.children.iter().filter(|part| !part.is(States::POPUP)).flat_map(Node::descendants);
        let label = parts.filter(|part| part.role == Role::Text).map(|text| text.label.clone()).next();
        node.label = label.unwrap_or_default();
    } else if toolkit == Toolkit::Gtk3 && node.role == Role::Group && is_backwards(&node.children) {
        node.children.reverse();
    } else if node.role == Role::ComboBox {
        let inside = |wanted: fn(&Node) -> bool| {
            let parts = node.children.iter().filter(|part| !part.is(States::POPUP | States::IN_CLOSED_MENU));
            parts.flat_map(Node::descendants).find(|part| wanted(part))
        };
        let typed = inside(|part| part.role.takes_text()).and_then(|field| field.value.clone());
        let has_field = typed.is_some();
        let shown = inside(|part| part.role == Role::Text).map(|text| text.label.clone());
        // Qt names a combo box after its choice.
        let named = (toolkit == Toolkit::Qt).then(|| item.name.clone());
        // Thunderbird names the list after the choice, and no item is selected if that lies in a submenu.
        let named = named.or(item.list_name.clone().filter(|name| !name.is_empty() && *name != item.name));
        node.value = typed.or(item.choice.clone()).or(node.value.take()).or(shown).or(named);
        // GTK 3 names it after its choice's first column, which may be an id (Mousepad 0.5, seen here).
        let is_id = toolkit == Toolkit::Gtk3
            && node.label.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'));
        // With a field, it keeps the name of its last choice after the text has changed (EasyTAG 2.4, seen here).
        let is_stale = toolkit == Toolkit::Gtk3 && has_field && !item.labelled.is_empty();
        if is_id || is_stale || node.value.as_ref() == Some(&node.label) {
            node.label = labelled(item, toolkit);
        }
    }
}

/// GTK 3 lists a grid's children from the last one attached.
fn is_backwards(children: &[Node]) -> bool {
    let frames: Vec<Rect> =
        children.iter().filter_map(|child| child.frame).filter(|it| !it.is_empty()).collect();
    let is_above = |a: Rect, b: Rect| a.y + a.height <= b.y;
    let precedes = |a: Rect, b: Rect| is_above(a, b) || (!is_above(b, a) && a.x < b.x);
    frames.len() > 2 && frames.windows(2).all(|pair| precedes(pair[1], pair[0]))
}

fn is_menu_button(node: &Node) -> bool {
    node.role == Role::Button
        && !node.is(States::PRESSABLE)
        && node.children.first().is_some_and(|inner| roles::is_button(inner.role))
}

pub fn bounds(nodes: &[Node]) -> Option<Rect> {
    nodes.iter().filter_map(|node| node.frame).reduce(|a, b| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        Rect::new(x, y, (a.x + a.width).max(b.x + b.width) - x, (a.y + a.height).max(b.y + b.height) - y)
    })
}
