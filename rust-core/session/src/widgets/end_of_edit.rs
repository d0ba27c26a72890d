//! Letting an app know of a text that was set, where it listens only for a key or for the end of the edit.

use desktop::{ErrorKind, Input, Result, Role, States};
use tree::Element;

use super::focus::focus_element;
use super::open_menu::close_menus;
use super::text_field::end_edit;
use super::value::send_keys;
use crate::driver::{Driver, Located};

/// A search box or a field that lies over a row is none: it acts at Return, and may close if it loses the focus.
pub fn is_in_form(field: &Located) -> bool {
    let (node, tree) = (field.node(), &field.tree);
    let is_transient = |above: &Element| {
        above.node.is(States::POPUP)
            || above.node.role.is_table()
            || matches!(above.node.role, Role::Popover | Role::Toolbar | Role::ComboBox)
    };
    node.details().is_read_at_end_of_edit
        && !node.details().takes_path
        && (!node.label.is_empty() || tree.root().node.role == Role::Dialog)
        && !tree.lineage(&field.element).any(is_transient)
}

/// The field holds the text already.
pub fn finish_edit(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    match focus_element(driver, field) {
        Err(error) if error.kind != ErrorKind::Stopped => {
            let note =
                format!("Note: {field} shows the value, and took no focus. Its app may not have read it.");
            driver.output.notice(&note);
            return Ok(());
        }
        focused => focused?,
    }
    if field.node().details().waits_for_key {
        retype_end(driver, field, wanted)?;
    }
    end_edit(driver, field, wanted)
}

fn retype_end(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    // A mask or a format has its own idea of where the text ends.
    if field.node().value.as_deref().is_some_and(|held| held != wanted) {
        return Ok(());
    }
    match wanted.chars().next_back() {
        Some(last) if last.is_control() => Ok(()),
        Some(last) => {
            send_keys(driver, field, "End BackSpace")?;
            driver.send(&field.scene, &Input::Text(last.into()))?;
            close_suggestions(driver, field)
        }
        None => {
            driver.send(&field.scene, &Input::Text("0".into()))?;
            send_keys(driver, field, "BackSpace")
        }
    }
}

/// They would swallow the next click.
fn close_suggestions(driver: &mut Driver, field: &Located) -> Result<()> {
    driver.settle_for_action()?;
    let is_new_popup = |it: &&Element| it.node.is(States::POPUP) && field.tree.get(it.index).is_none();
    close_menus(driver, &field.scene, |tree| tree.elements().iter().filter(is_new_popup).count());
    Ok(())
}
