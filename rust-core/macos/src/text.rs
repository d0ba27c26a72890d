//! Editing native text so that the app takes the edit, and takes it exactly.
//!
//! Fields and text areas show a written `AXValue` while the app keeps the old text (reported by Cua for TextEdit
//! on macOS 26.1). Typed keys are a real edit, but text areas capitalise and correct them (reported by
//! @vashp2029/glovebox). We have seen neither ourselves.

use std::ops::Range;
use std::time::Duration;

use desktop::{
    Context, Delivery, Error, ErrorKind, Input, LogError, NamedKey, Result, Route, StopLatch, Window,
};

use crate::act::set;
use crate::attributes::{Attributes, names};
use crate::ax::Ax;
use crate::native::{Handle, Read, Value};
use crate::{apps, file_panels, input, menus, wait, windows};

const EFFECT_TIMEOUT: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(20);
/// How far up to look for the window of an element.
const MAX_DEPTH: usize = 40;
const LEAST_SHARE_OF_BODY: f64 = 0.4;
const CLEAN_UP_TIMEOUT: Duration = Duration::from_secs(2);
/// Inserted and then deleted with a real key, for an app that hears only of typed edits.
const PROBE: &str = "x";
const FOCUS_MOVED: &str = "it moved the focus away.";

/// The one-line fields whose app takes only a typed edit. A search field acts on a written value.
pub fn only_echoes_writes(element: &Attributes) -> bool {
    let is_field = matches!(element.role(), "AXTextField" | "AXSecureTextField" | "AXComboBox");
    is_field && element.subrole() != "AXSearchField"
}

/// A field or a text area.
pub struct Field<'a> {
    ax: &'a Ax<'a>,
    element: Attributes,
    in_web: bool,
}

impl<'a> Field<'a> {
    /// The one that keys sent to this window would go to, if that is certain.
    pub fn focused(ax: &'a Ax<'a>, window: Handle) -> Result<Option<Self>> {
        // An open menu takes the keys.
        if !menus::open_menus(ax).is_empty() {
            return Ok(None);
        }
        let Some(focused) = focused_element(ax)? else { return Ok(None) };
        let field = Self::read(ax, focused)?;
        if !matches!(field.element.role(), "AXTextField" | "AXTextArea" | "AXComboBox") {
            return Ok(None);
        }
        let is_in_window = field.element.link("AXTopLevelUIElement") == Some(window)
            || windows::is_loose_editor(ax, focused)?
            || ancestors(ax, &field.element)?.last().is_some_and(|top| top.element == window);
        Ok(is_in_window.then_some(field))
    }

    fn read(ax: &'a Ax<'a>, handle: Handle) -> Result<Self> {
        let read = Read {
            settable: names(&["AXValue", "AXSelectedText", "AXSelectedTextRange", "AXFocused"]),
            ..Read::of(
                handle,
                &["AXRole", "AXSubrole", "AXParent", "AXTopLevelUIElement", "AXPosition", "AXSize"],
            )
        };
        let element = ax.read_all(vec![read])?.remove(0);
        let in_web = ax.app.handles.lock().get(handle).is_some_and(|seen| seen.in_web);
        Ok(Self { ax, element, in_web })
    }

    pub fn handle(&self) -> Handle {
        self.element.element
    }

    pub fn is_in_page(&self) -> bool {
        self.in_web
    }

    pub fn has_lines(&self) -> bool {
        self.element.role() == "AXTextArea"
    }

    /// `None` for a password, which is never fetched, and for a page's field, whose value trails the page.
    pub fn text(&self) -> Result<Option<String>> {
        if self.element.is_secure() || self.in_web {
            return Ok(None);
        }
        let answer = self.ax.read_all(vec![Read::of(self.element.element, &["AXValue"])])?.remove(0);
        Ok((answer.error == 0).then(|| answer.text("AXValue").into()))
    }

    /// Whether `insert` is worth trying. A page shows inserted text that it never receives, and a terminal,
    /// whose value cannot be written, ignores it.
    pub fn takes_insertions(&self) -> bool {
        let is_writable = self.element.can_set("AXValue") && self.element.can_set("AXSelectedText");
        self.has_lines() && is_writable && !self.in_web
    }

    /// It is the body of a document that has unsaved changes. There a save takes what the area shows, and Return
    /// and Tab only add to the text. A cell's editor or a comment's box is far smaller than its window.
    pub fn is_edited_document(&self, window: Handle) -> Result<bool> {
        let window = self.ax.get(window, &["AXCloseButton", "AXPosition", "AXSize"])?;
        let area = |element: &Attributes| element.frame().map_or(0.0, |frame| frame.width * frame.height);
        let is_body = area(&self.element) >= area(&window) * LEAST_SHARE_OF_BODY;
        match window.link("AXCloseButton") {
            Some(button) if is_body => {
                Ok(self.ax.read_all(vec![Read::of(button, &["AXEdited"])])?[0].is("AXEdited"))
            }
            _ => Ok(false),
        }
    }

    /// False if the field does not let its text be selected this way. A page's editor keeps its own selection.
    pub fn select_all(&self) -> Result<bool> {
        if !self.element.can_set("AXSelectedTextRange") || (self.in_web && self.has_lines()) {
            return Ok(false);
        }
        match self.length()? {
            Some(length) => self.select(0..length),
            None => Ok(false),
        }
    }

    /// In UTF-16 units.
    fn length(&self) -> Result<Option<usize>> {
        if let Some(text) = self.text()? {
            return Ok(Some(units(&text)));
        }
        let answer = self.ax.get(self.element.element, &["AXNumberOfCharacters"])?;
        Ok(answer.number("AXNumberOfCharacters").map(|length| length as usize))
    }

    fn selection(&self) -> Result<Option<Range<usize>>> {
        let answer = self.ax.get(self.element.element, &["AXSelectedTextRange"])?;
        Ok(match answer.get("AXSelectedTextRange") {
            Some(&Value::Range([start, length])) if start >= 0 && length >= 0 => {
                Some(start as usize..start.saturating_add(length) as usize)
            }
            _ => None,
        })
    }

    /// False unless the field is seen to have that selection.
    fn select(&self, range: Range<usize>) -> Result<bool> {
        self.ax.context.check()?;
        let value = Value::Range([range.start as i64, range.len() as i64]);
        if self.ax.native().set(self.element.element, "AXSelectedTextRange", &value) != 0 {
            return Ok(false);
        }
        wait::holds_every(self.ax.context, EFFECT_TIMEOUT, POLL, || {
            Ok(self.selection()?.as_ref() == Some(&range))
        })
    }

    /// Puts `text` in place of the selection. `None` if the app ignored that, as Catalyst apps do.
    pub fn insert(&self, text: &str) -> Result<Option<Delivery>> {
        let (Some(before), Some(selection)) = (self.text()?, self.selection()?) else { return Ok(None) };
        let Some(wanted) = spliced(&before, selection.clone(), text) else { return Ok(None) };
        self.ax.context.check()?;
        let code = self.ax.native().set(self.element.element, "AXSelectedText", &Value::Text(text.into()));
        let mut now = None;
        let has_arrived = wait::holds_every(self.ax.context, EFFECT_TIMEOUT, POLL, || {
            now = self.text()?;
            // Text that replaces its like shows only in the selection.
            Ok(now.as_ref() == Some(&wanted)
                && (wanted != before || self.selection()? != Some(selection.clone())))
        });
        Ok(match has_arrived {
            Ok(true) => Some(Delivery::Sent),
            Ok(false) if now == Some(before) => {
                self.ax.delivery(code).ok().filter(|it| *it != Delivery::Sent)
            }
            Ok(false) => {
                Some(Delivery::Uncertain(format!("{} changed its text in another way.", self.ax.name())))
            }
            Err(error) => Some(Delivery::Uncertain(error.message)),
        })
    }

    /// Follows an insertion with a real key, and so with an edit that the app cannot miss. The text ends as it was.
    pub fn confirm_by_key(&self, backspace: impl FnOnce() -> Result<()>) -> Result<()> {
        let wanted = self.text()?;
        let probed =
            wanted.as_ref().zip(self.selection()?).and_then(|(text, caret)| spliced(text, caret, PROBE));
        let unconfirmed = |why: &str| {
            Error::failed(format!("The text shows, but {} may not have taken it: {why}", self.ax.name()))
        };
        // The key would delete a character of whatever has the focus.
        let has_focus = || focused_element(self.ax) == Ok(Some(self.handle()));
        if !has_focus() {
            return Err(unconfirmed(FOCUS_MOVED));
        }
        let is_restored = match self.insert(PROBE)?.map(Delivery::doubt) {
            None => return Err(unconfirmed("it took no further edit.")),
            Some(Some(why)) => Err(unconfirmed(&why)),
            Some(None) if !has_focus() => Err(unconfirmed(FOCUS_MOVED)),
            Some(None) => backspace().and_then(|()| {
                wait::holds_every(self.ax.context, EFFECT_TIMEOUT, POLL, || Ok(self.text()? == wanted))
            }),
        };
        if is_restored == Ok(true) {
            return Ok(());
        }
        if self.remove_probe(probed.as_deref()) != Ok(true) {
            return Err(unconfirmed(&format!("a stray {PROBE:?} may follow it.")));
        }
        Err(is_restored.err().unwrap_or_else(|| unconfirmed("it ignored a key.")))
    }

    /// It has a context of its own, since a stop may be why the probe is still there.
    fn remove_probe(&self, probed: Option<&str>) -> Result<bool> {
        let context = Context::new(CLEAN_UP_TIMEOUT, StopLatch::default());
        let ax = self.ax.mac.enter(&context, &apps::describe(&self.ax.app.running))?;
        let field = Field::read(&ax, self.element.element)?;
        let Some(caret) = field.selection()?.map(|range| range.start).filter(|&caret| caret > 0) else {
            return Ok(false);
        };
        let is_untouched = field.text()?.as_deref() == probed;
        Ok(is_untouched && field.select(caret - 1..caret)? && field.insert("")? == Some(Delivery::Sent))
    }

    /// Adds a note if a field that took keys does not hold what they spelt.
    pub fn note_if_altered(&self, typed: &str, before: Option<&str>) {
        let mut now = None;
        let holds_it = wait::holds_every(self.ax.context, EFFECT_TIMEOUT, POLL, || {
            now = self.text()?;
            Ok(now.as_ref().is_none_or(|now| now.contains(typed)))
        });
        if holds_it == Ok(false) && now.as_deref() != before {
            self.ax.context.remark(format!(
                "Note: the field does not hold the text as it was typed. {} may have corrected or formatted it; read it.",
                self.ax.name()
            ));
        }
    }
}

/// Replaces the whole text of a text area.
pub fn replace_all(ax: &Ax, window: &Window, area: Handle, text: &str) -> Result<Delivery> {
    let field = Field::read(ax, area)?;
    let needs_typing = || Error::unsupported("This text area takes only typed text.");
    // Only a key can delete text so that the app is sure to hear of it.
    if !field.takes_insertions() || text.is_empty() {
        return Err(needs_typing());
    }
    let target = windows::target(ax, window)?;
    input::prepare_for_keys(ax, target)?;
    if !focus(&field)? || !field.select_all()? {
        return Err(needs_typing());
    }
    let delivery = field.insert(text)?.ok_or_else(needs_typing)?;
    if delivery != Delivery::Sent || field.is_edited_document(target.element) == Ok(true) {
        return Ok(delivery);
    }
    let confirmed = field.confirm_by_key(|| match press_key(ax, window, NamedKey::Backspace)?.doubt() {
        None => Ok(()),
        Some(why) => Err(Error::failed(why)),
    });
    Ok(confirmed.map_or_else(|error| Delivery::Uncertain(error.message), |()| Delivery::Sent))
}

/// Leaves a field with Tab, which is when AppKit gives its text to the app. Then the field gets the focus back,
/// so that a Return which follows goes to it.
pub fn end_edit(ax: &Ax, window: &Window, element: &Attributes) -> Result<Delivery> {
    let handle = element.element;
    if windows::is_loose_editor(ax, handle)? {
        ax.context.remark("Note: the name is still being edited. Press Return to apply it.");
        return Err(Error::unsupported("Tab would go on to another item."));
    }
    // An address bar acts on Return and drops its text when it is left. A file panel reads its own fields,
    // and Tab would complete a path.
    let is_in_toolbar = ancestors(ax, element)?.iter().any(|above| above.role() == "AXToolbar");
    if is_in_toolbar || file_panels::part(element).is_some() {
        return Err(Error::unsupported("This field needs no end to its edit."));
    }
    if focused_element(ax)?.is_some_and(|focused| focused != handle) {
        return Err(Error::unsupported("The focus has left the field already."));
    }
    // The text may have come by the foreground route, which only the session may use.
    if ax.was_front() {
        return Err(Error::not_focused("The edit ends with Tab."));
    }
    let delivery = press_key(ax, window, NamedKey::Tab).map_err(|error| match error.kind {
        ErrorKind::Unsupported => Error::not_focused(error.message),
        _ => error,
    })?;
    // The only field of a window keeps the focus. The edit has ended whatever comes of this.
    wait::holds_every(ax.context, EFFECT_TIMEOUT / 2, POLL, || Ok(focused_element(ax)? != Some(handle)))
        .and_then(|_| resume_edit(&Field::read(ax, handle)?))
        .debug_on_error("resume an edit");
    Ok(delivery)
}

/// AppKit selects all of a field as it gets the focus, and the next key would replace the text.
fn resume_edit(field: &Field) -> Result<()> {
    if focus(field)?
        && let Some(end) = field.length()?
    {
        field.select(end..end)?;
    }
    Ok(())
}

/// False unless the field is seen to have the focus.
fn focus(field: &Field) -> Result<bool> {
    let (ax, handle) = (field.ax, field.element.element);
    if focused_element(ax)? == Some(handle) {
        return Ok(true);
    }
    if !field.element.can_set("AXFocused") {
        return Ok(false);
    }
    _ = set(ax, handle, "AXFocused", Value::Flag(true))?;
    wait::holds_every(ax.context, EFFECT_TIMEOUT, POLL, || Ok(focused_element(ax)? == Some(handle)))
}

/// The element's parent and those above it, up to its window or sheet.
fn ancestors(ax: &Ax, element: &Attributes) -> Result<Vec<Attributes>> {
    let mut found: Vec<Attributes> = Vec::new();
    while let Some(parent) = found.last().unwrap_or(element).link("AXParent") {
        let parent = ax.read_all(vec![Read::of(parent, &["AXRole", "AXParent"])])?.remove(0);
        let is_top = matches!(parent.role(), "AXWindow" | "AXSheet");
        found.push(parent);
        if is_top || found.len() == MAX_DEPTH {
            break;
        }
    }
    Ok(found)
}

fn press_key(ax: &Ax, window: &Window, key: NamedKey) -> Result<Delivery> {
    input::send(ax, window, Route::Background, &Input::Keys(vec![key.into()]))
}

pub fn focused_element(ax: &Ax) -> Result<Option<Handle>> {
    Ok(ax.get(ax.root, &["AXFocusedUIElement"])?.link("AXFocusedUIElement"))
}

/// `None` if the range, in UTF-16 units, does not fit the text.
fn spliced(text: &str, range: Range<usize>, inserted: &str) -> Option<String> {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    units.get(range.clone())?;
    units.splice(range, inserted.encode_utf16());
    String::from_utf16(&units).ok()
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}
