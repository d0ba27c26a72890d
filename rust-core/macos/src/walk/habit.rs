//! What the last walk learnt about an element, by which the next one needs fewer calls.

use desktop::Role;

use super::item::Item;
use crate::attributes::Attributes;
use crate::native::Read;

#[derive(Clone)]
pub struct Habit {
    role: Role,
    is_enabled: Option<bool>,
    /// Its second read, if that is safe to make before its role has been checked again.
    pub foreseen: Option<Read>,
    /// Its actions, if they cannot have changed.
    actions: Option<Vec<String>>,
}

impl Habit {
    pub fn of(item: &Item) -> Self {
        let attributes = &item.attributes;
        // A page's elements gain and lose handlers, and an app's own actions follow what a row holds.
        let has_fixed_actions = !item.in_web
            && item.role.is_control()
            && !matches!(item.role, Role::Cell | Role::ListItem | Role::TreeItem)
            && !attributes.actions.is_empty()
            && attributes.actions.iter().all(|name| name.starts_with("AX"));
        // A field may have become a password's, and a short list a huge one.
        let is_safe =
            |read: &Read| read.settable.is_empty() && read.attributes.iter().all(|it| it != "AXChildren");
        let mut habit = Self {
            role: item.role,
            is_enabled: attributes.flag("AXEnabled"),
            foreseen: None,
            actions: has_fixed_actions.then(|| attributes.actions.clone()),
        };
        habit.foreseen = item.second_read().and_then(|read| habit.shorten(read)).filter(is_safe);
        habit
    }

    pub fn fits(&self, item: &Item) -> bool {
        (self.role, self.is_enabled) == (item.role, item.attributes.flag("AXEnabled"))
    }

    /// Leaves out of a second read what is known.
    pub fn shorten(&self, mut read: Read) -> Option<Read> {
        read.actions &= self.actions.is_none();
        (read.actions || !read.attributes.is_empty()).then_some(read)
    }

    pub fn recall(&self, attributes: &mut Attributes) {
        attributes.actions.extend(self.actions.iter().flatten().cloned());
    }
}
