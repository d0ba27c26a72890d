//! A spreadsheet, whose size is that of its used range and has to be searched for.

use std::ops::Range;

use desktop::{Error, Extent, Grid, Result, RowRequest};

use super::{Answer, Content, Span};
use crate::Script;
use crate::target::Located;

/// The end of the used range is looked for this many rows at a time, and this many times.
const STEP: u64 = 16;
const MOST_STEPS: usize = 32;
/// How wide a sheet is taken to be if the app gives no hint.
const GUESSED_COLUMNS: u64 = 26;

const END_NOT_FOUND: &str = "The sheet is scrolled too far past its data to find where that ends: go to a \
    filled cell and call table() again.";
const NO_BOUNDS: &str = "The app does not say how far this sheet is used, so only columns A to Z were read, and \
    later rows may be filled: show its scroll bars, or go on with from.";

/// What a search from below found.
enum End {
    At(u64),
    NotAfter(u64),
}

impl Script<'_> {
    pub(super) fn read_sheet(&mut self, sheet: &Located, grid: Grid, span: Span) -> Result<Answer> {
        let (width, end, why_unknown) = match sheet.node().extent {
            Some(Extent::Within(bounds)) => (bounds.columns, self.find_end(sheet, bounds)?, END_NOT_FOUND),
            _ => (GUESSED_COLUMNS, End::NotAfter(grid.rows), NO_BOUNDS),
        };
        let (mut total, ceiling) = match end {
            End::At(total) => (Some(total), total),
            End::NotAfter(_) if span.from < 0 => {
                return Err(Error::unsupported(format!("from cannot count from the end. {why_unknown}")));
            }
            End::NotAfter(ceiling) => (None, ceiling),
        };
        let asked = span.among(ceiling);
        let mut rows = self.sheet_rows(sheet, asked.clone(), width)?;
        if total.is_none() {
            let saw_all_below = asked.start + rows.len() as u64 == ceiling && why_unknown == END_NOT_FOUND;
            rows.truncate(filled(&rows, |row| !row.is_empty()));
            let is_known = saw_all_below && (asked.start == 0 || !rows.is_empty());
            total = is_known.then_some(asked.start + rows.len() as u64);
        }
        let columns =
            (0..rows.iter().map(Vec::len).max().unwrap_or(0) as u64).map(Grid::column_name).collect();
        let doubt = total.is_none().then(|| why_unknown.into());
        Ok(Answer { content: Content { columns, rows }, asked, total, doubt })
    }

    /// From below, so that no gap in the data is taken for its end.
    fn find_end(&mut self, sheet: &Located, bounds: Grid) -> Result<End> {
        let mut ceiling = bounds.rows;
        for _ in 0..MOST_STEPS {
            let floor = ceiling.saturating_sub(STEP);
            let rows = self.sheet_rows(sheet, floor..ceiling, bounds.columns)?;
            if (rows.len() as u64) < ceiling - floor {
                return Err(Error::timeout(format!(
                    "The time ran out before the end of {} was found. Try again with a longer timeout for the script.",
                    sheet.mention()
                )));
            }
            match filled(&rows, |row| !row.is_empty()) as u64 {
                0 if floor > 0 => ceiling = floor,
                count => return Ok(End::At(floor + count)),
            }
        }
        Ok(End::NotAfter(ceiling))
    }

    /// Each row ends with its last filled cell.
    fn sheet_rows(&mut self, sheet: &Located, rows: Range<u64>, width: u64) -> Result<Vec<Vec<String>>> {
        let request = RowRequest { table: sheet.node().key, rows, sheet_columns: width };
        let root = self.fetch(sheet, Some(request))?.root;
        if root.key != sheet.node().key {
            return Err(Error::unsupported(format!(
                "{} offers only the cells in view. Read those with getAXState(), and scroll() for more.",
                sheet.mention()
            )));
        }
        let mut rows = Content::of(&root).rows;
        rows.iter_mut().for_each(|row| row.truncate(filled(row, |cell| !cell.is_empty())));
        Ok(rows)
    }
}

/// How many items there are, up to the last filled one.
fn filled<T>(items: &[T], is_filled: impl Fn(&T) -> bool) -> usize {
    items.iter().rposition(is_filled).map_or(0, |last| last + 1)
}
