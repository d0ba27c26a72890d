//! Typing into cells, where a sheet would complete "Pen" to the "Pencil" above it.

use std::sync::Arc;
use std::time::Duration;

use desktop::{Input, Result};
use tree::{Element, Tree};

use super::select::is_being_edited;
use crate::driver::{Driver, Located, Scene};
use crate::widgets::value::send_keys;

const CELL_ENDS: [char; 2] = ['\t', '\n'];

/// The window's sheet, if this text may be completed there. In an edit that has begun, Delete could take other text.
pub fn sheet_for_typing(driver: &Driver, scene: &Scene, tree: &Arc<Tree>, text: &str) -> Option<Located> {
    let is_sheet = |it: &&Element| it.node.grid.is_some_and(|grid| grid.is_sheet());
    let sheet = Located::new(scene, tree, tree.elements().iter().find(is_sheet)?);
    let has_words = text.split_inclusive(CELL_ENDS).any(may_be_completed);
    (has_words && driver.bound().abilities.is_on_desktop && !is_being_edited(&sheet)).then_some(sheet)
}

pub fn type_cells(driver: &mut Driver, sheet: &Located, text: &str) -> Result<()> {
    let (mut unsent, mut is_in_cells) = (String::new(), false);
    for cell in text.split_inclusive(CELL_ENDS) {
        if !may_be_completed(cell) {
            unsent += cell;
            continue;
        }
        let (words, end) = cell.split_at(cell.len() - 1);
        driver.send(&sheet.scene, &Input::Text(unsent + words))?;
        // A window in the background shows no focus, so only an edit proves where the keys go.
        is_in_cells = is_in_cells || has_begun_edit(driver, sheet)?;
        if is_in_cells {
            // Delete drops the ending that is on offer.
            send_keys(driver, sheet, "Delete")?;
        }
        unsent = end.into();
    }
    if is_in_cells {
        driver
            .output
            .notice("Note: a sheet may correct the spelling or capitals of typed words. setRange is exact.");
    }
    driver.send(&sheet.scene, &Input::Text(unsent))
}

fn has_begun_edit(driver: &mut Driver, sheet: &Located) -> Result<bool> {
    driver.settle_for_action()?;
    Ok(driver.await_element(sheet, Duration::ZERO, is_being_edited)?.is_ok())
}

fn may_be_completed(cell: &str) -> bool {
    cell.ends_with(CELL_ENDS) && !cell.starts_with('=') && cell.contains(char::is_alphabetic)
}
