//! Rows of a sheet in Calc, which does not state its used range (seen here in 7.4), so that is searched for.

use desktop::{Error, Grid, Node, Result, Role, RowRequest, Snapshot, used_length};

use super::rows::{Reader, Rows, named};

/// The end of the used range is looked for this many rows at a time, and this many times.
const STEP: u64 = 16;
const MOST_STEPS: usize = 32;
/// How wide a sheet is taken to be if the app gives no hint.
const GUESSED_COLUMNS: u64 = 26;
const END_NOT_FOUND: &str = "The sheet is scrolled too far past its data to find where that ends: go to a \
    filled cell and call table() again.";
const NO_BOUNDS: &str = "The app does not say how far this sheet is used, so only columns A to Z were read, and \
    later rows may be filled: show its scroll bars, or go on with from.";
const OUTGROWN: &str = "The sheet has grown since the app measured it, so cells may be missing: scroll() it a \
    line and call table() again.";

/// What a search from below found.
#[derive(Clone, Copy)]
enum End {
    At(u64),
    NotAfter(u64),
    /// With the reason.
    Unknown(&'static str),
}

/// `grid` is all that the format allows. Beyond `bounds`, the sheet was empty when the app last measured it.
pub fn snapshot(
    reader: &Reader,
    mut root: Node,
    grid: Grid,
    bounds: Option<Grid>,
    request: RowRequest,
    most_rows: Option<u64>,
) -> Result<Snapshot> {
    let (end, columns) = match bounds {
        Some(bounds) => check_bounds(reader, grid, bounds)?,
        None => (End::Unknown(NO_BOUNDS), GUESSED_COLUMNS),
    };
    let (mut total, mut doubt) = match end {
        End::At(total) => (total, None),
        End::NotAfter(ceiling) => (ceiling, Some(END_NOT_FOUND)),
        End::Unknown(why) => (grid.rows, Some(why)),
    };
    if let Some(why) = doubt.filter(|_| request.from < 0) {
        return Err(Error::unsupported(format!("from cannot count from the end. {why}")));
    }
    let mut asked = request.among(total);
    if most_rows.is_some_and(|most| asked.end - asked.start > most) {
        asked.end = asked.start;
    }
    let Rows { mut rows, note } = reader.read(asked.clone(), columns, Reader::sheet_cells)?;
    if doubt.is_some() {
        let saw_all_below = asked.start + rows.len() as u64 == total && matches!(end, End::NotAfter(_));
        rows.truncate(used_height(&rows));
        if saw_all_below && (asked.start == 0 || !rows.is_empty()) {
            (total, doubt) = (asked.start + rows.len() as u64, None);
        }
    }
    // A row keeps one cell even if all are empty.
    let width = rows.iter().map(|row| used_width(row).max(1)).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.children.truncate(width));
    let width = width as u64;
    let headers = (0..width).map(|column| named(Role::ColumnHeader, Grid::column_name(column)));
    root.children = headers.chain(rows).collect();
    root.grid = doubt.is_none().then_some(Grid { rows: total, columns: width });
    let outgrown = bounds.is_some_and(|bounds| width > bounds.columns).then_some(OUTGROWN);
    Ok(Snapshot { root, note: outgrown.or(doubt).or(note).map(String::from) })
}

/// Where the rows end, and how many columns to read. Filling cells out of view does not make Calc measure
/// again, so a margin is checked too.
fn check_bounds(reader: &Reader, grid: Grid, bounds: Grid) -> Result<(End, u64)> {
    let wider =
        Grid { rows: (bounds.rows + STEP).min(grid.rows), columns: (bounds.columns + 1).min(grid.columns) };
    let end = match find_end(reader, wider)? {
        End::At(end) if end > bounds.rows => End::Unknown(OUTGROWN),
        end => end,
    };
    Ok((end, wider.columns))
}

/// From below, so that no gap in the data is taken for its end.
fn find_end(reader: &Reader, bounds: Grid) -> Result<End> {
    let mut ceiling = bounds.rows;
    for _ in 0..MOST_STEPS {
        let floor = ceiling.saturating_sub(STEP);
        let rows = reader.read(floor..ceiling, bounds.columns, Reader::sheet_cells)?.rows;
        if (rows.len() as u64) < ceiling - floor {
            return Err(Error::timeout(
                "The time ran out before the end of the sheet was found. Try again with a longer timeout for the script.",
            ));
        }
        match used_height(&rows) as u64 {
            0 if floor > 0 => ceiling = floor,
            count => return Ok(End::At(floor + count)),
        }
    }
    Ok(End::NotAfter(ceiling))
}

fn used_height(rows: &[Node]) -> usize {
    used_length(rows, |row| used_width(row) > 0)
}

fn used_width(row: &Node) -> usize {
    used_length(&row.children, |cell| cell.value.as_ref().is_some_and(|text| !text.is_empty()))
}
