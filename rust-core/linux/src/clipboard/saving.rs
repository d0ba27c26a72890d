//! Copying the clipboard from its owner, in every format.

use std::time::Duration;

use desktop::{ClipForm, Context, Error, Result, SECRET_ON_CLIPBOARD, StopLatch, wait};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, GetPropertyReply, PropMode, Property};
use x11rb::wrapper::ConnectionExt as _;

use super::{Format, Port};
use crate::x11::{Checked, reply};

const ANSWER_TIME: Duration = Duration::from_secs(3);
const MOST_BYTES: usize = 256 << 20;
const MOST_TEXT_BYTES: usize = 8 << 20;

fn unsaved(why: &str) -> Error {
    Error::refused(format!(
        "The user's clipboard could not be put back after a paste, since {why}. Use typeText or setValue."
    ))
}

impl Port {
    /// The server's clock, which only its events tell.
    pub(super) fn time(&self, context: &Context) -> Result<u32> {
        let (window, name) = (self.window, self.atoms.TIMESTAMP);
        self.connection.change_property8(PropMode::REPLACE, window, name, AtomEnum::STRING, &[]).checked()?;
        self.next(context, |event| match event {
            Event::PropertyNotify(change) if change.atom == name => Some(change.time),
            _ => None,
        })
    }

    pub(super) fn save(&self, context: &Context, time: u32) -> Result<Vec<Format>> {
        if self.holder()? == x11rb::NONE {
            return Ok(Vec::new());
        }
        let atoms = &self.atoms;
        let list = self.fetch(context, atoms.TARGETS, time, MOST_BYTES)?;
        let list = list.ok_or_else(|| unsaved("its owner does not list its formats"))?;
        // These are commands or facts about the selection, and asking for some would change the user's document.
        let mut passed = vec![
            x11rb::NONE,
            atoms.TARGETS,
            atoms.TIMESTAMP,
            atoms.MULTIPLE,
            atoms.SAVE_TARGETS,
            atoms.DELETE,
            atoms.INSERT_PROPERTY,
            atoms.INSERT_SELECTION,
        ];
        let (mut saved, mut room) = (Vec::new(), MOST_BYTES);
        for target in list.bytes.as_chunks().0.iter().map(|&atom| u32::from_ne_bytes(atom)) {
            if !passed.contains(&target)
                && let Some(format) = self.fetch(context, target, time, room)?
            {
                room = room.saturating_sub(format.bytes.len());
                saved.push(format);
            }
            passed.push(target);
        }
        Ok(saved)
    }

    /// `None` if the clipboard holds no text.
    pub(super) fn users_text(&self, context: &Context) -> Result<Option<String>> {
        if self.holder()? == x11rb::NONE {
            return Ok(None);
        }
        let time = self.time(context)?;
        let unread =
            |_| Error::failed("The clipboard's text is over 8 MB, or the app that has it does not answer.");
        let explain = |error| context.check().err().unwrap_or_else(|| unread(error));
        // Some owners answer a request for any target, so only their list tells.
        let list = self.fetch(context, self.atoms.TARGETS, time, MOST_BYTES).map_err(explain)?;
        let offers =
            |target: u32| list.iter().any(|it| it.bytes.as_chunks().0.contains(&target.to_ne_bytes()));
        if offers(self.atoms.SECRET_HINT) {
            return Err(Error::refused(SECRET_ON_CLIPBOARD));
        }
        if offers(self.atoms.UTF8_STRING) {
            self.text(context, ClipForm::Text, time).map_err(explain)
        } else {
            Ok(None)
        }
    }

    /// `None` if the owner does not offer that form.
    pub(super) fn text(&self, context: &Context, form: ClipForm, time: u32) -> Result<Option<String>> {
        let unread =
            |_| Error::failed("The app did not hand over what it copied. Select less, and try again.");
        let text = self.fetch(context, self.target(form), time, MOST_TEXT_BYTES);
        let text = text.map_err(|error| context.check().err().unwrap_or_else(|| unread(error)))?;
        Ok(text.map(|text| String::from_utf8_lossy(&text.bytes).into()))
    }

    /// `None` if the owner declines.
    fn fetch(&self, context: &Context, target: u32, time: u32, room: usize) -> Result<Option<Format>> {
        let name = self.atoms._GLOVEBOX_SELECTION;
        self.connection.convert_selection(self.window, self.atoms.CLIPBOARD, target, name, time).checked()?;
        let is_given = self.next(context, |event| match event {
            Event::SelectionNotify(answer) => Some(answer.property != x11rb::NONE),
            _ => None,
        })?;
        if !is_given {
            return Ok(None);
        }
        let mut part = self.take_property()?;
        let is_in_parts = part.type_ == self.atoms.INCR;
        let mut bytes = if is_in_parts { Vec::new() } else { std::mem::take(&mut part.value) };
        let is_new_part = |event: &Event| matches!(event, Event::PropertyNotify(it) if it.atom == name && it.state == Property::NEW_VALUE);
        let (mut kind, mut bits, mut has_more) = (part.type_, part.format, is_in_parts);
        // An owner that is left in mid-transfer may serve nobody else, so a stop has to wait.
        let unstoppable = Context::new(ANSWER_TIME * 3, StopLatch::default());
        while has_more {
            self.next(&unstoppable, |event| is_new_part(event).then_some(()))?;
            part = self.take_property()?;
            has_more = !part.value.is_empty();
            if bytes.is_empty() {
                (kind, bits) = (part.type_, part.format);
            }
            if bytes.len() <= room {
                bytes.append(&mut part.value);
            }
        }
        if bytes.len() > room {
            return Err(unsaved("it holds more than 256 MB"));
        }
        Ok((bits != 0).then(|| Format { target, kind, bits, bytes: bytes.into() }))
    }

    /// Deleting it tells the owner to go on.
    fn take_property(&self) -> Result<GetPropertyReply> {
        let name = self.atoms._GLOVEBOX_SELECTION;
        reply(self.connection.get_property(true, self.window, name, AtomEnum::ANY, 0, u32::MAX / 4))
    }

    fn next<T>(&self, context: &Context, pick: impl Fn(&Event) -> Option<T>) -> Result<T> {
        self.connection.flush().checked()?;
        let picked = wait::until(context, ANSWER_TIME, || {
            while let Some(event) = self.connection.poll_for_event().checked()? {
                if let Some(picked) = pick(&event) {
                    return Ok(Some(picked));
                }
            }
            Ok(None)
        });
        picked?.ok_or_else(|| unsaved("the app that it was copied from does not answer"))
    }
}
