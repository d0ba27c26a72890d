//! Selecting a range where there is no name box: a click on its first cell, and then keys.

use std::time::Duration;

use desktop::{CellRange, Platform, Result, Role, States};
use tree::Element;

use super::select::MOVE_TIME;
use crate::driver::{Driver, Located};
use crate::widgets::press::click_with_pointer;
use crate::widgets::value::send_keys;

/// Each further row or column of a range takes a key.
const MOST_KEYS: u64 = 2_000;

/// A sheet of Numbers is a table like any other. Elsewhere such a table is a list, whose rows a click would open.
pub fn has_plain_sheets(driver: &Driver) -> bool {
    driver.bound().abilities.is_on_desktop && driver.platform() == Platform::MacOs
}

pub fn select(driver: &mut Driver, table: &Located, range: CellRange) -> Result<Located> {
    if !table.node().is_sheet() && !has_plain_sheets(driver) {
        return Err(unsupported!("{table} is no sheet, so it has no ranges. Use table() and setValue."));
    }
    let (first, last) = (range.first(), range.last());
    let cells = addressed_cells(table);
    let find = |address| cells.iter().find(|it| it.0 == address).map(|it| table.beside(it.1));
    let lists_all = table.node().grid.is_none();
    if lists_all && find(last).is_none() {
        return Err(invalid!("{table} has no cell {last}. Add rows or columns to it first."));
    }
    let cell = find(first).ok_or_else(|| match table.node().grid {
        Some(grid) if grid.is_sheet() => unsupported!(
            "The window has no name box, and {first} is not in view. Show the formula bar, or scroll there."
        ),
        _ => unsupported!("{table} does not tell which cell is {first}. Click a cell, and use paste()."),
    })?;
    if range.rows + range.columns > MOST_KEYS {
        return Err(unsupported!(
            "Without a name box, a range has up to {MOST_KEYS} rows. Take it in parts."
        ));
    }
    let await_marked = |driver: &mut Driver, wanted: CellRange| {
        let now = driver.await_element(table, MOVE_TIME, |now| marked_range(now) == Some(wanted))?;
        now.map_err(|_| failed!("The app did not select {wanted}. Read the window."))
    };
    // A click on a cell that is selected may begin an edit.
    let now = driver.await_element(table, Duration::ZERO, |now| marked_range(now) == Some(first))?;
    if now.is_err() {
        click_with_pointer(driver, &cell)?;
    }
    let now = await_marked(driver, first)?;
    let keys =
        "shift+Down ".repeat(range.rows as usize - 1) + &"shift+Right ".repeat(range.columns as usize - 1);
    if !keys.is_empty() {
        send_keys(driver, table, keys.trim_end())?;
    }
    if lists_all { await_marked(driver, range) } else { driver.settle_for_action().map(|()| now) }
}

/// Goes back to what was selected when the table was located, or says that it has not.
pub fn select_as_before(driver: &mut Driver, table: &Located) -> Result<()> {
    let before = marked_range(table);
    let Err(now) = driver.await_element(table, Duration::ZERO, |now| marked_range(now) == before)? else {
        return Ok(());
    };
    // A sheet lists only the part of a selection that is in view.
    match now.zip(before).filter(|_| table.node().grid.is_none()) {
        Some((now, before)) => drop(select(driver, &now, before)?),
        None => driver.output.notice("Note: the read has moved the selection."),
    }
    Ok(())
}

/// `None` unless the selected cells make a rectangle.
fn marked_range(table: &Located) -> Option<CellRange> {
    let mut cells = addressed_cells(table);
    cells.retain(|(_, cell)| cell.node.is(States::SELECTED | States::FOCUSED));
    let range = cells.first()?.0.reaching(cells.last()?.0);
    (range.count() == cells.len() as u64).then_some(range)
}

/// By their names in a sheet, and by their places in a table that lists all its rows, as in Numbers.
fn addressed_cells(table: &Located) -> Vec<(CellRange, &Element)> {
    let is_cell = |it: &&Element| it.node.role == Role::Cell;
    let mut cells = Vec::new();
    match table.node().grid {
        Some(grid) if grid.is_sheet() => {
            let listed = table.inside().iter().filter(is_cell);
            cells.extend(listed.filter_map(|it| Some((CellRange::parse(&it.node.label)?, it))));
        }
        // A label that looks like an address is only the cell's text.
        Some(_) => {}
        None => {
            for (top, row) in table.inside().iter().filter(|it| it.node.role == Role::Row).enumerate() {
                let in_row = table.tree.branch(row).iter().filter(is_cell).enumerate();
                cells.extend(in_row.map(|(left, it)| (CellRange::A1.cell(top, left), it)));
            }
        }
    }
    cells
}
