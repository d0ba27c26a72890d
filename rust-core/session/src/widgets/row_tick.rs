//! The tick that a list or a table draws in an item, which is no element of its own.

use std::time::Duration;

use desktop::{Result, Role, States};
use tree::Element;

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
    let item = ticked_cell(item)?;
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

/// The item itself, unless the tick may be in another cell of its row. Qt does not tell an empty box from none.
fn ticked_cell(item: &Located) -> Result<Located> {
    let row = item.tree.parent(&item.element).filter(|row| row.node.role == Role::Row);
    let cells = row.map_or(&[][..], |row| item.tree.branch(row));
    let has_tick = |it: &Element| it.node.is(States::CHECKABLE | States::CHECKED);
    let column = |it: &Element| it.node.frame.map(|frame| frame.x as i64);
    let view = row.and_then(|row| item.tree.parent(row)).map_or(&[][..], |view| item.tree.branch(view));
    let is_in_ticked_column = view.iter().any(|it| has_tick(it) && column(it) == column(&item.element));
    match cells.iter().find(|it| has_tick(it)).filter(|_| !is_in_ticked_column) {
        Some(other) if !item.node().label.is_empty() => Err(invalid!(
            "The row of {item} has a tick in {other}, and may have no other. Target that cell by its index."
        )),
        _ => Ok(item.clone()),
    }
}
