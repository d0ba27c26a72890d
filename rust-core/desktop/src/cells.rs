//! A spreadsheet's addresses, and how far it is used.

use std::fmt;

use crate::Grid;

/// A rectangle of a sheet's cells, which has at least one. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRange {
    pub top: u64,
    pub left: u64,
    pub rows: u64,
    pub columns: u64,
}

impl CellRange {
    pub const A1: Self = Self { top: 0, left: 0, rows: 1, columns: 1 };

    /// "B2" or "B2:D9", in capitals. Dollar signs are passed over.
    pub fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        Some(parse_address(first)?.reaching(parse_address(last)?))
    }

    /// The range from this one's first cell to the other's.
    pub fn reaching(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            rows: self.top.abs_diff(other.top) + 1,
            columns: self.left.abs_diff(other.left) + 1,
        }
    }

    /// One cell, counted from this range's first.
    pub fn cell(self, row: usize, column: usize) -> Self {
        Self { top: self.top + row as u64, left: self.left + column as u64, rows: 1, columns: 1 }
    }

    pub fn first(self) -> Self {
        self.cell(0, 0)
    }

    pub fn last(self) -> Self {
        self.cell(self.rows as usize - 1, self.columns as usize - 1)
    }

    pub fn count(self) -> u64 {
        self.rows * self.columns
    }

    pub fn fits(self, grid: Grid) -> bool {
        self.top + self.rows <= grid.rows && self.left + self.columns <= grid.columns
    }

    pub fn column_names(self) -> Vec<String> {
        (self.left..self.left + self.columns).map(Grid::column_name).collect()
    }
}

impl fmt::Display for CellRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", Grid::column_name(self.left), self.top + 1)?;
        if self.count() > 1 {
            write!(formatter, ":{}", self.last())?;
        }
        Ok(())
    }
}

/// How many cells or rows there are, up to the last that is used.
pub fn used_length<T>(line: &[T], is_used: impl FnMut(&T) -> bool) -> usize {
    line.iter().rposition(is_used).map_or(0, |last| last + 1)
}

fn parse_address(address: &str) -> Option<CellRange> {
    let address = address.replace('$', "");
    let (letters, digits) = address.split_at(address.find(|it: char| !it.is_ascii_uppercase())?);
    if !(1..=3).contains(&letters.len()) || !digits.bytes().all(|it| it.is_ascii_digit()) {
        return None;
    }
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + u64::from(letter - b'A') + 1);
    Some(CellRange {
        top: digits.parse::<u32>().ok()?.checked_sub(1)?.into(),
        left: column - 1,
        ..CellRange::A1
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_written_from_its_first_cell_to_its_last() {
        let written = |text| CellRange::parse(text).map(|range| range.to_string());
        for (given, expected) in
            [("A1", "A1"), ("Z9:AA10", "Z9:AA10"), ("$D$9:B2", "B2:D9"), ("XFD1048576", "XFD1048576")]
        {
            assert_eq!(written(given).as_deref(), Some(expected));
        }
        assert_eq!(["A0", "A", "7", "ABCD1", "A1:", "A+1", "A1:B2:C3"].map(written), [const { None }; 7]);
    }
}
