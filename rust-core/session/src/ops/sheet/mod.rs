//! Ranges of a spreadsheet. A range is selected through the app's name box, and crosses by the clipboard.

mod by_keys;
mod plain_forms;
mod read;
mod select;
mod sylk;
mod transfer;
mod typing;
mod write;

use api::Target;
use desktop::{CellRange, Result, Role};

pub use read::{read_range, read_used, show_formulas};
pub use typing::{sheet_for_typing, type_cells};
pub use write::set_range;

use crate::driver::{Driver, Located, Search};

/// The range that a target such as "B2:D9" spells.
pub fn range_in(target: &Target) -> Option<CellRange> {
    CellRange::parse(target.bare_label()?.1)
}

/// Selects the range, or a cell that is out of view. False if the target is to be looked for as usual.
pub fn select_if_range(driver: &mut Driver, target: &Target, search: &Search) -> Result<bool> {
    let Some(range) = range_in(target) else { return Ok(false) };
    let scene = driver.ready_scene(search)?;
    let tree = driver.snapshot(&scene)?.tree;
    let sheet = tree.elements().iter().find(|it| it.node.is_sheet());
    // Numbers has a plain table. There a single address could as well be a label that is yet to come.
    let tables: Vec<_> = tree.elements().iter().filter(|it| it.node.role == Role::Table).collect();
    let is_plain = tables.len() == 1 && range.count() > 1 && by_keys::has_plain_sheets(driver);
    let sheet = sheet.or_else(|| is_plain.then(|| tables[0]));
    // The name box or a longer label may hold the address too.
    let address = range.to_string();
    let is_in_tree = tree.elements().iter().any(|it| it.node.label.eq_ignore_ascii_case(&address));
    let Some(sheet) = sheet.filter(|_| !is_in_tree) else { return Ok(false) };
    select::go_to(driver, &Located::new(&scene, &tree, sheet), range).map(|_| true)
}

/// A page's copy and paste do not go by the desktop's clipboard.
fn check_has_ranges(driver: &Driver) -> Result<()> {
    match driver.bound().abilities.is_on_desktop {
        true => Ok(()),
        false => {
            Err(unsupported!("A range works only in a spreadsheet app. In a tab, use table() and setValue."))
        }
    }
}
