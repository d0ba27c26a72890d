//! A text that an app keeps as one element for each paragraph, as in a frame on a slide.

use desktop::{Result, Role, States};
use tree::Element;

use super::press::click_with_pointer;
use super::text_field::type_over;
use super::value::{READ_BACK_TIME, did_not_take, send_keys};
use crate::driver::{Driver, Located};

/// It has no text of its own, and holds nothing but paragraphs.
pub fn is_frame(located: &Located) -> bool {
    let inside = located.inside();
    located.node().role == Role::Group && !inside.is_empty() && inside.iter().all(is_paragraph)
}

pub fn set_frame(driver: &mut Driver, frame: &Located, wanted: &str) -> Result<()> {
    // A click on the frame itself would select it as a shape, and the keys would then act on all the shapes.
    let first = frame.beside(&frame.inside()[0]);
    click_with_pointer(driver, &first)?;
    let has_caret = |now: &Located| now.inside().iter().any(|it| it.node.is(States::FOCUSED));
    let entered = driver.await_element(frame, READ_BACK_TIME * 3, has_caret)?.map_err(|_| {
        failed!(
            "{frame} was clicked, and its text did not take the focus. Nothing was typed. Read the window."
        )
    })?;
    let focused = entered.inside().iter().find(|it| it.node.is(States::FOCUSED));
    type_over(driver, &focused.map_or(first, |it| entered.beside(it)), wanted)?;
    let holds_it = |now: &Located| texts(now.inside().iter()).eq(lines(wanted));
    driver.await_element(frame, READ_BACK_TIME, holds_it)?.map(drop).map_err(|now| {
        let shown = now.map(|mut now| {
            now.element.node.value = Some(texts(now.inside().iter()).collect::<Vec<_>>().join("\n"));
            now
        });
        did_not_take(frame, shown.as_deref())
    })
}

/// Selecting all in this paragraph would select others too.
pub fn shares_frame(paragraph: &Located) -> bool {
    let has_others = |frame| paragraph.tree.branch(frame).len() > 2;
    paragraph.node().details().takes_focus_unseen
        && paragraph.tree.parent(&paragraph.element).is_some_and(has_others)
}

/// Before a paragraph is set. A frame that was being edited would go on claiming the keyboard, and would not list the
/// paragraphs that it gains (seen here in Impress 7.4).
pub fn end_edit_of_frame(driver: &mut Driver, paragraph: &Located, wanted: &str) -> Result<()> {
    let is_in_the_way = |now: &Located| {
        let edited = now.tree.focused().filter(|it| it.node.details().takes_focus_unseen);
        edited.is_some_and(|it| wanted.contains('\n') || now.tree.parent(it) != now.tree.parent(&now.element))
    };
    if !paragraph.node().details().takes_focus_unseen || !is_in_the_way(paragraph) {
        return Ok(());
    }
    // The first may leave the frame selected.
    send_keys(driver, paragraph, "Escape Escape")?;
    let now = driver.await_element(paragraph, READ_BACK_TIME * 3, |now| !is_in_the_way(now))?;
    now.map(drop).map_err(|_| failed!("Escape did not free {paragraph} to be set. Read the window."))
}

/// Whether the lines that a paragraph was given have become paragraphs of their own.
pub fn has_split(driver: &mut Driver, paragraph: &Located, wanted: &str) -> Result<bool> {
    if lines(wanted).count() < 2
        || !is_paragraph(&paragraph.element)
        || paragraph.node().value.as_deref() != lines(wanted).next()
    {
        return Ok(false);
    }
    // An app may list the new paragraphs only once the caret is among them.
    if !paragraph.node().is(States::FOCUSED) {
        click_with_pointer(driver, paragraph)?;
        driver.settle_for_read()?;
    }
    has_lines_in_place_of(driver, paragraph, wanted)
}

/// The paragraphs may all be made anew, so they go by their place.
pub fn has_lines_in_place_of(driver: &mut Driver, paragraph: &Located, wanted: &str) -> Result<bool> {
    let holder = paragraph.tree.parent(&paragraph.element).filter(|_| is_paragraph(&paragraph.element));
    let Some(holder) = holder.map(|it| paragraph.beside(it)) else { return Ok(false) };
    let count = lines(wanted).count();
    let before = holder.inside().iter().take_while(|it| it.index != paragraph.element.index).count();
    let holds_them = |now: &Located| texts(now.inside().iter().skip(before).take(count)).eq(lines(wanted));
    Ok(driver.await_element(&holder, READ_BACK_TIME, holds_them)?.is_ok())
}

fn is_paragraph(element: &Element) -> bool {
    element.node.role == Role::TextArea && element.node.is(States::EDITABLE) && element.node.label.is_empty()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').map(|line| line.trim_end_matches('\r'))
}

fn texts<'t>(paragraphs: impl Iterator<Item = &'t Element>) -> impl Iterator<Item = &'t str> {
    paragraphs.map(|it| it.node.value.as_deref().unwrap_or_default())
}
