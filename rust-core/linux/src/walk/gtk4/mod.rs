//! What GTK 4 and libadwaita say in ways of their own, turned into the plain model.

pub mod dialogs;
pub mod list_views;
mod mnemonics;
pub mod padding;
pub mod popovers;
pub mod scroll_bars;
mod stacks;
mod twins;

use desktop::{Node, Role};

use super::item::{Item, Questions};
use crate::atspi::{Object, TEXT};

/// What a node learns from its children. `minor` is the 18 of GTK 4.18.
pub fn finish(node: &mut Node, item: &Item, items: &[Item], minor: u32) {
    mnemonics::strip(node);
    twins::merge(node);
    list_views::finish(node, item, items);
    if node.role == Role::TextArea {
        node.details.get_or_insert_default().selects_by_keys = true;
    }
    if node.role == Role::ScrollArea {
        scroll_bars::finish(node, minor);
    }
}

/// From GTK 4.14, a menu item has no name, and nor has the label that it points to (seen here).
pub fn ask_words_of(labeller: &Object, index: usize, questions: &mut Questions) {
    questions.add(index, labeller.call(TEXT, "GetText", &(0, -1)), |item, reply| {
        item.labelled.extend(reply.get::<String>());
        item.labelled.retain(|words| !words.is_empty());
        item.labelled.dedup();
    });
}
