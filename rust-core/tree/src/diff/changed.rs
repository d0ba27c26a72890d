//! The rows for elements that are there now: new, changed, moved, or all of them.

use std::fmt::Write;

use desktop::States;
use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::folds::{Folded, has_changed};
use super::{Earlier, Layout, Row};
use crate::baseline::{Edit, Line};
use crate::{Element, Index, Tree, quote};

pub struct Comparison<'a> {
    tree: &'a Tree,
    shown: &'a [&'a Element],
    earlier: &'a Earlier<'a>,
    layout: &'a Layout,
    moved: FxHashSet<Index>,
    /// For each shown element, the nearest one before it that the baseline will hold.
    predecessors: Vec<Option<Index>>,
}

impl<'a> Comparison<'a> {
    pub fn new(
        tree: &'a Tree,
        shown: &'a [&'a Element],
        order: &[&Line],
        earlier: &'a Earlier<'a>,
        layout: &'a Layout,
    ) -> Self {
        let mut predecessors = Vec::with_capacity(shown.len());
        let mut last = None;
        for element in tree.elements() {
            let is_shown = shown.get(predecessors.len()).is_some_and(|next| next.index == element.index);
            if is_shown {
                predecessors.push(last);
            }
            if is_shown || earlier.contains_key(&element.index) {
                last = Some(element.index);
            }
        }
        Self { tree, shown, earlier, layout, moved: moved(shown, order, earlier), predecessors }
    }

    pub fn everything(&self, lines: Vec<Line>) -> Vec<Row> {
        let rows = lines.into_iter().enumerate();
        rows.map(|(at, line)| Row { text: self.text("", at, &line), edit: self.edit(at, line) }).collect()
    }

    /// The rows of a diff, and the edits that need no row.
    pub fn changes(&self, lines: &[Line], folded: &Folded) -> (Vec<Row>, Vec<Edit>) {
        let (mut rows, mut silent) = (Vec::new(), Vec::new());
        let mut scrolled = [Vec::new(), Vec::new()];
        for (at, line) in lines.iter().enumerate() {
            let Some(&old) = self.earlier.get(&line.index) else {
                let mark = if has_changed(self.shown[at], folded) { "~" } else { "+" };
                rows.push(Row { text: self.text(mark, at, line), edit: self.edit(at, line.clone()) });
                continue;
            };
            let has_moved = self.moved.contains(&line.index);
            if !has_moved
                && (&old.text, &old.uncut, &old.row, old.frame)
                    == (&line.text, &line.uncut, &line.row, line.frame)
            {
                let Line { index, parent, in_closed_menu, .. } = *line;
                if (old.parent, old.in_closed_menu) != (parent, in_closed_menu) {
                    silent.push(Edit::Reparent { index, parent, in_closed_menu });
                }
                continue;
            }
            if !has_moved && self.has_only_scrolled(at, old, line) {
                scrolled[usize::from(line.is_off_screen)].push(at);
                silent.push(Edit::Replace(line.clone()));
                continue;
            }
            let mut text = self.text("~", at, line);
            if let (Some(before), Some(after)) = (&old.uncut, &line.uncut) {
                text.extend(hidden_edit(before, after, self.layout.max_text_length));
            }
            if has_moved && !line.parent.is_some_and(|parent| self.moved.contains(&parent)) {
                text.push_str(&self.new_place(self.shown[at]));
            }
            rows.push(Row { text, edit: self.edit(at, line.clone()) });
        }
        for (what, places) in ["back in view", "now off screen"].into_iter().zip(scrolled) {
            let mention = |at: &usize| &lines[*at].mention;
            let text = match places.as_slice() {
                [] => continue,
                [only] => format!("{what}: {}", mention(only)),
                [first, .., last] => {
                    format!("{what}: {} elements, from {} to {}", places.len(), mention(first), mention(last))
                }
            };
            rows.push(Row { text, edit: Edit::Remove(Vec::new()) });
        }
        (rows, silent)
    }

    fn has_only_scrolled(&self, at: usize, old: &Line, line: &Line) -> bool {
        if old.is_off_screen == line.is_off_screen
            || (&old.uncut, &old.row, old.frame) != (&line.uncut, &line.row, line.frame)
        {
            return false;
        }
        let mut unscrolled = self.shown[at].clone();
        unscrolled.node.states.toggle(States::OFFSCREEN);
        let rest = old.text.strip_prefix(&unscrolled.describe(self.layout.max_text_length));
        rest.is_some_and(|rest| rest.is_empty() || rest.ends_with(" inside)") && rest.starts_with(" (+"))
    }

    fn edit(&self, at: usize, line: Line) -> Edit {
        if self.earlier.contains_key(&line.index) && !self.moved.contains(&line.index) {
            Edit::Replace(line)
        } else {
            Edit::Place(line, self.predecessors[at])
        }
    }

    fn text(&self, mark: &str, at: usize, line: &Line) -> String {
        let depth = self.shown[at].depth - self.shown[0].depth;
        let mut text = String::with_capacity(1 + depth + line.text.len());
        text.push_str(mark);
        text.extend(std::iter::repeat_n('\t', depth));
        text.push_str(&line.text);
        if let Some([x, y, width, height]) = self.layout.frames.and(line.frame) {
            let _ = write!(text, " @{x},{y} {width}x{height}");
        }
        text
    }

    fn new_place(&self, element: &Element) -> String {
        let before = element.span().start.checked_sub(1).map(|position| &self.tree.elements()[position]);
        let sibling =
            before.and_then(|before| self.tree.lineage(before).find(|up| up.depth == element.depth));
        sibling.map_or(" (now first)".into(), |sibling| format!(" (now after {})", sibling.index))
    }
}

/// The fewest elements whose moving explains the new order.
fn moved(shown: &[&Element], order: &[&Line], earlier: &Earlier) -> FxHashSet<Index> {
    let now: Vec<Index> =
        shown.iter().map(|element| element.index).filter(|index| earlier.contains_key(index)).collect();
    if order.iter().map(|line| line.index).eq(now.iter().copied()) {
        return FxHashSet::default();
    }
    let mut moved: FxHashSet<Index> = now.iter().copied().collect();
    let before: Vec<Index> =
        order.iter().map(|line| line.index).filter(|index| moved.contains(index)).collect();
    // No index occurs twice, so Hunt's algorithm takes n log n even for a table that was sorted anew.
    for operation in capture_diff_slices(Algorithm::Hunt, &before, &now) {
        if let DiffOp::Equal { new_index, len, .. } = operation {
            for index in &now[new_index..new_index + len] {
                moved.remove(index);
            }
        }
    }
    moved
}

/// Shows the first difference between two long texts, if it lies beyond what the line shows.
fn hidden_edit(before: &str, after: &str, shown: usize) -> Option<String> {
    const LEAD_IN: usize = 20;
    let same = before.chars().zip(after.chars()).take_while(|(a, b)| a == b).count();
    (before != after && same >= shown).then(|| {
        let from = same.saturating_sub(LEAD_IN);
        let offset: usize = after.chars().take(from).map(char::len_utf16).sum();
        let excerpt: String = after.chars().skip(from).take(shown.saturating_add(1)).collect();
        format!(" (edited; from offset {offset}: {})", quote(&excerpt, shown))
    })
}
