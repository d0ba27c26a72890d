//! The titles of a menu bar and the items of a menu, from their words.

use desktop::{Rect, Result, Word};
use tree::{Pattern, quote};

use super::looks::has_marks;
use crate::driver::{Driver, Picture, Run, in_rows};
use crate::widgets::offer::{before_shortcut, listed};

#[derive(Clone)]
pub struct Item {
    pub label: String,
    /// Of its words, in window points.
    pub frame: Rect,
}

impl Item {
    fn new(words: &[Word]) -> Option<Self> {
        let frame = words.iter().map(|word| word.frame).reduce(Rect::union)?;
        let text = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        // OCR miscounts the dots of an ellipsis, and takes an arrow for a sign.
        let label = before_shortcut(&text).unwrap_or(&text).trim_end_matches(['.', ',', '…', '>', '»', ' ']);
        (!label.is_empty()).then(|| Self { label: label.into(), frame })
    }

    pub fn mention(&self) -> String {
        quote(&self.label, 60)
    }
}

/// The items of one menu, or the titles of a menu bar.
#[derive(Clone)]
pub struct Items {
    /// How errors name their menu.
    pub owner: String,
    pub all: Vec<Item>,
}

impl Items {
    /// The words of the top row, unless that is the window's title.
    pub fn of_bar(runs: Vec<Run>, window_title: &str) -> Self {
        let is_caption = |row: &Vec<Run>| row.iter().any(|run| run.text == window_title);
        let row = in_rows(runs).into_iter().find(|row| !is_caption(row)).unwrap_or_default();
        let words = words_of(row);
        let all = words.chunk_by(|one, next| gap(one, next) < 0.9).filter_map(Item::new).collect();
        Self { owner: "The window's top row".into(), all }
    }

    /// Reads each row's label, without the icon before it or the shortcut after it.
    pub fn read(driver: &mut Driver, picture: &Picture, area: Rect, owner: &str) -> Result<Self> {
        const MARGIN: f64 = 3.0;
        const GUTTER: f64 = 12.0;
        let mut rows = rows_of_words(driver.read_area(picture, area)?);
        // OCR takes an icon for letters, and may swallow the label's first one with it.
        if let Some(x) = label_column(&rows).map(|column| column - MARGIN)
            && rows
                .iter()
                .any(|row| has_marks(picture, Rect { x: x - GUTTER, width: GUTTER, ..row[0].frame }))
        {
            rows = rows_of_words(driver.read_area(picture, Rect { x, width: area.right() - x, ..area })?);
        }
        let label = |row: &Vec<Word>| Item::new(row.chunk_by(|one, next| gap(one, next) < 2.5).next()?);
        Ok(Self { owner: owner.into(), all: rows.iter().filter_map(label).collect() })
    }

    pub fn pick(&self, wanted: &Pattern) -> Result<&Item> {
        let owner = &self.owner;
        match self.all.iter().filter(|item| wanted.matches(&item.label)).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(gone!("{owner} has no item {wanted}. Its items, as OCR reads them: {}.", self.names())),
            ref several => Err(invalid!(
                "{owner} has {} items that match {wanted}: {}. Give a whole label, or click {{ocr, nth}} targets.",
                several.len(),
                listed(several.iter().map(|item| item.label.as_str()))
            )),
        }
    }

    pub fn names(&self) -> String {
        listed(self.all.iter().map(|item| item.label.as_str()))
    }
}

fn words_of(row: Vec<Run>) -> Vec<Word> {
    row.into_iter().flat_map(|run| run.words).collect()
}

fn rows_of_words(runs: Vec<Run>) -> Vec<Vec<Word>> {
    in_rows(runs).into_iter().map(words_of).collect()
}

/// Where most labels begin. An icon reads as a few characters, and is taller than a number in a label.
fn label_column(rows: &[Vec<Word>]) -> Option<f64> {
    let start = |row: &Vec<Word>| {
        let begins_label = |&at: &usize| {
            let Word { text, frame } = &row[at];
            let is_low = row.get(at + 1).is_some_and(|next| frame.height <= next.frame.height + 1.0);
            text.chars().filter(|it| it.is_alphabetic()).count() >= 3
                || is_low && text.chars().all(char::is_numeric)
        };
        (0..row.len()).find(begins_label).map(|at| row[at].frame.x)
    };
    let mut starts: Vec<f64> = rows.iter().filter_map(start).collect();
    starts.sort_by(|a, b| b.total_cmp(a));
    let support = |start: &f64| starts.iter().filter(|other| (0.0..=2.0).contains(&(*other - start))).count();
    starts.iter().copied().max_by_key(support)
}

/// The space between two words, in widths of their letters.
fn gap(one: &Word, next: &Word) -> f64 {
    let letters = one.text.chars().count() + next.text.chars().count();
    (next.frame.x - one.frame.right()) * letters as f64 / (one.frame.width + next.frame.width)
}
