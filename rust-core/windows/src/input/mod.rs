//! Keys and pointer events: posted to one window, or sent through the user's own devices.

mod keys;
mod posted_keys;
mod posted_pointer;
mod real;

use std::time::Instant;

use desktop::{Delivery, Error, Input, Point, Result, Route, WindowId};

use crate::controls::file_dialog;
use crate::focus::Guard;
use crate::link::Link;
use crate::native::WindowFacts;
use crate::toolkit::Toolkit;
use crate::windows;
pub use keys::is_system_shortcut;

/// What a notch of the wheel usually scrolls.
const LINES_PER_NOTCH: i32 = 3;
const DRAG_STEPS: f64 = 8.0;
/// Clicks that are further apart than this never make a double click.
const DOUBLE_CLICK_PIXELS: f64 = 16.0;

pub struct LastClick {
    at: Point,
    time: Instant,
}

/// A window and its pop-ups, topmost first.
struct Layers<'a> {
    top: &'a WindowFacts,
    popups: Vec<WindowFacts>,
}

impl Layers<'_> {
    fn on_screen(&self, at: Point) -> Point {
        let WindowFacts { frame, scale, .. } = self.top;
        Point::new((frame.x + at.x * scale).floor(), (frame.y + at.y * scale).floor())
    }

    fn at(&self, point: Point) -> Result<&WindowFacts> {
        let layer = self.popups.iter().chain([self.top]).find(|layer| layer.frame.contains(point));
        layer.ok_or_else(|| {
            Error::invalid("That point is outside the window. Take a new screenshot, or target an element.")
        })
    }
}

pub fn send(link: &Link, id: WindowId, route: Route, input: &Input) -> Result<Delivery> {
    let top = link.top_window(id)?;
    let layers = Layers { top: &top, popups: windows::popups(link, &top).into_iter().rev().collect() };
    let points: Vec<Point> = input.points().iter().map(|&at| layers.on_screen(at)).collect();
    points.iter().try_for_each(|&point| layers.at(point).map(drop))?;
    if top.is_disabled() {
        return Err(Error::refused("A dialog blocks that window. Answer it first."));
    }
    file_dialog::check_input(link, &top, input)?;
    if windows::shown_inside(link.native(), top.handle).iter().any(windows::is_terminal) {
        return Err(Error::refused(
            "That window shows another program's terminal, so it takes no keys or clicks. Press its elements.",
        ));
    }
    link.probe(top.handle)?;
    if route == Route::Foreground {
        return real::send(link, &layers, input, &points).map(|()| Delivery::Sent);
    }
    if top.is_minimized() {
        return Err(Error::unsupported("A minimized window drops input."));
    }
    refuse_if_dropped(link, &top, input)?;
    let _guarding = Guard::around(link);
    match input {
        Input::Keys(chords) => posted_keys::press(link, &layers, input, chords),
        Input::Text(text) => posted_keys::type_text(link, &layers, input, text),
        _ => posted_pointer::send(link, &layers, input, &points).map(|()| Delivery::Sent),
    }
}

/// A window of one toolkit may lie inside another's, so each that the input would pass is asked.
fn refuse_if_dropped(link: &Link, window: &WindowFacts, input: &Input) -> Result<()> {
    let why = link.lineage(window.handle).iter().find_map(|it| Toolkit::of(it).drops(input));
    why.map_or(Ok(()), |why| Err(Error::unsupported(why)))
}

/// The points that a drag passes after its first.
fn drag_steps(path: &[Point]) -> Vec<Point> {
    Input::stops_along(path, |_| DRAG_STEPS)
}

/// The signed notches of the wheel for so many lines.
fn notches(lines: i32) -> impl Iterator<Item = i32> {
    std::iter::repeat_n(lines.signum(), lines.unsigned_abs().div_ceil(LINES_PER_NOTCH as u32) as usize)
}

/// Waits until a press here can no longer join the last one in a double click.
fn await_separate_click(link: &Link, at: Point) -> Result<()> {
    let is_near = |last: &&LastClick| (last.at.x - at.x).hypot(last.at.y - at.y) < DOUBLE_CLICK_PIXELS;
    let since = link.shared.last_click.lock().as_ref().filter(is_near).map(|last| last.time.elapsed());
    since.map_or(Ok(()), |since| link.context.pause(link.native().double_click_time().saturating_sub(since)))
}

fn note_click(link: &Link, at: Point) {
    *link.shared.last_click.lock() = Some(LastClick { at, time: Instant::now() });
}
