//! LibreOffice's drop-downs, split buttons and palettes, none of which says what it is (seen here in 7.4).

use std::iter::successors;

use desktop::{Node, NodeKey, Rect, Role, States};

use super::item::{Item, Standing};
use crate::atspi::{Element, Locator, State};
use crate::roles::DOCUMENT_PRESENTATION;

/// The width of a split button's arrow is at least this.
pub const ARROW_POINTS: f64 = 8.0;

pub fn finish(node: &mut Node, item: &Item, items: &[Item], elements: &mut Vec<(NodeKey, Element)>) {
    if let Some(button) = drop_down_button(item, items) {
        make_combo_box(node, button);
        elements.push((node.key, Element::plain(Locator::Object(button.object.clone()), Role::ComboBox)));
    } else if node.role == Role::Toolbar && !item.is_gtk_widget {
        node.children.iter_mut().for_each(mark_arrow);
    } else if is_on_slide(item, items) {
        node.details.get_or_insert_default().takes_focus_unseen = true;
    } else {
        name_combo_boxes(&mut node.children);
    }
}

/// It is a paragraph of a slide's frame.
fn is_on_slide(item: &Item, items: &[Item]) -> bool {
    let mut above = successors(item.parent, |&at| items[at].parent).map(|at| &items[at]);
    item.role() == Role::TextArea
        && above.next().is_some_and(|frame| frame.role() == Role::Group)
        && above.any(|it| it.role_number == DOCUMENT_PRESENTATION)
}

/// A drop-down is a box of a field, a combo box that is never shown, and a nameless toggle button.
fn drop_down_button<'i>(item: &Item, items: &'i [Item]) -> Option<&'i Item> {
    let [field, hidden, button] = item.children[..] else { return None };
    let (field, hidden, button) = (&items[field], &items[hidden], &items[button]);
    let is_one = item.is_gtk_widget
        && field.is(State::EDITABLE)
        && (hidden.role(), hidden.standing) == (Role::ComboBox, Standing::LeftOut)
        && (button.role(), button.standing) == (Role::ToggleButton, Standing::Shown);
    is_one.then_some(button)
}

/// Without a field it has no value, as the choice that it draws is in no object.
fn make_combo_box(node: &mut Node, button: &Item) {
    let Some(opener) = node.children.pop() else { return };
    let field = node.children.first();
    node.role = Role::ComboBox;
    node.details.get_or_insert_default().acts_on_pick = true;
    node.value = field.and_then(|field| field.value.clone());
    let names = [Some(&node.label), Some(&opener.label), field.map(|field| &field.label)];
    let name = names.into_iter().flatten().find(|name| !name.is_empty()).cloned();
    node.label = name.unwrap_or_default();
    node.states |= opener.states - States::CHECKED;
    node.states |= if button.is(State::CHECKED) { States::EXPANDED } else { States::COLLAPSED };
}

/// A nameless drop-down goes by the nearest of its siblings on its left, if that is a text.
fn name_combo_boxes(siblings: &mut [Node]) {
    for position in 0..siblings.len() {
        let combo = &siblings[position];
        let Some(own) = combo.frame.filter(|_| combo.role == Role::ComboBox && combo.label.is_empty()) else {
            continue;
        };
        let is_left = |it: &Rect| it.x < own.x && (it.y..it.y + it.height).contains(&own.center().y);
        let left = siblings.iter().filter_map(|it| Some((it.frame.filter(is_left)?.x as i64, it)));
        if let Some((_, caption)) = left.max_by_key(|it| it.0).filter(|it| it.1.role == Role::Text) {
            siblings[position].label = caption.label.clone();
        }
    }
}

/// An arrow makes a toolbar's button wider than it is high. On a wide button that has none, that end is the button.
fn mark_arrow(button: &mut Node) {
    let is_button = matches!(button.role, Role::Button | Role::ToggleButton);
    if button.frame.is_some_and(|frame| is_button && frame.width > frame.height + ARROW_POINTS / 2.0) {
        button.details.get_or_insert_default().arrow_width = Some(ARROW_POINTS);
    }
}

/// The paragraph of a field that LibreOffice draws itself, such as the formula bar, claims the focus for good. The
/// panel around a document has it for all that is drawn there, which in the background may show none.
pub fn drop_false_focus(items: &mut [Item]) {
    let above = |item: &Item| item.parent.map(|parent| &items[parent]);
    let is_drawn = |item: &Item| above(item).is_some_and(|panel| panel.is(State::DEFUNCT));
    // While a cell is edited, the keys may go to it or to the formula bar.
    let is_editing =
        items.iter().any(|it| it.is(State::FOCUSED) && it.role() == Role::TextArea && !is_drawn(it));
    let has_keys =
        |item: &Item| is_editing || above(item).and_then(above).is_some_and(|it| it.is(State::FOCUSED));
    let is_panel = |item: &Item| item.role() == Role::Group && !item.children.is_empty();
    // On a slide, each paragraph that was ever edited keeps its claim. Only the frame being edited is selected.
    let was_left =
        |item: &Item| is_on_slide(item, items) && above(item).is_some_and(|it| !it.is(State::SELECTED));
    let is_false = |item: &Item| {
        item.is(State::FOCUSED) && (is_panel(item) || was_left(item) || is_drawn(item) && !has_keys(item))
    };
    let claims: Vec<usize> = (0..items.len()).filter(|&at| is_false(&items[at])).collect();
    for at in claims {
        items[at].state.iter_mut().for_each(|state| *state -= State::FOCUSED);
    }
}
