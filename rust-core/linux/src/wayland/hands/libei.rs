//! The devices that GNOME and KWin emulate for the holder of a portal's session.

use std::cell::Cell;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::rc::Rc;
use std::time::{Duration, Instant};

use desktop::{Chord, Error, Point, Rect, Result};
use reis::ei::{self, button::ButtonState, keyboard::KeyState};
use reis::event::{Device, DeviceCapability, EiEvent, EiEventConverter, Region};
use rustix::event::{PollFd, PollFlags, poll};

use super::layout::{Layout, mask_of};
use super::portal::Session;
use super::{Devices, PLUG_IN_TIME, Reach, Step, button_code, now};
use crate::atspi::PATIENCE;

const NOTCH: i32 = 120;
/// GNOME 48 tells an app of a modifier at once, and of a key only after the input method has seen it (seen here).
const HOLDING_TIME: Duration = Duration::from_millis(60);
const USERS_KEYS_TIME: Duration = Duration::from_secs(2);

pub struct Emulated {
    context: ei::Context,
    events: EiEventConverter,
    /// Those that take input now.
    devices: Vec<Device>,
    layout: Option<Layout>,
    /// The modifiers that are down on any keyboard.
    depressed: u32,
    sequence: u32,
    has_ended: bool,
    has_failed: bool,
    session: Session,
}

impl Emulated {
    pub fn connect(mut session: Session) -> Result<Self> {
        let refused = |error: &dyn std::fmt::Display| {
            Error::failed(format!("The compositor gave Glovebox no devices ({error}). Try again."))
        };
        let socket = session.socket.take().ok_or_else(|| refused(&"no connection"))?;
        let context = ei::Context::new(UnixStream::from(socket)).map_err(|error| refused(&error))?;
        let greeting =
            reis::handshake::ei_handshake_blocking(&context, "Glovebox", ei::handshake::ContextType::Sender);
        let events = EiEventConverter::new(&context, greeting.map_err(|error| refused(&error))?);
        let (devices, layout) = (Vec::new(), None);
        let mut own = Self {
            context,
            events,
            devices,
            layout,
            depressed: 0,
            sequence: 0,
            has_ended: false,
            has_failed: false,
            session,
        };
        let is_ready = |own: &Self| {
            own.layout.is_some()
                && own.devices.iter().any(|it| it.has_capability(DeviceCapability::PointerAbsolute))
        };
        if !own.pump_until(PATIENCE, is_ready)? {
            return Err(refused(&"no keyboard or pointer came"));
        }
        own.pump_until(PLUG_IN_TIME, |_| false).map(|_| own)
    }

    /// Says whether the test passed in time.
    fn pump_until(&mut self, limit: Duration, test: impl Fn(&Self) -> bool) -> Result<bool> {
        let give_up = Instant::now() + limit;
        loop {
            self.has_ended |= self.context.flush().is_err() || self.context.read().is_err();
            while let Some(event) = self.context.pending_event() {
                if let reis::PendingRequestResult::Request(event) = event {
                    self.has_ended |= self.events.handle_event(event).is_err();
                }
            }
            while let Some(event) = self.events.next_event() {
                self.note(event)?;
            }
            if self.has_ended || self.context.flush().is_err() {
                return Err(self.session.withdrawn());
            }
            let left = give_up.saturating_duration_since(Instant::now());
            if test(self) || left.is_zero() {
                return Ok(test(self));
            }
            // An interrupted wait only makes the loop turn once more.
            let _ = poll(&mut [PollFd::new(&self.context, PollFlags::IN)], left.try_into().ok().as_ref());
        }
    }

    fn note(&mut self, event: EiEvent) -> Result<()> {
        use DeviceCapability::{Button, Keyboard, PointerAbsolute, Scroll};
        match event {
            EiEvent::SeatAdded(it) => it.seat.bind_capabilities(Keyboard | PointerAbsolute | Button | Scroll),
            EiEvent::DeviceResumed(it) => {
                self.sequence += 1;
                it.device.device().start_emulating(it.serial, self.sequence);
                self.layout = read_layout(&it.device)?.or(self.layout.take());
                self.devices.push(it.device);
            }
            EiEvent::DevicePaused(it) => self.devices.retain(|device| *device != it.device),
            EiEvent::DeviceRemoved(it) => self.devices.retain(|device| *device != it.device),
            EiEvent::KeyboardModifiers(it) => {
                self.depressed = it.depressed;
                self.layout
                    .iter_mut()
                    .for_each(|layout| (layout.group, layout.locks) = (it.group, it.locked));
            }
            EiEvent::Disconnected(_) => self.has_ended = true,
            _ => {}
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<()> {
        let is_done = Rc::new(Cell::new(false));
        let (done, callback) = (is_done.clone(), self.events.connection().connection().sync(1));
        self.events.add_callback_handler(callback, move |_| done.set(true));
        if self.pump_until(PATIENCE, |_| is_done.get())? { Ok(()) } else { Err(super::late()) }
    }

    /// Sends one event as a frame of its own, on the first device that has the interface and suits.
    fn emit<T: ei::Interface>(&self, suits: impl Fn(&Device) -> bool, send: impl FnOnce(T)) -> Result<()> {
        let found =
            self.devices.iter().filter(|it| suits(it)).find_map(|it| Some((it, it.interface::<T>()?)));
        let (device, interface) = found.ok_or_else(|| {
            Error::failed("The compositor takes no such input now, or that point is on no screen. Try again.")
        })?;
        send(interface);
        device.device().frame(self.events.connection().serial(), now().as_micros() as u64);
        Ok(())
    }

    fn keys(&self, codes: &[u32], is_down: bool) -> Result<()> {
        let state = if is_down { KeyState::Press } else { KeyState::Released };
        codes.iter().try_for_each(|&code| self.emit(|_| true, |it: ei::Keyboard| it.key(code, state)))
    }

    fn step(&mut self, step: Step) -> Result<()> {
        let modifier_keys = |mask| self.layout.as_ref().map(|it| it.modifier_keys(mask)).unwrap_or_default();
        let points = |device: &Device| device.has_capability(DeviceCapability::PointerAbsolute);
        match step {
            Step::Press(chord) => {
                let stroke = self.layout.as_ref().and_then(|layout| layout.stroke(&chord));
                let stroke =
                    stroke.ok_or_else(|| Error::failed("The user changed the layout. Try again."))?;
                let held = modifier_keys(stroke.mask);
                self.keys(&[&held[..], &[stroke.code]].concat(), true)?;
                self.keys(&[stroke.code], false)?;
                if !held.is_empty() {
                    self.pump_until(HOLDING_TIME, |_| false)?;
                }
                self.keys(&held, false)
            }
            Step::Hold(modifiers, is_down) => self.keys(&modifier_keys(mask_of(modifiers)), is_down),
            Step::Move(at) => self.emit(
                |device| device.regions().iter().any(|region| holds(region, at)),
                |it: ei::PointerAbsolute| it.motion_absolute(at.x as f32, at.y as f32),
            ),
            Step::Button(button, is_down) => {
                let state = if is_down { ButtonState::Press } else { ButtonState::Released };
                self.emit(points, |it: ei::Button| it.button(button_code(button), state))
            }
            Step::Wheel(dx, dy) => {
                self.emit(points, |it: ei::Scroll| it.scroll_discrete(dx * NOTCH, dy * NOTCH))
            }
            Step::Pause(length) => self.pump_until(length, |_| false).map(drop),
        }
    }
}

fn holds(region: &Region, at: Point) -> bool {
    Rect::new(region.x.into(), region.y.into(), region.width.into(), region.height.into()).contains(at)
}

fn read_layout(device: &Device) -> Result<Option<Layout>> {
    let Some(keymap) = device.keymap() else { return Ok(None) };
    let mut text = vec![0; keymap.size as usize];
    let read = keymap.fd.try_clone().and_then(|fd| File::from(fd).read_exact_at(&mut text, 0));
    read.map_err(|error| {
        Error::failed(format!("The keyboard's layout cannot be read ({error}). Try again."))
    })?;
    Layout::parse(&text).map(Some)
}

impl Devices for Emulated {
    fn reach(&self, chord: &Chord) -> Reach {
        let stroke = self.layout.as_ref().and_then(|layout| layout.stroke(chord));
        stroke.map_or(Reach::Missing, |stroke| if stroke.mask == 0 { Reach::Quick } else { Reach::Held })
    }

    fn await_users_keys(&mut self) -> Result<()> {
        self.pump_until(USERS_KEYS_TIME, |own| own.depressed == 0).map(drop)
    }

    fn perform(&mut self, steps: &[Step]) -> Result<()> {
        if !self.pump_until(Duration::ZERO, |own| own.depressed == 0)? {
            return Err(Error::refused("The user is holding a modifier key. Try again in a moment."));
        }
        // A failure in mid-burst ends the connection, and the compositor lets go of what is down.
        let outcome = steps.iter().try_for_each(|&step| self.step(step));
        self.has_failed = outcome.is_err();
        outcome.and_then(|()| self.sync())
    }

    fn check(&mut self) -> Result<()> {
        if self.has_failed {
            return Err(Error::failed("The devices are of no more use."));
        }
        self.pump_until(Duration::ZERO, |_| true).map(drop)
    }
}
