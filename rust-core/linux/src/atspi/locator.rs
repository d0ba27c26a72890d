//! The way back from a node's key to its object.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use desktop::{Grid, NodeKey, Role};

use super::Object;

/// Cells are made on demand and do not last, so they are found again by their place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize)]
pub enum Locator {
    Object(Object),
    Row {
        table: Object,
        row: i32,
    },
    /// `steps` are the child indices that lead from the cell to something inside it.
    Cell {
        table: Object,
        row: i32,
        column: i32,
        steps: Vec<i32>,
    },
    /// One of a combo box's choices.
    Choice {
        combo: Object,
        index: i32,
    },
}

impl Locator {
    pub fn key(&self) -> NodeKey {
        key_of(self)
    }
}

pub fn key_of(identity: impl Hash) -> NodeKey {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    NodeKey(hasher.finish())
}

#[derive(Clone, Debug)]
pub struct Element {
    pub locator: Locator,
    pub role: Role,
    pub in_sheet: bool,
    /// A sheet had only empty cells beyond this many rows and columns when the app last measured it.
    pub sheet_bounds: Option<Grid>,
    /// The length of a rich editor's value, which is gathered from the objects inside it.
    pub gathered_length: Option<usize>,
    /// A modal dialog inside its window lay over it.
    pub is_behind_dialog: bool,
    /// It opens a menu or list in a native Wayland window.
    pub opens_popup: bool,
}

impl Element {
    pub fn plain(locator: Locator, role: Role) -> Self {
        Self {
            locator,
            role,
            in_sheet: false,
            sheet_bounds: None,
            gathered_length: None,
            is_behind_dialog: false,
            opens_popup: false,
        }
    }
}

/// The elements of recent snapshots. The older half is dropped when the newer is full.
#[derive(Default)]
pub struct Elements {
    newer: HashMap<NodeKey, Element>,
    older: HashMap<NodeKey, Element>,
}

impl Elements {
    const HALF: usize = 30_000;

    pub fn remember(&mut self, elements: Vec<(NodeKey, Element)>) {
        if self.newer.len() > Self::HALF {
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.extend(elements);
    }

    pub fn note_popup(&mut self, key: NodeKey) {
        self.newer.entry(key).and_modify(|element| element.opens_popup = true);
    }

    pub fn get(&self, key: NodeKey) -> Option<Element> {
        self.newer.get(&key).or_else(|| self.older.get(&key)).cloned()
    }
}
