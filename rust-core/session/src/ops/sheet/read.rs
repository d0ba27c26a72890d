//! Reading many cells of a spreadsheet: one by one where the backend can and they are few, else by a copy.

use desktop::{CellRange, ErrorKind, Node, Result, RowRequest, Scope, used_length};

use super::check_has_ranges;
use super::select::{find_used, go_to, is_being_edited, read_in_formula_bar, select_as_before};
use super::transfer::copy;
use crate::driver::{Driver, Located};
use crate::widgets::scroll_position::ScrollPosition;

/// Up to this many, reading cell by cell is as quick as a copy, and moves nothing.
const FEW_CELLS: u64 = 2_500;
/// Of a bigger sheet, only the rows that are asked for are copied.
const MOST_COPIED_CELLS: u64 = 200_000;

pub type Rows = Vec<Vec<String>>;

/// Some rows of a sheet, from column A to the last that they fill.
pub struct UsedRows {
    pub rows: Rows,
    pub total: u64,
}

/// Fewer rows than the range has if the time ran out.
pub fn read_range(driver: &mut Driver, table: &Located, range: CellRange) -> Result<Rows> {
    check_has_ranges(driver)?;
    let one_by_one = |driver: &mut Driver| {
        let text = |cell: Node| cell.value.unwrap_or_default();
        let cells = read_cells(driver, table, range, false)?;
        Ok(cells.map(|rows| rows.into_iter().map(|row| row.into_iter().map(text).collect()).collect()))
    };
    let by_copy = |driver: &mut Driver| {
        Ok(moving_selection(driver, table, |driver| copy_range(driver, table, range))?.flatten())
    };
    let rows = match range.count() <= FEW_CELLS {
        true => one_by_one(driver)?.map_or_else(|| by_copy(driver), |rows| Ok(Some(rows)))?,
        false => by_copy(driver)?.map_or_else(|| one_by_one(driver), |rows| Ok(Some(rows)))?,
    };
    rows.ok_or_else(|| {
        failed!(
            "{range} of {table} could not be copied. End any edit, show any filtered rows, and try again."
        )
    })
}

/// `None` if a copy cannot give them.
pub fn read_used(driver: &mut Driver, table: &Located, request: RowRequest) -> Result<Option<UsedRows>> {
    let read = |driver: &mut Driver| {
        let Some(used) = find_used(driver, table)? else { return Ok(None) };
        if used.count() > MOST_COPIED_CELLS {
            let asked = request.among(used.rows);
            let part = CellRange { top: asked.start, rows: asked.end - asked.start, ..used };
            let rows = if asked.is_empty() { Some(Vec::new()) } else { copy_range(driver, table, part)? };
            return Ok(rows.map(|rows| UsedRows { rows, total: used.rows }));
        }
        let Some(mut rows) = copy_range(driver, table, used)? else { return Ok(None) };
        // The app also counts cells that have only a border or a colour.
        let total = used_length(&rows, |row| filled_width(row) > 0) as u64;
        let asked = request.among(total);
        Ok(Some(UsedRows { rows: rows.drain(asked.start as usize..asked.end as usize).collect(), total }))
    };
    let Some(mut used) = moving_selection(driver, table, read)?.flatten() else { return Ok(None) };
    let width = used.rows.iter().map(|row| filled_width(row).max(1)).max().unwrap_or(0);
    used.rows.iter_mut().for_each(|row| row.truncate(width));
    Ok(Some(used))
}

/// Puts each formula in place of its result. The rows are those of `range`, and end where the time does.
pub fn show_formulas(driver: &mut Driver, table: &Located, range: CellRange, rows: &mut Rows) -> Result<()> {
    let cells = read_cells(driver, table, range, true)?;
    let mut unknown = Vec::new();
    rows.truncate(cells.as_ref().map_or(usize::MAX, Vec::len));
    for (row, texts) in rows.iter_mut().enumerate() {
        for (column, text) in texts.iter_mut().enumerate() {
            match cells.as_ref().and_then(|cells| cells[row][column].formula.as_deref()) {
                Some("") => {}
                Some(formula) if !formula.ends_with(':') => *text = formula.into(),
                None if text.is_empty() && cells.is_some() => {}
                _ => unknown.push((row, column)),
            }
        }
    }
    if unknown.is_empty() {
        return Ok(());
    }
    let time_to_keep = driver.context.remaining() / 5;
    let visit = |driver: &mut Driver| {
        for &(row, column) in &unknown {
            if driver.context.remaining() < time_to_keep {
                rows.truncate(row);
                break;
            }
            let Some(text) = read_in_formula_bar(driver, table, range.cell(row, column))? else {
                return Ok(None);
            };
            if text.starts_with(['=', '{']) {
                rows[row][column] = text;
            }
        }
        Ok(Some(()))
    };
    moving_selection(driver, table, visit)?.flatten().ok_or_else(|| {
        unsupported!(
            "The formulas of {range} can be read only in the formula bar. Show it, and end any edit."
        )
    })
}

/// `None` if the backend reads only the cells in view.
pub fn read_cells(
    driver: &mut Driver,
    table: &Located,
    range: CellRange,
    formulas: bool,
) -> Result<Option<Vec<Vec<Node>>>> {
    let key = table.node().key;
    let scope = Scope { cells: Some((key, range)), formulas, ..Scope::default() };
    // The script is left some time to use what was read.
    let root = match driver.raw_snapshot(&table.scene, &scope, driver.context.remaining().mul_f32(0.8)) {
        Err(error) if error.kind == ErrorKind::Unsupported => return Ok(None),
        snapshot => snapshot?.root,
    };
    Ok((root.key == key).then(|| root.children.into_iter().map(|row| row.children).collect()))
}

fn copy_range(driver: &mut Driver, table: &Located, range: CellRange) -> Result<Option<Rows>> {
    if !go_to(driver, table, range)? {
        driver.output.notice("Note: of any range that was selected, only the active cell still is.");
    }
    Ok(copy(driver, table)?.and_then(|copied| copied.shown(range)))
}

/// Puts the selection and the scroll position back afterwards. `None` if the work cannot be done now.
fn moving_selection<T>(
    driver: &mut Driver,
    table: &Located,
    work: impl FnOnce(&mut Driver) -> Result<T>,
) -> Result<Option<T>> {
    if is_being_edited(table) {
        return Ok(None);
    }
    driver.while_reading(&table.scene, |driver| {
        let position = ScrollPosition::of(table);
        let outcome = work(driver);
        let is_back = select_as_before(driver, table).and_then(|()| position.restore(driver, table));
        outcome.and_then(|value| is_back.map(|()| value))
    })
}

fn filled_width(row: &[String]) -> usize {
    used_length(row, |text| !text.is_empty())
}
