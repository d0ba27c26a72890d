//! Moving the selected cells through the clipboard, which is the user's again afterwards.

use std::time::Duration;

use api::CellValue;
use desktop::{CellRange, ClipForm, Result};

use super::plain_forms;
use super::sylk::{self, Record};
use crate::driver::{Driver, Located};
use crate::widgets::pasting::send_paste;

/// A big range takes the app a while.
const TRANSFER_TIME: Duration = Duration::from_secs(4);

/// What an app copied for a range.
pub struct Copied {
    text: String,
    /// `None` if the app offers no SYLK.
    pub records: Option<Vec<Record>>,
}

pub fn copy(driver: &mut Driver, table: &Located) -> Result<Option<Copied>> {
    driver.with_clipboard(&table.scene, (ClipForm::Text, ""), |driver, loan| {
        let Some(text) = driver.copy_lent(&table.scene, loan, TRANSFER_TIME)? else { return Ok(None) };
        let records = loan.copied(&driver.context, ClipForm::Sylk)?.and_then(|it| sylk::read(&it));
        Ok(Some(Copied { text, records }))
    })
}

/// Returns once the app has taken the rows or has had its time. Only a read shows which.
pub fn paste(driver: &mut Driver, table: &Located, rows: &[Vec<CellValue>], as_sylk: bool) -> Result<()> {
    // Given a choice, Calc takes HTML, asks how to read it, and replaces the cells' formats.
    let (form, text) = if as_sylk {
        (ClipForm::Sylk, sylk::write(rows))
    } else {
        (ClipForm::Html, plain_forms::write_html(rows))
    };
    driver.with_clipboard(&table.scene, (form, &text), |driver, loan| {
        // An earlier change must not pass for the paste: the app would then get the user's contents.
        let before = loan
            .fetches()
            .is_none()
            .then(|| driver.settle_for_read().and_then(|()| driver.snapshot(&table.scene)));
        let before = before.transpose()?.map(|snapshot| snapshot.tree);
        send_paste(driver, &table.scene, loan, TRANSFER_TIME, |driver| {
            let Some(before) = &before else { return Ok(false) };
            Ok(!driver.snapshot(&table.scene)?.tree.reads_like(before))
        })?;
        // An app may fetch several times for one paste.
        driver.prolong_action();
        driver.settle_for_read()
    })
}

impl Copied {
    /// The text that each cell shows. `None` if the copy does not fit the range, as when a filter hides rows.
    pub fn shown(&self, range: CellRange) -> Option<Vec<Vec<String>>> {
        let (height, width) = (range.rows as usize, range.columns as usize);
        let Some(records) = &self.records else {
            let rows = plain_forms::read_quoted(&self.text);
            return (rows.len() == height && rows.iter().all(|row| row.len() == width)).then_some(rows);
        };
        // Calc's text ends with the last filled row and column, and has a space for a tab or a line break.
        let lines: Vec<Vec<&str>> = match range.count() {
            1 => vec![vec![self.text.trim_end_matches('\n')]],
            _ => self.text.lines().map(|line| line.split('\t').collect()).collect(),
        };
        let end = |place: fn(&Record) -> usize| records.iter().map(|it| place(it) + 1).max().unwrap_or(0);
        let top = end(|it| it.row).saturating_sub(lines.len());
        let left = end(|it| it.column).saturating_sub(lines.first().map_or(0, Vec::len));
        let mut rows = vec![vec![String::new(); width]; height];
        for Record { row, column, value } in records {
            let shown = *lines.get(row.checked_sub(top)?)?.get(column.checked_sub(left)?)?;
            *rows.get_mut(*row)?.get_mut(*column)? = match value {
                CellValue::Text(text) if text.split_whitespace().eq(shown.split_whitespace()) => {
                    text.replace(sylk::LOST_TAB, "\t")
                }
                CellValue::Text(_) => return None,
                _ => shown.into(),
            };
        }
        Some(rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(range: &str, text: &str, records: &str) -> Option<Vec<Vec<String>>> {
        let records = sylk::read(&format!("ID;PCALCOOO32\n{records}E\n"));
        Copied { text: text.into(), records }.shown(CellRange::parse(range).unwrap())
    }

    #[test]
    fn text_without_its_empty_edges_is_put_in_its_place() {
        let rows = shown("A1:C3", "a b\n50%\n", "C;X2;Y2;K\"a\tb\"\nC;X2;Y3;K0.5\n").unwrap();
        assert_eq!(rows, [["", "", ""], ["", "a\tb", ""], ["", "50%", ""]]);
    }

    #[test]
    fn text_that_lacks_a_filtered_row_is_not_used() {
        assert_eq!(shown("A1:A3", "1\n3\n", "C;X1;Y1;K1\nC;X1;Y2;K2\nC;X1;Y3;K3\n"), None);
    }
}
