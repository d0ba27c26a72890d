//! Closing a menu that Escape cannot reach.
//!
//! While the user is in another window of a Java app, keys go there, and a menu that holds the seat keeps its own
//! window from taking the focus (seen here in jEdit 5.5).

use std::sync::Arc;

use desktop::{Context, Result};
use x11rb::protocol::xproto::{BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT};

use super::line::Line;
use super::seat::Seat;
use crate::x11::Target;

/// Clicks our own pixel, which the app that holds the seat hears as a click outside its menu. False, with nothing
/// sent, if the target's app does not hold it.
pub fn dismiss_menu(context: &Context, line: &Arc<Line>, target: &Target) -> Result<bool> {
    let mut turn = line.turn(context)?;
    let is_holder = turn.ledger.seat_holder() == Some(target.client.pid);
    let Some(seat) = Seat::find(line)?.filter(|_| is_holder) else { return Ok(false) };
    if !seat.is_grabbed(line)? {
        return Ok(false);
    }
    turn.park(seat, true)?;
    line.alone(|| {
        line.fake(Some(seat), BUTTON_PRESS_EVENT, 1, (0, 0))?;
        line.fake(Some(seat), BUTTON_RELEASE_EVENT, 1, (0, 0))
    })?;
    Ok(true)
}
