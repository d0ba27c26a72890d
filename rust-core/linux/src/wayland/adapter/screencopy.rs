//! A picture of one output, by the wlr-screencopy protocol.

use std::fs::File;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;

use desktop::{Error, Result};
use image::RgbImage;
use rustix::fs::{MemfdFlags, memfd_create};
use wayland_client::globals::registry_queue_init;
use wayland_client::protocol::wl_output::{self, WlOutput};
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::{wl_buffer::WlBuffer, wl_shm_pool::WlShmPool};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum, delegate_noop};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_frame_v1::{
    self as frame, ZwlrScreencopyFrameV1,
};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1;

use super::to_image;

/// The first version in which an output tells its name.
const NAMED_OUTPUTS: u32 = 4;

#[derive(Default)]
struct Copying {
    outputs: Vec<(String, WlOutput)>,
    is_turned: Vec<WlOutput>,
    /// The format, width, height and stride that the compositor asks for.
    shape: Option<(Format, u32, u32, u32)>,
    is_upside_down: bool,
    has_succeeded: Option<bool>,
}

pub fn copy(output: &str) -> Result<RgbImage> {
    try_copy(output).map_err(|error| {
        Error::unsupported(format!("sway gave no picture ({error}). Read the window with getAXState()."))
    })
}

fn try_copy(name: &str) -> std::result::Result<RgbImage, Box<dyn std::error::Error>> {
    let (globals, mut queue) = registry_queue_init::<Copying>(&Connection::connect_to_env()?)?;
    let (handle, mut copy) = (queue.handle(), Copying::default());
    for global in
        globals.contents().clone_list().iter().filter(|it| it.interface == WlOutput::interface().name)
    {
        globals.registry().bind::<WlOutput, _, _>(global.name, NAMED_OUTPUTS, &handle, ());
    }
    queue.roundtrip(&mut copy)?;
    let (_, output) = copy.outputs.iter().find(|(own, _)| own == name).ok_or("the output has gone")?;
    if copy.is_turned.contains(output) {
        return Err("the output is rotated or flipped".into());
    }
    let manager: ZwlrScreencopyManagerV1 = globals.bind(&handle, 1..=1, ())?;
    let frame = manager.capture_output(0, output, &handle, ());
    queue.roundtrip(&mut copy)?;
    let (format, width, height, stride) = copy.shape.ok_or("it offers no format")?;
    let red = match format {
        Format::Xbgr8888 | Format::Abgr8888 => 0,
        Format::Xrgb8888 | Format::Argb8888 => 2,
        _ => return Err("the output does not have 8 bits to a colour".into()),
    };
    let mut pixels = vec![0; stride as usize * height as usize];
    let memory = File::from(memfd_create("picture", MemfdFlags::CLOEXEC)?);
    memory.set_len(pixels.len() as u64)?;
    let shm: WlShm = globals.bind(&handle, 1..=1, ())?;
    let pool = shm.create_pool(memory.as_fd(), pixels.len().try_into()?, &handle, ());
    frame.copy(&pool.create_buffer(0, width as i32, height as i32, stride as i32, format, &handle, ()));
    while copy.has_succeeded.is_none() {
        queue.blocking_dispatch(&mut copy)?;
    }
    memory.read_exact_at(&mut pixels, 0)?;
    let image = to_image(&pixels, (width, height, stride), red).filter(|_| copy.has_succeeded == Some(true));
    let image = image.ok_or("the copy failed")?;
    Ok(if copy.is_upside_down { image::imageops::flip_vertical(&image) } else { image })
}

impl Dispatch<WlOutput, ()> for Copying {
    fn event(
        copy: &mut Self,
        output: &WlOutput,
        event: wl_output::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_output::Event::Name { name } => copy.outputs.push((name, output.clone())),
            wl_output::Event::Geometry { transform, .. }
                if transform != WEnum::Value(wl_output::Transform::Normal) =>
            {
                copy.is_turned.push(output.clone())
            }
            _ => {}
        }
    }
}

impl Dispatch<ZwlrScreencopyFrameV1, ()> for Copying {
    fn event(
        copy: &mut Self,
        _: &ZwlrScreencopyFrameV1,
        event: frame::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            frame::Event::Buffer { format: WEnum::Value(format), width, height, stride } => {
                copy.shape = Some((format, width, height, stride))
            }
            frame::Event::Flags { flags } => {
                copy.is_upside_down = flags == WEnum::Value(frame::Flags::YInvert)
            }
            frame::Event::Ready { .. } => copy.has_succeeded = Some(true),
            frame::Event::Failed => copy.has_succeeded = Some(false),
            _ => {}
        }
    }
}

crate::wayland::registry::ignore_registry!(Copying);
delegate_noop!(Copying: ignore WlShm);
delegate_noop!(Copying: ignore WlShmPool);
delegate_noop!(Copying: ignore WlBuffer);
delegate_noop!(Copying: ignore ZwlrScreencopyManagerV1);
