//! Selecting a range of a spreadsheet, and putting the selection back.

use std::time::Duration;

use desktop::{Action, CellRange, ElementAction, Node, Result, Role, States};
use tree::Element;

use crate::driver::{Driver, Located};
use crate::widgets::focus::focus_element;
use crate::widgets::press::click_with_pointer;
use crate::widgets::text_field::type_over;
use crate::widgets::value::send_keys;

const MOVE_TIME: Duration = Duration::from_secs(3);
/// Without a name box, each further row or column of a range takes a key.
const MOST_KEYS: u64 = 2_000;

/// Gives the table as it then is. The keyboard is in it.
pub fn select(driver: &mut Driver, table: &Located, range: CellRange) -> Result<Located> {
    if table.node().grid.is_some_and(|grid| !range.fits(grid)) {
        return Err(invalid!("{range} goes past the last row or column of {table}."));
    }
    if is_being_edited(table) {
        return Err(refused!("A cell of {table} is being edited. End that with Return or Escape first."));
    }
    let Some(field) = name_box(table) else { return select_by_keys(driver, table, range) };
    // The app writes an address in capitals once it has gone there, but only if the selection has changed.
    let is_selected = shown_range(field.node()) == Some(range);
    let address = if is_selected { range.to_string() } else { range.to_string().to_lowercase() };
    enter(driver, &field, &address)?;
    // Excel shows only the first cell of a range.
    let has_gone =
        |now: &Located| shown_range(now.node()).is_some_and(|it| it == range || it == range.first());
    let now = driver.await_element(&field, MOVE_TIME, has_gone)?.ok();
    now.and_then(|now| Some(now.beside(now.tree.get(table.element.index)?))).ok_or_else(|| {
        failed!(
            "The app did not select {range}. It may cut through merged or protected cells; read the window."
        )
    })
}

/// Selects from A1 to the last cell that is used. `None` if the app does not say which that is.
pub fn select_used(driver: &mut Driver, table: &Located) -> Result<Option<CellRange>> {
    let Some(field) = name_box(table) else { return Ok(None) };
    select(driver, table, CellRange { top: 0, left: 0, rows: 1, columns: 1 })?;
    send_keys(driver, table, "mod+End")?;
    driver.settle_for_action()?;
    let last = driver.await_element(&field, MOVE_TIME, |now| {
        shown_range(now.node()).is_some_and(|it| it.top + it.left > 0)
    })?;
    let last = last.ok().and_then(|now| shown_range(now.node()));
    Ok(last.map(|last| CellRange { top: 0, left: 0, rows: last.top + 1, columns: last.left + 1 }))
}

/// Goes back to what was selected when the table was located, if the app has a name box.
pub fn select_as_before(driver: &mut Driver, table: &Located) -> Result<()> {
    let Some(field) = name_box(table) else { return Ok(()) };
    field
        .node()
        .value
        .as_deref()
        .filter(|it| !it.is_empty())
        .map_or(Ok(()), |shown| enter(driver, &field, shown))
}

/// Going to another cell would end the edit, or put that cell's address into a formula.
pub fn is_being_edited(table: &Located) -> bool {
    let is_in_sheet = |it: &Element| {
        table.node().frame.zip(it.node.frame).is_some_and(|(sheet, own)| sheet.contains(own.center()))
    };
    let is_editor =
        |it: &Element| it.node.is(States::FOCUSED) && it.node.role.takes_text() && is_in_sheet(it);
    let has_accept = |bar: Located| bar.inside().iter().any(|it| it.name() == "Accept");
    table.tree.elements().iter().any(is_editor) || formula_toolbar(table).is_some_and(has_accept)
}

/// The text of the selected cell, as it would be edited.
pub fn formula_bar_text(table: &Located) -> Option<String> {
    let bar = table
        .tree
        .elements()
        .iter()
        .find(|it| is_named(it, &["formula bar", "input line"]) && it.node.role != Role::MenuItem)?;
    let parts = table.tree.branch(bar);
    let text = |it: &Element| {
        it.node.value.clone().or_else(|| (it.node.role == Role::Text).then(|| it.node.label.clone()))
    };
    Some(parts.iter().filter_map(text).collect::<Vec<_>>().join("\n"))
}

fn formula_toolbar(table: &Located) -> Option<Located> {
    table.tree.elements().iter().find(|it| is_named(it, &["formula tool bar"])).map(|it| table.beside(it))
}

/// The field that shows the selection's address. In Calc 7.4 it has no name.
fn name_box(table: &Located) -> Option<Located> {
    table.node().grid.filter(|grid| grid.is_sheet())?;
    let (tree, toolbar) = (&table.tree, formula_toolbar(table));
    let fields =
        || tree.elements().iter().filter(|it| matches!(it.node.role, Role::TextField | Role::ComboBox));
    let is_in_combo_box = |it: &Element| tree.parent(it).is_some_and(|it| it.node.role == Role::ComboBox);
    let named = fields().find(|it| is_named(it, &["name box"]));
    let in_toolbar = || toolbar.as_ref()?.inside().iter().find(|it| it.node.role == Role::ComboBox);
    let by_value = || fields().find(|it| is_in_combo_box(it) && shown_range(&it.node).is_some());
    let found = named.or_else(in_toolbar).or_else(by_value)?;
    let field = tree.branch(found).iter().find(|it| it.node.role == Role::TextField);
    Some(table.beside(field.unwrap_or(found)))
}

fn is_named(element: &Element, names: &[&str]) -> bool {
    names.iter().any(|name| element.name().eq_ignore_ascii_case(name))
}

fn shown_range(field: &Node) -> Option<CellRange> {
    CellRange::parse(field.value.as_deref()?)
}

fn enter(driver: &mut Driver, field: &Located, address: &str) -> Result<()> {
    let act = |action| Action::Element(field.node().key, action);
    let activate = "activate".to_owned();
    if field.node().actions.contains(&activate)
        && driver.try_act(&field.scene, &act(ElementAction::SetText(address.into())))?
    {
        return driver.request(&field.scene, &act(ElementAction::Named(activate)));
    }
    focus_element(driver, field)?;
    // Keys that missed the field would replace a cell's contents.
    driver
        .await_element(field, MOVE_TIME, |now| now.node().is(States::FOCUSED))?
        .map_err(|_| failed!("{field} did not take the focus, so no address was typed. Read the window."))?;
    type_over(driver, field, address)?;
    send_keys(driver, field, "Return")
}

fn select_by_keys(driver: &mut Driver, table: &Located, range: CellRange) -> Result<Located> {
    let first = range.first();
    let cell = find_cell(table, first).ok_or_else(|| {
        unsupported!(
            "The window has no name box, and {first} is not in view. Show the formula bar, or scroll there."
        )
    })?;
    if range.rows + range.columns > MOST_KEYS {
        return Err(unsupported!(
            "Without a name box, a range has up to {MOST_KEYS} rows. Take it in parts."
        ));
    }
    let is_marked =
        |it: &Element| it.node.role == Role::Cell && it.node.is(States::SELECTED | States::FOCUSED);
    let is_alone = |now: &Located| {
        now.inside().iter().filter(|it| is_marked(it)).map(|it| it.index).eq([cell.element.index])
    };
    // A click on a cell that is selected may begin an edit.
    if !is_alone(table) {
        click_with_pointer(driver, &cell)?;
    }
    let now = driver.await_element(table, MOVE_TIME, is_alone)?;
    let now = now.map_err(|_| failed!("The app did not select {first}. Read the window."))?;
    let keys =
        "shift+Down ".repeat(range.rows as usize - 1) + &"shift+Right ".repeat(range.columns as usize - 1);
    if !keys.is_empty() {
        send_keys(driver, table, keys.trim_end())?;
    }
    driver.settle_for_action().map(|()| now)
}

/// By its name in a sheet, and by its place in a table that lists all its rows, as in Numbers.
fn find_cell(table: &Located, cell: CellRange) -> Option<Located> {
    let is_cell = |it: &&Element| it.node.role == Role::Cell;
    if table.node().grid.is_some() {
        let address = cell.to_string();
        return table
            .inside()
            .iter()
            .filter(is_cell)
            .find(|it| it.node.label == address)
            .map(|it| table.beside(it));
    }
    let row = table.inside().iter().filter(|it| it.node.role == Role::Row).nth(cell.top as usize)?;
    table.tree.branch(row).iter().filter(is_cell).nth(cell.left as usize).map(|it| table.beside(it))
}
