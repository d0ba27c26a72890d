//! A virtual keyboard and pointer on sway's seat. The keyboard has a keymap of its own, and so can type anything.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsFd;

use desktop::{Chord, Error, Result};
use rustix::fs::{MemfdFlags, memfd_create};
use wayland_client::globals::registry_queue_init;
use wayland_client::protocol::wl_pointer::{Axis, AxisSource, ButtonState};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, EventQueue, delegate_noop};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1;
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;

use super::layout::{Layout, Stroke, keymap_text, mask_of};
use super::{Devices, PLUG_IN_TIME, Reach, Step, button_code, now};
use crate::input::symbol;

const XKB_FORMAT: u32 = 1;
/// The key that stands for a character which the US layout lacks, by its name in XKB and the kernel's number.
const SPARE_KEY: (&str, u32) = ("LSGT", 86);
const NOTCH_POINTS: f64 = 15.0;

struct Silent;

pub struct VirtualDevices {
    queue: EventQueue<Silent>,
    keyboard: ZwpVirtualKeyboardV1,
    pointer: ZwlrVirtualPointerV1,
    layout: Layout,
    spare_symbol: u32,
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::failed(format!(
        "The compositor (sway) takes no virtual input ({cause}). Ask the user to check their desktop."
    ))
}

impl VirtualDevices {
    pub fn create() -> Result<Self> {
        let (globals, queue) =
            registry_queue_init(&Connection::connect_to_env().map_err(failed)?).map_err(failed)?;
        let handle = queue.handle();
        let seat: WlSeat = globals.bind(&handle, 1..=1, ()).map_err(failed)?;
        let keyboards: ZwpVirtualKeyboardManagerV1 = globals.bind(&handle, 1..=1, ()).map_err(failed)?;
        let pointers: ZwlrVirtualPointerManagerV1 = globals.bind(&handle, 1..=1, ()).map_err(failed)?;
        let mut own = Self {
            keyboard: keyboards.create_virtual_keyboard(&seat, &handle, ()),
            pointer: pointers.create_virtual_pointer(Some(&seat), &handle, ()),
            layout: Layout::parse(keymap_text("us", "").as_bytes())?,
            spare_symbol: 0,
            queue,
        };
        own.bind_spare_key(xkeysym::key::less)?;
        own.step(Step::Pause(PLUG_IN_TIME)).map(|()| own)
    }

    fn bind_spare_key(&mut self, symbol: u32) -> Result<()> {
        if std::mem::replace(&mut self.spare_symbol, symbol) == symbol {
            return Ok(());
        }
        let key = format!(r#"replace key <{}> {{ type = "ONE_LEVEL", [ {symbol:#x} ] }};"#, SPARE_KEY.0);
        let text = keymap_text("us", &key) + "\0";
        let mut file = File::from(memfd_create("keymap", MemfdFlags::CLOEXEC).map_err(failed)?);
        file.write_all(text.as_bytes()).map_err(failed)?;
        self.keyboard.keymap(XKB_FORMAT, file.as_fd(), text.len() as u32);
        self.check()
    }

    fn press(&mut self, chord: &Chord, time: u32) -> Result<()> {
        let stroke = match self.layout.stroke(chord).filter(|it| it.code != SPARE_KEY.1) {
            Some(stroke) => stroke,
            None => {
                self.bind_spare_key(symbol(chord.key))?;
                Stroke { code: SPARE_KEY.1, mask: mask_of(chord.modifiers) }
            }
        };
        self.keyboard.modifiers(stroke.mask, 0, 0, 0);
        self.keyboard.key(time, stroke.code, 1);
        self.keyboard.key(time, stroke.code, 0);
        self.keyboard.modifiers(0, 0, 0, 0);
        Ok(())
    }

    fn step(&mut self, step: Step) -> Result<()> {
        let time = now().as_millis() as u32;
        match step {
            Step::Press(chord) => return self.press(&chord, time),
            Step::Hold(modifiers, is_down) => {
                self.keyboard.modifiers(mask_of(modifiers) * u32::from(is_down), 0, 0, 0)
            }
            Step::Move(at) => {
                let [x, y] = [at.x, at.y].map(|share| (share * f64::from(u16::MAX)) as u32);
                self.pointer.motion_absolute(time, x, y, u16::MAX.into(), u16::MAX.into());
            }
            Step::Button(button, is_down) => {
                let state = if is_down { ButtonState::Pressed } else { ButtonState::Released };
                self.pointer.button(time, button_code(button), state);
            }
            Step::Wheel(dx, dy) => {
                for (axis, notches) in [(Axis::HorizontalScroll, dx), (Axis::VerticalScroll, dy)] {
                    if notches != 0 {
                        self.pointer.axis_discrete(time, axis, f64::from(notches) * NOTCH_POINTS, notches);
                        self.pointer.axis_source(AxisSource::Wheel);
                    }
                }
            }
            Step::Pause(length) => return self.check().map(|()| std::thread::sleep(length)),
        }
        self.pointer.frame();
        Ok(())
    }
}

impl Devices for VirtualDevices {
    fn reach(&self, _: &Chord) -> Reach {
        Reach::Quick
    }

    fn perform(&mut self, steps: &[Step]) -> Result<()> {
        steps.iter().try_for_each(|&step| self.step(step))?;
        self.check()
    }

    fn check(&mut self) -> Result<()> {
        self.queue.roundtrip(&mut Silent).map(drop).map_err(failed)
    }
}

crate::wayland::registry::ignore_registry!(Silent);
delegate_noop!(Silent: ignore WlSeat);
delegate_noop!(Silent: ZwpVirtualKeyboardManagerV1);
delegate_noop!(Silent: ZwpVirtualKeyboardV1);
delegate_noop!(Silent: ZwlrVirtualPointerManagerV1);
delegate_noop!(Silent: ZwlrVirtualPointerV1);
