//! The checks that keep input from reaching any window but the target.

use std::time::Duration;

use desktop::{Error, Point, Result, wait};
use x11rb::protocol::xkb::{ConnectionExt as _, ID};
use x11rb::protocol::xproto::ConnectionExt;

use super::gesture::Job;
use super::line::Turn;
use super::means::Means;
use crate::x11::reply;

impl Job<'_> {
    pub fn check_focus(&self) -> Result<()> {
        self.context.check()?;
        let target = self.target;
        if self.means != Means::User {
            return Ok(());
        }
        if !target.has_focus()? {
            return Err(Error::not_focused(
                "The window does not have the keyboard focus. Activate it first.",
            ));
        }
        if target.display.popups()?.iter().any(|popup| popup.is_menu && popup.pid != Some(target.client.pid))
        {
            return Err(Error::refused(
                "Another app has a menu open, which would get the input. Try again once it is closed.",
            ));
        }
        Ok(())
    }

    /// Whether the seat is free, or is held by a menu of this very app.
    pub fn may_use_seat(&self, turn: &mut Turn) -> Result<bool> {
        if !turn.seat()?.is_grabbed(self.line)? {
            return Ok(true);
        }
        let (pid, popups) = (Some(self.target.client.pid), self.target.display.popups()?);
        let is_alone = popups.iter().all(|popup| popup.pid == pid || !popup.is_menu);
        Ok(match popups.iter().any(|popup| popup.pid == pid) {
            true => is_alone || turn.memory.served == pid,
            false => is_alone && turn.ledger.seat_holder() == pid,
        })
    }

    /// A modifier or button that the user holds would change the meaning of what is sent.
    pub fn wait_for_user(&self) -> Result<()> {
        let is_idle = || {
            let state = reply(self.target.display.connection.xkb_get_state(ID::USE_CORE_KBD.into()))?;
            Ok(u16::from(state.base_mods) == 0 && u16::from(state.ptr_btn_state) == 0)
        };
        if wait::holds(self.context, Duration::from_millis(1500), is_idle)? {
            return Ok(());
        }
        Err(Error::refused(
            "The user is holding down a modifier key or a mouse button. Try again in a moment.",
        ))
    }

    pub fn on_screen(&self, point: Point) -> (i16, i16) {
        let frame = self.target.window.frame;
        ((frame.x + point.x).floor() as i16, (frame.y + point.y).floor() as i16)
    }

    /// The window or the menu of its app that the pointer would be over at this point.
    pub fn check_point(&self, point: Point) -> Result<u32> {
        let (target, (x, y)) = (self.target, self.on_screen(point));
        let (connection, root) = (&target.display.connection, target.display.root);
        let screen = reply(connection.get_geometry(root))?;
        let place = format!("The point ({}, {})", point.x.floor(), point.y.floor());
        let is_on_screen = (0..screen.width as i16).contains(&x) && (0..screen.height as i16).contains(&y);
        if !is_on_screen && self.means != Means::Message {
            return Err(Error::refused(format!(
                "{place} is off the screen. Scroll it into view, or move the window."
            )));
        }
        let top = reply(connection.translate_coordinates(root, root, x, y))?.child;
        let inside = target.window.frame.local().contains(point);
        let is_at_hand = |window| window == top || self.means != Means::User;
        let place_on_screen = Point::new(x.into(), y.into());
        let popups = target.own_popups()?;
        if let Some(popup) = popups.iter().rfind(|it| it.frame.contains(place_on_screen) && is_at_hand(it.id))
        {
            Ok(popup.id)
        } else if inside && is_at_hand(target.top) {
            Ok(target.client.id)
        } else if inside {
            Err(Error::not_focused(format!(
                "{place} is under another window. Activate this one, or move that one away."
            )))
        } else {
            Err(Error::invalid(format!(
                "{place} is outside the window and its menus. Read the window again."
            )))
        }
    }
}
