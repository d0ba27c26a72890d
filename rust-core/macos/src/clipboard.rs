//! The general pasteboard, lent for one paste or copy, or used as the user's.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use desktop::{
    Chord, ClipForm, Context, Error, Key, Loan, Modifiers, Result, SECRET_ON_CLIPBOARD, StopLatch,
};

use crate::mac::Mac;
use crate::native::{Flavor, Pasteboard};
use crate::wait;

/// Clipboard managers keep no item that has these types (nspasteboard.org).
const MARKERS: [&str; 2] = ["org.nspasteboard.TransientType", CONCEALED];
const CONCEALED: &str = "org.nspasteboard.ConcealedType";
const READ_TIME: Duration = Duration::from_secs(3);

struct Lent {
    mac: Arc<Mac>,
    /// The user's items, with the count of our own write.
    saved: Pasteboard,
    asked_to_copy: Cell<Option<Instant>>,
}

pub fn read(mac: &Mac, context: &Context) -> Result<Option<String>> {
    let now = present(mac, context)?;
    if is_secret(&now) {
        return Err(Error::refused(SECRET_ON_CLIPBOARD));
    }
    if now
        .items
        .iter()
        .flatten()
        .any(|it| Some(it.kind.as_str()) == kind_of(ClipForm::Text) && it.data.is_none())
    {
        return Err(Error::refused("macOS did not let the clipboard be read. Ask the user to allow that."));
    }
    Ok(text_in(now, ClipForm::Text))
}

pub fn write(mac: &Mac, context: &Context, text: &str) -> Result<()> {
    let items = vec![Vec::from_iter(kind_of(ClipForm::Text).map(|kind| flavor(kind, text)))];
    let written = mac.native.write_pasteboard(&Pasteboard { items, ..present(mac, context)? });
    written
        .map(drop)
        .ok_or_else(|| Error::failed("Another program took the clipboard at the same moment. Try again."))
}

/// A read waits for the app that promised the data, and for the user if macOS asks them.
fn present(mac: &Mac, context: &Context) -> Result<Pasteboard> {
    let reader = mac.native.clone();
    wait::detached(context, move || reader.read_pasteboard())
}

/// SYLK has no type that Apple declares.
fn kind_of(form: ClipForm) -> Option<&'static str> {
    match form {
        ClipForm::Text => Some("public.utf8-plain-text"),
        ClipForm::Html => Some("public.html"),
        ClipForm::Sylk => None,
    }
}

fn flavor(kind: &str, data: &str) -> Flavor {
    Flavor { kind: kind.into(), data: Some(BASE64_STANDARD.encode(data)) }
}

fn is_secret(contents: &Pasteboard) -> bool {
    contents.items.iter().flatten().any(|flavor| flavor.kind == CONCEALED)
}

fn text_in(contents: Pasteboard, form: ClipForm) -> Option<String> {
    let flavor = contents.items.into_iter().flatten().find(|it| Some(it.kind.as_str()) == kind_of(form))?;
    Some(String::from_utf8_lossy(&BASE64_STANDARD.decode(flavor.data?).ok()?).into())
}

pub fn lend(mac: &Arc<Mac>, context: &Context, (form, text): (ClipForm, &str)) -> Result<Box<dyn Loan>> {
    let native = &mac.native;
    let item: Vec<Flavor> = kind_of(form)
        .map(|kind| flavor(kind, text))
        .into_iter()
        .chain(MARKERS.map(|it| flavor(it, "")))
        .collect();
    for _ in 0..3 {
        let Pasteboard { change_count, items } = present(mac, context)?;
        if items.iter().any(|item| !item.is_empty() && item.iter().all(|flavor| flavor.data.is_none())) {
            return Err(Error::refused(
                "The user's clipboard cannot be read, so it could not be put back after a paste. Use typeText or setValue.",
            ));
        }
        if let Some(change_count) =
            native.write_pasteboard(&Pasteboard { change_count, items: vec![item.clone()] })
        {
            return Ok(Box::new(Lent {
                mac: mac.clone(),
                saved: Pasteboard { change_count, items },
                asked_to_copy: Cell::new(None),
            }));
        }
    }
    Err(Error::failed("Another program keeps taking the clipboard. Use typeText or setValue."))
}

impl Lent {
    /// macOS does not say who copied. A copy is the app's only if the user has touched nothing since it was asked.
    fn apps_copy(&self, context: &Context) -> Result<Option<Pasteboard>> {
        let Some(asked) = self.asked_to_copy.get() else { return Ok(None) };
        let now = present(&self.mac, context)?;
        if now.change_count == self.saved.change_count {
            return Ok(None);
        }
        let idle = self.mac.own_input.user_idle(&*self.mac.native);
        let users_input = Duration::from_millis(idle.modifier_ms.min(idle.click_ms));
        if is_secret(&now) || users_input <= asked.elapsed() {
            return Err(Error::failed(
                "What was copied is secret or may be the user's, so it was not read, and stays on the clipboard. \
                 Try again in a moment.",
            ));
        }
        Ok(Some(now))
    }
}

impl Loan for Lent {
    fn paste_chord(&self) -> Chord {
        Chord { modifiers: Modifiers::SUPER, key: Key::Char('v') }
    }

    fn expect_copy(&self) -> Chord {
        self.asked_to_copy.set(Some(Instant::now()));
        Chord { key: Key::Char('c'), ..self.paste_chord() }
    }

    fn copied(&self, context: &Context, form: ClipForm) -> Result<Option<String>> {
        Ok(self.apps_copy(context)?.and_then(|copy| text_in(copy, form)))
    }

    fn fetches(&self) -> Option<usize> {
        None
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        if let Ok(Some(copy)) = self.apps_copy(&Context::new(READ_TIME, StopLatch::default())) {
            self.saved.change_count = copy.change_count;
        }
        self.mac.native.write_pasteboard(&self.saved);
    }
}
