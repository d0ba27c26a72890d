//! An app's bulk answer: the basics of every object that it has cached.

use std::collections::HashMap;

use zbus::ObjectPath;

use super::item::Item;
use crate::atspi::{Call, Interfaces, Object, Peer, Reply, State, Toolkit};

type Address<'a> = (&'a str, ObjectPath<'a>);
/// Object, app, parent, index, child count, interfaces, name, role, description, states.
type Record<'a> =
    (Address<'a>, Address<'a>, Address<'a>, i32, i32, Vec<&'a str>, &'a str, u32, &'a str, Vec<u32>);

#[derive(Default)]
pub struct Cache {
    items: HashMap<Object, Item>,
    children: HashMap<Object, Vec<(i32, Object)>>,
}

impl Cache {
    pub fn request(peer: &Peer) -> Call {
        // Qt's is always empty. LibreOffice's is mostly closed menus, and slower than a walk.
        if matches!(peer.toolkit, Toolkit::Qt | Toolkit::LibreOffice) {
            return None;
        }
        Object::new(&peer.root.bus, "/org/a11y/atspi/cache").call("org.a11y.atspi.Cache", "GetItems", &())
    }

    pub fn new(reply: &Reply) -> Self {
        let mut cache = Self::default();
        let Some(body) = reply.success().map(|message| message.body()) else { return cache };
        for record in body.deserialize::<Vec<Record>>().unwrap_or_default() {
            let (own, _, parent, index, child_count, interfaces, name, role_number, description, state) =
                record;
            let object = Object::new(own.0, &own.1);
            cache.children.entry(Object::new(parent.0, &parent.1)).or_default().push((index, object.clone()));
            let item = Item {
                object: object.clone(),
                described: true,
                state: Some(State::from_words(&state)),
                interfaces: Interfaces::from_names(interfaces),
                name: name.into(),
                description: description.into(),
                role_number,
                child_count,
                ..Item::default()
            };
            cache.items.insert(object, item);
        }
        cache
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.items.values()
    }

    pub fn take(&mut self, object: Object) -> Item {
        self.items.remove(&object).unwrap_or_else(|| Item { object, ..Item::default() })
    }

    /// An item's children, if the cache holds exactly one for each place.
    pub fn children(&mut self, item: &Item) -> Option<Vec<Object>> {
        let mut children = self.children.remove(&item.object)?;
        children.sort_by_key(|child| child.0);
        let whole = children.iter().map(|child| child.0).eq(0..item.child_count);
        whole.then(|| children.into_iter().map(|child| child.1).collect())
    }
}
