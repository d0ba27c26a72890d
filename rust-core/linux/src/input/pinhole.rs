//! Getting the seat's pointer to a covered window, through one pixel cut from the input shape of each cover.

use std::time::SystemTime;

use desktop::{Error, Result};
use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xinput::ConnectionExt as _;
use x11rb::protocol::xproto::{
    ClipOrdering, ConfigureWindowAux, ConnectionExt, MOTION_NOTIFY_EVENT, Rectangle, StackMode,
};

use super::line::{Line, Turn};
use super::seat::Seat;
use crate::x11::{Checked, reply};

const MOST_COVERS: usize = 200;

#[derive(Clone, Copy, serde::Deserialize, serde::Serialize)]
pub struct Hole {
    window: u32,
    at: (i16, i16),
    /// The pixels in the shape before the cut.
    size: u64,
    /// A window with no shape of its own must get none back, or it would not follow a resize.
    had_shape: bool,
}

impl Hole {
    fn plan(line: &Line, window: u32, (x, y): (i16, i16)) -> Result<Self> {
        let at = reply(line.connection.translate_coordinates(line.root, window, x, y))?;
        let (whole, shape) = (reply(line.connection.get_geometry(window))?, shape_of(line, window)?);
        let border = whole.border_width;
        let had_shape = !matches!(shape[..], [only] if (only.x, only.y) == (-(border as i16), -(border as i16))
            && (only.width, only.height) == (whole.width + border, whole.height + border));
        Ok(Self { window, at: (at.dst_x, at.dst_y), size: size_of(&shape), had_shape })
    }

    fn lies_at(self, line: &Line, (x, y): (i16, i16)) -> bool {
        reply(line.connection.translate_coordinates(line.root, self.window, x, y))
            .is_ok_and(|inside| (inside.dst_x, inside.dst_y) == self.at)
    }

    fn apply(self, line: &Line, operation: SO) -> Result<()> {
        let pixel = [Rectangle { x: self.at.0, y: self.at.1, width: 1, height: 1 }];
        line.connection
            .shape_rectangles(operation, SK::INPUT, ClipOrdering::UNSORTED, self.window, 0, 0, &pixel)
            .map(drop)
            .checked()
    }

    /// A window that has closed, or has set a new shape since, is left alone.
    fn mend(self, line: &Line) -> Result<()> {
        match shape_of(line, self.window) {
            Ok(shape) if size_of(&shape) + 1 == self.size && self.had_shape => self.apply(line, SO::UNION),
            Ok(shape) if size_of(&shape) + 1 == self.size => {
                line.connection.shape_mask(SO::SET, SK::INPUT, self.window, 0, 0, NONE).map(drop).checked()
            }
            _ => Ok(()),
        }
    }
}

fn shape_of(line: &Line, window: u32) -> Result<Vec<Rectangle>> {
    Ok(reply(line.connection.shape_get_rectangles(window, SK::INPUT))?.rectangles)
}

fn size_of(shape: &[Rectangle]) -> u64 {
    shape.iter().map(|part| u64::from(part.width) * u64::from(part.height)).sum()
}

impl Turn<'_> {
    /// Puts the pointer at a place on the screen, inside the window whose lineage this is.
    /// The server must be grabbed.
    pub fn reach(&mut self, seat: Seat, place: (i16, i16), lineage: &[u32]) -> Result<()> {
        let (line, connection) = (self.line, &self.line.connection);
        let is_there = || {
            for pair in lineage.windows(2) {
                let now = reply(connection.xinput_xi_query_pointer(pair[1], seat.pointer))?;
                if now.child != pair[0]
                    || (now.root_x >> 16, now.root_y >> 16) != (place.0.into(), place.1.into())
                {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let lost = || Error::refused("The window is not at that point any more. Read it again.");
        self.ledger.away = Some((seat, SystemTime::now()));
        self.record()?;
        if is_there()? {
            return Ok(());
        }
        // The old holes close only once the pointer has left them, so that it never enters a cover.
        // It may need one of them still, as the icon of a drag follows it.
        let is_needed = self.ledger.holes.iter().any(|hole| hole.lies_at(line, place));
        let old = if is_needed { 0 } else { self.ledger.holes.len() };
        for count in 0.. {
            let top = reply(connection.translate_coordinates(line.root, line.root, place.0, place.1))?.child;
            if lineage.contains(&top) {
                break;
            } else if top == NONE || count == MOST_COVERS {
                return Err(lost());
            }
            let hole = Hole::plan(line, top, place)?;
            self.ledger.holes.push(hole);
            self.record()?;
            hole.apply(line, SO::SUBTRACT)?;
        }
        line.fake(Some(seat), MOTION_NOTIFY_EVENT, 0, place)?;
        self.mend_oldest(old)?;
        if is_there()? { Ok(()) } else { Err(lost()) }
    }

    fn mend_oldest(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let hole = self.ledger.holes.remove(0);
            // A later hole in the same window takes over what is known of its shape.
            match self.ledger.holes.iter_mut().find(|later| later.window == hole.window) {
                Some(later) => {
                    later.had_shape = hole.had_shape;
                    hole.apply(self.line, SO::UNION)?;
                    self.ledger
                        .holes
                        .iter_mut()
                        .filter(|it| it.window == hole.window)
                        .for_each(|it| it.size += 1);
                }
                None => hole.mend(self.line)?,
            }
        }
        self.record()
    }

    /// Closes the holes, and takes the pointer to a pixel of our own, unless a menu still follows it.
    pub fn park(&mut self, seat: Seat, always: bool) -> Result<()> {
        let (line, connection) = (self.line, &self.line.connection);
        line.alone(|| {
            if always || seat.is_grabbed(line) != Ok(true) {
                let screen = reply(connection.get_geometry(line.root))?;
                // The very corner is often a button.
                let (x, y) = (screen.width as i16 - 1, screen.height as i16 - 2);
                if line.corner.get().is_none() {
                    let id = connection.generate_id().checked()?;
                    line.create_window(*line.corner.get_or_init(|| id))?;
                }
                let corner = line.corner.get().copied().unwrap_or(NONE);
                let place = ConfigureWindowAux::new().x(i32::from(x)).y(i32::from(y));
                connection.configure_window(corner, &place.stack_mode(StackMode::ABOVE)).checked()?;
                connection.map_window(corner).checked()?;
                let (x, y) = (i32::from(x) << 16, i32::from(y) << 16);
                connection
                    .xinput_xi_warp_pointer(NONE, line.root, 0, 0, 0, 0, x, y, seat.pointer)
                    .checked()?;
                self.ledger.away = None;
            }
            self.mend_oldest(self.ledger.holes.len())
        })
    }
}
