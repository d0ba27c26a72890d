//! Arranging and closing windows. The window manager and the app have the last word.

use desktop::{Context, Delivery, Error, Result, WindowAction, WindowKind};
use x11rb::CURRENT_TIME;
use x11rb::protocol::xproto::{ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, Gravity};

use super::focus::FROM_PAGER;
use super::{Checked, Display, Target};

const ICONIC: u32 = 3;
/// The bits of `_NET_MOVERESIZE_WINDOW` that say which numbers count.
const POSITION: u32 = 0b0011 << 8;
const SIZE: u32 = 0b1100 << 8;

impl Target {
    pub fn control(&self, context: &Context, action: WindowAction) -> Result<Delivery> {
        let (display, id, frame, area) = (&self.display, self.client.id, self.window.frame, self.area);
        // The X window is bigger than the frame by the shadow that the app draws.
        match action {
            WindowAction::Move(to) => {
                let (x, y) = ((to.x - frame.x + area.x) as i32, (to.y - frame.y + area.y) as i32);
                self.place(POSITION, [x as u32, y as u32, 0, 0], ConfigureWindowAux::new().x(x).y(y))?;
            }
            WindowAction::Resize { width, height } => {
                let width = (width - frame.width + area.width) as u32;
                let height = (height - frame.height + area.height) as u32;
                self.place(
                    SIZE,
                    [0, 0, width, height],
                    ConfigureWindowAux::new().width(width).height(height),
                )?;
            }
            WindowAction::Minimize if !display.has_manager()? => {
                return Err(Error::unsupported("There is no window manager, so nothing can be minimized."));
            }
            WindowAction::Minimize => {
                display.ask_manager(id, display.atoms.WM_CHANGE_STATE, [ICONIC, 0, 0, 0, 0])?
            }
            WindowAction::Restore => return self.restore(context),
            WindowAction::Raise => return self.raise(context),
            WindowAction::Close => display.ask_to_close(&[id])?,
        }
        Ok(Delivery::Sent)
    }

    fn place(
        &self,
        parts: u32,
        [x, y, width, height]: [u32; 4],
        unmanaged: ConfigureWindowAux,
    ) -> Result<()> {
        let (display, id) = (&self.display, self.client.id);
        // Static gravity makes the numbers those of the app's own area, whatever the decorations.
        let flags = u32::from(Gravity::STATIC) | parts | FROM_PAGER << 12;
        display.configure(id, display.atoms._NET_MOVERESIZE_WINDOW, [flags, x, y, width, height], unmanaged)
    }
}

impl Display {
    /// Asks the app's main windows to close. Its dialogs go with them.
    pub fn quit(&self, owner: u32) -> Result<Delivery> {
        let mut windows = self.windows(owner)?;
        let has_normal = windows.iter().any(|window| window.kind == WindowKind::Normal);
        let kind = if has_normal { WindowKind::Normal } else { WindowKind::Dialog };
        windows.retain(|window| window.kind == kind);
        let ids: Vec<u32> = windows.iter().map(|window| window.id.0 as u32).collect();
        self.ask_to_close(&ids).map(|()| Delivery::Sent)
    }

    /// Straight to the app: a window manager would kill one that does not take the request.
    fn ask_to_close(&self, windows: &[u32]) -> Result<()> {
        let (protocols, delete) = (self.atoms.WM_PROTOCOLS, self.atoms.WM_DELETE_WINDOW);
        if !windows.iter().all(|&window| self.property(window, protocols).numbers().contains(&delete)) {
            return Err(Error::unsupported(
                "The window takes no request to close, and Glovebox never kills an app. Use the app's own command.",
            ));
        }
        for &window in windows {
            let request = ClientMessageEvent::new(32, window, protocols, [delete, CURRENT_TIME, 0, 0, 0]);
            self.connection.send_event(false, window, EventMask::NO_EVENT, request).checked()?;
        }
        self.sync()
    }

    /// By a request to the window manager or, without one, directly.
    pub(super) fn configure(
        &self,
        window: u32,
        request: u32,
        data: [u32; 5],
        unmanaged: ConfigureWindowAux,
    ) -> Result<()> {
        if self.supports(request)? {
            return self.ask_manager(window, request, data);
        }
        self.connection.configure_window(window, &unmanaged).checked()?;
        self.sync()
    }

    pub(super) fn supports(&self, feature: u32) -> Result<bool> {
        Ok(self.has_manager()?
            && self.property(self.root, self.atoms._NET_SUPPORTED).numbers().contains(&feature))
    }

    pub(super) fn ask_manager(&self, window: u32, request: u32, data: [u32; 5]) -> Result<()> {
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let message = ClientMessageEvent::new(32, window, request, data);
        self.connection.send_event(false, self.root, manager, message).checked()?;
        self.sync()
    }
}
