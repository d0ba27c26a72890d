//! The user's keyboard focus.

use std::time::Duration;

use desktop::{Context, Delivery, Error, Result, wait};
use x11rb::CURRENT_TIME;
use x11rb::protocol::xinput::{ConnectionExt as _, Device, DeviceType};
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, FOCUS_IN_EVENT, FOCUS_OUT_EVENT,
    FocusInEvent, InputFocus, KEY_RELEASE_EVENT, KeyPressEvent, NotifyDetail, NotifyMode, StackMode,
};

use super::{Checked, Display, Target, reply};

/// Marks a request as a pager's, which window managers honour as the user's own wish.
pub const FROM_PAGER: u32 = 2;
const NO_KEY: u8 = 8;

pub fn focus_event(window: u32, response_type: u8) -> FocusInEvent {
    let (detail, mode) = (NotifyDetail::NONLINEAR, NotifyMode::NORMAL);
    FocusInEvent { response_type, event: window, sequence: 0, detail, mode }
}

impl Display {
    pub fn active_window(&self) -> Result<Option<u32>> {
        let active = self.property(self.root, self.atoms._NET_ACTIVE_WINDOW);
        if self.has_manager()? {
            return Ok(active.numbers().first().copied().filter(|&window| window != x11rb::NONE));
        }
        Ok(self.focus_chain()?.pop())
    }

    pub(super) fn has_manager(&self) -> Result<bool> {
        let root = reply(self.connection.get_window_attributes(self.root))?;
        Ok(root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT))
    }

    pub fn request_focus(&self, window: u32) -> Result<()> {
        let connection = &self.connection;
        if self.has_manager()? {
            return self.ask_manager(
                window,
                self.atoms._NET_ACTIVE_WINDOW,
                [FROM_PAGER, CURRENT_TIME, 0, 0, 0],
            );
        }
        connection
            .configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE))
            .checked()?;
        connection.set_input_focus(InputFocus::PARENT, window, CURRENT_TIME).checked()?;
        self.sync()
    }

    /// Tells a window that it has gained or lost the focus, which itself stays where it is.
    pub fn tell_focus(&self, window: u32, response_type: u8) -> Result<()> {
        let focus = focus_event(window, response_type);
        self.connection.send_event(false, window, EventMask::NO_EVENT, focus).checked()?;
        self.sync()
    }

    /// Openbox 3.6 takes the coming and going of another seat's focus for the user's (seen here). This puts it
    /// right, if the user's keys still go to `home`, and says whether that was so.
    pub fn correct_manager(&self, active: Option<u32>, home: u32) -> Result<bool> {
        let masters = reply(self.connection.xinput_xi_query_device(Device::ALL_MASTER))?.infos;
        let mut keyboards = masters.iter().filter(|it| it.type_ == DeviceType::MASTER_KEYBOARD);
        let is_misled =
            active.is_none_or(|active| keyboards.any(|it| self.sends_keys_to(it.deviceid, active)));
        let chain = self.focus_chain()?;
        let Some(&frame) = chain.last().filter(|_| is_misled && chain.contains(&home)) else {
            return Ok(false);
        };
        // The server sends no event for a focus that stays where it is. Openbox listens on its frames.
        let focus =
            FocusInEvent { detail: NotifyDetail::NONLINEAR_VIRTUAL, ..focus_event(frame, FOCUS_IN_EVENT) };
        self.connection.send_event(false, frame, EventMask::FOCUS_CHANGE, focus).checked()?;
        self.sync().map(|()| true)
    }

    /// Whether the focus of this keyboard is in the window.
    pub fn sends_keys_to(&self, keyboard: u16, window: u32) -> bool {
        let focus = reply(self.connection.xinput_xi_get_focus(keyboard));
        focus.and_then(|it| self.ancestry(it.focus)).is_ok_and(|chain| chain.contains(&window))
    }

    /// Asks a window to put the focus of its app's keyboard on itself, as a window manager does.
    pub fn offer_focus(&self, window: u32) -> Result<()> {
        let data = [self.atoms.WM_TAKE_FOCUS, CURRENT_TIME, 0, 0, 0];
        let offer = ClientMessageEvent::new(32, window, self.atoms.WM_PROTOCOLS, data);
        self.connection.send_event(false, window, EventMask::NO_EVENT, offer).checked()?;
        self.sync()
    }

    /// The window that gets the keys, and its ancestors. The values 0 and 1 name no window.
    fn focus_chain(&self) -> Result<Vec<u32>> {
        let focus = reply(self.connection.get_input_focus())?.focus;
        Ok(if focus > 1 { self.ancestry(focus).unwrap_or_default() } else { Vec::new() })
    }
}

impl Target {
    /// Whether the server sends keys to this window, or to a menu of its app.
    pub fn has_focus(&self) -> Result<bool> {
        let chain = self.display.focus_chain()?;
        Ok(chain.contains(&self.client.id)
            || self.own_popups()?.iter().any(|popup| chain.contains(&popup.id)))
    }

    /// The server is asked too, as Openbox 3.6 takes the second seat's focus for the user's (seen here).
    pub fn sibling_has_focus(&self) -> Result<bool> {
        let mut holders = self.display.focus_chain()?.into_iter().chain(self.display.active_window()?);
        Ok(holders.any(|it| it != self.client.id && self.siblings.contains(&it)))
    }

    pub fn activate(&self, context: &Context) -> Result<Delivery> {
        let (display, id) = (&self.display, self.client.id);
        display.request_focus(id)?;
        let in_front =
            || Ok(display.is_viewable(id) && display.active_window()? == Some(id) && self.has_focus()?);
        if !wait::holds(context, Duration::from_secs(2), in_front)? {
            return Err(Error::not_focused(
                "The window manager did not give the window the focus. A dialog or menu may be in the way: list the app's windows.",
            ));
        }
        self.await_rest(context)?;
        display.drain(context, id)?;
        Ok(Delivery::Sent)
    }

    /// Openbox 3.6 slides a restored window into place, and gives it the focus on the way (seen here).
    pub(super) fn await_rest(&self, context: &Context) -> Result<()> {
        let mut area = self.area;
        let mut is_moving = self.window.minimized;
        while is_moving {
            context.pause(Duration::from_millis(100))?;
            is_moving = std::mem::replace(&mut area, self.display.area(self.client.id)?) != area;
        }
        Ok(())
    }

    /// Sends the release of a key that does not exist, and waits until the app has taken it.
    pub fn release_no_key(&self, context: &Context) -> Result<()> {
        let (display, window) = (&self.display, self.client.id);
        let release = KeyPressEvent {
            response_type: KEY_RELEASE_EVENT,
            detail: NO_KEY,
            root: display.root,
            event: window,
            same_screen: true,
            ..Default::default()
        };
        display.connection.send_event(false, window, EventMask::NO_EVENT, release).checked()?;
        display.sync().and_then(|()| display.drain(context, window))
    }

    /// Runs `action` while the app believes that this window has the focus.
    pub fn as_if_focused<T>(&self, context: &Context, action: impl FnOnce() -> Result<T>) -> Result<T> {
        let (display, event) = (&self.display, self.client.id);
        let tell = |kind| display.tell_focus(event, kind);
        tell(FOCUS_IN_EVENT)?;
        let outcome = display.drain(context, event).and_then(|()| action());
        if self.has_focus() == Ok(false) {
            let _ = tell(FOCUS_OUT_EVENT);
        }
        outcome
    }

    /// Runs `action` while the app believes that this window lacks the focus.
    pub fn as_if_unfocused<T>(&self, context: &Context, action: impl FnOnce() -> Result<T>) -> Result<T> {
        let (display, window) = (&self.display, self.client.id);
        display.tell_focus(window, FOCUS_OUT_EVENT)?;
        let outcome = display.drain(context, window).and_then(|()| action());
        if self.has_focus() == Ok(true) {
            display.tell_focus(window, FOCUS_IN_EVENT)?;
            display.drain(context, window)?;
        }
        outcome
    }
}
