//! `setRange()`: a block of cells pasted at once, and copied back to check it.

use std::collections::HashMap;

use api::{ActionOptions, Block, CellValue};
use desktop::{CellRange, Result};
use tree::quote;

use super::check_has_ranges;
use super::plain_forms::source;
use super::read::read_cells;
use super::select::{go_to, read_in_formula_bar, select};
use super::sylk::LOST_TAB;
use super::transfer::{Copied, copy, paste};
use crate::driver::{Driver, Located};
use crate::ops::table::choose_table;
use crate::widgets::cell::{is_same_formula, shown_number, shows_number};
use crate::widgets::offer::first_of;
use crate::widgets::value::is_close;

const MOST_LISTED: usize = 5;
/// Each of these cells has to be selected.
const MOST_VISITED: usize = 20;

/// One cell of the block, after the paste.
struct Written<'a> {
    address: CellRange,
    wanted: &'a CellValue,
    /// With its type, where the app tells that.
    held: Option<CellValue>,
    shown: Option<&'a str>,
    formula: Option<String>,
}

pub fn set_range(
    driver: &mut Driver,
    at: CellRange,
    Block(rows): Block,
    options: ActionOptions,
) -> Result<()> {
    let range = CellRange { rows: rows.len() as u64, columns: rows[0].len() as u64, ..at };
    if at.count() > 1 && at != range {
        return Err(invalid!(
            "The rows fill {range}, and not {at}. Give only the first cell, or rows that fit."
        ));
    }
    check_has_ranges(driver)?;
    driver.check_can_paste()?;
    let search = driver.search_to_act(&options);
    let table = choose_table(driver, None, search.clone())?;
    let table = select(driver, &table, range)?;
    driver.step.note("range", range.to_string());
    // The copy shows that the keys go to these cells, and which form the app has.
    let before = copy(driver, &table)?.filter(|it| it.records.is_some() || it.shown(range).is_some());
    let before = before.ok_or_else(|| {
        failed!("{table} gave no copy of {range}, so nothing was written. It may be no sheet, or hide some of those rows.")
    })?;
    paste(driver, &table, &rows, before.records.is_some())?;
    // The app may have put up a question.
    driver.ready_scene(&search.in_window_of(table.scene.window.id))?;
    let after = copy(driver, &table)?;
    let after = after
        .ok_or_else(|| failed!("{range} was pasted, and could not be read back. Read it with table()."))?;
    check(driver, &table, range, &rows, (&before, &after))
}

fn check(
    driver: &mut Driver,
    table: &Located,
    range: CellRange,
    rows: &[Vec<CellValue>],
    (before, after): (&Copied, &Copied),
) -> Result<()> {
    let has_formulas = rows.iter().flatten().any(|it| matches!(it, CellValue::Formula(_)));
    let cells = if has_formulas { read_cells(driver, table, range, true)? } else { None };
    let (shown, records) = (after.shown(range), after.records.as_ref());
    let held: Option<HashMap<_, _>> =
        records.map(|all| all.iter().map(|it| ((it.row, it.column), &it.value)).collect());
    let has_changed = before.shown(range) != shown;
    let mut written = Vec::new();
    for (row, values) in rows.iter().enumerate() {
        written.extend(values.iter().enumerate().map(|(column, wanted)| Written {
            address: range.cell(row, column),
            wanted,
            held:
                held.as_ref().map(|held| held.get(&(row, column)).map_or(CellValue::Empty, |&it| it.clone())),
            shown: shown.as_ref().map(|shown| shown[row][column].as_str()),
            formula:
                cells.as_ref().and_then(|cells| cells.get(row)?[column].formula.as_deref().map(String::from)),
        }));
    }
    if !has_changed {
        look_closer(driver, table, range, &mut written)?;
    }
    let wrong: Vec<String> =
        written.iter().filter(|it| !it.is_right(has_changed)).map(Written::tell).collect();
    if !wrong.is_empty() {
        let loses_tab =
            |it: &Written| matches!(&it.held, Some(CellValue::Text(text)) if text.contains(LOST_TAB));
        let cause = match written.iter().any(loses_tab) {
            true => "The app does not save a tab in a cell of several lines: use spaces there.",
            false if !has_changed && written.iter().any(Written::is_in_doubt) => {
                "Nothing shows a change, so they may also have been as given already."
            }
            false => "The sheet may be protected, or the cells merged.",
        };
        return Err(failed!(
            "{} of the {} cells of {range} are not as given: {}. {cause} mod+z undoes a paste.",
            wrong.len(),
            range.count(),
            first_of(wrong.iter().cloned(), MOST_LISTED)
        ));
    }
    let faulty: Vec<String> = written.iter().filter(|it| it.shows_error()).map(Written::tell).collect();
    if !faulty.is_empty() {
        let faulty = first_of(faulty.into_iter(), MOST_LISTED);
        driver.output.notice(&format!("Note: some formulas give an error: {faulty}."));
    }
    Ok(())
}

/// Where a paste changed nothing that shows, only the formula bar tells whether it was needless or refused.
fn look_closer(
    driver: &mut Driver,
    table: &Located,
    range: CellRange,
    written: &mut [Written],
) -> Result<()> {
    let doubtful: Vec<_> = written.iter_mut().filter(|it| it.is_in_doubt()).collect();
    if doubtful.is_empty() || doubtful.len() > MOST_VISITED || table.node().grid.is_none() {
        return Ok(());
    }
    for cell in doubtful {
        let Some(text) = read_in_formula_bar(driver, table, cell.address)? else { break };
        match shown_number(&text) {
            Some(number) => cell.held = Some(CellValue::Number(number)),
            None => cell.formula = Some(text),
        }
    }
    go_to(driver, table, range).map(drop)
}

impl Written<'_> {
    /// What it shows is a result or is rounded, and may be that of another value.
    fn is_in_doubt(&self) -> bool {
        let is_unread = self.held.is_none() && self.formula.is_none();
        is_unread && self.is_right(true) && !self.is_right(false)
    }

    /// `has_changed` is about the whole block.
    fn is_right(&self, has_changed: bool) -> bool {
        match (self.wanted, &self.held, self.shown) {
            (CellValue::Formula(wanted), _, shown) => match &self.formula {
                Some(held) => is_same_formula(held, wanted),
                // Only its result can be seen.
                None => has_changed && shown != Some(wanted),
            },
            (CellValue::Number(wanted), Some(CellValue::Number(held)), _) => is_close(*held, *wanted),
            (wanted, Some(held), _) => wanted == held,
            (CellValue::Number(wanted), None, shown) => shown.is_some_and(|it| match has_changed {
                true => shows_number(it, *wanted),
                false => shown_number(it).is_some_and(|it| is_close(it, *wanted)),
            }),
            (wanted, None, shown) => shown == Some(&source(wanted)),
        }
    }

    fn shows_error(&self) -> bool {
        let is_error = |shown: &str| shown.starts_with("Err:") || shown.starts_with('#') && shown.len() <= 9;
        matches!(self.wanted, CellValue::Formula(_)) && self.shown.is_some_and(is_error)
    }

    fn tell(&self) -> String {
        let text = match self.formula.as_deref().filter(|it| !it.is_empty() && !self.shows_error()) {
            Some(formula) => Some(formula.to_owned()),
            None => self.shown.map(String::from).or_else(|| self.held.as_ref().map(source)),
        };
        format!("{} has {}", self.address, text.map_or("an unknown value".into(), |it| quote(&it, 60)))
    }
}
