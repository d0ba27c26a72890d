//! The host as the clipboard's owner: who is given what.

use std::sync::{Arc, Weak};

use desktop::{ClipForm, LogError, Result};
use parking_lot::Mutex;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, EventMask, Property, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    SelectionRequestEvent,
};

use super::transfers::Transfers;
use super::{Format, Port};
use crate::apps::process;
use crate::x11::{self, Checked, Display};

pub(super) struct Owner {
    pub display: Arc<Display>,
    pub port: Port,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// When the selection was claimed.
    time: u32,
    saved: Vec<Format>,
    loan: Option<Borrower>,
    /// Processes that are given nothing, for as long as someone holds their entry.
    barred: Vec<Weak<u32>>,
}

struct Borrower {
    pid: u32,
    formats: Vec<Format>,
    fetches: usize,
}

impl Owner {
    pub fn start(display: Arc<Display>) -> Result<Arc<Self>> {
        let owner = Arc::new(Self { display, port: Port::open()?, state: Mutex::default() });
        let server = owner.clone();
        x11::spawn("clipboard", move || {
            let mut transfers = Transfers::default();
            while let Ok(event) = server.port.connection.wait_for_event() {
                // A requestor that has gone fails only its own request.
                server.handle(&event, &mut transfers).debug_on_error("answer a request for the clipboard");
            }
        })?;
        Ok(owner)
    }

    /// The user's contents, if they are still served from here.
    pub fn saved(&self) -> Result<Option<Vec<Format>>> {
        let state = self.state.lock();
        Ok(self.is_holder()?.then(|| state.saved.clone()))
    }

    /// False if somebody has copied since `time`.
    pub fn lend(&self, time: u32, saved: Vec<Format>, pid: u32, contents: (ClipForm, &str)) -> Result<bool> {
        let mut formats = self.formats(contents);
        let hint = self.port.atoms.SECRET_HINT;
        formats.push(Format { target: hint, kind: hint, bits: 8, bytes: Arc::from(*b"secret") });
        self.hold(time, saved, Some(Borrower { pid, formats, fetches: 0 }))
    }

    /// Makes the text the user's. False if somebody has copied since `time`.
    pub fn give(&self, time: u32, text: &str) -> Result<bool> {
        self.hold(time, self.formats((ClipForm::Text, text)), None)
    }

    fn hold(&self, time: u32, saved: Vec<Format>, loan: Option<Borrower>) -> Result<bool> {
        let mut state = self.state.lock();
        self.claim(self.port.window, time)?;
        if !self.is_holder()? {
            return Ok(false);
        }
        (state.time, state.saved, state.loan) = (time, saved, loan);
        Ok(true)
    }

    /// Claims the selection from the borrower, which has copied. A copy that is newer than `time` wins.
    pub fn take_back(&self, time: u32) -> Result<()> {
        let mut state = self.state.lock();
        state.time = time;
        state.loan.iter_mut().for_each(|loan| loan.fetches += 1);
        self.claim(self.port.window, time)
    }

    pub fn fetches(&self) -> usize {
        self.state.lock().loan.as_ref().map_or(0, |loan| loan.fetches)
    }

    /// A borrower that never fetched is given nothing while the result is held.
    pub fn end_loan(&self) -> Option<Arc<u32>> {
        let mut state = self.state.lock();
        let loan = state.loan.take()?;
        if self.is_holder() == Ok(true) {
            // Claiming again makes apps forget the formats that they saw. With the old time, a newer copy wins.
            let owner = if state.saved.is_empty() { x11rb::NONE } else { self.port.window };
            self.claim(owner, state.time).warn_on_error("put the user's clipboard back");
        } else {
            state.saved = Vec::new();
        }
        let bar = (loan.fetches == 0).then(|| Arc::new(loan.pid))?;
        state.barred.retain(|bar| bar.strong_count() > 0);
        state.barred.push(Arc::downgrade(&bar));
        Some(bar)
    }

    fn is_holder(&self) -> Result<bool> {
        Ok(self.port.holder()? == self.port.window)
    }

    fn claim(&self, window: u32, time: u32) -> Result<()> {
        self.port
            .connection
            .set_selection_owner(window, self.port.atoms.CLIPBOARD, time)
            .checked()?
            .check()
            .checked()
    }

    fn formats(&self, (form, text): (ClipForm, &str)) -> Vec<Format> {
        let (atoms, bytes) = (&self.port.atoms, Arc::<[u8]>::from(text.as_bytes()));
        let mut targets = vec![self.port.target(form)];
        if form == ClipForm::Text {
            targets.push(atoms.PLAIN_UTF8);
            targets.extend([atoms.PLAIN, AtomEnum::STRING.into()].into_iter().filter(|_| text.is_ascii()));
        }
        targets
            .into_iter()
            .map(|target| Format { target, kind: target, bits: 8, bytes: bytes.clone() })
            .collect()
    }

    fn handle(&self, event: &Event, transfers: &mut Transfers) -> Result<()> {
        match event {
            Event::SelectionRequest(request) => self.answer(request, transfers)?,
            Event::PropertyNotify(change) if change.state == Property::DELETE => {
                transfers.go_on(&self.port, change.window, change.atom)?
            }
            Event::DestroyNotify(gone) => transfers.forget(gone.window),
            Event::SelectionClear(_) => {
                let mut state = self.state.lock();
                if !self.is_holder()? && state.loan.is_none() {
                    state.saved = Vec::new();
                }
            }
            _ => {}
        }
        self.port.connection.flush().checked()
    }

    fn answer(&self, request: &SelectionRequestEvent, transfers: &mut Transfers) -> Result<()> {
        let &SelectionRequestEvent { time, requestor, selection, target, property, .. } = request;
        // The oldest clients name no property.
        let mut property = if property == x11rb::NONE { target } else { property };
        match self.format_for(requestor, target) {
            Some(format) => transfers.begin(&self.port, requestor, property, format)?,
            None => property = x11rb::NONE,
        }
        let response_type = SELECTION_NOTIFY_EVENT;
        let answer =
            SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
        self.port.connection.send_event(false, requestor, EventMask::NO_EVENT, answer).checked().map(drop)
    }

    fn format_for(&self, requestor: u32, target: u32) -> Option<Format> {
        // An editor in a terminal pastes through a program that it starts.
        let asker = self.display.pids(&[requestor])[0];
        let lineage: Vec<u32> = std::iter::successors(asker, |&pid| process::parent(pid)).take(32).collect();
        let (atoms, mut state) = (&self.port.atoms, self.state.lock());
        let State { time, saved, loan, barred } = &mut *state;
        // A child with windows of its own is another app, which may be the user's.
        let is_part_of = |pid: u32| {
            let has_window =
                || self.display.clients().is_ok_and(|all| all.iter().any(|it| Some(it.pid) == asker));
            asker == Some(pid) || (lineage.contains(&pid) && !has_window())
        };
        let (formats, fetches) = match loan {
            Some(loan) if is_part_of(loan.pid) => (&loan.formats, Some(&mut loan.fetches)),
            _ if barred.iter().filter_map(Weak::upgrade).any(|pid| is_part_of(*pid)) => return None,
            _ => (&*saved, None),
        };
        let numbers = |kind: AtomEnum, numbers: Vec<u32>| {
            let bytes = numbers.into_iter().flat_map(u32::to_ne_bytes).collect();
            Some(Format { target, kind: kind.into(), bits: 32, bytes })
        };
        if target == atoms.TARGETS {
            let targets =
                [atoms.TARGETS, atoms.TIMESTAMP].into_iter().chain(formats.iter().map(|it| it.target));
            return numbers(AtomEnum::ATOM, targets.collect());
        }
        if target == atoms.TIMESTAMP {
            return numbers(AtomEnum::INTEGER, vec![*time]);
        }
        let format = formats.iter().find(|format| format.target == target)?;
        if let Some(fetches) = fetches.filter(|_| target != atoms.SECRET_HINT) {
            *fetches += 1;
        }
        Some(format.clone())
    }
}
