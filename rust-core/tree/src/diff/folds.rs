//! What an outline leaves out, and how a change in there still reaches the agent.

use std::hash::{DefaultHasher, Hash, Hasher};

use desktop::States;
use rustc_hash::FxHashMap;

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

/// The elements that get a line, and those that do not.
pub struct Split<'t> {
    pub shown: Vec<&'t Element>,
    /// For each shown element, how many are folded into it.
    pub inside: Vec<usize>,
    pub folded: Vec<&'t Element>,
}

impl<'t> Split<'t> {
    /// Ancestors of the chosen elements are shown too.
    pub fn new(elements: &[&'t Element], mut chosen: Vec<bool>) -> Self {
        let parents = outline::parents(elements);
        let mut inside: Vec<usize> = elements.iter().map(|element| element.node.omitted).collect();
        for (at, parent) in parents.iter().enumerate().rev() {
            match *parent {
                Some(parent) if chosen[at] => chosen[parent] = true,
                Some(parent) => inside[parent] += inside[at] + 1,
                None => {}
            }
        }
        let with =
            |wanted: bool| chosen.iter().enumerate().filter(move |(_, is)| **is == wanted).map(|(at, _)| at);
        Self {
            shown: with(true).map(|at| elements[at]).collect(),
            inside: with(true).map(|at| inside[at]).collect(),
            folded: with(false).map(|at| elements[at]).collect(),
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
        if !is_held && !chosen[at] && before.is_none_or(|before| before.content != Print::of(element).content)
        {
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
