//! The tick that a list or a table draws in an item, which is no element of its own.

use std::time::Duration;

use desktop::{Result, Role, States};

use super::cell_editor::open_editor;
use super::press::click_with_pointer;
use super::toggle::parse_flag;
use super::value::{READ_BACK_TIME, send_keys};
use crate::driver::{Driver, Located};

/// Such a view does not say which of its items have a tick. One that shows "true" is edited as text.
pub fn may_have_tick(item: &Located) -> bool {
    matches!(item.node().role, Role::Cell | Role::ListItem | Role::TreeItem)
        && parse_flag(&item.node().label).is_none()
        && item.tree.lineage(&item.element).any(|view| view.node.details().ticks_items_by_key)
}

/// Returns the item that shows the tick.
pub fn set_tick(driver: &mut Driver, item: &Located, is_on: bool) -> Result<Located> {
    let item = ticked_cell(item);
    let is_set = |now: &Located| now.node().is(States::CHECKED) == is_on && !now.node().is(States::MIXED);
    if is_set(&item) {
        return Ok(item);
    }
    click_with_pointer(driver, &item)?;
    // The click may have hit the tick.
    if driver.await_element(&item, Duration::ZERO, is_set)?.is_err() {
        send_keys(driver, &item, "space")?;
    }
    driver.await_element(&item, READ_BACK_TIME, is_set)?.or_else(|now| {
        if now.is_some_and(|now| open_editor(&now).is_some()) {
            send_keys(driver, &item, "Escape")?;
        }
        Err(failed!(
            "{item} was selected, and the space bar changed no tick in it. Target the cell that has one."
        ))
    })
}

/// The row's only cell that is known to have a tick, else the item itself.
fn ticked_cell(item: &Located) -> Located {
    let row = item.tree.parent(&item.element).filter(|row| row.node.role == Role::Row);
    let cells = row.map_or(&[][..], |row| item.tree.branch(row));
    let ticked: Vec<_> = cells.iter().filter(|it| it.node.is(States::CHECKABLE | States::CHECKED)).collect();
    match ticked[..] {
        [only] if only.node.label.is_empty() && !item.node().label.is_empty() => item.beside(only),
        _ => item.clone(),
    }
}
