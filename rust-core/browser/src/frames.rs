//! A tab's frames, as its events have described them.

use desktop::{NodeKey, Origin};

#[derive(Clone, Debug)]
pub struct Frame {
    pub id: String,
    pub parent: Option<String>,
    /// A cross-site frame has a session of its own.
    pub session: String,
    pub url: String,
    pub origin: Origin,
    /// Where our scripts run, out of the page's reach. `None` between two documents.
    pub world: Option<World>,
    /// The unique id of the context where the page's own scripts run.
    pub page_context: Option<String>,
    /// Its `<iframe>`, once someone has asked.
    pub owner: Option<NodeKey>,
}

/// Our isolated context in one document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    /// Never used again in the tab, so a key from an earlier document finds nothing.
    pub serial: u32,
    /// Unique only within a process. `DOM.resolveNode` takes it.
    pub context_id: u64,
    pub unique_id: String,
}

impl World {
    /// The key of the node that `idOf` gave this number.
    pub fn key(&self, node: u32) -> NodeKey {
        NodeKey(u64::from(self.serial) << 32 | u64::from(node))
    }
}

/// The main frame comes first.
pub struct Frames(Vec<Frame>);

impl Frames {
    pub fn new(main: Frame) -> Self {
        Self(vec![main])
    }

    pub fn main(&self) -> &Frame {
        &self.0[0]
    }

    pub fn all(&self) -> &[Frame] {
        &self.0
    }

    pub fn get(&self, id: &str) -> Option<&Frame> {
        self.0.iter().find(|frame| frame.id == id)
    }

    pub fn get_mut(&mut self, id: &str) -> Option<&mut Frame> {
        self.0.iter_mut().find(|frame| frame.id == id)
    }

    pub fn each_mut(&mut self) -> impl Iterator<Item = &mut Frame> {
        self.0.iter_mut()
    }

    /// The frame that holds a node, and the node's number there.
    pub fn holding(&self, key: NodeKey) -> Option<(&Frame, u32)> {
        let holds =
            |frame: &&Frame| frame.world.as_ref().is_some_and(|it| u64::from(it.serial) == key.0 >> 32);
        Some((self.0.iter().find(holds)?, key.0 as u32))
    }

    /// Adds a frame unless it is known. Until it navigates, it has its parent's origin.
    pub fn attach(&mut self, id: &str, parent: &str) {
        if let (None, Some(above)) = (self.get(id), self.get(parent)) {
            let (id, parent, url) = (id.into(), Some(parent.into()), Origin::BLANK.into());
            self.0.push(Frame {
                id,
                parent,
                url,
                world: None,
                page_context: None,
                owner: None,
                ..above.clone()
            });
        }
    }

    pub fn remove_below(&mut self, id: &str) {
        let children = self.0.iter().filter(|frame| frame.parent.as_deref() == Some(id));
        for child in children.map(|frame| frame.id.clone()).collect::<Vec<_>>() {
            self.remove(&child);
        }
    }

    pub fn remove(&mut self, id: &str) {
        self.remove_below(id);
        self.0.retain(|frame| frame.id != id || frame.parent.is_none());
    }
}
