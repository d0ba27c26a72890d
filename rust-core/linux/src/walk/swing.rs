//! Swing's widgets, as java-atk-wrapper 0.40 shows them.

use desktop::{Node, NodeKey, Rect, Role, States};

use super::item::Item;
use crate::atspi::{Element, Locator, State};
use crate::roles;

pub fn finish(node: &mut Node, item: &Item, items: &[Item], elements: &mut Vec<(NodeKey, Element)>) {
    let is_popup_menu = item.role_number == roles::POPUP_MENU && list_in(node).is_none();
    match node.role {
        // The actions of a text are its whole key map.
        role if role.takes_text() => node.actions.clear(),
        // A list's rows are labels.
        Role::List => {
            for row in node.children.iter_mut().filter(|row| row.role == Role::Text) {
                row.role = Role::ListItem;
                row.states |= States::SELECTABLE;
            }
        }
        // A press would open its menu with a grab of the user's own pointer, and no key of ours would close it.
        Role::MenuBar => node.children.iter_mut().for_each(|title| title.states -= States::PRESSABLE),
        Role::Menu if is_popup_menu => place_items(node),
        // An open list may lie anywhere in the window's tree.
        Role::Menu => {
            let is_combo_box = |it: &&Item| it.role() == Role::ComboBox;
            let parent = item.parent.map(|parent| &items[parent]).filter(is_combo_box);
            let open = || items.iter().filter(is_combo_box).find(|it| it.is(State::EXPANDED));
            let Some((combo, list)) = parent.or_else(open).zip(list_in(node)) else { return };
            offer_choices(list, combo, items, elements);
            // The menu's own extents begin at the combo box.
            node.frame = list.frame;
            node.states.set(States::POPUP, !node.is(States::IN_CLOSED_MENU));
        }
        _ => {}
    }
}

/// An open menu's items count their places from its title, and not from the menu (seen here).
fn place_items(menu: &mut Node) {
    const WIDEST_BORDERS: f64 = 16.0;
    let Some(frame) = menu.frame else { return };
    menu.states |= States::POPUP;
    let is_item = |node: &Node| node.role != Role::Separator;
    let taken = menu.children.iter().filter(|it| is_item(it)).filter_map(|it| it.frame).reduce(Rect::union);
    // Only items that fill the menu tell where they are.
    let taken = taken.filter(|taken| frame.height - taken.height <= WIDEST_BORDERS);
    let shift = taken.map(|it| (frame.center().x - it.center().x, frame.center().y - it.center().y));
    for item in menu.children.iter_mut().filter(|it| is_item(it)) {
        item.frame = item.frame.zip(shift).map(|(own, (dx, dy))| own.moved_by(dx, dy));
        item.states.set(States::OFFSCREEN, item.frame.is_none());
    }
}

/// A row's own action only highlights it, so each is picked through the combo box, which needs no open list.
fn offer_choices(list: &mut Node, combo: &Item, items: &[Item], elements: &mut Vec<(NodeKey, Element)>) {
    let key_of = |item: &Item| Locator::Object(item.object.clone()).key();
    let Some(whole) = items.iter().find(|it| key_of(it) == list.key) else { return };
    // The rows that are scrolled out of view have no node, and still count.
    let all: Vec<NodeKey> = whole.children.iter().map(|&row| key_of(&items[row])).collect();
    for row in &mut list.children {
        let Some((index, _)) = (0..).zip(&all).find(|(_, key)| **key == row.key) else { continue };
        let locator = Locator::Choice { combo: combo.object.clone(), index };
        (row.key, row.role) = (locator.key(), Role::MenuItem);
        row.states |= States::PRESSABLE;
        elements.push((row.key, Element::plain(locator, Role::MenuItem)));
    }
}

fn list_in(node: &mut Node) -> Option<&mut Node> {
    if node.role == Role::List { Some(node) } else { node.children.iter_mut().find_map(list_in) }
}
