//! Keys and pointer events, to one process or through the user's own devices.

mod focus;
mod focus_watch;
mod keyboard;
mod layout;
mod pointer;
mod scroll;
mod sender;
mod shortcuts;

use desktop::{Button, Delivery, Error, Input, LogError, Point, Rect, Result, Route, Window};

use crate::attributes::{Attributes, rect};
use crate::ax::Ax;
use crate::guard::FocusGuard;
use crate::native::{Display, ListedWindow, Native, Read, System};
use crate::windows::{self, DOCK_LAYER, Target};
use crate::{chromium, menus};
use focus::Activation;
pub use focus::{KeyWindows, aim_commands_at, takes_keys};
use keyboard::Keyboard;
use pointer::Pointer;
use sender::Sender;
pub use shortcuts::is_system_shortcut;

/// Above this level are only the pointer's own image and the like.
const SCREEN_SAVER_LAYER: i32 = 1000;
/// The longest side, in points, of the window that draws the agent's cursor.
const CURSOR_SIZE: f64 = 100.0;

/// Why there is no background route, if there is none.
pub fn missing_symbols(system: &System) -> Option<String> {
    (!system.missing_symbols.is_empty()).then(|| {
        format!("This macOS lacks {}, which background input needs.", system.missing_symbols.join(" and "))
    })
}

pub fn send(ax: &Ax, window: &Window, route: Route, input: &Input) -> Result<Delivery> {
    let target = windows::target(ax, window)?;
    let now = ax.get(target.element, &["AXPosition", "AXSize", "AXMinimized"])?;
    let frame = now.frame().unwrap_or(window.frame);
    let menus = menus::open_menus(ax);
    let on_screen: Vec<Point> =
        input.points().iter().map(|at| Point::new(frame.x + at.x, frame.y + at.y)).collect();
    let is_floating = check_points(ax, window, frame, &menus, &on_screen)?;
    let mut number = 0;
    match route {
        Route::Background => {
            number = focus::reachable(ax, target)?;
            check_background(ax, input, now.is("AXMinimized"), is_floating)?;
        }
        Route::Foreground => check_foreground(ax, target, &on_screen)?,
    }
    let mut sender = Sender::new(ax, route);
    let strokes = match input {
        Input::Keys(chords) => keyboard::strokes(ax, chords)?,
        _ => Vec::new(),
    };
    let _guarding = (route == Route::Background).then(|| FocusGuard::around(ax));
    let activation = Activation::now(ax);
    // An open menu has the app's input already, and the make-key click would close it.
    if route == Route::Background && menus.is_empty() {
        focus::prepare(ax, target, on_screen.is_empty())?;
    }
    let mut pointer = Pointer { sender: &mut sender, frame, window: number };
    let outcome = match *input {
        Input::Keys(ref chords) => {
            Keyboard::new(&mut sender, target, activation).press_chords(chords, &strokes)
        }
        Input::Text(ref text) => Keyboard::new(&mut sender, target, activation).type_text(text),
        Input::Click { at, button, count, modifiers } => pointer.click(at, button, count, modifiers),
        Input::Hover { at } => pointer.hover(at),
        Input::Drag { ref path, button, modifiers } => pointer.drag(path, button, modifiers),
        Input::Scroll { at, dx, dy } => scroll::scroll(&mut pointer, target.element, at, dx, dy),
    };
    let delivery = sender.finish(outcome)?;
    // macOS does not say when events are taken. An answer shows at least that the app's loop has turned since.
    ax.read_some(vec![Read::of(ax.root, &["AXRole"])]).debug_on_error("see that an app took its input");
    Ok(delivery)
}

/// Readies a window for background keys, so that an edit can be refused before any of it is made.
pub fn prepare_for_keys(ax: &Ax, target: Target) -> Result<()> {
    focus::prepare(ax, target, true)
}

/// Each point has to be in the window, or in a menu or pop-up of the app. True if any is in the latter.
fn check_points(ax: &Ax, window: &Window, frame: Rect, menus: &[Rect], points: &[Point]) -> Result<bool> {
    if points.is_empty() {
        return Ok(false);
    }
    let popups = windows::popups(ax, window).into_iter();
    let popups = ax.read_all(popups.map(|it| Read::of(it.element, &["AXPosition", "AXSize"])).collect())?;
    let over: Vec<Rect> = popups.iter().filter_map(Attributes::frame).chain(menus.iter().copied()).collect();
    let mut beside = ax.native().window_list(true);
    let handles = ax.app.handles.lock();
    beside
        .retain(|it| it.pid == ax.pid() && handles.windows.values().all(|known| known.number != Some(it.id)));
    let mut is_any_floating = false;
    for &point in points {
        if over.iter().any(|popup| popup.contains(point)) {
            is_any_floating = true;
        } else if !frame.contains(point) {
            if !beside.iter().any(|popover| rect(popover.bounds).contains(point)) {
                return Err(Error::invalid(
                    "That point is outside the window. Take a new screenshot, or target an element.",
                ));
            }
            is_any_floating = true;
        }
    }
    Ok(is_any_floating)
}

fn check_background(ax: &Ax, input: &Input, is_minimized: bool, is_floating: bool) -> Result<()> {
    let why = match input {
        _ if is_minimized => "A minimized window drops input.",
        _ if is_floating => "Background clicks do not reach menus and popovers.",
        // Reported by Cua; not seen by us.
        Input::Click { button: Button::Right, .. } if ax.app.is_chromium => {
            "Chromium takes a background right click for a left one."
        }
        // Reported by Cua; not seen by us.
        Input::Scroll { .. } if chromium::is_electron(&ax.app.running) => {
            "Electron ignores a background scroll."
        }
        _ => return Ok(()),
    };
    Err(Error::unsupported(why))
}

fn check_foreground(ax: &Ax, target: Target, points: &[Point]) -> Result<()> {
    ax.mac.guard.disarm(ax.pid());
    if !ax.was_front() || !takes_keys(ax, target)? {
        return Err(Error::not_focused(format!("That window of {} does not have the focus.", ax.name())));
    }
    if points.is_empty() {
        return Ok(());
    }
    let displays = ax.native().displays();
    let windows = clickable_windows(ax.native(), &displays);
    for &point in points.first().into_iter().chain(points.last()) {
        if !displays.is_empty() && !displays.iter().any(|display| rect(display.bounds).contains(point)) {
            return Err(Error::refused(
                "That point is off the screen. Ask the user to move the window into view.",
            ));
        }
        let top = windows.iter().find(|window| rect(window.bounds).contains(point));
        // Another process may own a file panel's window.
        let is_panel = |top: &ListedWindow| target.is_remote && Some(top.id) == target.number;
        let is_covered = top.is_some_and(|top| top.pid != ax.pid() && !is_panel(top));
        // The window list does not say that an overlay lets clicks through, and a hit test does.
        if is_covered && ax.native().pid_at(point.x, point.y) != Some(ax.pid()) {
            return Err(Error::refused(
                "Another app's window covers that point. Target an element, or ask the user to move it.",
            ));
        }
    }
    Ok(())
}

/// Front to back.
pub fn clickable_windows(native: &dyn Native, displays: &[Display]) -> Vec<ListedWindow> {
    let takes_clicks = |window: &ListedWindow| {
        let [_, _, width, height] = window.bounds;
        let is_cursor = window.pid == std::process::id() as i32
            && (window.layer == 0 || width.max(height) <= CURSOR_SIZE);
        // The Dock and Notification Center keep clear windows over whole displays.
        let is_veil =
            window.layer >= DOCK_LAYER && displays.iter().any(|display| display.bounds == window.bounds);
        window.alpha > 0.0 && window.layer <= SCREEN_SAVER_LAYER && !is_cursor && !is_veil
    };
    native.window_list(true).into_iter().filter(takes_clicks).collect()
}
