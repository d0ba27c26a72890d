//! Putting text into a field without keys, for a window that keys cannot reach.

use desktop::{Context, Delivery, Error, Result, Role};

use super::{Subject, cannot};
use crate::atspi::{EDITABLE_TEXT, Element, Interfaces, Locator, Peer, State, TEXT, Toolkit};

const WHAT: &str = "insert that text";

fn focused_field<'a>(context: &'a Context, peer: &'a Peer) -> Option<Subject<'a>> {
    let object = peer.heard.lock().focused.clone()?;
    let field = Subject::of(context, peer, Element::plain(Locator::Object(object), Role::TextField)).ok()?;
    field.state.contains(State::FOCUSED | State::EDITABLE).then_some(field)
}

/// Where the next key's character would go, if a field has the focus.
pub fn caret_at_focus(context: &Context, peer: &Peer) -> Option<i32> {
    Some(focused_field(context, peer)?.selection().ok()??.0)
}

/// The character at an offset of the focused field, if its caret is just after that. A password's is not read.
pub fn typed_at(context: &Context, peer: &Peer, offset: i32) -> Option<char> {
    let field = focused_field(context, peer)?;
    let is_plain = peer.role_of(context, &field.object).ok()? != Role::PasswordField;
    let question = field.object.call(TEXT, "GetText", &(offset, offset + 1));
    let is_there = is_plain && field.selection().ok()??.0 == offset + 1;
    field.call(question.filter(|_| is_there)).ok()?.get::<String>()?.chars().next()
}

/// Replaces the selection of the field that has the focus, or goes in at its caret.
pub fn insert_at_focus(context: &Context, peer: &Peer, text: &str) -> Result<()> {
    let no_field = || {
        Error::failed(
            "The user's keyboard lacks a character of the text, and no field that could be given it has the focus. Use paste.",
        )
    };
    let field = focused_field(context, peer).ok_or_else(no_field)?;
    field.insert_text(text, false)?.doubt().map_or(Ok(()), |why| Err(Error::failed(why)))
}

impl Subject<'_> {
    pub fn insert_text(&self, text: &str, at_end: bool) -> Result<Delivery> {
        self.require(Interfaces::EDITABLE_TEXT, WHAT)?;
        // Firefox answers that it did, and does nothing.
        if self.peer.toolkit == Toolkit::Firefox || !self.state.contains(State::EDITABLE) {
            return Err(cannot(WHAT));
        }
        let count = || Ok::<_, Error>(self.call(self.object.get(TEXT, "CharacterCount"))?.property::<i32>());
        let before = count()?.ok_or_else(|| cannot(WHAT))?;
        let (start, end) =
            if at_end { Some((before, before)) } else { self.selection()? }.ok_or_else(|| cannot(WHAT))?;
        let length =
            if self.counts_units() { text.encode_utf16().count() } else { text.chars().count() } as i32;
        // GTK counts the length in bytes. Qt cuts or pads the text to that many units.
        let size = if self.counts_units() { length } else { text.len() as i32 };
        let insert = self.object.call(EDITABLE_TEXT, "InsertText", &(start, text, size));
        let delete = (start < end).then(|| self.object.call(EDITABLE_TEXT, "DeleteText", &(start, end)));
        let delivery = self.change(WHAT, delete.into_iter().chain([insert]).collect())?;
        // A field leaves its caret ahead of the text. A view that refuses this has moved it by itself.
        self.call(self.object.call(TEXT, "SetCaretOffset", &(start + length)))?;
        Ok(match count()? {
            Some(after) if after == before - (end - start) + length => delivery,
            _ => Delivery::Uncertain("The field did not take the text as it was given.".into()),
        })
    }
}
