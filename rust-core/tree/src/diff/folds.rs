//! What an outline leaves out, and how a change in there still reaches the agent.

use std::hash::{DefaultHasher, Hash, Hasher};

use desktop::States;
use rustc_hash::FxHashMap;

use super::bars::Homes;
use super::{Earlier, outline};
use crate::{Element, Index};

/// More changes than this among the folded elements are counted, not printed.
const MOST_NEWS: usize = 30;

/// Enough of an element without a line to tell that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Print {
    content: u64,
    is_off_screen: bool,
}

pub(crate) type Folded = FxHashMap<Index, Print>;

impl Print {
    fn of(element: &Element) -> Self {
        let (node, mut hasher) = (&element.node, DefaultHasher::new());
        (&node.label, &node.value, node.states - States::OFFSCREEN).hash(&mut hasher);
        Self { content: hasher.finish(), is_off_screen: node.is(States::OFFSCREEN) }
    }
}

/// It had no line, and is not as it was then.
pub fn has_changed(element: &Element, folded: &Folded) -> bool {
    folded.get(&element.index).is_some_and(|before| before.content != Print::of(element).content)
}

/// The elements that get a line, and those that do not.
pub struct Split<'t> {
    pub shown: Vec<&'t Element>,
    /// For each shown element, what is folded into it.
    pub inside: Vec<Inside>,
    pub folded: Vec<&'t Element>,
    /// How many of `folded` are a bar's.
    pub in_bars: usize,
    /// How many of the others are out of view.
    pub off_screen: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Inside {
    /// What there was no room for.
    pub count: usize,
    /// A bar's buttons are not counted, as its line would change whenever one of them got a line.
    pub has_buttons: bool,
}

impl<'t> Split<'t> {
    /// Ancestors of the chosen elements are shown too.
    pub fn new(elements: &[&'t Element], mut chosen: Vec<bool>, homes: &Homes) -> Self {
        let parents = outline::parents(elements);
        let omitted = |element: &&Element| Inside { count: element.node.omitted, has_buttons: false };
        let mut inside: Vec<Inside> = elements.iter().map(omitted).collect();
        for (at, parent) in parents.iter().enumerate().rev() {
            match (*parent, homes[at]) {
                (Some(parent), _) if chosen[at] => chosen[parent] = true,
                (_, Some(bar)) => inside[bar].has_buttons = true,
                (Some(parent), None) => inside[parent].count += inside[at].count + 1,
                (None, None) => {}
            }
        }
        let is_off_screen = |&at: &usize| homes[at].is_none() && elements[at].node.is(States::OFFSCREEN);
        let with =
            |wanted: bool| chosen.iter().enumerate().filter(move |(_, is)| **is == wanted).map(|(at, _)| at);
        Self {
            shown: with(true).map(|at| elements[at]).collect(),
            inside: with(true).map(|at| inside[at]).collect(),
            folded: with(false).map(|at| elements[at]).collect(),
            in_bars: with(false).filter(|&at| homes[at].is_some()).count(),
            off_screen: with(false).filter(is_off_screen).count(),
        }
    }

    pub fn prints(&self) -> Vec<(Index, Print)> {
        self.folded.iter().map(|element| (element.index, Print::of(element))).collect()
    }
}

/// Turns an outline's choice into a diff's: what the agent holds, what has come into the outline, and what has
/// changed in the folds. Also gives the number of such changes, if there are too many to print.
pub fn for_diff(
    elements: &[&Element],
    chosen: &[bool],
    earlier: &Earlier,
    folded: &Folded,
) -> (Vec<bool>, usize) {
    let mut news = Vec::new();
    let mut wanted = Vec::with_capacity(elements.len());
    for (at, element) in elements.iter().enumerate() {
        let is_held = earlier.contains_key(&element.index);
        let before = folded.get(&element.index);
        if !is_held && !chosen[at] && (before.is_none() || has_changed(element, folded)) {
            news.push(at);
        }
        wanted.push(is_held || (chosen[at] && before.is_none_or(|before| *before != Print::of(element))));
    }
    if news.len() > MOST_NEWS {
        return (wanted, news.len());
    }
    news.iter().for_each(|&at| wanted[at] = true);
    (wanted, 0)
}
