//! The X clipboard, lent to one app for one paste or copy.
//!
//! A selection cannot be handed back to its earlier owner. So the host copies what the user had, and serves
//! that to every program but the borrower, during the loan and after it.

mod owner;
mod saving;
mod transfers;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use desktop::{
    Chord, ClipForm, Clipboard, Context, Error, Key, Loan, LogError, Modifiers, Result, StopLatch, Surface,
};
use parking_lot::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

use crate::x11::{self, Checked, Display};
use crate::{LinuxBackend, wayland};
use owner::Owner;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        CLIPBOARD,
        DELETE,
        INCR,
        INSERT_PROPERTY,
        INSERT_SELECTION,
        MULTIPLE,
        SAVE_TARGETS,
        TARGETS,
        TIMESTAMP,
        UTF8_STRING,
        PLAIN_UTF8: b"text/plain;charset=utf-8",
        PLAIN: b"text/plain",
        HTML: b"text/html",
        SYLK: br#"application/x-openoffice-sylk;windows_formatname="Sylk""#,
        SECRET_HINT: b"x-kde-passwordManagerHint",
        _GLOVEBOX_SELECTION,
    }
}

/// How long after it has caught up an app may still ask for a paste that was given up on.
const LATE_REQUESTS: Duration = Duration::from_millis(500);

/// The clipboard's contents in one of its forms.
#[derive(Clone)]
struct Format {
    target: u32,
    kind: u32,
    /// The size of a unit: 8, 16 or 32.
    bits: u8,
    bytes: Arc<[u8]>,
}

/// A connection of its own, with a window for selections to pass through.
struct Port {
    connection: RustConnection,
    window: u32,
    atoms: Atoms,
}

impl Port {
    fn open() -> Result<Self> {
        let (connection, screen) = x11::connect()?;
        let (root, window) = (connection.setup().roots[screen].root, connection.generate_id().checked()?);
        let events = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        connection
            .create_window(0, window, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &events)
            .checked()?;
        let atoms = Atoms::new(&connection).checked()?.reply().checked()?;
        Ok(Self { connection, window, atoms })
    }

    fn target(&self, form: ClipForm) -> u32 {
        match form {
            ClipForm::Text => self.atoms.UTF8_STRING,
            ClipForm::Html => self.atoms.HTML,
            ClipForm::Sylk => self.atoms.SYLK,
        }
    }

    fn holder(&self) -> Result<u32> {
        Ok(x11::reply(self.connection.get_selection_owner(self.atoms.CLIPBOARD))?.owner)
    }
}

pub struct X11Clipboard {
    backend: Arc<LinuxBackend>,
    owner: Mutex<Option<Arc<Owner>>>,
    /// Kept after a failed read: an owner that answers late may die of finding its window gone.
    abandoned: Mutex<Option<Port>>,
}

impl X11Clipboard {
    pub fn new(backend: Arc<LinuxBackend>) -> Self {
        Self { backend, owner: Mutex::default(), abandoned: Mutex::default() }
    }

    fn owner(&self, display: &Arc<Display>) -> Result<Arc<Owner>> {
        let mut held = self.owner.lock();
        match held.as_ref().filter(|owner| Arc::ptr_eq(&owner.display, display)) {
            Some(owner) => Ok(owner.clone()),
            None => Ok(held.insert(Owner::start(display.clone())?).clone()),
        }
    }
}

impl Drop for X11Clipboard {
    fn drop(&mut self) {
        if let Some(owner) = self.owner.get_mut() {
            x11::hang_up(&owner.port.connection);
        }
    }
}

impl Clipboard for X11Clipboard {
    fn read(&self, context: &Context) -> Result<Option<String>> {
        let reader = Port::open()?;
        let read = reader.users_text(context);
        if read.is_err() {
            *self.abandoned.lock() = Some(reader);
        }
        read
    }

    fn write(&self, context: &Context, text: &str) -> Result<()> {
        let time = Port::open()?.time(context)?;
        match self.owner(&self.backend.display()?)?.give(time, text)? {
            true => Ok(()),
            false => Err(Error::failed("Another program took the clipboard at the same moment. Try again.")),
        }
    }

    fn lend(
        &self,
        context: &Context,
        surface: Surface<'_>,
        contents: (ClipForm, &str),
    ) -> Result<Box<dyn Loan>> {
        wayland::refuse_native(surface, "paste into it")?;
        let target = self.backend.target(context, surface)?;
        let (owner, reader) = (self.owner(&target.display)?, Port::open()?);
        for _ in 0..3 {
            // The server ignores a claim that is older than the user's latest copy.
            let time = reader.time(context)?;
            let saved = match owner.saved()?.map_or_else(|| reader.save(context, time), Ok) {
                Ok(saved) => saved,
                Err(error) => {
                    *self.abandoned.lock() = Some(reader);
                    return Err(error);
                }
            };
            if owner.lend(time, saved, target.client.pid, contents)? {
                let is_terminal = surface.app.categories.iter().any(|it| it == "TerminalEmulator");
                return Ok(Box::new(Lent {
                    owner,
                    reader,
                    pid: target.client.pid,
                    window: target.client.id,
                    is_terminal,
                    expects_copy: Cell::new(false),
                }));
            }
        }
        Err(Error::failed("Another program keeps taking the clipboard. Use typeText or setValue."))
    }
}

struct Lent {
    owner: Arc<Owner>,
    reader: Port,
    pid: u32,
    window: u32,
    is_terminal: bool,
    expects_copy: Cell<bool>,
}

impl Lent {
    /// Any other program's copy is the user's, and is neither read nor replaced.
    fn has_copied(&self) -> Result<bool> {
        let holder = self.owner.port.holder()?;
        Ok(self.expects_copy.get()
            && holder != x11rb::NONE
            && self.owner.display.pids(&[holder]) == [Some(self.pid)])
    }

    fn undo_copy(&self) -> Result<()> {
        let unstoppable = Context::new(Duration::from_secs(2), StopLatch::default());
        if self.has_copied()? { self.owner.take_back(self.reader.time(&unstoppable)?) } else { Ok(()) }
    }
}

impl Loan for Lent {
    /// A terminal passes a plain Ctrl-V on to the program inside it.
    fn paste_chord(&self) -> Chord {
        let shift = if self.is_terminal { Modifiers::SHIFT } else { Modifiers::empty() };
        Chord { modifiers: Modifiers::CONTROL | shift, key: Key::Char('v') }
    }

    fn expect_copy(&self) -> Chord {
        self.expects_copy.set(true);
        Chord { key: Key::Char('c'), ..self.paste_chord() }
    }

    fn copied(&self, context: &Context, form: ClipForm) -> Result<Option<String>> {
        if self.has_copied()? {
            self.reader.text(context, form, self.reader.time(context)?)
        } else {
            Ok(None)
        }
    }

    fn fetches(&self) -> Option<usize> {
        Some(self.owner.fetches())
    }
}

impl Drop for Lent {
    /// A busy app may come to the key later, and must not then paste what the user had copied.
    fn drop(&mut self) {
        self.undo_copy().warn_on_error("take the clipboard back after a copy");
        let Some(bar) = self.owner.end_loan() else { return };
        let (display, window) = (self.owner.display.clone(), self.window);
        let _ = x11::spawn("clipboard-bar", move || {
            let context = Context::new(Duration::from_secs(600), StopLatch::default());
            while display.drain(&context, window).is_err() && context.pause(LATE_REQUESTS).is_ok() {}
            std::thread::sleep(LATE_REQUESTS);
            drop(bar);
        });
    }
}
