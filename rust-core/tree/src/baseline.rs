//! What the agent has been shown of a window, kept by applying exactly the edits that were printed.

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::Index;
use crate::diff::Folded;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub index: Index,
    pub parent: Option<Index>,
    pub text: String,
    pub mention: String,
    /// The title of the row that holds it.
    pub row: String,
    /// The label and value in full, where the line cuts one of them.
    pub uncut: Option<String>,
    /// As last printed.
    pub frame: Option<[i64; 4]>,
    pub in_closed_menu: bool,
    pub is_off_screen: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// New content in the same place.
    Replace(Line),
    /// A new or moved line, and the one that it now follows.
    Place(Line, Option<Index>),
    Remove(Vec<Index>),
    /// A change of structure that needs no line.
    Reparent {
        index: Index,
        parent: Option<Index>,
        in_closed_menu: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Baseline {
    pub(crate) lines: Vec<Line>,
    /// The elements that an outline left out.
    pub(crate) folded: Folded,
}

impl Baseline {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn indices(&self) -> impl Iterator<Item = Index> {
        self.lines.iter().map(|line| line.index)
    }

    /// The lines that the agent now holds, in order and without indentation.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }

    pub(crate) fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) {
        let positions: FxHashMap<Index, usize> = self.lines.iter().map(|line| line.index).zip(0..).collect();
        let edits = edits.into_iter();
        let mut placed = Vec::with_capacity(edits.size_hint().0);
        let mut vacated = FxHashSet::default();
        // For a line, where in `placed` the one after it is.
        let mut followers = FxHashMap::with_capacity_and_hasher(placed.capacity(), FxBuildHasher);
        for edit in edits {
            match edit {
                Edit::Replace(line) => {
                    let position = positions[&line.index];
                    self.lines[position] = line;
                }
                Edit::Reparent { index, parent, in_closed_menu } => {
                    let line = &mut self.lines[positions[&index]];
                    (line.parent, line.in_closed_menu) = (parent, in_closed_menu);
                }
                Edit::Place(line, after) => {
                    vacated.extend(positions.contains_key(&line.index).then_some(line.index));
                    followers.insert(after, placed.len());
                    placed.push(Some(line));
                }
                Edit::Remove(indices) => vacated.extend(indices),
            }
        }
        if vacated.is_empty() && placed.is_empty() {
            return;
        }
        let room = Vec::with_capacity(self.lines.len() + placed.len());
        let held = std::mem::replace(&mut self.lines, room);
        let staying = held.into_iter().filter(|line| !vacated.contains(&line.index));
        for line in std::iter::once(None).chain(staying.map(Some)) {
            let mut last = line.as_ref().map(|line| line.index);
            self.lines.extend(line);
            while let Some(follower) = followers.get(&last).and_then(|&at| placed[at].take()) {
                last = Some(follower.index);
                self.lines.push(follower);
            }
        }
    }
}
