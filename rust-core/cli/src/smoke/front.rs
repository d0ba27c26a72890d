//! The window that stands for the user's work. On an empty desktop any app that opens gets the focus,
//! and nothing would be in the background, so there we open a window of our own.

use std::error::Error;
use std::time::{Duration, Instant};

use desktop::{Context, StopLatch, wait};
use linux::FrontWindow;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

type Fallible<T> = Result<T, Box<dyn Error>>;

const STEADY_TIME: Duration = Duration::from_millis(500);
const OPENING_TIME: Duration = Duration::from_secs(5);

fn context() -> Context {
    Context::new(2 * OPENING_TIME, StopLatch::default())
}

pub struct Front {
    x: RustConnection,
    root: u32,
    active_atom: u32,
    window: u32,
    /// Under Wayland, where only the compositor knows the window and can give it the focus.
    native: Option<FrontWindow>,
}

impl Front {
    pub fn hold() -> Fallible<Self> {
        let (x, screen) = x11rb::connect(None)?;
        let root = x.setup().roots[screen].root;
        let active_atom = x.intern_atom(false, b"_NET_ACTIVE_WINDOW")?.reply()?.atom;
        let mut front = Self { x, root, active_atom, window: 0, native: None };
        if let Some(socket) = server::Display::wayland_socket() {
            let find = || FrontWindow::find(&context(), os::stream::listener_pid(&socket));
            if !find()?.exists() {
                front.open_window()?;
                wait::holds(&context(), OPENING_TIME, || Ok(find()?.exists()))?;
            }
            return Ok(Self { native: Some(find()?), ..front });
        }
        front.window = front.active()?;
        // The window manager may still name a window that has closed.
        if front.x.get_window_attributes(front.window)?.reply().is_err() {
            front.window = 0;
        }
        if front.window == 0 {
            front.window = front.open_window()?;
            front.restore()?;
        }
        Ok(front)
    }

    /// Takes the focus back from the editor, which we start ourselves and not through Glovebox.
    pub fn restore(&self) -> Fallible<()> {
        let deadline = Instant::now() + Duration::from_secs(5);
        // An editor that is still starting can ask for the focus once more.
        let mut lost_at = Instant::now();
        while lost_at.elapsed() < STEADY_TIME && Instant::now() < deadline {
            if self.refocus()? {
                lost_at = Instant::now();
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    /// Says whether the window had lost the focus.
    fn refocus(&self) -> Fallible<bool> {
        const FROM_A_PAGER: u32 = 2;
        if let Some(native) = &self.native {
            return Ok(native.refocus(&context())?);
        }
        let is_lost = self.active()? != self.window;
        if is_lost {
            let request =
                ClientMessageEvent::new(32, self.window, self.active_atom, [FROM_A_PAGER, 0, 0, 0, 0]);
            self.x.send_event(false, self.root, EventMask::SUBSTRUCTURE_REDIRECT, request)?.check()?;
        }
        Ok(is_lost)
    }

    fn active(&self) -> Fallible<u32> {
        let reply =
            self.x.get_property(false, self.root, self.active_atom, AtomEnum::WINDOW, 0, 1)?.reply()?;
        Ok(reply.value32().and_then(|mut values| values.next()).unwrap_or(0))
    }

    fn open_window(&self) -> Fallible<u32> {
        let (window, look) = (self.x.generate_id()?, CreateWindowAux::new().background_pixel(0x00ff_ffff));
        self.x.create_window(0, window, self.root, 0, 0, 240, 40, 0, WindowClass::INPUT_OUTPUT, 0, &look)?;
        let title = b"Glovebox smoke test";
        self.x.change_property8(PropMode::REPLACE, window, AtomEnum::WM_NAME, AtomEnum::STRING, title)?;
        self.x.map_window(window)?.check()?;
        Ok(window)
    }
}
