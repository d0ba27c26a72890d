//! Pictures from KWin's ScreenShot2, which serves a program that a desktop file vouches for.

use std::collections::HashMap;
use std::io::Read;
use std::os::fd::AsFd;

use desktop::{Context, Error, Result, wait};
use zbus::{Fd, OwnedVariant, Variant};

use super::{Pane, Picture, to_image};
use crate::atspi::{Bus, Object, Pending};

const INTERFACE: &str = "org.kde.KWin.ScreenShot2";
/// Qt's numbers for formats of four bytes that begin with blue.
const BLUE_FIRST: [u32; 3] = [4, 5, 6];

const ABSENT: &str = "KWin takes no pictures here, as it draws without a graphics device. Read the window with \
    getAXState(), or let getApp start the app.";
const NOT_ALLOWED: &str =
    "KWin does not let this copy of Glovebox take pictures. Ask the user to run `glovebox setup`.";

fn object(kwin: &str) -> Object {
    Object::new(kwin, "/org/kde/KWin/ScreenShot2")
}

/// KWin checks the caller before it looks for the window, so one that does not exist tells enough.
pub fn check(context: &Context, bus: &Bus, kwin: &str) -> Result<()> {
    let (_, writer) = pipe()?;
    await_reply(context, &ask(bus, kwin, "", &writer)?).map(drop)
}

pub fn capture(context: &Context, bus: &Bus, kwin: &str, pane: &Pane) -> Result<Picture> {
    let (mut reader, writer) = pipe()?;
    let pending = ask(bus, kwin, &pane.id, &writer)?;
    drop(writer);
    let unusable = || Error::failed("KWin gave no picture of the window. Try again.");
    let facts = await_reply(context, &pending)?.ok_or_else(unusable)?;
    let number = |name: &str| facts.get(name).and_then(|it| u32::try_from(it).ok()).ok_or_else(unusable);
    let (width, height, stride) = (number("width")?, number("height")?, number("stride")?);
    let mut pixels = vec![0; stride as usize * height as usize];
    reader.read_exact(&mut pixels).map_err(|_| unusable())?;
    let red = if BLUE_FIRST.contains(&number("format")?) { 2 } else { 0 };
    let image = to_image(&pixels, (width, height, stride), red).ok_or_else(unusable)?;
    Ok(Picture { image, area: pane.frame, has_popups: false })
}

fn pipe() -> Result<(std::io::PipeReader, std::io::PipeWriter)> {
    std::io::pipe().map_err(|error| Error::failed(format!("No pipe could be made ({error}). Try again.")))
}

fn ask(bus: &Bus, kwin: &str, window: &str, writer: &std::io::PipeWriter) -> Result<Pending> {
    let options =
        HashMap::from([("native-resolution", Variant::from(true)), ("include-shadow", false.into())]);
    bus.send([object(kwin).call(INTERFACE, "CaptureWindow", &(window, options, Fd::from(writer.as_fd())))])
}

/// Drawing in software can take longer than an app may stay silent.
fn await_reply(context: &Context, pending: &Pending) -> Result<Option<HashMap<String, OwnedVariant>>> {
    let replies = wait::until(context, context.remaining(), || Ok(pending.replies(Context::POLL)))?;
    let reply = replies.and_then(|mut replies| replies.pop()).unwrap_or_default();
    match reply.error_name() {
        Some(name) if name.ends_with("NoAuthorized") => Err(Error::unsupported(NOT_ALLOWED)),
        Some(name) if name.contains(".Unknown") => Err(Error::unsupported(ABSENT)),
        _ => Ok(reply.get()),
    }
}
