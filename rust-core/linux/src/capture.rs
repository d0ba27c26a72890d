//! Pictures of windows, from their off-screen copies, so that it does not matter what covers them.

use std::time::Duration;

use desktop::{Bitmap, Context, Error, ErrorKind, LogError, Rect, Result, Window};
use x11rb::connection::Connection;
use x11rb::protocol::composite::ConnectionExt as _;
use x11rb::protocol::shm::{ConnectionExt as _, SegWrapper};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, ImageOrder, PixmapWrapper, Rectangle};
use x11rb::rust_connection::RustConnection;

use crate::x11::{Checked, Display, Popup, Target, reply};

/// How long an app gets to paint the parts that were covered until its window was redirected.
const REPAINT: Duration = Duration::from_millis(60);

/// `listed` is the window as the caller knows it, with the pop-ups that it expects in the picture.
pub fn capture(context: &Context, target: &Target, listed: &Window) -> Result<Bitmap> {
    if target.window.minimized {
        return Err(Error::refused(
            "The window is minimised or on another workspace, so it has no picture. Activate it first.",
        ));
    }
    let display = &*target.display;
    let mut age = display.redirect(target.top)?.elapsed();
    let mut popups = if listed.popups.is_empty() { Vec::new() } else { target.own_popups()? };
    popups.retain(|popup| listed.popups.iter().any(|it| it.id.0 == u64::from(popup.id)));
    for popup in &popups {
        display.redirect(popup.id)?;
        // Until its app paints it, a pop-up holds what was on the screen there.
        age = Duration::ZERO;
    }
    if age < 4 * REPAINT {
        let drained = || match display.drain(&context.within(Duration::from_secs(1)), target.client.id) {
            // A frozen app is shown as it was.
            Err(error) if error.kind == ErrorKind::Timeout => context.check(),
            other => other,
        };
        drained()?;
        context.pause(REPAINT.saturating_sub(age))?;
        drained()?;
    }
    let frame = target.window.frame;
    let picture = read(display, target.top, frame.moved_by(-target.top_area.x, -target.top_area.y), None)?;
    if frame.local() != listed.frame.local() {
        return Ok(picture);
    }
    picture.with_popups(listed, |wanted, beneath| {
        let popup = popups.iter().find(|popup| u64::from(popup.id) == wanted.id.0);
        let read = |popup: &Popup| read(display, popup.id, beneath.bounds(), Some(&beneath));
        Ok(popup.and_then(|popup| read(popup).debug_on_error("capture a pop-up")))
    })
}

/// A part of a redirected top-level window. Where that is transparent, `beneath` shows.
fn read(display: &Display, window: u32, part: Rect, beneath: Option<&Bitmap>) -> Result<Bitmap> {
    let connection = &display.connection;
    let top = reply(connection.get_geometry(window))?;
    let setup = connection.setup();
    let packed =
        setup.pixmap_formats.iter().any(|format| format.depth == top.depth && format.bits_per_pixel == 32);
    if !(packed && matches!(top.depth, 24 | 32) && setup.image_byte_order == ImageOrder::LSB_FIRST) {
        return Err(Error::unsupported(format!(
            "Screenshots need a 24-bit display, and this window has {} bits.",
            top.depth
        )));
    }
    let pixmap = connection.generate_id().checked()?;
    let named =
        connection.composite_name_window_pixmap(window, pixmap).ok().and_then(|named| named.check().ok());
    named.ok_or_else(|| {
        Error::failed("The window has no off-screen copy: it has just been hidden, or the X server lacks Composite. Try again.")
    })?;
    let pixmap = PixmapWrapper::for_pixmap(connection, pixmap);
    let border = f64::from(top.border_width);
    let area = Rectangle {
        x: (part.x + border) as i16,
        y: (part.y + border) as i16,
        width: part.width as u16,
        height: part.height as u16,
    };
    let convert = |pixels: &[u8]| match beneath.filter(|_| top.depth == 32) {
        Some(beneath) => blend(pixels, &beneath.rgb),
        None => to_rgb(pixels),
    };
    let rgb = shared(connection, pixmap.pixmap(), area)
        .map(|pixels| convert(&pixels))
        .or_else(|_| copied(connection, pixmap.pixmap(), area).map(|pixels| convert(&pixels)));
    drop(pixmap);
    connection.flush().checked()?;
    Ok(Bitmap { width: area.width.into(), height: area.height.into(), rgb: rgb? })
}

fn shared(connection: &RustConnection, pixmap: u32, area: Rectangle) -> Result<memmap2::Mmap> {
    let Rectangle { x, y, width, height } = area;
    let size = (u32::from(width) * u32::from(height)).saturating_mul(4);
    let segment = connection.generate_id().checked()?;
    let memory = connection.shm_create_segment(segment, size, false).checked()?.reply().checked()?.shm_fd;
    let segment = SegWrapper::for_seg(connection, segment);
    reply(connection.shm_get_image(
        pixmap,
        x,
        y,
        width,
        height,
        !0,
        ImageFormat::Z_PIXMAP.into(),
        segment.seg(),
        0,
    ))?;
    // SAFETY: only the X server shares this memory, and it has finished writing.
    let pixels = unsafe { memmap2::MmapOptions::new().len(size as usize).populate().map(&memory) };
    pixels.map_err(|error| Error::failed(error.to_string()))
}

fn copied(connection: &RustConnection, pixmap: u32, area: Rectangle) -> Result<Vec<u8>> {
    let image =
        connection.get_image(ImageFormat::Z_PIXMAP, pixmap, area.x, area.y, area.width, area.height, !0);
    Ok(reply(image)?.data)
}

fn to_rgb(bgrx: &[u8]) -> Vec<u8> {
    let pixels = bgrx.as_chunks::<4>().0;
    pixels.iter().map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect::<Vec<_>>().into_flattened()
}

/// X keeps colours multiplied by their opacity.
fn blend(bgra: &[u8], beneath: &[u8]) -> Vec<u8> {
    let over = |(&[blue, green, red, opacity], below): (&[u8; 4], &[u8; 3])| {
        let showing = |channel: usize| (u16::from(below[channel]) * u16::from(255 - opacity) / 255) as u8;
        [red.saturating_add(showing(0)), green.saturating_add(showing(1)), blue.saturating_add(showing(2))]
    };
    bgra.as_chunks().0.iter().zip(beneath.as_chunks().0).flat_map(over).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_shadow_darkens_what_is_beneath_it() {
        let (clear, shadow, solid) = ([0, 0, 0, 0], [0, 0, 0, 51], [1, 2, 3, 255]);
        let blended = super::blend(&[clear, shadow, solid].concat(), &[200; 9]);
        assert_eq!(blended, [200, 200, 200, 160, 160, 160, 3, 2, 1]);
    }
}
