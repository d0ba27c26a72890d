use std::time::Duration;

use desktop::{Bitmap, Error, ErrorKind, Result, Window};

use crate::attributes::rect;
use crate::ax::Ax;
use crate::mac::NO_SCREEN_RECORDING;
use crate::native::{Capture, CaptureError, Pixels};
use crate::native_records::{CAPTURE_DECLINED, CAPTURE_NO_WINDOW, CAPTURE_TIMED_OUT};
use crate::{wait, windows};

const PATIENCE: Duration = Duration::from_millis(2500);
const BEFORE_RETRY: Duration = Duration::from_millis(250);
/// A window that is drawn below this share of its width or height is a thumbnail.
const THUMBNAIL_SHARE: f64 = 0.6;

pub fn capture(ax: &Ax, window: &Window) -> Result<Bitmap> {
    let name = ax.name();
    let number = windows::target(ax, window)?.number.filter(|_| !window.frame.is_empty());
    let number = number.ok_or_else(|| {
        Error::unsupported(format!(
            "macOS does not say which window of {name} this is, so it cannot be captured. Read its tree."
        ))
    })?;
    refuse_thumbnail(ax, window, number)?;
    let pixels = |points: f64| (points * window.scale).round().max(1.0) as u32;
    let picture = shoot(ax, window, number, pixels(window.frame.width), pixels(window.frame.height))?;
    picture.with_popups(window, |popup, beneath| {
        let picture = shoot(ax, window, popup.id.0 as u32, beneath.width, beneath.height);
        ax.context.check()?;
        if picture.as_ref().is_err_and(|error| error.kind != ErrorKind::Gone) {
            ax.context
                .remark(format!("Note: macOS gave no picture of a menu of {name}, so it is left blank."));
        }
        Ok(picture.ok())
    })
}

/// A picture of the window server's window `number`, which is `window` or one of its pop-ups.
fn shoot(ax: &Ax, window: &Window, number: u32, width: u32, height: u32) -> Result<Bitmap> {
    let attempt = || {
        let timeout_ms = PATIENCE.min(ax.context.remaining()).as_millis() as u64;
        let (mac, request) = (ax.mac.clone(), Capture { window: number, width, height, timeout_ms });
        wait::detached(ax.context, move || {
            let _turn = mac.camera.lock();
            mac.native.capture(&request)
        })
    };
    // The permission check can be wrongly false, so the capture itself is the test.
    let mut outcome = attempt()?;
    if outcome.as_ref().is_err_and(|error| error.code != CAPTURE_DECLINED) {
        ax.context.pause(BEFORE_RETRY)?;
        outcome = attempt()?;
    }
    let image = outcome.map_err(|error| explain(ax, window, error))?;
    // Any other size would put clicks in the wrong place.
    if (image.width, image.height) != (width, height)
        || image.rgbx.len() != width as usize * height as usize * 4
    {
        return Err(Error::failed(format!(
            "macOS gave a {}x{} image of a {width}x{height} window. Take the screenshot again.",
            image.width, image.height
        )));
    }
    Ok(bitmap(&image))
}

/// Stage Manager keeps a window that is set aside as a small, skewed picture, which a capture would stretch to the
/// size asked for (reported by Cua and AltTab; not seen by us).
fn refuse_thumbnail(ax: &Ax, window: &Window, number: u32) -> Result<()> {
    let is_thumbnail = || {
        let listed = ax.native().window_list(false).into_iter().find(|listed| listed.id == number);
        listed.map(|listed| rect(listed.bounds)).is_some_and(|drawn| {
            drawn.width < window.frame.width * THUMBNAIL_SHARE
                || drawn.height < window.frame.height * THUMBNAIL_SHARE
        })
    };
    // A window is also small for a moment as it opens.
    if window.minimized || wait::holds_every(ax.context, BEFORE_RETRY, BEFORE_RETRY, || Ok(!is_thumbnail()))?
    {
        return Ok(());
    }
    Err(Error::unsupported(format!(
        "macOS shows that window of {} only as a thumbnail, as Stage Manager and Mission Control do, so a screenshot \
         would be false. Read its tree, or call app.activate(), which takes the focus.",
        ax.name()
    )))
}

fn explain(ax: &Ax, window: &Window, CaptureError { code, message }: CaptureError) -> Error {
    match code {
        _ if code == CAPTURE_DECLINED || !ax.system.screen_recording => Error::refused(NO_SCREEN_RECORDING),
        _ if window.minimized => {
            Error::unsupported("The window is minimized. Call app.activate(), or read its tree.")
        }
        CAPTURE_NO_WINDOW => {
            Error::gone(format!("That window of {} has closed. Read the app again.", ax.name()))
        }
        CAPTURE_TIMED_OUT => Error::timeout(
            "macOS did not deliver the screenshot in time. A system dialog may be asking whether Glovebox may \
             capture the screen: ask the user to allow that, then try again.",
        ),
        _ => {
            Error::failed(format!("macOS could not capture the window ({message}, error {code}). Try again."))
        }
    }
}

fn bitmap(image: &Pixels) -> Bitmap {
    let mut rgb = Vec::with_capacity(image.rgbx.len() / 4 * 3);
    image.rgbx.chunks_exact(4).for_each(|pixel| rgb.extend_from_slice(&pixel[..3]));
    Bitmap { width: image.width, height: image.height, rgb }
}
