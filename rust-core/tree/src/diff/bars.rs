//! The toolbars and sidebars around a document, whose buttons would outweigh it.

use desktop::{Rect, Role, States};

use super::outline::parents;
use crate::Element;

/// Fewer bytes of buttons than this are cheaper to print than to ask for.
const LEAST_BYTES: usize = 1_500;
const FEWEST_IN_BAR: usize = 4;
/// Of the window's area.
const LEAST_DOCUMENT_SHARE: f64 = 0.25;
/// Of the window's width. A wider pane is as much the subject as the document is.
const MOST_SIDEBAR_SHARE: f64 = 1.0 / 3.0;

/// For each of a window's elements, the place of the bar that it is folded into.
pub type Homes = Vec<Option<usize>>;

pub fn fold(elements: &[&Element]) -> Homes {
    let mut homes = vec![None; elements.len()];
    let Some((window, document)) = window_and_document(elements) else { return homes };
    let mut at = 1;
    while let Some(element) = elements.get(at) {
        let is_bar = element.node.role == Role::Toolbar || is_sidebar(element, window, document);
        if !is_bar && !stays_whole(element) {
            at += 1;
            continue;
        }
        let length = 1 + elements[at + 1..].iter().take_while(|inside| inside.depth > element.depth).count();
        let spare = spare_parts(&elements[at..at + length]);
        if spare.len() >= FEWEST_IN_BAR {
            spare.into_iter().for_each(|offset| homes[at + offset] = Some(at));
        }
        at += length;
    }
    let folded = elements.iter().zip(&homes).filter(|(_, home)| home.is_some());
    let bytes: usize = folded.map(|(element, _)| element.describe(usize::MAX).len() + element.depth).sum();
    if bytes < LEAST_BYTES {
        homes.fill(None);
    }
    homes
}

/// A dialog's buttons are its subject, whatever it previews.
fn window_and_document(elements: &[&Element]) -> Option<(Rect, Rect)> {
    let window = elements[0].node.frame.filter(|_| elements[0].node.role != Role::Dialog)?;
    let documents = elements[1..].iter().filter(|element| is_document(element));
    let frames = documents.filter_map(|element| element.node.frame?.intersection(window));
    let largest = frames.max_by(|a, b| a.area().total_cmp(&b.area()))?;
    (largest.area() >= window.area() * LEAST_DOCUMENT_SHARE).then_some((window, largest))
}

fn is_document(element: &Element) -> bool {
    let node = &element.node;
    // A canvas may say no more of itself than that it takes keys.
    let is_drawn_on = node.role == Role::Group && node.is(States::FOCUSABLE) && element.span().len() == 1;
    is_drawn_on
        || matches!(node.role, Role::Document | Role::Canvas | Role::TextArea)
        || node.grid.is_some_and(|grid| grid.is_sheet())
}

fn is_sidebar(element: &Element, window: Rect, document: Rect) -> bool {
    element.node.frame.is_some_and(|frame| {
        let is_beside = frame.x + frame.width <= document.x || frame.x >= document.x + document.width;
        is_beside && frame.height >= document.height / 2.0 && frame.width <= window.width * MOST_SIDEBAR_SHARE
    })
}

/// It holds the app's content, or asks for attention.
fn stays_whole(element: &Element) -> bool {
    use Role::*;
    matches!(element.node.role, Document | Table | Tree | List | Form | Dialog | Alert | Popover | Menu)
        || element.node.is(States::POPUP | States::MODAL)
}

/// The places of what can go from a bar, which is the first of `parts`.
fn spare_parts(parts: &[&Element]) -> Vec<usize> {
    let parents = parents(parts);
    let mut is_content = vec![false; parts.len()];
    let mut stays = vec![true; parts.len()];
    for (at, part) in parts.iter().enumerate() {
        is_content[at] = stays_whole(part) || parents[at].is_some_and(|parent| is_content[parent]);
        stays[at] = is_content[at] || parents[at].is_none_or(|parent| tells_state(part, parts[parent]));
    }
    for (at, parent) in parents.iter().enumerate().rev() {
        if let Some(parent) = *parent {
            stays[parent] |= stays[at];
        }
    }
    (0..parts.len()).filter(|&at| !stays[at]).collect()
}

fn tells_state(part: &Element, parent: &Element) -> bool {
    let node = &part.node;
    let stands_out = States::FOCUSED | States::CHECKED | States::MIXED | States::SELECTED | States::BUSY;
    if node.is(stands_out) || node.cut.is_some() || node.omitted > 0 {
        return true;
    }
    match node.role {
        Role::Button | Role::MenuButton | Role::Image | Role::Separator | Role::Canvas => false,
        Role::Group | Role::Toolbar | Role::ScrollArea | Role::Splitter | Role::TabList => {
            node.value.is_some()
        }
        role if role.is_checkable() => false,
        Role::Tab => !part.name().is_empty(),
        // A caption is in its field's label too.
        Role::Text => !node.label.ends_with(':'),
        _ => parent.node.role != Role::ComboBox || parent.node.value != node.value,
    }
}
