//! The parts of a browser's window, as accessibility gives them.

use desktop::{Node, Rect, Role, States};

pub fn pass_on_hidden(node: &mut Node) {
    for child in &mut node.children {
        child.states |= node.states & States::HIDDEN;
        pass_on_hidden(child);
    }
}

pub fn address(node: &Node) -> Option<&str> {
    node.details().address.as_deref()
}

/// The browser's own elements, and its documents without their content.
pub fn outside_pages(root: &Node) -> impl Iterator<Item = &Node> {
    let mut pending = vec![root];
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        pending.extend(node.children.iter().rev().filter(|_| address(node).is_none()));
        Some(node)
    })
}

pub fn strip(root: &Node) -> impl Iterator<Item = &Node> {
    outside_pages(root).filter(|node| node.role == Role::Tab && !node.is(States::HIDDEN))
}

/// The largest, as a side bar is a document too.
pub fn front_document(root: &Node) -> Option<&Node> {
    let area = |node: &&Node| node.frame.map_or(0, |frame| frame.area() as u64);
    outside_pages(root).filter(|node| address(node).is_some() && !node.is(States::HIDDEN)).max_by_key(area)
}

/// A document may give its whole height, of which only what lies inside the scroll area around it shows.
pub fn shown_frame(node: &Node, document: &Node) -> Option<Rect> {
    if std::ptr::eq(node, document) {
        return node.frame;
    }
    let inside = node.children.iter().find_map(|child| shown_frame(child, document))?;
    node.frame
        .filter(|_| node.role == Role::ScrollArea)
        .map_or(Some(inside), |area| area.intersection(inside))
}

fn is_bar(node: &Node) -> bool {
    matches!(node.role, Role::Toolbar | Role::TabList | Role::Tab | Role::MenuBar)
}

/// What the bars show, without any page that lies inside one.
fn parts_of_bars(root: &Node) -> impl Iterator<Item = &Node> {
    let is_own = |it: &&Node| !it.is(States::HIDDEN) && outside_pages(it).all(|part| address(part).is_none());
    outside_pages(root).filter(|it| is_bar(it)).flat_map(outside_pages).filter(is_own)
}

pub fn frames_in_bars(root: &Node) -> Vec<Rect> {
    parts_of_bars(root).filter_map(|it| it.frame).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keyboard {
    InBar,
    OutsideBars,
    /// Firefox 153 shows no focus while its window is in the background (seen here).
    Unknown,
}

pub fn keyboard_in(root: &Node) -> Keyboard {
    let is_focused = |it: &Node| it.is(States::FOCUSED);
    if parts_of_bars(root).any(is_focused) {
        Keyboard::InBar
    } else if root.descendants().skip(1).any(is_focused) {
        Keyboard::OutsideBars
    } else {
        Keyboard::Unknown
    }
}

/// Takes out the bars and tabs, which tell of other sites. Safari's page is reported to lie inside its tab group.
pub fn remove_bars(node: &mut Node) {
    if address(node).is_some() {
        return;
    }
    node.children.retain(|child| !is_bar(child) || outside_pages(child).any(|it| address(it).is_some()));
    for child in &mut node.children {
        if is_bar(child) {
            (child.role, child.label, child.value) = (Role::Group, String::new(), None);
        }
        remove_bars(child);
    }
}

/// Takes out the window's own buttons, such as the one that lists all its tabs. Those over the page are a prompt's,
/// which Firefox 153 calls a group (seen here).
pub fn remove_buttons(node: &mut Node, page: Rect) {
    let is_own = |it: &Node| {
        matches!(it.role, Role::Button | Role::MenuButton | Role::ToggleButton)
            && it.frame.is_none_or(|frame| !page.contains(frame.center()))
    };
    node.children.retain(|it| !is_own(it));
    let is_frame = |it: &&mut Node| address(it).is_none() && !matches!(it.role, Role::Dialog | Role::Menu);
    node.children.iter_mut().filter(is_frame).for_each(|it| remove_buttons(it, page));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn node(role: Role, label: &str, children: Vec<Node>) -> Node {
        Node { role, label: label.into(), children, ..Node::default() }
    }

    #[test]
    fn a_page_inside_a_tab_group_is_kept_without_the_tabs_beside_it() {
        let mut page = node(Role::Document, "Mail", vec![node(Role::Toolbar, "Format", Vec::new())]);
        page.details.get_or_insert_default().address = Some("https://example.com/".into());
        let group = node(Role::TabList, "Bank", vec![node(Role::Tab, "Bank", Vec::new()), page]);
        let mut window = node(Role::Window, "Safari", vec![node(Role::Toolbar, "Bank", Vec::new()), group]);
        remove_bars(&mut window);
        let labels: Vec<&str> = window.descendants().map(|it| it.label.as_str()).collect();
        assert!(labels.ends_with(&["", "Mail", "Format"]) && !labels.contains(&"Bank"), "{labels:?}");
    }
}
