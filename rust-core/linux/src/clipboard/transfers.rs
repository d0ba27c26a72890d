//! Handing data to a requestor: at once or, if it is large, in parts (ICCCM's INCR).

use std::collections::HashMap;

use desktop::Result;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use super::{Format, Port};
use crate::x11::Checked;

/// Fits in a request on any server.
const PART_BYTES: usize = 240 << 10;

/// For each window and property, the data and how many of its bytes have gone.
#[derive(Default)]
pub(super) struct Transfers(HashMap<(u32, u32), (Format, usize)>);

impl Transfers {
    pub fn begin(&mut self, port: &Port, window: u32, property: u32, format: Format) -> Result<()> {
        self.0.remove(&(window, property));
        if format.bytes.len() <= PART_BYTES {
            return write(port, window, property, &format, &format.bytes);
        }
        let events = ChangeWindowAttributesAux::new()
            .event_mask(EventMask::PROPERTY_CHANGE | EventMask::STRUCTURE_NOTIFY);
        port.connection.change_window_attributes(window, &events).checked()?;
        let size = [format.bytes.len() as u32];
        port.connection
            .change_property32(PropMode::REPLACE, window, property, port.atoms.INCR, &size)
            .checked()?;
        self.0.insert((window, property), (format, 0));
        Ok(())
    }

    /// The requestor has taken a part. An empty one ends the transfer.
    pub fn go_on(&mut self, port: &Port, window: u32, property: u32) -> Result<()> {
        let Some((format, sent)) = self.0.remove(&(window, property)) else { return Ok(()) };
        let end = format.bytes.len().min(sent + PART_BYTES);
        write(port, window, property, &format, &format.bytes[sent..end])?;
        if end > sent {
            self.0.insert((window, property), (format, end));
        }
        Ok(())
    }

    pub fn forget(&mut self, window: u32) {
        self.0.retain(|(requestor, _), _| *requestor != window);
    }
}

fn write(port: &Port, window: u32, property: u32, format: &Format, bytes: &[u8]) -> Result<()> {
    let unit = usize::from(format.bits / 8);
    let count = bytes.len() / unit;
    let whole = &bytes[..count * unit];
    port.connection
        .change_property(PropMode::REPLACE, window, property, format.kind, format.bits, count as u32, whole)
        .checked()
        .map(drop)
}
