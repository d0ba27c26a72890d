//! Typing into cells, where a sheet would complete "Pen" to the "Pencil" above it.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use desktop::{Error, Input, Result};
use tree::Tree;

use super::select::is_being_edited;
use crate::driver::{Driver, Located, Scene};
use crate::widgets::value::send_keys;

const CELL_ENDS: [char; 2] = ['\t', '\n'];

/// The window's sheet, if this text may be completed there. In an edit that has begun, Delete could take other text.
pub fn sheet_for_typing(
    driver: &mut Driver,
    scene: &Scene,
    tree: &Arc<Tree>,
    text: &str,
) -> Result<Option<Located>> {
    let has_words = text.split_inclusive(CELL_ENDS).any(may_be_completed);
    let sheet = tree.elements().iter().find(|it| it.node.is_sheet());
    let Some(sheet) = sheet.filter(|_| has_words && driver.bound().abilities.is_on_desktop) else {
        return Ok(None);
    };
    let sheet = Located::new(scene, tree, sheet);
    Ok((!has_begun_edit(driver, &sheet)?).then_some(sheet))
}

pub fn type_cells(driver: &mut Driver, sheet: &Located, text: &str) -> Result<()> {
    let (mut sent, mut end, mut is_in_cells) = (0, 0, false);
    for cell in text.split_inclusive(CELL_ENDS) {
        end += cell.len();
        if !may_be_completed(cell) {
            continue;
        }
        send_part(driver, sheet, text, sent..end - 1)?;
        sent = end - 1;
        // A window in the background shows no focus, so only an edit proves where the keys go.
        is_in_cells = is_in_cells || has_begun_edit(driver, sheet)?;
        if is_in_cells {
            // Delete drops the ending that is on offer.
            send_keys(driver, sheet, "Delete").map_err(|error| after(&text[..sent], error))?;
        }
    }
    if is_in_cells {
        driver
            .output
            .notice("Note: a sheet may correct the spelling or capitals of typed words. setRange is exact.");
    }
    send_part(driver, sheet, text, sent..text.len())
}

fn send_part(driver: &mut Driver, sheet: &Located, text: &str, part: Range<usize>) -> Result<()> {
    let earlier = &text[..part.start];
    driver.send(&sheet.scene, &Input::Text(text[part].into())).map_err(|error| after(earlier, error))
}

/// An error counts only the keys of its own part.
fn after(earlier: &str, error: Error) -> Error {
    match earlier.chars().count() {
        0 => error,
        count => Error {
            message: format!("The first {count} characters were typed. After those: {error}"),
            ..error
        },
    }
}

fn has_begun_edit(driver: &mut Driver, sheet: &Located) -> Result<bool> {
    driver.settle_for_action()?;
    Ok(driver.await_element(sheet, Duration::ZERO, is_being_edited)?.is_ok())
}

fn may_be_completed(cell: &str) -> bool {
    cell.ends_with(CELL_ENDS) && !cell.starts_with('=') && cell.contains(char::is_alphabetic)
}
