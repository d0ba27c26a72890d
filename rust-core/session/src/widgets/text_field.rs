//! Setting a text field, which may mask or format its text, or be one box of several.

use std::time::Duration;

use desktop::{Action, ElementAction, ErrorKind, Input, Node, Result, Role, States};
use tree::{Element, Pattern, quote};

use super::editor::{draws_a_part, whole_text};
use super::end_of_edit::{begin_edit, finish_edit, is_in_form, may_show_hint, with_focus_lent};
use super::field::successor;
use super::focus::{focus_element, put_caret_at_end, typable};
use super::paragraphs::{
    end_edit_of_frame, has_lines_in_place_of, has_split, is_frame, set_frame, shares_frame,
};
use super::pasting::paste_in_app;
use super::same_text::{is_same_text, is_typeset};
use super::value::{READ_BACK_TIME, did_not_take, pass_through, read_back, send_keys, try_set};
use crate::driver::{Driver, Located, unless_gone};

const FEWEST_CODE_BOXES: usize = 3;

pub fn set_text(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    if may_show_hint(field) {
        return with_focus_lent(driver, field, |driver| put_text(driver, field, wanted));
    }
    put_text(driver, field, wanted)
}

fn put_text(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    driver.check_password_rule(field.node().role == Role::PasswordField)?;
    let is_set = |node: &Node| holds_text(node, wanted);
    let in_page = driver.bound().abilities.confirms_text;
    if !in_page && is_frame(field) {
        return set_frame(driver, field, wanted);
    }
    end_edit_of_frame(driver, field, wanted)?;
    let applies_on_leaving = field.node().details().applies_on_leaving;
    let has_begun = !applies_on_leaving && is_in_form(field) && begin_edit(driver, field)?;
    if try_set(driver, field, ElementAction::SetText(wanted.into()))? {
        let now = match driver
            .await_element(field, READ_BACK_TIME, |now| is_set(now.node()) || draws_a_part(now.node()))?
        {
            Ok(now) if draws_a_part(now.node()) => return check_editor(driver, &now, wanted),
            Ok(_) if applies_on_leaving => return pass_through(driver, field, is_set),
            Ok(now) if has_begun => return finish_edit(driver, &now, wanted),
            Ok(now) => {
                expect_return(driver, &now);
                return note_format(driver, &now, wanted);
            }
            Err(None) if in_page => return check_successor(driver, field, wanted),
            Err(None) if has_lines_in_place_of(driver, field, wanted)? => return Ok(()),
            Err(Some(now)) if !in_page && has_split(driver, &now, wanted)? => return Ok(()),
            Err(Some(now)) if takes_paste(driver, &now, wanted) => return paste_over(driver, &now, wanted),
            Err(now) => now,
        };
        // A mask may keep only what keys give it. In an editor, Return could send the text or indent it.
        if !in_page || field.node().role == Role::TextArea || !field.node().is(States::EDITABLE) {
            return Err(did_not_take(field, now.as_deref()));
        }
    }
    if shares_frame(field) {
        return Err(unsupported!(
            "Keys would replace all the paragraphs beside {field}. Set their frame, or use selectText and typeText."
        ));
    }
    type_over(driver, field, wanted)?;
    match driver.await_element(field, READ_BACK_TIME, |now| is_set(now.node()))? {
        Ok(_) => {}
        Err(Some(now)) if takes_paste(driver, &now, wanted) => return paste_over(driver, &now, wanted),
        Err(now) => return Err(did_not_take(field, now.as_deref())),
    }
    let may_close = field.node().details().is_read_at_end_of_edit && !is_in_form(field);
    if in_page || may_close { Ok(()) } else { end_edit(driver, field, wanted) }
}

fn takes_paste(driver: &Driver, editor: &Located, wanted: &str) -> bool {
    let is_editor = editor.node().role == Role::TextArea && !wanted.is_empty() && !shares_frame(editor);
    is_editor && driver.bound().abilities.is_on_desktop && driver.check_can_paste().is_ok()
}

/// An editor may indent or complete a text that is typed, and even one that is set (seen here in Kate 22.12).
fn paste_over(driver: &mut Driver, editor: &Located, wanted: &str) -> Result<()> {
    focus_element(driver, editor)?;
    send_keys(driver, editor, "mod+a")?;
    paste_in_app(driver, &editor.scene, &editor.tree, wanted)?;
    read_back(driver, editor, |node| holds_text(node, wanted))
}

/// Replaces the field's text by keys, as a person does.
pub fn type_over(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    let text = typed_value(field, wanted)?;
    focus_element(driver, field)?;
    let clears = text.is_empty() || driver.bound().abilities.confirms_text;
    send_keys(driver, field, if clears { "mod+a BackSpace" } else { "mod+a" })?;
    if text.is_empty() { Ok(()) } else { driver.send(&field.scene, &Input::Text(text)) }
}

pub fn holds_text(node: &Node, wanted: &str) -> bool {
    let held = node.value.as_deref().unwrap_or_default();
    match node.role {
        Role::PasswordField => node
            .secret_length
            .is_none_or(|length| [wanted.chars().count(), wanted.encode_utf16().count()].contains(&length)),
        Role::TextArea => is_same_document(held, wanted),
        _ => is_same_text(held, wanted),
    }
}

/// A field keeps every line end as a line feed, and an editor cannot tell a space from one that does not break.
fn is_same_document(held: &str, wanted: &str) -> bool {
    held == wanted || is_typeset(held, wanted) || held == wanted.replace("\r\n", "\n").replace('\u{a0}', " ")
}

/// A field that held the text and then went away may have been drawn anew, or its form may have been sent.
fn check_successor(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    let tree = unless_gone(driver.snapshot(&field.scene))?.map(|snapshot| snapshot.tree);
    match tree.as_ref().and_then(|tree| Some(Located::new(&field.scene, tree, successor(field, tree)?))) {
        Some(now) if holds_text(now.node(), wanted) => {}
        Some(now) => return Err(did_not_take(field, Some(&now))),
        None => driver.output.notice(&format!("Note: {field} took its text, and then went away.")),
    }
    Ok(())
}

pub fn check_editor(driver: &mut Driver, editor: &Located, wanted: &str) -> Result<()> {
    driver.settle_for_read()?;
    let now =
        driver.await_element(editor, Duration::ZERO, |_| true)?.map_err(|_| did_not_take(editor, None))?;
    let mut held = now.clone();
    held.element.node.value = Some(whole_text(driver, &now)?.text);
    if holds_text(held.node(), wanted) { Ok(()) } else { Err(did_not_take(editor, Some(&held))) }
}

/// A Return that comes next is meant for the field, which has no focus. In a dialog it may be for the default button.
fn expect_return(driver: &mut Driver, field: &Located) {
    if !driver.bound().abilities.is_on_desktop {
        return;
    }
    let is_in_toolbar = field.tree.lineage(&field.element).any(|above| above.node.role == Role::Toolbar);
    let is_in_dialog = field.tree.lineage(&field.element).any(|above| above.node.role == Role::Dialog);
    if is_in_toolbar || field.node().role == Role::TextField && !is_in_dialog {
        driver.bound_mut().awaits_return = Some(field.element.index);
    }
    // Such a field is mostly an address, a page's number or a search.
    if is_in_toolbar {
        driver.output.notice(&format!("Note: {field} holds the text. Its app may act on it only at Return."));
    }
}

fn note_format(driver: &mut Driver, now: &Located, wanted: &str) -> Result<()> {
    let is_news =
        |held: &&str| *held != wanted && (now.node().role != Role::TextArea || is_typeset(held, wanted));
    if let Some(held) = now.node().value.as_deref().filter(is_news) {
        driver.output.notice(&format!("Note: {now} shows it as {}.", quote(held, 80)));
    }
    Ok(())
}

/// In a page, takes the focus out of a field that was just set, and reads it back once more.
///
/// A field that had the focus before keeps it, as an editor in a cell would close. So does one that shows suggestions.
pub fn commit_text(driver: &mut Driver, before: &Located, wanted: &str) -> Result<()> {
    let node = before.node();
    let is_plain = node.is(States::EDITABLE) && matches!(node.role, Role::TextField | Role::Stepper);
    if !driver.bound().abilities.confirms_text || !is_plain || node.is(States::FOCUSED) {
        return Ok(());
    }
    driver.settle_for_read()?;
    let Ok(now) = driver.await_element(before, Duration::ZERO, |now| now.node().is(States::FOCUSED))? else {
        return Ok(());
    };
    let typed = Pattern::words(wanted);
    let is_new = |it: &Element| before.tree.get(it.index).is_none();
    // A list beside a calendar holds shortcuts, such as "Today".
    let has_calendar = now.tree.elements().iter().any(|it| it.node.role == Role::Table && is_new(it));
    let is_suggestion = |it: &Element| {
        let is_item = matches!(it.node.role, Role::ListItem | Role::MenuItem) && !has_calendar;
        let repeats_text = it.node.is(States::PRESSABLE) && wanted.len() > 1 && typed.occurs_in(it.name());
        let is_day = now.tree.lineage(it).any(|above| above.node.role == Role::Table);
        (is_item || repeats_text) && !is_day && is_new(it)
    };
    if now.tree.elements().iter().any(is_suggestion) {
        return Ok(());
    }
    end_edit(driver, &now, wanted)?;
    // The next key may be a Return that is meant for it.
    match driver.await_element(&now, Duration::ZERO, |now| {
        now.tree.focused().is_none() && !now.node().is(States::DISABLED)
    })? {
        Ok(now) => {
            driver.try_act(&now.scene, &Action::Element(now.node().key, ElementAction::Focus)).map(drop)
        }
        Err(_) => Ok(()),
    }
}

/// Some fields give their text to the app only when the edit ends, and the app may then refuse it.
pub fn end_edit(driver: &mut Driver, field: &Located, wanted: &str) -> Result<()> {
    let scene = &field.scene;
    match driver.try_act(scene, &Action::Element(field.node().key, ElementAction::EndEdit)) {
        Ok(false) => return Ok(()),
        Err(error) if error.kind == ErrorKind::NotFocused => {
            send_keys(driver, field, "Tab")?;
            driver.settle_for_action()?;
            if driver.try_act(scene, &Action::Element(field.node().key, ElementAction::Focus))? {
                let typed = driver.await_element(field, Duration::ZERO, |_| true)?;
                put_caret_at_end(driver, typed.as_ref().unwrap_or(field))?;
            }
        }
        ended => drop(ended?),
    }
    // A page may put its old text back a moment after the focus has left.
    if driver.bound().abilities.confirms_text {
        driver.settle_for_read()
    } else {
        driver.settle_for_action()
    }?;
    match driver.await_element(field, READ_BACK_TIME, |now| holds_text(now.node(), wanted))? {
        Ok(now) => note_format(driver, &now, wanted),
        Err(None) if driver.bound().abilities.confirms_text => check_successor(driver, field, wanted),
        Err(Some(now)) if driver.bound().abilities.is_on_desktop && !now.scene.window.modal => Err(failed!(
            "{} A field that goes to a page or a place takes its text only at Return.",
            did_not_take(field, Some(&now))
        )),
        Err(now) => Err(did_not_take(field, now.as_deref())),
    }
}

/// The boxes of a code that begin at, or lie in, this element, if there is one for each character.
pub fn code_boxes(located: &Located, wanted: &str) -> Option<Vec<Located>> {
    let is_field = |element: &&Element| element.node.is(States::EDITABLE);
    let first = located.tree.branch(&located.element).iter().find(is_field)?;
    let first_frame = first.node.frame?;
    let is_box = |element: &&Element| element.node.frame.is_some_and(|it| it.is_box_beside(first_frame));
    let from_first = located.tree.elements().iter().skip_while(|element| element.index != first.index);
    let boxes: Vec<Located> =
        from_first.filter(is_field).take_while(is_box).map(|it| located.beside(it)).collect();
    // Narrow fields that have names of their own, such as Day and Month, are no code.
    let stem = |it: &Located| it.element.name().replace(|letter: char| letter.is_ascii_digit(), "");
    let is_one_code =
        boxes.get(1..).is_some_and(|rest| rest.windows(2).all(|pair| stem(&pair[0]) == stem(&pair[1])));
    let is_spread = located.element.index != first.index || first.node.details().most_characters == Some(1);
    (boxes.len() == wanted.chars().count() && boxes.len() >= FEWEST_CODE_BOXES && is_one_code && is_spread)
        .then_some(boxes)
}

/// Outside a text area, Return and Tab would submit the form or leave the field.
pub fn typed_value(located: &Located, wanted: &str) -> Result<String> {
    let text = typable(wanted)?;
    if located.node().role != Role::TextArea && text.contains(['\n', '\t']) {
        return Err(invalid!("{located} holds one line, so its value can have no newline or tab."));
    }
    Ok(text)
}
