//! Letting an app know of a text that was set, where it listens only for a key or for the end of the edit.

use std::time::Duration;

use desktop::{ErrorKind, Input, Result, Role, States};
use tree::{Element, Tree};

use super::focus::{focus_element, put_caret_at_end, takes_typing};
use super::menu_closing::close_menus;
use super::text_field::end_edit;
use super::value::send_keys;
use crate::driver::{Driver, Located};

const KEY_TIME: Duration = Duration::from_secs(2);
/// A text area that fills more of its window than this is no field of a form.
const DOCUMENT_SHARE: f64 = 1.0 / 3.0;

/// A search box or a field that lies over a row is none: it acts at Return, and may close if it loses the focus.
pub fn is_in_form(field: &Located) -> bool {
    let (node, tree) = (field.node(), &field.tree);
    let is_transient = |above: &Element| {
        above.node.is(States::POPUP)
            || above.node.role.is_table()
            // GTK's file chooser would complete the path.
            || !above.node.details().asks_for_path_at.is_empty()
            || matches!(above.node.role, Role::Popover | Role::Toolbar)
    };
    let label = combo_box_of(field).map_or(&node.label, |combo| &combo.node.label);
    let is_in_dialog = tree.root().node.role == Role::Dialog;
    let is_form_field = match node.role {
        // A dialog reads it at its default button, and with the focus there Return would not press that.
        Role::TextArea => !is_in_dialog && !is_document(field),
        _ => is_in_dialog || !label.is_empty(),
    };
    node.details().is_read_at_end_of_edit
        && !node.details().takes_path
        && is_form_field
        && !tree.lineage(&field.element).any(is_transient)
}

/// An editor's own text, whose history for Undo is to get no key of ours.
fn is_document(area: &Located) -> bool {
    area.node().frame.is_none_or(|frame| frame.area() > area.scene.window.frame.area() * DOCUMENT_SHARE)
}

fn combo_box_of(field: &Located) -> Option<&Element> {
    field.tree.parent(&field.element).filter(|parent| parent.node.role == Role::ComboBox)
}

/// Says whether the field has the focus. An app gives a change to the field that the focus leaves next (seen here in
/// AbiWord 3.0), so the focus has to come before the text.
pub fn begin_edit(driver: &mut Driver, field: &Located) -> Result<bool> {
    match driver.in_background(|driver| focus_element(driver, field)) {
        Err(error) if error.kind != ErrorKind::Stopped => {
            driver.output.notice(&format!("Note: {field} took no focus, so its app may not read its value."));
            Ok(false)
        }
        focused => focused.map(|()| true),
    }
}

/// An app may take a text area's words for a hint until the focus has come there (seen here in gitg 41).
pub fn may_show_hint(field: &Located) -> bool {
    field.node().details().has_no_placeholder
        && field.tree.root().node.role == Role::Dialog
        && !field.node().is(States::FOCUSED)
        && field.node().value.as_deref().is_some_and(|text| !text.is_empty())
}

/// The focus goes back afterwards, since a Return that comes next is meant for the dialog's default button.
pub fn with_focus_lent(
    driver: &mut Driver,
    field: &Located,
    edit: impl FnOnce(&mut Driver) -> Result<()>,
) -> Result<()> {
    let former = field.tree.focused().map(|it| field.beside(it)).filter(|it| takes_typing(it.node()));
    let has_focus = begin_edit(driver, field)?;
    driver.settle_for_action()?;
    edit(driver)?;
    if let Some(former) = former.filter(|_| has_focus)
        && let Ok(now) = driver.await_element(&former, Duration::ZERO, |_| true)?
    {
        begin_edit(driver, &now)?;
    }
    Ok(())
}

/// The field has the focus, and holds the text already.
pub fn finish_edit(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    put_caret_at_end(driver, field)?;
    // A combo box would complete the text to one of its choices.
    if field.node().details().waits_for_key && combo_box_of(field).is_none() {
        retype_end(driver, field, wanted)?;
    }
    end_edit(driver, field, wanted)
}

fn retype_end(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    // An editor may change a quote or a bracket that is typed.
    if field.node().role == Role::TextArea {
        return type_and_erase(driver, field);
    }
    // A mask or a format has its own idea of where the text ends.
    if field.node().value.as_deref().is_some_and(|held| held != wanted) {
        return Ok(());
    }
    match wanted.chars().next_back() {
        Some(last) if last.is_control() => Ok(()),
        Some(last) => {
            send_keys(driver, field, "End BackSpace")?;
            driver.send(&field.scene, &Input::Text(last.into()))?;
            drop_suggestions(driver, field, wanted)
        }
        None => type_and_erase(driver, field),
    }
}

fn type_and_erase(driver: &mut Driver, field: &Located) -> Result<()> {
    driver.send(&field.scene, &Input::Text("0".into()))?;
    let length = |it: &Located| (it.node().value.as_ref().map(String::len), it.node().secret_length);
    // A field that is full, or takes no digit, would lose its own last character.
    match driver.await_element(field, KEY_TIME, |now| length(now) != length(field))? {
        Ok(_) => send_keys(driver, field, "BackSpace"),
        Err(_) => Ok(()),
    }
}

/// A list of them would swallow the next click, and one in the field would become a part of its text.
fn drop_suggestions(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    driver.settle_for_action()?;
    let is_new_popup = |it: &&Element| it.node.is(States::POPUP) && field.tree.get(it.index).is_none();
    let popups = |tree: &Tree| tree.elements().iter().filter(is_new_popup).count();
    let Ok(now) = driver.await_element(field, Duration::ZERO, |_| true)? else { return Ok(()) };
    if popups(&now.tree) > 0 {
        close_menus(driver, &field.scene, popups);
    }
    let is_completed = now.node().value.as_ref().is_some_and(|held| held.len() > wanted.len());
    if is_completed { send_keys(driver, field, "Delete") } else { Ok(()) }
}
