//! Where else a query that matched nothing would match.

use api::Target;
use desktop::{Role, States, WindowKind};
use tree::Element;

use super::{Driver, Search};

/// Each costs a read.
const MOST_WINDOWS: usize = 3;
const ITEMS: [Role; 3] = [Role::TreeItem, Role::Row, Role::Cell];

pub fn is_closed_branch(element: &Element) -> bool {
    ITEMS.contains(&element.node.role) && element.node.is(States::COLLAPSED)
}

pub fn closed_branch_advice(view: &Element, branch: &Element) -> String {
    format!(
        " It may be in a collapsed branch, such as {branch}: select({}, [branch, item]) opens one.",
        view.index
    )
}

impl Driver<'_, '_> {
    /// A bare label never reaches into a closed menu: it may be meant for a dialog that is still on its way.
    pub(super) fn closed_menu_hint(&mut self, target: &Target, search: &Search) -> Option<String> {
        let Target::Query(query, None) = target else { return None };
        let scene = self.scene(search.window.as_ref()).ok()?;
        let tree = self.snapshot_with_menus(&scene).ok()?.tree;
        let is_closed_item =
            |item: &&Element| item.node.role == Role::MenuItem && item.node.is(States::IN_CLOSED_MENU);
        let item =
            tree.search(query).into_iter().find(is_closed_item).filter(|_| !target.asks_for_menu_item())?;
        Some(format!(" A closed menu has it: use {}.", tree.query_for(item)))
    }

    pub(super) fn closed_branch_hint(&mut self, target: &Target, search: &Search) -> Option<String> {
        let Target::Query(query, _) = target else { return None };
        let may_be_item =
            query.role.as_ref().is_none_or(|(_, roles)| roles.iter().any(|it| ITEMS.contains(it)));
        let scene = self.scene(search.window.as_ref()).ok().filter(|_| may_be_item)?;
        let tree = self.bound_mut().windows.memory(scene.window.id).tree.clone()?;
        let (view, branch) = tree.elements().iter().filter(|it| is_closed_branch(it)).find_map(|branch| {
            Some((tree.lineage(branch).find(|above| above.node.role == Role::Tree)?, branch))
        })?;
        self.note_returned(&tree, [view, branch]);
        Some(closed_branch_advice(view, branch))
    }

    pub(super) fn other_window_hint(&mut self, target: &Target, search: &Search) -> Option<String> {
        let Target::Query(query, None) = target else { return None };
        let own = self.scene(search.window.as_ref()).ok()?;
        let windows = &self.bound().windows;
        let mut others = windows.open.clone();
        others.retain(|it| {
            it.id != own.window.id && it.kind != WindowKind::Accessory && windows.blocker(it).is_none()
        });
        let other = others.iter().rev().take(MOST_WINDOWS).find(|other| {
            let scene = self.scene_of(&own.permit, other);
            self.snapshot(&scene).is_ok_and(|snapshot| snapshot.tree.first(query).is_some())
        })?;
        let windows = &self.bound().windows;
        Some(format!(" It is in {}: add {{window: {}}}.", windows.announce(other), windows.index(other.id)))
    }
}
