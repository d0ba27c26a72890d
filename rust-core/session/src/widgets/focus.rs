//! Giving an element the keyboard.

use std::time::Duration;

use api::Target;
use desktop::{Action, ElementAction, ErrorKind, Node, Result, Role, Scope, States};

use super::caret::go_to_end;
use super::press::{click_at, click_with_pointer};
use super::tab_order::reach_by_tab;
use crate::driver::{ANSWER_TIME, Driver, Located, Scene, Search};

const FOCUS_TIME: Duration = Duration::from_millis(700);

pub fn focus_target(driver: &mut Driver, target: &Target, search: &Search) -> Result<Scene> {
    if target.is_place() {
        let (scene, at) = driver.aim(target, search)?;
        click_at(driver, &scene, at)?;
        driver.settle_for_action()?;
        return Ok(scene);
    }
    let located = driver.locate_for_step(target, search)?;
    focus_element(driver, &located)?;
    Ok(located.scene)
}

pub fn focus_element(driver: &mut Driver, located: &Located) -> Result<()> {
    // A window in the background may show no focus, and focusing again would undo the selection.
    let just_selected =
        driver.bound_mut().selected_in == Some(located.element.index) && located.tree.focused().is_none();
    if located.element.depth == 0 || has_focus(located) || just_selected {
        return Ok(());
    }
    let (scene, node) = (&located.scene, located.node());
    let focus = Action::Element(node.key, ElementAction::Focus);
    let click_only_focuses = takes_typing(node) || !(node.is(States::PRESSABLE) || node.role.is_control());
    let click_selects =
        matches!(node.role, Role::Cell | Role::ListItem | Role::TreeItem) && !node.is(States::PRESSABLE);
    if !driver.try_act(scene, &focus)? {
        if node.is(States::ROUGH_FRAME) && !click_selects && reach_by_tab(driver, located)? {
            return put_caret_at_end(driver, located);
        }
        if click_only_focuses || click_selects {
            click_with_pointer(driver, located)?;
        } else if !driver.bound().abilities.is_on_desktop {
            return Err(unsupported!("{located} does not take the focus. Click it."));
        } else {
            // A click would operate it, and the toolkit gives the focus only in an active window.
            driver.claim_foreground(scene, None)?;
            driver.bring_forward(scene)?;
            driver.output.notice(&format!(
                "Note: {} was brought to the foreground to move its focus.",
                scene.app_name()
            ));
            if !driver.try_act(scene, &focus)? {
                return Err(unsupported!(
                    "{located} cannot be given the focus. Click it, or reach it with Tab."
                ));
            }
        }
    }
    await_focus(driver, located)?;
    put_caret_at_end(driver, located)
}

pub fn await_focus(driver: &mut Driver, located: &Located) -> Result<()> {
    // A window in the background may show no focus at all, which is no sign of failure.
    let is_plausible = |now: &Located| has_focus(now) || now.tree.focused().is_none();
    let holder = match driver.await_element(located, FOCUS_TIME, is_plausible)? {
        Ok(_) => return Ok(()),
        Err(now) => now.and_then(|now| now.tree.focused().map(ToString::to_string)),
    };
    Err(failed!(
        "{located} did not take the focus{}. Nothing was typed. Read the window, and target the field itself.",
        holder.map(|holder| format!(", which is on {holder}")).unwrap_or_default()
    ))
}

/// A field over a row closes when its window loses the focus, and the keys that were meant for it would go to the
/// list (seen here in Nemo 5.6).
pub fn refuse_if_editor_closed(driver: &mut Driver, scene: &Scene) -> Result<()> {
    let bound = driver.bound_mut();
    let Some((editor, read)) = bound.windows.memory(scene.window.id).row_editor.take() else { return Ok(()) };
    let has_acted = bound.last_action.is_some_and(|acted| acted.ended > read);
    if has_acted || !bound.abilities.is_on_desktop {
        return Ok(());
    }
    // A tree leaves out a group that has lost the focus, so the backend's own nodes are asked.
    let window = driver.raw_snapshot(scene, &Scope::default(), ANSWER_TIME)?.root;
    let is_rebuilt = |node: &Node| node.role == editor.node.role && node.is(States::FOCUSED);
    if window.descendants().any(|node| node.key == editor.node.key || is_rebuilt(node)) {
        return Ok(());
    }
    Err(failed!(
        "{editor} had the focus at the last read, and has closed since, so no key was sent. Open it again, and type in the same script."
    ))
}

/// A click leaves the caret wherever it landed, and a toolkit's own focusing may select all the text.
pub fn put_caret_at_end(driver: &mut Driver, located: &Located) -> Result<()> {
    let node = located.node();
    let end = node.value.as_ref().map(|text| text.encode_utf16().count()).or(node.secret_length).unwrap_or(0);
    let place = Action::Element(node.key, ElementAction::SelectText(end..end));
    let is_placed = !node.role.takes_text()
        || end == 0
        || match driver.try_act(&located.scene, &place) {
            // Its text was a prompt, which has gone with the focus's coming.
            Err(error) if error.kind == ErrorKind::Invalid => true,
            is_placed => is_placed?,
        };
    if !is_placed && node.details().selects_by_keys { go_to_end(driver, located) } else { Ok(()) }
}

/// The focus is on the element, inside it, or on the table that has it selected.
fn has_focus(located: &Located) -> bool {
    let Located { tree, element, .. } = located;
    let is_focused = |other: &tree::Element| other.depth > 0 && other.node.is(States::FOCUSED);
    tree.branch(element).iter().any(is_focused)
        || (element.node.is(States::SELECTED) && tree.lineage(element).any(is_focused))
}

pub fn takes_typing(node: &Node) -> bool {
    node.role.takes_text() || node.is(States::EDITABLE)
}

/// The text with its line ends as `\n`.
pub fn typable(text: &str) -> Result<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.chars().find(|&character| character.is_control() && !matches!(character, '\n' | '\t')) {
        Some(control) => Err(invalid!(
            "The text holds the control character U+{:04X}, which no key types. Use pressKey for keys such as BackSpace or Escape.",
            control as u32
        )),
        None => Ok(text),
    }
}
