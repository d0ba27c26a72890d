//! What is borrowed from the desktop. It is written on the root window first, so it outlives a killed host.

use std::time::{Duration, SystemTime};

use desktop::{LogError, Result};
use serde::{Deserialize, Serialize};
use x11rb::protocol::xinput::ConnectionExt as _;
use x11rb::protocol::xkb::{ConnectionExt as _, Group, ID};
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, EventMask, FOCUS_IN_EVENT, FOCUS_OUT_EVENT, ModMask, PropMode,
};
use x11rb::wrapper::ConnectionExt as _;

use super::line::{Line, Turn};
use super::means::loaded_toolkit;
use super::pinhole::Hole;
use super::seat::Seat;
use crate::atspi::Toolkit;
use crate::x11::{Checked, Target, focus_event, reply};

/// Losing the focus ends an edit in place and closes a list of suggestions, so it is kept between gestures.
const FOCUS_STAYS: Duration = Duration::from_millis(1500);

#[derive(Default, Deserialize, Serialize)]
pub struct Ledger {
    /// Presses that have had no release yet: on which seat, the event, and the key or button.
    pub down: Vec<(Option<Seat>, u8, u8)>,
    /// Spare keys, with the symbol put on each.
    pub bound: Vec<(u8, u32)>,
    /// The user's locks that are off for now.
    pub lifted: u16,
    // The rest outlasts a turn.
    pub holes: Vec<Hole>,
    /// The seat whose pointer is out of its corner, and until when it may stay.
    pub away: Option<(Seat, SystemTime)>,
    /// Windows that were told that they have the focus.
    pub focused: Vec<Loan>,
    /// Windows whose apps take the seat for their core devices, with the pointer that they had before.
    pub seated: Vec<(Loan, u16)>,
}

/// Lasts until its time, and then for as long as the app has a menu open.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Loan {
    window: u32,
    pid: u32,
    pub until: SystemTime,
    /// The app was lent the seat while no other held it, so a grab that came after may be its own.
    #[serde(default)]
    may_hold_seat: bool,
}

impl Loan {
    fn new(target: &Target, length: Duration) -> Self {
        Self {
            window: target.client.id,
            pid: target.client.pid,
            until: SystemTime::now() + length,
            may_hold_seat: false,
        }
    }
}

impl Ledger {
    pub fn read(line: &Line) -> Self {
        let found =
            reply(line.connection.get_property(false, line.root, line.atom, AtomEnum::ANY, 0, 1 << 16));
        found.ok().and_then(|found| serde_json::from_slice(&found.value).ok()).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        let lingers = self.away.is_some() || !self.focused.is_empty() || !self.seated.is_empty();
        !(self.has_short_loans() || lingers || !self.holes.is_empty())
    }

    /// The one app that a grab of the seat can be from. X does not say whose a grab is, and Swing draws a menu
    /// inside its window, with no pop-up to tell by (seen here in OpenJDK 17).
    pub fn seat_holder(&self) -> Option<u32> {
        let mut loans = self.seated.iter().filter(|(loan, _)| loan.may_hold_seat);
        loans.next().filter(|_| loans.next().is_none()).map(|(loan, _)| loan.pid)
    }

    fn has_short_loans(&self) -> bool {
        !self.down.is_empty() || !self.bound.is_empty() || self.lifted != 0
    }
}

impl Turn<'_> {
    pub fn record(&self) -> Result<()> {
        let Line { connection, root, atom, .. } = &**self.line;
        if self.ledger.is_empty() {
            return connection.delete_property(*root, *atom).map(drop).checked();
        }
        let text = serde_json::to_vec(&self.ledger).unwrap_or_default();
        connection
            .change_property8(PropMode::REPLACE, *root, *atom, AtomEnum::STRING, &text)
            .map(drop)
            .checked()
    }

    /// Gives back what no turn may leave to the next.
    pub fn give_back(&mut self) -> Result<()> {
        if !self.ledger.has_short_loans() {
            return Ok(());
        }
        let connection = &self.line.connection;
        while let Some((seat, press, detail)) = self.ledger.down.pop() {
            self.line.fake(seat, press + 1, detail, (0, 0))?;
        }
        self.unbind()?;
        let lifted = ModMask::from(std::mem::take(&mut self.ledger.lifted));
        if u16::from(lifted) != 0 {
            let (keyboard, none) = (ID::USE_CORE_KBD.into(), ModMask::default());
            connection
                .xkb_latch_lock_state(keyboard, lifted, lifted, false, Group::M1, none, false, 0)
                .checked()?;
        }
        self.record()
    }

    /// Gives back what has had its time, or everything.
    pub fn expire(&mut self, everything: bool) -> Result<()> {
        let (now, popups) = (SystemTime::now(), self.line.display.popups()?);
        let is_grabbed = |_: &u32| {
            Seat::find(self.line).ok().flatten().is_some_and(|seat| seat.is_grabbed(self.line) == Ok(true))
        };
        let holder = self.ledger.seat_holder().filter(is_grabbed);
        let has_menu = |pid| holder == Some(pid) || popups.iter().any(|popup| popup.pid == Some(pid));
        let is_over = |loan: &Loan| everything || loan.until <= now && !has_menu(loan.pid);
        let seated: Vec<_> = self.ledger.seated.extract_if(.., |(loan, _)| is_over(loan)).collect();
        for &(loan, pointer) in &seated {
            // The server takes the client's number for any of its windows, and this one may have closed.
            let client =
                loan.window & !x11rb::connection::Connection::setup(&self.line.connection).resource_id_mask;
            self.line.connection.xinput_xi_set_client_pointer(client, pointer).checked()?;
        }
        // Java moves the seat's focus as it would the user's. Left on a window, that hides from the app that the
        // user's focus comes or goes there, and keys are lost (seen here in jEdit 5.5).
        // LibreOffice 7.4 would take the seat's leaving for the user's, and drop the next keys (seen here).
        if seated.iter().any(|(loan, _)| loaded_toolkit(loan.pid) == Toolkit::Swing)
            && self.ledger.seated.is_empty()
            && let Some(seat) = Seat::find(self.line)?
        {
            seat.follow_pointer(self.line).debug_on_error("take the seat's focus off a window");
        }
        let focused: Vec<_> = self.ledger.focused.extract_if(.., |loan| is_over(loan)).collect();
        focused.iter().try_for_each(|loan| self.end_focus(loan))?;
        let must_park = self.ledger.away.filter(|&(seat, until)| {
            everything
                || until <= now && (!self.ledger.holes.is_empty() || seat.is_grabbed(self.line) != Ok(true))
        });
        if let Some((seat, _)) = must_park {
            self.park(seat, everything)?;
        }
        if seated.is_empty() && focused.is_empty() { Ok(()) } else { self.record() }
    }

    /// Has the app believe that the window has the focus. Says whether that is news to it.
    pub fn lend_focus(&mut self, target: &Target) -> Result<bool> {
        let (id, pid) = (target.client.id, target.client.pid);
        let earlier: Vec<_> = self.ledger.focused.extract_if(.., |loan| loan.pid == pid).collect();
        earlier.iter().filter(|loan| loan.window != id).try_for_each(|loan| self.end_focus(loan))?;
        if target.has_focus()? {
            return self.record().map(|()| false);
        }
        let is_shared =
            target.display.active_window()?.is_some_and(|active| target.siblings.contains(&active));
        self.ledger.focused.push(Loan::new(target, if is_shared { Duration::ZERO } else { FOCUS_STAYS }));
        self.record()?;
        // It is said each time, because the app may have been told otherwise since.
        // Qt asks for the user's focus if a menu's command focuses a field while the menu seems to have it.
        if loaded_toolkit(pid) == Toolkit::Qt || target.own_popups()?.is_empty() {
            self.tell_focus(id, FOCUS_IN_EVENT)?;
        }
        self.line.sync().map(|()| earlier.iter().all(|loan| loan.window != id))
    }

    fn end_focus(&self, loan: &Loan) -> Result<()> {
        let display = &self.line.display;
        let active = display.active_window()?;
        if active == Some(loan.window) {
            return Ok(());
        }
        self.tell_focus(loan.window, FOCUS_OUT_EVENT)?;
        // The user may be in another window of the app, which has to learn that it still has the focus.
        let sibling = display.clients()?.into_iter().find(|it| Some(it.id) == active && it.pid == loan.pid);
        sibling.map_or(Ok(()), |sibling| self.tell_focus(sibling.id, FOCUS_IN_EVENT))
    }

    fn tell_focus(&self, window: u32, response_type: u8) -> Result<()> {
        let focus = focus_event(window, response_type);
        self.line.connection.send_event(false, window, EventMask::NO_EVENT, focus).map(drop).checked()
    }

    /// Has a menu that the app opens within `length` grab the seat, not the user's devices.
    pub fn lend_seat(&mut self, target: &Target, seat: Seat, length: Duration) -> Result<()> {
        let (connection, mut loan) = (&self.line.connection, Loan::new(target, length));
        let earlier = self.ledger.seated.extract_if(.., |(earlier, _)| earlier.pid == loan.pid).last();
        loan.may_hold_seat = earlier.is_some_and(|it| it.0.may_hold_seat) || !seat.is_grabbed(self.line)?;
        let now = reply(connection.xinput_xi_get_client_pointer(loan.window))?;
        let own = Some(now.deviceid).filter(|&pointer| now.set && pointer != seat.pointer);
        let before = earlier.map(|earlier| earlier.1).or(own).unwrap_or(Seat::USERS_POINTER);
        seat.mirror_layout(self.line)?;
        self.ledger.seated.push((loan, before));
        self.record()?;
        connection.xinput_xi_set_client_pointer(loan.window, seat.pointer).map(drop).checked()
    }
}
