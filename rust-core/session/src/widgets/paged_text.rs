//! The whole text of a document whose app lists only the paragraphs in view.

use std::ops::Range;
use std::time::Duration;

use desktop::{Action, ClipForm, ElementAction, Result, Role, States};
use tree::Element;

use super::editor::{ONLY_IN_VIEW, Text};
use super::scroll_position::ScrollPosition;
use super::value::{READ_BACK_TIME, send_keys};
use crate::driver::{Driver, Located, unless_gone};

const COPY_TIME: Duration = Duration::from_secs(4);
/// The first takes only a cell or a section, and the second its table.
const SELECT_ALL: &str = "mod+a mod+a mod+a";

/// `part` is the document, or a table in it.
pub fn read_paged(driver: &mut Driver, part: &Located) -> Result<Text> {
    if part.node().role == Role::Document
        && let Some(text) = driver.while_reading(&part.scene, |driver| copy_document(driver, part))?.flatten()
    {
        return Ok(Text { text, doubt: None });
    }
    let lines: Vec<&str> = part.inside().iter().filter(|it| is_paragraph(it)).map(words).collect();
    Ok(Text { text: lines.join("\n"), doubt: Some(format!("Of {part} {ONLY_IN_VIEW}")) })
}

/// `None` unless the copy has the paragraphs that are in view.
fn copy_document(driver: &mut Driver, document: &Located) -> Result<Option<String>> {
    let body = body_of(document);
    let Some(first) = body.first().map(|it| document.beside(it)) else { return Ok(None) };
    let (position, selection) = (ScrollPosition::of(document), selection_in(driver, document)?);
    // With the caret in a header or a frame, or the focus in a toolbar, the keys would select only that.
    if !select(driver, &first, 0..0)? {
        return Ok(None);
    }
    let focus = Action::Element(document.node().key, ElementAction::Focus);
    let has_focus = document.tree.branch(&document.element).iter().any(|it| it.node.is(States::FOCUSED));
    let copy = |driver: &mut Driver| {
        if !has_focus {
            driver.try_act(&document.scene, &focus)?;
        }
        send_keys(driver, document, SELECT_ALL)?;
        let scene = &document.scene;
        driver.with_clipboard(scene, (ClipForm::Text, ""), |driver, loan| {
            driver.copy_lent(scene, loan, COPY_TIME)
        })
    };
    let copied = copy(driver);
    // All the text must not stay selected, for the next key to replace.
    send_keys(driver, document, "Left").inspect_err(|_| {
        driver.output.notice("Note: all of the document may still be selected. Press Left before typing.");
    })?;
    position.restore(driver, document)?;
    if !select_again(driver, document, selection)? {
        driver.output.notice("Note: reading the document moved the caret to its start.");
    }
    let is_whole = |text: &String| body.iter().all(|it| has_start_of(text, words(it)));
    Ok(copied?.filter(is_whole))
}

/// A paragraph that has been out of view is a new element, so it goes by its words.
fn select_again(
    driver: &mut Driver,
    document: &Located,
    selection: Option<(Located, Range<usize>)>,
) -> Result<bool> {
    let Some((before, range)) = selection else { return Ok(false) };
    let find = |now: &Located| {
        let mut twins =
            now.inside().iter().filter(|it| is_paragraph(it) && words(it) == words(&before.element));
        let only_twin = twins.next().filter(|_| twins.next().is_none());
        now.tree.get(before.element.index).or(only_twin).map(|it| now.beside(it))
    };
    let now = driver.await_element(document, READ_BACK_TIME, |now| find(now).is_some())?;
    let Some(paragraph) = now.ok().and_then(|now| find(&now)) else { return Ok(false) };
    Ok(unless_gone(select(driver, &paragraph, range))? == Some(true))
}

/// The paragraphs in view, without those of headers, frames and notes.
fn body_of(document: &Located) -> Vec<&Element> {
    let is_in_body = |it: &&Element| {
        let between =
            document.tree.lineage(it).skip(1).take_while(|above| above.index != document.element.index);
        between.into_iter().all(|above| matches!(above.node.role, Role::Table | Role::Cell))
    };
    document.inside().iter().filter(|it| is_paragraph(it)).filter(is_in_body).collect()
}

/// `None` if it is out of view, or spans several paragraphs.
fn selection_in(driver: &mut Driver, document: &Located) -> Result<Option<(Located, Range<usize>)>> {
    let mut found = Vec::new();
    for paragraph in document.inside().iter().filter(|it| is_paragraph(it)).map(|it| document.beside(it)) {
        found.extend(driver.text_selection(&paragraph)?.map(|range| (paragraph, range)));
    }
    Ok(found.pop().filter(|_| found.is_empty()))
}

fn select(driver: &mut Driver, paragraph: &Located, range: Range<usize>) -> Result<bool> {
    driver.try_act(&paragraph.scene, &Action::Element(paragraph.node().key, ElementAction::SelectText(range)))
}

/// A list's label, a field or a footnote's mark may be copied otherwise than it is listed.
fn has_start_of(text: &str, paragraph: &str) -> bool {
    let mut long_words = paragraph.split(|it: char| !it.is_alphabetic()).filter(|it| it.len() > 3).peekable();
    long_words.peek().is_none() || long_words.any(|word| text.contains(word))
}

fn is_paragraph(element: &Element) -> bool {
    element.node.role.takes_text() || matches!(element.node.role, Role::Text | Role::Heading)
}

fn words(paragraph: &Element) -> &str {
    paragraph.node.value.as_deref().unwrap_or(&paragraph.node.label)
}
