//! Typing into a field without keys, where those would take the user's focus.

use desktop::{Action, ElementAction, Result, Role, States};

use crate::driver::{Driver, Located, Scene};

/// A Tab, or a Return in a field of one line, is a key that does something.
pub fn can_insert(driver: &Driver, field: &Located, text: &str) -> bool {
    let is_plain = |it: char| !it.is_control() || it == '\n' && field.node().role == Role::TextArea;
    field.tree.root().node.details().keys_take_focus
        && field.node().is(States::EDITABLE)
        && !driver.step.foreground
        && text.chars().all(is_plain)
}

/// The text goes where keys would have put it. False if the toolkit cannot do that.
pub fn insert(driver: &mut Driver, field: &Located, text: &str) -> Result<bool> {
    let index = field.element.index;
    let has_caret = [driver.bound().selected_in, driver.bound().inserted_in].contains(&Some(index));
    let at_end = !field.node().is(States::FOCUSED) && !has_caret;
    let action = Action::Element(field.node().key, ElementAction::InsertText { text: text.into(), at_end });
    let is_done = driver.try_act(&field.scene, &action)?;
    driver.bound_mut().inserted_in = is_done.then_some(index);
    Ok(is_done)
}

/// Keys that name no target are meant for it, although it never got the focus.
pub fn field_of_last_insertion(driver: &mut Driver, scene: &Scene) -> Result<Option<Located>> {
    let Some(index) = driver.bound().inserted_in else { return Ok(None) };
    let tree = driver.snapshot(scene)?.tree;
    Ok(tree.get(index).map(|field| Located::new(scene, &tree, field)))
}
