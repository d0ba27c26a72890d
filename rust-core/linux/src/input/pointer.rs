use std::time::{Duration, Instant};

use desktop::{Button, Error, ErrorKind, Input, Modifiers, Point, Result, wait};
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, ConnectionExt, KEY_PRESS_EVENT, MOTION_NOTIFY_EVENT, QueryPointerReply,
};

use super::gesture::{Gesture, Hand, Job};
use super::grabs::Press;
use super::keymap::{Keymap, Stroke};
use super::means::Means;
use super::seat::Seat;
use super::wheel_pace::WheelPace;
use crate::x11::reply;

/// Two presses closer than this in time and in place count as a double click.
const DOUBLE_CLICK: (Duration, f64) = (Duration::from_millis(510), 6.0);
const CLICK_GAP: Duration = Duration::from_millis(25);
const LONGEST_CLICK_WAIT: Duration = Duration::from_millis(80);
const DRAG_STEP: Duration = Duration::from_millis(8);
/// What most toolkits scroll for one notch of the wheel.
pub const LINES_PER_NOTCH: u32 = 3;
pub const NOTCHES_PER_BURST: u32 = 10;
const ANY_BUTTON: u16 = 0x1f00;

impl Job<'_> {
    /// Waits until a press at this point would not pair with the one before.
    pub fn wait_out_double_click(&self, at: Point) -> Result<()> {
        let is_near = |place: &Point| (place.x - at.x).hypot(place.y - at.y) <= DOUBLE_CLICK.1;
        let clicks = self.line.clicks.lock().clone();
        let last =
            clicks.iter().find(|(window, place, _)| *window == self.target.client.id && is_near(place));
        self.context
            .pause(last.map_or(Duration::ZERO, |last| DOUBLE_CLICK.0.saturating_sub(last.2.elapsed())))
    }

    fn remember_click(&self, at: Point) {
        let (mut clicks, id) = (self.line.clicks.lock(), self.target.client.id);
        clicks.retain(|(window, _, when)| *window != id && when.elapsed() < DOUBLE_CLICK.0);
        clicks.push((id, at, Instant::now()));
    }
}

impl Gesture<'_> {
    /// Runs a gesture with modifiers held, and then puts the user's pointer back if it was theirs.
    pub fn pointing(
        &mut self,
        modifiers: Modifiers,
        gesture: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (line, means, home) = (self.job.line, self.job.means, self.users_pointer()?);
        if !modifiers.is_empty() {
            let held = Keymap::read(line, means)?.held(modifiers)?;
            if means == Means::User {
                self.check_shortcuts(
                    &held.modifiers.iter().map(|key| Stroke::bare(key.0)).collect::<Vec<_>>(),
                    0,
                )?;
                held.modifiers.iter().try_for_each(|key| self.will_hold(KEY_PRESS_EVENT, key.0))?;
            }
            self.hold_modifiers(&held)?;
        }
        let outcome = gesture(self).and_then(|()| self.settle());
        self.release(0)?;
        if means == Means::User {
            self.emit(MOTION_NOTIFY_EVENT, 0, (home.root_x, home.root_y))?;
        }
        outcome
    }

    pub fn hover(&mut self, at: Point) -> Result<()> {
        self.approach(at)?;
        self.job.note("The pointer was moved.");
        self.drain()
    }

    pub fn click(&mut self, at: Point, button: Button, count: u8) -> Result<()> {
        self.approach(at)?;
        self.drain()?;
        if self.job.parts_clicks && count > 1 {
            self.click_in_parts(at, button, count)?;
        } else {
            self.press(at, number(button), count.into(), "The click was sent.")?;
        }
        self.job.remember_click(at);
        Ok(())
    }

    /// A list may miss a double click whose second press is waiting when it takes the first (seen here in Engrampa 1.26).
    fn click_in_parts(&mut self, at: Point, button: Button, count: u8) -> Result<()> {
        let (job, window) = (self.job, self.job.target.client.id);
        let under_pointer = job.check_point(at)?;
        for _ in 1..count {
            self.press(at, number(button), 1, "Only some of the clicks were sent.")?;
            // A busy app is not waited for, or the clicks would be too far apart to count as one.
            let _ = job.target.display.drain(&job.context.within(LONGEST_CLICK_WAIT), window);
            job.context.pause(CLICK_GAP)?;
            // The rest is not for a menu that the first click opened, or for what lay under its window.
            if !job.target.display.is_viewable(window) || job.check_point(at)? != under_pointer {
                job.context.remark(
                    "Note: the first click opened a menu or closed its window, so no more were sent.",
                );
                job.note("The click was sent.");
                return Ok(());
            }
        }
        self.press(at, number(button), 1, "The click was sent.")
    }

    pub fn drag(&mut self, path: &[Point], button: Button) -> Result<()> {
        let &[first, .., end] = path else { return Err(Error::invalid("A drag needs at least two points.")) };
        path.iter().try_for_each(|&point| self.job.check_point(point).map(drop))?;
        self.approach(first)?;
        self.drain()?;
        let held = self.down.len();
        self.press(first, number(button), 0, "The drag was begun, and the button has been released.")?;
        self.job.remember_click(first);
        self.drain()?;
        let mut stops = Input::stops_along(path, |length| (length / 6.0).min(16.0));
        stops.pop();
        for stop in stops {
            self.move_to(stop)?;
            self.job.context.pause(DRAG_STEP)?;
        }
        self.drain()?;
        self.job.context.pause(Input::BEFORE_LAST_MOVE)?;
        self.move_to(end)?;
        // Drag and drop has to agree on the target before the release, and needs a motion after that.
        self.drain()?;
        self.move_to(end)?;
        self.job.context.pause(6 * DRAG_STEP)?;
        self.move_to(end)?;
        self.release(held)
    }

    pub fn scroll(&mut self, at: Point, dx: i32, dy: i32) -> Result<()> {
        self.approach(at)?;
        self.drain()?;
        for (lines, back, forth) in [(dy, 4, 5), (dx, 6, 7)] {
            let mut notches = lines.unsigned_abs().div_ceil(LINES_PER_NOTCH);
            let is_paced = self.job.wheel_pace == WheelPace::NotchPerLayout;
            while notches > 0 {
                let button = if lines < 0 { back } else { forth };
                let count = if is_paced { 1 } else { notches.min(NOTCHES_PER_BURST) };
                self.press(at, button, count, "Some or all of the scrolling was sent.")?;
                self.settle()?;
                if is_paced {
                    self.job.wait_for_layout()?;
                }
                notches -= count;
            }
        }
        Ok(())
    }

    /// Clicks `count` times or, for none, presses and holds. Nothing can come between the checks and the press.
    fn press(&mut self, at: Point, button: u8, count: u32, progress: &str) -> Result<()> {
        let (job, line) = (self.job, self.job.line);
        job.check_focus()?;
        if job.means == Means::Seat && !job.may_use_seat(&mut self.turn)? {
            return Err(Error::refused("Another app holds the pointer. Try again in a moment."));
        }
        let (window, physical) = (job.check_point(at)?, self.physical(button)?);
        line.alone(|| {
            self.place(window, at)?;
            let grabs = self.check_button(window, button)?;
            if count == 0 {
                self.will_hold(BUTTON_PRESS_EVENT, physical)?;
            }
            for _ in 0..count.max(1) {
                let held = self.down.len();
                match self.seat() {
                    Some(seat) => {
                        line.shielded(seat, &grabs, button, || self.hold(BUTTON_PRESS_EVENT, physical))?
                    }
                    None => self.hold(BUTTON_PRESS_EVENT, physical)?,
                }
                job.note(progress);
                self.release(held + usize::from(count == 0))?;
            }
            Ok(())
        })
    }

    /// Refuses a press that is someone's shortcut. Gives the windows whose grabs would only raise or focus.
    fn check_button(&self, window: u32, button: u8) -> Result<Vec<u32>> {
        let (line, pointer) = (self.job.line, self.seat().map_or(Seat::USERS_POINTER, |seat| seat.pointer));
        let windows = line.lineage(window)?;
        let grabbed = |modifiers| line.grabbed(&windows, pointer, &[(Press::Button(button), modifiers)]);
        let plain = grabbed(0)?;
        let exact = if self.modifiers == 0 { plain.clone() } else { grabbed(self.modifiers)? };
        if exact.iter().all(|window| plain.contains(window) && *window != line.root) {
            return Ok(exact);
        }
        Err(Error::refused(
            "That button, with those modifiers, is a shortcut of the window manager or of another program, so it was not pressed.",
        ))
    }

    fn approach(&mut self, at: Point) -> Result<()> {
        self.job.check_point(at)?;
        // Menus ignore a pointer that has entered but not moved.
        let beside = Point::new(at.x + 1.0, at.y);
        if self.job.check_point(beside).is_ok() {
            self.move_to(beside)?;
        }
        self.move_to(at)
    }

    /// The part of a drag that lies outside the window and its menus is skipped.
    fn move_to(&mut self, point: Point) -> Result<()> {
        match self.job.check_point(point) {
            Err(error) if error.kind == ErrorKind::Invalid => Ok(()),
            // The app may have put what it drags under the user's pointer.
            Err(error) if error.kind == ErrorKind::NotFocused && !self.down.is_empty() => {
                self.place(self.job.target.client.id, point).and_then(|()| self.job.line.sync())
            }
            window => self.job.line.alone(|| self.place(window?, point)),
        }
    }

    fn place(&mut self, window: u32, point: Point) -> Result<()> {
        let place = self.job.on_screen(point);
        match &mut self.hand {
            &mut Hand::Seat(seat) => return self.reach(seat, window, place),
            Hand::Message(messenger) => messenger.aim(self.job.line, window, place)?,
            Hand::User => {}
        }
        self.emit(MOTION_NOTIFY_EVENT, 0, place)
    }

    /// Puts the seat's pointer inside the window itself, never on the window manager's frame around it.
    pub fn reach(&mut self, seat: Seat, window: u32, place: (i16, i16)) -> Result<()> {
        let lineage = self.job.line.lineage(window)?;
        self.turn.reach(seat, place, &lineage)
    }

    /// A window manager holds a press back while it looks at it, and a ping could overtake it meanwhile.
    fn settle(&self) -> Result<()> {
        if self.job.means == Means::User {
            let is_up = || Ok(u16::from(self.users_pointer()?.mask) & ANY_BUTTON == 0);
            wait::holds(self.job.context, Duration::from_secs(1), is_up)?;
        }
        self.drain()
    }

    fn users_pointer(&self) -> Result<QueryPointerReply> {
        reply(self.job.line.connection.query_pointer(self.job.line.root))
    }

    /// The button that has this meaning, which differs for a left-handed user.
    fn physical(&self, logical: u8) -> Result<u8> {
        if self.job.means == Means::Message {
            return Ok(logical);
        }
        let line = self.job.line;
        let map = line.on(self.seat(), || reply(line.connection.get_pointer_mapping()))?.map;
        Ok((1..=u8::MAX).zip(map).find(|pair| pair.1 == logical).map_or(logical, |pair| pair.0))
    }
}

fn number(button: Button) -> u8 {
    match button {
        Button::Left => 1,
        Button::Middle => 2,
        Button::Right => 3,
    }
}
