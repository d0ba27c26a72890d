//! GTK 4's list, grid and column views, which have widgets only for the rows near the view.

use desktop::{Extent, Node, Role, States};

pub fn mark(node: &mut Node) {
    // They scroll by themselves. A list box, which has all its rows, lies in a viewport.
    if node.role == Role::ScrollArea && node.children.iter().any(scrolls_down) {
        let is_view = |child: &&mut Node| matches!(child.role, Role::List | Role::Table | Role::Tree);
        node.children.iter_mut().filter(is_view).for_each(|view| view.extent = Some(Extent::Unknown));
    }
    // GTK 4.8 gives a column view's titles no role of their own (seen here).
    if let (Role::Tree, [titles, body]) = (node.role, node.children.as_mut_slice())
        && (titles.role, body.role) == (Role::Row, Role::List)
    {
        for title in titles.children.iter_mut().filter(|title| title.role != Role::ColumnHeader) {
            let words = title.descendants().find(|part| part.role == Role::Text);
            title.label = words.map(|words| words.label.clone()).unwrap_or_default();
            title.role = Role::ColumnHeader;
        }
    }
    node.children.iter_mut().for_each(mark);
}

fn scrolls_down(bar: &Node) -> bool {
    bar.role == Role::ScrollBar && !bar.is(States::HORIZONTAL) && bar.range.is_some_and(|it| it.max > it.min)
}
