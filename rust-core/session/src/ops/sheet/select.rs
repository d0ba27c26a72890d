//! Selecting a range of a spreadsheet, and putting the selection back.

use std::time::Duration;

use desktop::{Action, CellRange, ElementAction, Error, Node, Result, Role, Scope, States};
use tree::Element;

use super::by_keys;
use crate::driver::{ANSWER_TIME, Driver, Located};
use crate::widgets::focus::focus_element;
use crate::widgets::text_field::type_over;
use crate::widgets::value::send_keys;

pub const MOVE_TIME: Duration = Duration::from_secs(3);
const FORMULA_BAR: &[&str] = &["formula bar", "input line"];

/// Gives the table as it then is. The keyboard is in it.
pub fn select(driver: &mut Driver, table: &Located, range: CellRange) -> Result<Located> {
    go_to(driver, table, range)?;
    driver.await_element(table, Duration::ZERO, |_| true)?.map_err(|_| not_selected(range))
}

/// Selects the range. False if the name box then shows less, and so did not tell all of an earlier selection either.
pub fn go_to(driver: &mut Driver, table: &Located, range: CellRange) -> Result<bool> {
    if table.node().grid.is_some_and(|grid| !range.fits(grid)) {
        return Err(invalid!("{range} goes past the last row or column of {table}."));
    }
    if is_being_edited(table) {
        return Err(refused!("A cell of {table} is being edited. End that with Return or Escape first."));
    }
    let Some(field) = name_box(table) else { return by_keys::select(driver, table, range).map(|_| true) };
    // The app writes an address in capitals once it has gone there, but only if the selection has changed.
    let is_selected = shown_range(field.node()) == Some(range);
    let address = if is_selected { range.to_string() } else { range.to_string().to_lowercase() };
    enter(driver, &field, &address)?;
    // Excel shows only the first cell of a range.
    let has_gone = |now: &Node| match (shown_range(now), now.value.as_deref()) {
        (Some(shown), _) => shown == range || shown == range.first(),
        // A range that has a name is shown by that.
        (None, name) => {
            name.is_some_and(|name| !name.is_empty() && name != address)
                && name != field.node().value.as_deref()
        }
    };
    let now = await_name_box(driver, &field, has_gone)?.ok_or_else(|| not_selected(range))?;
    Ok(shown_range(&now) == Some(range))
}

fn not_selected(range: CellRange) -> Error {
    failed!("The app did not select {range}. It may cut through merged or protected cells; read the window.")
}

fn await_name_box(
    driver: &mut Driver,
    field: &Located,
    test: impl Fn(&Node) -> bool,
) -> Result<Option<Node>> {
    let scope = Scope { skips_sheet_cells: true, ..Scope::default() };
    driver.retry(MOVE_TIME, |driver| {
        let window = driver.raw_snapshot(&field.scene, &scope, ANSWER_TIME)?.root;
        Ok(window.descendants().find(|node| node.key == field.node().key && test(node)).cloned())
    })
}

/// From A1 to the last cell that is used, which it may select. `None` if the app does not say which that is.
pub fn find_used(driver: &mut Driver, table: &Located) -> Result<Option<CellRange>> {
    if let Some(stated) = shown_range(table.node()) {
        return Ok(Some(stated));
    }
    let Some(field) = name_box(table) else { return Ok(None) };
    go_to(driver, table, CellRange::A1)?;
    send_keys(driver, table, "mod+End")?;
    driver.settle_for_action()?;
    let has_moved = |now: &Node| shown_range(now).is_some_and(|it| it.top + it.left > 0);
    let last = await_name_box(driver, &field, has_moved)?.and_then(|now| shown_range(&now));
    Ok(last.map(|last| CellRange::A1.reaching(last)))
}

/// Goes back to what was selected when the table was located.
pub fn select_as_before(driver: &mut Driver, table: &Located) -> Result<()> {
    let Some(field) = name_box(table) else { return by_keys::select_as_before(driver, table) };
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
    let is_editor = |it: &Element| {
        it.node.is(States::FOCUSED)
            && it.node.role.takes_text()
            && (is_in_sheet(it) || is_named(it, FORMULA_BAR))
    };
    let has_accept = |bar: Located| bar.inside().iter().any(|it| it.name() == "Accept");
    table.tree.elements().iter().any(is_editor) || formula_toolbar(table).is_some_and(has_accept)
}

/// Selects a cell, and gives its text as it would be edited. `None` if no formula bar tells that.
pub fn read_in_formula_bar(driver: &mut Driver, table: &Located, cell: CellRange) -> Result<Option<String>> {
    let tree = select(driver, table, cell)?.tree;
    let bar = tree.elements().iter().find(|it| is_named(it, FORMULA_BAR) && it.node.role != Role::MenuItem);
    let text = |it: &Element| {
        it.node.value.clone().or_else(|| (it.node.role == Role::Text).then(|| it.node.label.clone()))
    };
    Ok(bar.map(|bar| tree.branch(bar).iter().filter_map(text).collect::<Vec<_>>().join("\n")))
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
    let focused = driver
        .await_element(field, MOVE_TIME, |now| now.node().is(States::FOCUSED))?
        .map_err(|_| failed!("{field} did not take the focus, so no address was typed. Read the window."))?;
    type_over(driver, &focused, address)?;
    send_keys(driver, field, "Return")?;
    // Until then the field shows what was typed, and a copy or a paste would go to it.
    let left = driver.await_element(field, MOVE_TIME, |now| !now.node().is(States::FOCUSED))?;
    left.map(drop).map_err(|_| failed!("The app did not go to {}. Read the window.", address.to_uppercase()))
}
