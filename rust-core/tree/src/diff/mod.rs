//! A read: the rows to print for a tree, given what was printed before.

mod bars;
mod calendar;
mod changed;
mod folds;
mod outline;
mod removed;

use std::cell::LazyCell;

use desktop::States;
use rustc_hash::FxHashMap;

use crate::baseline::{Edit, Line};
use crate::{Baseline, Element, Index, Registry, Tree, View, clip};
pub(crate) use folds::Folded;
use folds::{Inside, Print, Split};

/// A diff longer than this gives way to the whole tree, if that is shorter.
const LONG_DIFF_BYTES: usize = 1500;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Print only this branch.
    pub root: Option<Index>,
    pub max_nodes: usize,
    pub max_depth: usize,
    pub max_text_length: usize,
    /// Add each element's frame in this view's pixels.
    pub frames: Option<View>,
    /// The tree was read with its closed menus.
    pub menus: bool,
    /// Print every line, changed or not.
    pub whole: bool,
    /// Fold a big window down to what matters most.
    pub outline: bool,
}

impl Default for Layout {
    fn default() -> Self {
        let unlimited = usize::MAX;
        Self {
            root: None,
            max_nodes: unlimited,
            max_depth: unlimited,
            max_text_length: 160,
            frames: None,
            menus: false,
            whole: false,
            outline: false,
        }
    }
}

#[derive(Debug)]
struct Row {
    text: String,
    edit: Edit,
}

#[derive(Debug)]
pub struct Reading {
    pub is_diff: bool,
    pub left_out: LeftOut,
    rows: Vec<Row>,
    silent: Vec<Edit>,
    folded: Vec<(Index, Print)>,
    covers_window: bool,
}

/// Counts of elements that got no line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeftOut {
    /// Past `max_nodes` or `max_depth`.
    pub beyond_limits: usize,
    /// Outside the outline of a whole read.
    pub folded: usize,
    /// Those of `folded` that are scrolled out of view.
    pub off_screen: usize,
    /// Folded into toolbars and sidebars, in a whole read.
    pub in_bars: usize,
    /// Outside the outline, and new or changed since the last read.
    pub folded_changes: usize,
}

/// The baseline's lines by index.
type Earlier<'a> = FxHashMap<Index, &'a Line>;

impl Reading {
    pub fn new(tree: &Tree, baseline: &Baseline, layout: &Layout) -> Self {
        let top = layout.root.and_then(|index| tree.get(index)).unwrap_or(tree.root());

        // Items that were listed with their closed menu are news again when it opens, and no loss before.
        let (kept, closed): (Vec<&Line>, Vec<&Line>) =
            baseline.lines.iter().partition(|line| layout.menus || !line.in_closed_menu);
        let earlier: Earlier = kept.iter().map(|&line| (line.index, line)).collect();
        // A sheet has hundreds of empty cells in view. One that was printed stays, so that emptying it shows.
        let is_worth_a_line = |element: &&Element| {
            element.index == top.index
                || !tree.is_empty_sheet_cell(element)
                || earlier.contains_key(&element.index)
        };
        let printable = tree.branch(top).iter().filter(is_worth_a_line);
        let shallow = printable.clone().filter(|element| element.depth - top.depth <= layout.max_depth);
        let mut elements: Vec<&Element> = shallow.collect();
        // Whoever asks for a branch wants its buttons too.
        let homes = match layout.outline && layout.root.is_none() {
            true => bars::fold(&elements),
            false => vec![None; elements.len()],
        };
        let chosen = match layout.outline {
            true => outline::choose(&elements, &homes, layout),
            false => vec![true; elements.len()],
        };
        let past_limit = chosen.iter().enumerate().filter(|(_, is)| **is).nth(layout.max_nodes);
        elements.truncate(past_limit.map_or(usize::MAX, |(at, _)| at));
        let chosen = &chosen[..elements.len()];
        let whole = Split::new(&elements, chosen.to_vec(), &homes);
        let lines = |split: &Split| -> Vec<Line> {
            let each = split.shown.iter().zip(&split.inside);
            each.map(|(element, &inside)| line(tree, element, inside, &earlier, layout)).collect()
        };
        let removed = removed::rows(tree, top, &kept, &earlier);
        let mut reading = Self {
            is_diff: false,
            left_out: LeftOut { beyond_limits: printable.count() - elements.len(), ..LeftOut::default() },
            rows: Vec::new(),
            silent: vec![Edit::Remove(closed.iter().map(|line| line.index).collect())],
            folded: Vec::new(),
            covers_window: layout.root.is_none(),
        };

        let mut whole_lines = LazyCell::new(|| lines(&whole));
        let lacks_frames = layout.frames.is_some() && kept.iter().all(|line| line.frame.is_none());
        // As a diff, what is unfolded on request would look newly added.
        let unfolds = (layout.root.is_some() || !layout.outline)
            && whole.shown.iter().any(|element| baseline.folded.contains_key(&element.index));
        if !layout.whole && !lacks_frames && !unfolds && earlier.contains_key(&top.index) {
            let (wanted, folded_changes) = folds::for_diff(&elements, chosen, &earlier, &baseline.folded);
            let split = Split::new(&elements, wanted, &homes);
            let comparison = changed::Comparison::new(tree, &split.shown, &kept, &earlier, layout);
            let (rows, silent) = comparison.changes(&lines(&split), &baseline.folded);
            let diff_bytes: usize = rows.iter().chain(&removed).map(|row| row.text.len()).sum();
            let whole_bytes = || -> usize {
                whole_lines.iter().zip(&whole.shown).map(|(line, at)| line.text.len() + at.depth).sum()
            };
            if diff_bytes <= LONG_DIFF_BYTES || diff_bytes <= whole_bytes() {
                reading.is_diff = true;
                reading.left_out.folded_changes = folded_changes;
                reading.rows = rows.into_iter().chain(removed).collect();
                reading.silent.extend(silent);
                reading.folded = split.prints();
                return reading;
            }
        }
        let mut still_held = earlier.clone();
        let refolded = whole.folded.iter().filter_map(|element| still_held.remove(&element.index));
        reading.silent.push(Edit::Remove(refolded.map(|line| line.index).collect()));
        reading.rows = changed::Comparison::new(tree, &whole.shown, &kept, &still_held, layout)
            .everything(std::mem::take(LazyCell::force_mut(&mut whole_lines)));
        reading.silent.extend(removed.into_iter().map(|row| row.edit));
        let omitted = tree.omitted_in(top);
        reading.left_out.in_bars = whole.in_bars;
        reading.left_out.folded = whole.folded.len() - whole.in_bars + omitted;
        reading.left_out.off_screen = whole.off_screen + omitted;
        reading.folded = whole.prints();
        reading
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &str> {
        self.rows.iter().map(|row| row.text.as_str())
    }

    /// Records that the first `printed` rows reached the agent. The next read offers the rest again.
    pub fn commit(self, printed: usize, tree: &Tree, baseline: &mut Baseline, registry: &mut Registry) {
        let mut written = (self.rows.iter().take(printed))
            .filter_map(|row| match &row.edit {
                Edit::Replace(line) | Edit::Place(line, _) => Some(line.index),
                Edit::Remove(_) | Edit::Reparent { .. } => None,
            })
            .peekable();
        for element in tree.elements() {
            if written.next_if_eq(&element.index).is_some() {
                registry.note_printed(element.index, tree.identity(element));
                baseline.folded.remove(&element.index);
            }
        }
        if self.covers_window {
            baseline.folded.clear();
        }
        baseline.folded.extend(self.folded);
        baseline
            .apply(self.silent.into_iter().chain(self.rows.into_iter().take(printed).map(|row| row.edit)));
    }
}

fn line(tree: &Tree, element: &Element, inside: Inside, earlier: &Earlier, layout: &Layout) -> Line {
    let node = &element.node;
    let texts = [node.label.as_str(), node.value.as_deref().unwrap_or_default()];
    let is_cut =
        |text: &&str| text.len() > layout.max_text_length && clip(text, layout.max_text_length) != *text;
    let long: Vec<&str> = texts.into_iter().filter(is_cut).collect();
    let frame = match layout.frames {
        Some(view) => node.frame.map(|frame| view.to_pixels(frame)),
        None => earlier.get(&element.index).and_then(|line| line.frame),
    };
    let mut text = element.describe(layout.max_text_length);
    if inside.count > 0 {
        text += &format!(" (+{} inside)", inside.count);
    }
    if inside.has_buttons {
        text += " (folded)";
    }
    Line {
        index: element.index,
        parent: tree.parent(element).map(|parent| parent.index),
        text,
        mention: element.mention(),
        row: tree.row_title(element).to_owned(),
        uncut: (!long.is_empty()).then(|| long.concat()),
        frame,
        in_closed_menu: node.is(States::IN_CLOSED_MENU),
        is_off_screen: node.is(States::OFFSCREEN),
    }
}
