//! Chords and text, as keys or as what stands for them in an app that is in the background.

use desktop::{Chord, Delivery, Error, Key, Modifiers, NamedKey, Result, Route};

use super::focus::{self, Activation};
use super::focus_watch::FocusWatch;
use super::layout::{self, MODIFIERS, Stroke};
use super::sender::Sender;
use crate::ax::Ax;
use crate::late_dialog;
use crate::menus::{Command, Shortcuts};
use crate::native::Handle;
use crate::native_records::*;
use crate::text::Field;
use crate::windows::Target;

// In milliseconds.
const HELD: u64 = 4;
const BETWEEN: u64 = 8;
/// Keys and accessibility requests reach the app by different queues, so they need time to stay in order.
const BETWEEN_QUEUES: u64 = 50;
const LAZY_MENUS: u64 = 100;
const SELECT_ALL: Chord = Chord { key: Key::Char('a'), modifiers: Modifiers::SUPER };

/// Fails for a key that the layout lacks, before anything is sent.
pub fn strokes(ax: &Ax, chords: &[Chord]) -> Result<Vec<Stroke>> {
    let layout = ax.native().keyboard_layout();
    chords.iter().map(|&chord| layout::stroke(chord, &layout)).collect()
}

pub struct Keyboard<'a, 'b> {
    sender: &'b mut Sender<'a>,
    target: Target,
    /// As of the last time that the window was readied for keys.
    activation: Activation,
    /// The menu bar, once a chord has needed it.
    shortcuts: Option<Shortcuts>,
}

impl<'a, 'b> Keyboard<'a, 'b> {
    /// `activation` dates from before the window was readied.
    pub fn new(sender: &'b mut Sender<'a>, target: Target, activation: Activation) -> Self {
        Self { sender, target, activation, shortcuts: None }
    }

    pub fn press_chords(&mut self, chords: &[Chord], strokes: &[Stroke]) -> Result<()> {
        for (done, (&chord, &stroke)) in chords.iter().zip(strokes).enumerate() {
            let mut press = || {
                if done > 0 {
                    let changes_queue = is_command(chord) || is_command(chords[done - 1]);
                    self.sender.pause(if changes_queue { BETWEEN_QUEUES } else { BETWEEN })?;
                }
                if is_command(chord) { self.press_command(chord, stroke) } else { self.strike(stroke) }
            };
            press().map_err(|error| with_progress(error, done, chords.len()))?;
        }
        Ok(())
    }

    /// A background app's menus do not see keys, so there the chord's item is pressed.
    fn press_command(&mut self, chord: Chord, stroke: Stroke) -> Result<()> {
        let (ax, is_background) = (self.sender.ax, self.is_background());
        // This spares a read of the whole menu bar for each field of a form.
        if is_background
            && chord == SELECT_ALL
            && let Some(field) = self.focused_field()?
            && field.select_all()?
        {
            return self.note_delivery(Delivery::Sent);
        }
        let commands = self.find_items(chord, stroke).and_then(|items| {
            items.iter().map(|&item| Command::validate(ax, item)).collect::<Result<Vec<_>>>()
        });
        // A real key needs no menu. There the item only says whether to wait for a dialog.
        let commands = if is_background { commands? } else { commands.unwrap_or_default() };
        let delivery = match commands.iter().find(|command| command.is_enabled) {
            Some(command) if is_background => command.run(ax)?,
            Some(command) => {
                late_dialog::wait_after(ax, command.title(), || self.strike(stroke).map(|()| Delivery::Sent))?
            }
            None if is_background && !commands.is_empty() => {
                return Err(Error::unsupported(format!(
                    "That shortcut's menu item is disabled while {} is in the background.",
                    ax.name()
                )));
            }
            None => return self.strike(stroke),
        };
        self.note_delivery(delivery)
    }

    fn find_items(&mut self, chord: Chord, stroke: Stroke) -> Result<Vec<Handle>> {
        let ax = self.sender.ax;
        if let Some(known) = &self.shortcuts {
            return Ok(known.items_for(chord, stroke.code));
        }
        let items = self.shortcuts.insert(Shortcuts::read(ax)?).items_for(chord, stroke.code);
        if !items.is_empty() || !ax.app.is_chromium {
            return Ok(items);
        }
        // Electron fills its menus only after a first read (reported by @vashp2029/glovebox; not seen by us).
        self.sender.pause(LAZY_MENUS)?;
        Ok(self.shortcuts.insert(Shortcuts::read(ax)?).items_for(chord, stroke.code))
    }

    /// A native text area gets the text by insertion, which nothing corrects.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        let (mut rest, mut done, total) = (text, 0, text.chars().count());
        while !rest.is_empty() && self.sender.diversion.is_none() {
            let mut insert = || {
                if done > 0 {
                    self.sender.pause(BETWEEN_QUEUES)?;
                }
                self.insert_start(rest)
            };
            let sent = match insert().map_err(|error| with_progress(error, done, total))? {
                Some(inserted) => inserted,
                None => self.type_start(rest, done, total)?,
            };
            (rest, done) = (&rest[sent.len()..], done + sent.chars().count());
        }
        Ok(())
    }

    /// Inserts the start of `text`, and gives that part. `None` if keys have to type it.
    fn insert_start<'t>(&mut self, text: &'t str) -> Result<Option<&'t str>> {
        // A script asks for the foreground when it needs real keys.
        if !self.is_background() {
            return Ok(None);
        }
        let Some(field) = self.focused_field()?.filter(Field::takes_insertions) else { return Ok(None) };
        let window = self.target.element;
        // Outside a document, Return and Tab may send the text off, or leave the field.
        let part = match field.is_edited_document(window)? {
            true => text,
            false => text.split(['\n', '\t']).next().unwrap_or_default(),
        };
        if part.is_empty() {
            return Ok(None);
        }
        let Some(delivery) = field.insert(part)? else { return Ok(None) };
        self.note_delivery(delivery)?;
        if !field.is_edited_document(window)? {
            let backspace = layout::stroke(NamedKey::Backspace.into(), &[])?;
            field.confirm_by_key(|| self.strike(backspace))?;
        }
        Ok(Some(part))
    }

    /// Types up to and including the first Return or Tab, after which another field may have the focus, and
    /// gives that part. `done` and `total` count the characters of the whole text.
    fn type_start<'t>(&mut self, text: &'t str, done: usize, total: usize) -> Result<&'t str> {
        let part = text.split_inclusive(['\n', '\t']).next().unwrap_or_default();
        let field = self.focused_field()?;
        let before = field.as_ref().map(Field::text).transpose()?.flatten();
        let mut watch =
            field.as_ref().map(|field| FocusWatch::new(self.sender.ax, self.target.element, field));
        for (position, (start, character)) in part.char_indices().enumerate() {
            let sent = done + position;
            let stop = |error| with_progress(error, sent, total);
            if position > 0 {
                self.sender.pause(BETWEEN).map_err(stop)?;
                if let Some(watch) = &mut watch {
                    self.sender.diversion = watch.check(sent).map_err(stop)?;
                }
            }
            if self.sender.diversion.is_some() {
                return Ok(&part[..start]);
            }
            self.strike(layout::typed(character)).map_err(stop)?;
        }
        let Some((field, mut watch)) = field.zip(watch) else { return Ok(part) };
        let sent = done + part.chars().count();
        match part.chars().last() {
            Some(key @ ('\n' | '\t')) if sent < total => {
                watch.await_move(key).map_err(|error| with_progress(error, sent, total))?;
            }
            // These may have sent the text off, or left the field.
            Some('\n' | '\t') => {}
            // The text of a password or of a page's field cannot be read back.
            _ if before.is_none() => {
                self.sender.pause(BETWEEN_QUEUES).map_err(|error| with_progress(error, sent, total))?;
                watch.note_if_left(sent);
            }
            // A text that went on in other boxes is not all in the first.
            _ if watch.is_on(&field) => field.note_if_altered(part, before.as_deref()),
            _ => {}
        }
        Ok(part)
    }

    fn strike(&mut self, Stroke { code, flags, text }: Stroke) -> Result<()> {
        let ax = self.sender.ax;
        let _no_hand_back = ax.mac.guard.delay_hand_back();
        // An app that comes to the front and leaves it again drops keys until its window is readied anew.
        if self.is_background() && self.activation != Activation::now(ax) {
            self.activation = Activation::now(ax);
            focus::prepare(ax, self.target, true)?;
        }
        let authenticate = self.is_background() && (ax.mac.settings)().auth_message;
        let sender = &mut *self.sender;
        // A modifier's own flag is set as it goes down, and clear as it comes up.
        let own_flag = MODIFIERS.iter().find(|modifier| modifier.2 == code).map_or(0, |modifier| modifier.1);
        sender.hold_modifiers(flags & !own_flag)?;
        let mut down = EventDescription { authenticate, ..sender.key(EVENT_KEY_DOWN, code, flags) };
        if let Some(character) = text {
            down.text_length = character.encode_utf16(&mut down.text).len() as u16;
        }
        sender.press(&down, EventDescription { kind: EVENT_KEY_UP, flags: flags & !own_flag, ..down })?;
        sender.pause(HELD)?;
        sender.release_all()
    }

    fn is_background(&self) -> bool {
        self.sender.route == Route::Background
    }

    fn focused_field(&self) -> Result<Option<Field<'a>>> {
        Field::focused(self.sender.ax, self.target.element)
    }

    fn note_delivery(&mut self, delivery: Delivery) -> Result<()> {
        self.sender.has_sent = true;
        delivery.doubt().map_or(Ok(()), |why| Err(Error::timeout(why)))
    }
}

fn is_command(chord: Chord) -> bool {
    chord.modifiers.contains(Modifiers::SUPER)
}

fn with_progress(error: Error, done: usize, total: usize) -> Error {
    match done {
        0 => error,
        _ => Error {
            message: format!("{} At least {done} of {total} keys were sent.", error.message),
            ..error
        },
    }
}
