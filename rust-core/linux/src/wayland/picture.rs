//! Screenshots of native windows, cut from what the compositor gives.

use desktop::{Bitmap, Context, Error, LogError, Rect, Result, Surface};
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use super::WaylandBackend;
use super::adapter::Picture;

pub fn capture(backend: &WaylandBackend, context: &Context, surface: Surface<'_>) -> Result<Bitmap> {
    let (stage, pane) = backend.pane(context, surface, "take a screenshot of it")?;
    if pane.is_minimized {
        return Err(Error::refused(
            "The window is minimised or out of sight, so it has no picture. Activate it first.",
        ));
    }
    let (adapter, window) = (backend.compositor.adapter(context)?, surface.window);
    let frame = super::window::NativeWindow::find(backend, context, surface)?.size();
    let frame = super::pairing::place(frame, &pane);
    let picture = adapter.capture(context, &pane)?;
    let own = cut(&picture, frame, window.scale);
    if picture.has_popups || frame.local() != window.frame.local() {
        return Ok(own);
    }
    own.with_popups(window, |wanted, _| {
        let area = wanted.frame.moved_by(frame.x, frame.y);
        let popup = stage.popups_of(&pane).find(|popup| popup.area() == area);
        let picture =
            popup.and_then(|popup| adapter.capture(context, popup).debug_on_error("capture a pop-up"));
        Ok(picture.map(|picture| cut(&picture, area, window.scale)))
    })
}

/// An area of the screen with `scale` pixels to a unit. What the picture does not show of it is grey.
fn cut(picture: &Picture, area: Rect, scale: f64) -> Bitmap {
    let whole = picture.area.moved_by(-area.x, -area.y).scaled(scale).rounded();
    let size = area.local().scaled(scale).rounded();
    let mut canvas = RgbImage::from_pixel(size.width as u32, size.height as u32, Rgb([0x80; 3]));
    // An app that cannot draw at a fractional scale draws at the next whole one.
    let (width, height) = (whole.width as u32, whole.height as u32);
    let differs = picture.image.width().abs_diff(width) > 1;
    let resized = differs.then(|| imageops::resize(&picture.image, width, height, FilterType::Triangle));
    imageops::replace(
        &mut canvas,
        resized.as_ref().unwrap_or(&picture.image),
        whole.x as i64,
        whole.y as i64,
    );
    Bitmap { width: canvas.width(), height: canvas.height(), rgb: canvas.into_raw() }
}
