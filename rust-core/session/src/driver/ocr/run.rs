//! Words that stand together, in the pixels of the window's screenshot.

use std::ops::Range;

use desktop::{Point, Rect, TextRun, Word};
use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Run {
    pub text: String,
    pub frame: Rect,
    pub words: Vec<Word>,
    /// The text of the run that this was cut from.
    pub part_of: Option<String>,
    pub confidence: f64,
}

impl Run {
    /// `None` without words.
    pub fn new(words: Vec<Word>, confidence: f64) -> Option<Self> {
        let frame = words.iter().map(|word| word.frame).reduce(Rect::union)?;
        Some(Self { text: joined(&words), frame, words, part_of: None, confidence })
    }

    /// From what an engine found. `place` moves each word out of the bitmap's pixels, or drops it.
    pub fn placed(run: &TextRun, place: impl Fn(&Word) -> Option<Word>) -> Option<Self> {
        Self::new(run.words.iter().filter_map(place).collect(), run.confidence)
    }

    pub fn part(&self, words: Range<usize>) -> Option<Self> {
        let part_of = (words.len() < self.words.len()).then(|| self.text.clone()).or(self.part_of.clone());
        Some(Self { part_of, ..Self::new(self.words[words].to_vec(), self.confidence)? })
    }

    /// The words whose middles lie in the area.
    pub fn inside(&self, area: Rect) -> Option<Self> {
        let is_inside = |word: &Word| area.contains(word.frame.center());
        self.part(self.words.iter().position(is_inside)?..self.words.iter().rposition(is_inside)? + 1)
    }

    pub fn center(&self) -> Point {
        let Point { x, y } = self.frame.center();
        Point::new(x.floor(), y.floor())
    }

    /// As a read prints it.
    pub fn mention(&self) -> String {
        const LONGEST: usize = 400;
        let Point { x, y } = self.center();
        format!("{} @{x},{y}", tree::quote(&self.text, LONGEST))
    }

    pub fn to_json(&self) -> Value {
        let (Point { x, y }, frame) = (self.center(), self.frame);
        let frame = [frame.x, frame.y, frame.width, frame.height].map(|pixels| pixels as i64);
        let confidence = (self.confidence * 100.0).round() / 100.0;
        let mut item = json!({ "text": self.text, "x": x as i64, "y": y as i64, "frame": frame, "confidence": confidence });
        if let Some(whole) = &self.part_of {
            item["partOf"] = whole.as_str().into();
        }
        item
    }
}

pub fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

pub fn in_reading_order(runs: Vec<Run>) -> Vec<Run> {
    in_rows(runs).concat()
}

/// Each row has the runs that are level with each other, from left to right.
pub fn in_rows(mut runs: Vec<Run>) -> Vec<Vec<Run>> {
    runs.sort_by(|a, b| a.center().y.total_cmp(&b.center().y));
    let is_level =
        |first: Rect, next: Rect| next.center().y - first.center().y <= first.height.min(next.height) * 0.6;
    let mut rows: Vec<Vec<Run>> = Vec::new();
    for run in runs {
        match rows.last_mut().filter(|row| is_level(row[0].frame, run.frame)) {
            Some(row) => row.push(run),
            None => rows.push(vec![run]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.frame.x.total_cmp(&b.frame.x)));
    rows
}

/// A run of ten pixels to a character.
#[cfg(test)]
pub fn sample(text: &str, x: f64, y: f64) -> Run {
    let mut left = x;
    let word = |text: &str| {
        let frame = Rect::new(left, y, 10.0 * text.len() as f64, 10.0);
        left += frame.width + 10.0;
        Word { text: text.into(), frame }
    };
    Run::new(text.split(' ').map(word).collect(), 1.0).unwrap()
}
