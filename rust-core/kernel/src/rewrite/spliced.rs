//! Text made from pieces of a script, which knows where each piece came from.

use std::ops::Range;

/// How many characters of a source line an error shows, and how many of those precede its column.
const EXCERPT_CHARS: usize = 120;
const EXCERPT_LEAD: usize = 40;

pub struct Spliced {
    original: String,
    text: String,
    /// Where each copied piece starts in `text`, and its range in `original`.
    pieces: Vec<(usize, Range<usize>)>,
}

/// A place in the script as written. Lines and columns count from 1, columns in characters.
#[derive(PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    pub excerpt: String,
}

impl Spliced {
    pub fn new(original: &str) -> Self {
        Spliced { original: original.to_owned(), text: String::new(), pieces: Vec::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn insert(&mut self, text: &str) {
        self.text += text;
    }

    pub fn copy(&mut self, range: Range<usize>) {
        self.pieces.push((self.text.len(), range.clone()));
        self.text += &self.original[range];
    }

    /// Whether a line of the text lies past all that was copied.
    pub fn is_after_source(&self, line: usize) -> bool {
        let end = self.pieces.last().map_or(0, |(start, range)| start + range.len());
        line > self.text[..end].matches('\n').count() + 1
    }

    /// Maps QuickJS's line and byte column. Inserted text maps to the end of the piece before it.
    pub fn place(&self, line: usize, column: usize) -> Place {
        let mut lines = self.text.split_inclusive('\n').map(str::len);
        let line_start: usize = lines.by_ref().take(line.saturating_sub(1)).sum();
        let offset = line_start + column.min(lines.next().unwrap_or(0)).saturating_sub(1);
        let before = &self.pieces[..self.pieces.partition_point(|(start, _)| *start <= offset)];
        let offset = before.last().map_or(0, |(start, range)| range.end.min(range.start + offset - start));
        Place::at(&self.original, offset)
    }
}

impl Place {
    pub fn at(source: &str, offset: usize) -> Place {
        let before = &source[..source.floor_char_boundary(offset.min(source.trim_end().len()))];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let column = before[line_start..].chars().count();
        let text = source[line_start..].lines().next().unwrap_or_default();
        let length = text.chars().count();
        let skipped = column.saturating_sub(EXCERPT_LEAD).min(length.saturating_sub(EXCERPT_CHARS));
        let shown: String = text.chars().skip(skipped).take(EXCERPT_CHARS).collect();
        let cut = |is_cut| if is_cut { "…" } else { "" };
        Place {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            excerpt: format!("{}{}{}", cut(skipped > 0), shown.trim(), cut(skipped + EXCERPT_CHARS < length)),
        }
    }

    /// A line of an error report, with its leading newline.
    pub fn frame(&self, which_script: &str) -> String {
        format!("{FRAME_START}{}, column {}{which_script}: {}", self.line, self.column, self.excerpt)
    }
}

pub const FRAME_START: &str = "\n    at line ";
