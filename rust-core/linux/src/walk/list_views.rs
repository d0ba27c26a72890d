//! GTK 4's list, grid and column views, which have widgets only for the rows near the view.

use desktop::{Extent, Node, Role};

use super::item::{Item, Standing};
use crate::atspi::State;

pub fn finish(node: &mut Node, item: &Item, items: &[Item]) {
    // They scroll by themselves. A list box, which has all its rows, lies in a viewport.
    let is_view = matches!(node.role, Role::List | Role::Table | Role::Tree)
        && item.parent.is_some_and(|parent| matches!(items[parent].role(), Role::ScrollArea | Role::Tree));
    let is_spare = |&row: &usize| items[row].standing == Standing::LeftOut && items[row].is(State::VISIBLE);
    if is_view && item.children.iter().any(is_spare) {
        node.extent = Some(Extent::Unknown);
    }
    if let (Role::Tree, [titles, body]) = (node.role, node.children.as_mut_slice())
        && (titles.role, body.role) == (Role::Row, Role::List)
    {
        node.extent = body.extent.take();
        // GTK 4.8 gives a column view's titles no role of their own (seen here).
        for title in titles.children.iter_mut().filter(|title| title.role != Role::ColumnHeader) {
            let words = title.descendants().find(|part| part.role == Role::Text);
            title.label = words.map(|words| words.label.clone()).unwrap_or_default();
            title.role = Role::ColumnHeader;
        }
    }
}
