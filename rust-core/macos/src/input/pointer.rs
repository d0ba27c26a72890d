use std::sync::atomic::{AtomicI64, Ordering};

use desktop::{Button, Input, Modifiers, Point, Rect, Result, Route};

use super::layout::flags;
use super::sender::Sender;
use crate::native_records::*;

// In milliseconds.
const AFTER_MOVE: u64 = 15;
/// A button's tracking loop misses a quicker release.
const HELD: u64 = 28;
const BETWEEN_CLICKS: u64 = 80;
const AFTER_PRIMER: u64 = 100;
const BEFORE_DRAG: u64 = 40;
const BETWEEN_STEPS: u64 = 8;
const BEFORE_DROP: u64 = 50;
const BETWEEN_TICKS: u64 = 15;
const STEP_POINTS: f64 = 12.0;
const TICK_LINES: i32 = 10;
const POINTS_PER_LINE: i64 = 10;
const CLICK_SUBTYPE: i64 = 3;
// Raw values of `CGEventField`.
const FIELD_EVENT_NUMBER: u32 = 0;
const FIELD_DELTA_X: u32 = 4;
const FIELD_DELTA_Y: u32 = 5;

static NEXT_EVENT_NUMBER: AtomicI64 = AtomicI64::new(1);

/// Its points are in the window.
pub struct Pointer<'a, 'b> {
    pub sender: &'b mut Sender<'a>,
    pub frame: Rect,
    pub window: u32,
}

/// The button's number, and its types for down, dragged and up.
fn kinds(button: Button) -> (u32, [u32; 3]) {
    match button {
        Button::Left => (0, [EVENT_LEFT_DOWN, EVENT_LEFT_DRAGGED, EVENT_LEFT_UP]),
        Button::Right => (1, [EVENT_RIGHT_DOWN, EVENT_RIGHT_DRAGGED, EVENT_RIGHT_UP]),
        Button::Middle => (2, [EVENT_OTHER_DOWN, EVENT_OTHER_DRAGGED, EVENT_OTHER_UP]),
    }
}

impl Pointer<'_, '_> {
    fn is_background(&self) -> bool {
        self.sender.route == Route::Background
    }

    fn event(&self, kind: u32, at: Point, flags: u64) -> EventDescription {
        let event = EventDescription {
            x: self.frame.x + at.x,
            y: self.frame.y + at.y,
            ..self.sender.event(kind, flags)
        };
        if !self.is_background() {
            return event;
        }
        EventDescription { has_window_location: true, window_x: at.x, window_y: at.y, ..event }
            .with(FIELD_TARGET_PID, event.pid.into())
            .with(FIELD_WINDOW, self.window.into())
            .with(FIELD_WINDOW_UNDER_POINTER, self.window.into())
            .with(FIELD_WINDOW_THAT_CAN_HANDLE, self.window.into())
    }

    fn button_event(&self, kind: u32, button: u32, at: Point, flags: u64, click: u8) -> EventDescription {
        EventDescription { button, ..self.event(kind, at, flags) }
            .with(FIELD_CLICK_STATE, click.into())
            .with(FIELD_BUTTON_NUMBER, button.into())
    }

    pub fn hover(&mut self, at: Point) -> Result<()> {
        self.post_on_both_routes(&self.event(EVENT_MOVED, at, 0))
    }

    /// A background AppKit view gets a move or a wheel only if SkyLight posts it too (reported by Cua and
    /// @vashp2029/glovebox; not seen by us). A click would arrive twice that way.
    fn post_on_both_routes(&mut self, event: &EventDescription) -> Result<()> {
        if event.route == ROUTE_PID {
            self.sender.post(&EventDescription { route: ROUTE_SKYLIGHT, ..*event })?;
        }
        self.sender.post(event)
    }

    pub fn approach(&mut self, at: Point) -> Result<()> {
        self.hover(at)?;
        self.sender.pause(AFTER_MOVE)
    }

    fn pair(&mut self, at: Point, button: Button, flags: u64, click: u8) -> Result<()> {
        let (button, [down, _, up]) = kinds(button);
        let [down, up] = [down, up].map(|kind| {
            let event = self.button_event(kind, button, at, flags, click);
            if self.is_background() { event.with(FIELD_SUBTYPE, CLICK_SUBTYPE) } else { event }
        });
        self.sender.press(&down, up)?;
        self.sender.pause(HELD)?;
        self.sender.release()
    }

    /// Chromium drops a background click unless one at no place came first (reported by Cua; not seen by us).
    fn prime(&mut self) -> Result<()> {
        if !self.is_background() || !self.sender.ax.app.is_chromium {
            return Ok(());
        }
        let mut nowhere = Point::new(-1.0 - self.frame.x, -1.0 - self.frame.y);
        // On a display above or left of the main one, that point can be in the window or on its resize edge.
        if Rect::new(-8.0, -8.0, self.frame.width + 16.0, self.frame.height + 16.0).contains(nowhere) {
            nowhere = Point::new(-100.0, -100.0);
        }
        self.pair(nowhere, Button::Left, 0, 1)?;
        self.sender.pause(AFTER_PRIMER)
    }

    pub fn click(&mut self, at: Point, button: Button, count: u8, modifiers: Modifiers) -> Result<()> {
        self.approach(at)?;
        self.prime()?;
        self.sender.hold_modifiers(flags(modifiers))?;
        for click in 1..=count {
            if click > 1 {
                self.sender.pause(BETWEEN_CLICKS)?;
            }
            self.pair(at, button, flags(modifiers), click)?;
        }
        Ok(())
    }

    pub fn drag(&mut self, path: &[Point], button: Button, modifiers: Modifiers) -> Result<()> {
        let Some(&start) = path.first() else { return Ok(()) };
        let (button, [down, dragged, up]) = kinds(button);
        // On macOS 26 and 27 a drag counts only if its events share a number and its moves say how far they went
        // (reported by Deskflow and open-codex-computer-use; not seen by us).
        let number = NEXT_EVENT_NUMBER.fetch_add(1, Ordering::Relaxed);
        let event = |pointer: &Self, kind, at| {
            pointer.button_event(kind, button, at, flags(modifiers), 1).with(FIELD_EVENT_NUMBER, number)
        };
        self.approach(start)?;
        self.prime()?;
        self.sender.hold_modifiers(flags(modifiers))?;
        self.sender.press(&event(self, down, start), event(self, up, start))?;
        self.sender.pause(BEFORE_DRAG)?;
        let mut last = start;
        let mut stops = Input::stops_along(path, |length| length / STEP_POINTS).into_iter().peekable();
        while let Some(at) = stops.next() {
            if stops.peek().is_none() {
                self.sender.pause(Input::BEFORE_LAST_MOVE.as_millis() as u64)?;
            }
            let moved = event(self, dragged, at)
                .with(FIELD_DELTA_X, (at.x.round() - last.x.round()) as i64)
                .with(FIELD_DELTA_Y, (at.y.round() - last.y.round()) as i64);
            self.sender.post(&moved)?;
            self.sender.replace_release(event(self, up, at));
            self.sender.pause(BETWEEN_STEPS)?;
            last = at;
        }
        self.sender.pause(BEFORE_DROP)
    }

    /// `dx` and `dy` are in the wheel's own lines.
    pub fn turn_wheel(&mut self, at: Point, mut dx: i32, mut dy: i32) -> Result<()> {
        while (dx, dy) != (0, 0) {
            // One axis at a time, since scroll views keep to the larger of two. Positive wheels go up and left.
            let down = dy.clamp(-TICK_LINES, TICK_LINES);
            let right = if down == 0 { dx.clamp(-TICK_LINES, TICK_LINES) } else { 0 };
            let mut tick =
                EventDescription { wheel1: -down, wheel2: -right, ..self.event(EVENT_SCROLL, at, 0) };
            if right != 0 {
                let lines = i64::from(-right);
                tick = tick
                    .with(FIELD_SCROLL_POINT_AXIS_2, lines * POINTS_PER_LINE)
                    .with_double(FIELD_SCROLL_FIXED_AXIS_2, lines);
            }
            self.post_on_both_routes(&tick)?;
            (dx, dy) = (dx - right, dy - down);
            self.sender.pause(BETWEEN_TICKS)?;
        }
        Ok(())
    }
}
