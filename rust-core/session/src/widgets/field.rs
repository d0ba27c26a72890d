//! The control that a script means when it names a text, a row or a group.

use api::FieldValue;
use desktop::{Node, Role, States};
use tree::{Element, Pattern, Tree};

use super::cell_editor::may_open_editor;
use super::choice::{radio_buttons, shows_choices};
use super::chosen::box_of;
use super::rows::title_of_row;
use super::toggle::parse_flag;
use super::value::holds_value;
use crate::driver::Located;

/// How far below its caption a field may begin.
const CAPTION_GAP_POINTS: f64 = 48.0;

/// How far to its right.
const CAPTION_REACH_POINTS: f64 = 320.0;

pub fn is_field(node: &Node) -> bool {
    holds_value(node) || shows_choices(node)
}

/// The element itself, unless it only names or holds one field.
pub fn field_of(located: Located) -> Located {
    let node = located.node();
    let is_box = |above: &&Element| above.node.details().keeps_choices;
    if let Some(combo) = located.tree.lineage(&located.element).find(is_box) {
        return located.beside(combo);
    }
    let is_list = matches!(node.role, Role::List | Role::Table | Role::Tree | Role::TabList);
    if holds_value(node) || is_list || !radio_buttons(&located).is_empty() {
        return located;
    }
    let found = only_field_in(&located, &located.element)
        .or_else(|| field_in_row(&located))
        .or_else(|| field_after(&located));
    found.map_or_else(|| located.clone(), |field| located.beside(field))
}

/// How to find the field for this value. A row's heading stands for its checkbox, unless it is given words.
pub fn field_for(value: &FieldValue) -> fn(Located) -> Located {
    if is_words(value) { field_for_words } else { field_of }
}

/// A text that no toggle would take for on or off.
pub fn is_words(value: &FieldValue) -> bool {
    value.text().is_some_and(|text| parse_flag(&text).is_none())
}

fn field_for_words(located: Located) -> Located {
    let field = field_of(located.clone());
    if field.node().role.is_checkable() && may_open_editor(&located) {
        return located;
    }
    text_field_among_toggles(&field).map_or_else(|| field.clone(), |only| field.beside(only))
}

/// A frame's title names its one text field, and the checkboxes beside that take no words.
fn text_field_among_toggles(frame: &Located) -> Option<&Element> {
    let fields = fields_in(frame, &frame.element);
    // A field that comes after the checkboxes is one for "Other".
    let (first, rest) = fields.split_first().filter(|_| frame.node().role == Role::Group)?;
    let are_toggles = rest.iter().all(|it| matches!(it.node.role, Role::Checkbox | Role::Switch));
    (are_toggles && first.node.role == Role::TextField && first.node.label.is_empty()).then_some(first)
}

/// A group of boxes may hold one password.
pub fn holds_password(located: &Located) -> bool {
    located.tree.branch(&located.element).iter().any(|part| part.node.role == Role::PasswordField)
}

/// The same field in a form that was drawn anew.
pub fn successor<'t>(field: &Located, tree: &'t Tree) -> Option<&'t Element> {
    let query = field.tree.query_for(&field.element);
    match tree.search(&query)[..] {
        [only] if query.nth.is_none() && !field.element.name().is_empty() => Some(only),
        _ => None,
    }
}

/// The outermost fields in a branch.
pub fn fields_in<'t>(located: &'t Located, holder: &Element) -> Vec<&'t Element> {
    let (mut found, mut rest) = (Vec::new(), &located.tree.branch(holder)[1..]);
    while let Some(first) = rest.first() {
        let is_one = holds_value(&first.node) && !first.node.is(States::IN_CLOSED_MENU);
        found.extend(is_one.then_some(first));
        rest = &rest[if is_one { located.tree.branch(first).len() } else { 1 }..];
    }
    found
}

fn only_field_in<'t>(located: &'t Located, holder: &Element) -> Option<&'t Element> {
    if let [only] = fields_in(located, holder)[..] { Some(only) } else { None }
}

/// A row's heading names the row's only field.
fn field_in_row(located: &Located) -> Option<&Element> {
    let is_row = |above: &&Element| matches!(above.node.role, Role::Row | Role::ListItem);
    let row = located.tree.lineage(&located.element).find(is_row)?;
    let (tree, field) = (&located.tree, only_field_in(located, row)?);
    let is_heading = match located.node().role {
        // Any other cell may be one that the app edits itself.
        Role::Cell => {
            let mut from_cell = tree.branch(row).iter().skip_while(|it| it.index != located.element.index);
            let next = from_cell.nth(tree.branch(&located.element).len());
            let is_next = next.is_some_and(|next| tree.lineage(field).any(|it| it.index == next.index));
            is_next || title_of_row(tree, row) == title_of_row(tree, &located.element)
        }
        role => matches!(role, Role::RowHeader | Role::Text),
    };
    is_heading.then_some(field)
}

/// The field that comes straight after a caption, beside or below it, and has no other name.
fn field_after(caption: &Located) -> Option<&Element> {
    let own = caption.node().frame.filter(|_| matches!(caption.node().role, Role::Text | Role::Heading))?;
    let mut following =
        caption.tree.elements().iter().skip_while(|it| it.index != caption.element.index).skip(1);
    let is_list = |it: &Element| {
        matches!(it.node.role, Role::List | Role::Tree | Role::TabList) && it.node.label.is_empty()
    };
    let is_chips = |it: &Element| caption.tree.branch(it).iter().any(|part| part.node.role == Role::ComboBox);
    let field = following.find(|it| holds_value(&it.node) || (is_list(it) && !is_chips(it)))?;
    let (frame, node) = (field.node.frame?, &field.node);
    // A page's slider is often only the handle, which lies anywhere along its track.
    let is_track = |it: &&Element| node.role == Role::Slider && caption.tree.branch(it).len() == 2;
    let track = caption.tree.parent(field).filter(is_track).and_then(|it| it.node.frame);
    let frame = track.or(box_of(node)).unwrap_or(frame);
    let is_level = (frame.y - 8.0..frame.y + frame.height + 8.0).contains(&own.center().y);
    let is_beside = is_level && frame.x >= own.x && frame.x - own.x - own.width <= CAPTION_REACH_POINTS;
    let is_under = frame.x < own.x + own.width.max(CAPTION_GAP_POINTS) && frame.x + frame.width > own.x;
    let is_below = is_under && (-4.0..=CAPTION_GAP_POINTS).contains(&(frame.y - own.y - own.height));
    // A box is often named after its choice, or after its caption and its choice together.
    let words = Pattern::words(caption.element.name());
    let is_free =
        node.label.is_empty() || words.occurs_in(&node.label) || node.details().chosen.contains(&node.label);
    // Another text on the way, other than the box's own, would be the field's true caption.
    let between = caption.tree.elements().iter().skip_while(|it| it.index != caption.element.index).skip(1);
    let is_rival = |it: &Element| {
        let is_own = node.details().chosen.contains(&it.node.label)
            || it.node.frame.is_some_and(|it| it.y >= frame.y - 8.0 && is_below);
        matches!(it.node.role, Role::Text | Role::Heading)
            && it.node.label.contains(char::is_alphabetic)
            && !is_own
    };
    let has_rival = between.take_while(|it| it.index != field.index).any(is_rival);
    ((is_beside || is_below) && is_free && !has_rival).then_some(field)
}
