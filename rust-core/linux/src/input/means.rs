//! Which way input goes to which toolkit.

use desktop::{Button, Chord, Error, Input, Key, Modifiers, NamedKey, Result};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};

use crate::apps::process;
use crate::atspi::Toolkit;
use crate::x11::{Display, Target, reply};

/// The window managers under which the seat passes its tests. Their forks have longer names.
const TESTED_MANAGERS: &[&str] = &["Openbox", "Xfwm4", "Metacity", "Mutter", "KWin"];
/// The same under Xwayland, where the focus and the stacking are the compositor's.
const TESTED_COMPOSITORS: &[&str] = &["GNOME Shell", "KWin", "wlroots wm"];

/// The user's `linux.seat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatSetting {
    Auto,
    On,
    Off,
}

/// Why the seat is on, or why it is off.
pub type Decision = std::result::Result<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// XTest on the user's own devices.
    User,
    /// XTest on a second pair of master devices.
    Seat,
    /// Events addressed to the window, which some toolkits ignore.
    Message,
}

impl SeatSetting {
    pub fn decide(self, display: &Display) -> Decision {
        match self {
            Self::On => Ok("linux.seat is \"on\"".into()),
            Self::Off => Err("linux.seat is \"off\"".into()),
            Self::Auto => match manager_name(display) {
                Some(name) if is_xwayland() && TESTED_COMPOSITORS.contains(&name.as_str()) => {
                    Ok(format!("it is tested under Xwayland with {name}"))
                }
                _ if is_xwayland() => {
                    Err("it is not tested under this compositor's Xwayland (`glovebox config set linux.seat on` turns it on)".into())
                }
                Some(name) if TESTED_MANAGERS.contains(&name.as_str()) => {
                    Ok(format!("it is tested under {name}"))
                }
                name => Err(format!(
                    "it is not tested under {} (`glovebox config set linux.seat on` turns it on)",
                    name.as_deref().unwrap_or("this window manager")
                )),
            },
        }
    }
}

fn is_xwayland() -> bool {
    std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}

fn manager_name(display: &Display) -> Option<String> {
    let connection = &display.connection;
    let read = |window, name| reply(connection.get_property(false, window, name, AtomEnum::ANY, 0, 16)).ok();
    let check = reply(connection.intern_atom(true, b"_NET_SUPPORTING_WM_CHECK")).ok()?.atom;
    let window = read(display.root, check)?.value32()?.next()?;
    let name = read(window, display.atoms._NET_WM_NAME)?.value;
    Some(String::from_utf8_lossy(&name).replace(printable::is_unprintable, ""))
        .filter(|name| !name.is_empty())
}

impl Means {
    /// The means for background input. Keys prefer messages, which no other window can get.
    pub fn choose(target: &Target, toolkit: Toolkit, input: &Input, seat: &Decision) -> Result<Self> {
        use Toolkit::{Chromium, Firefox, Gtk3, LibreOffice, Qt};
        let toolkit = if toolkit == Toolkit::Other { loaded_toolkit(target.client.pid) } else { toolkit };
        // Java gives keys to whichever of its windows has the user's focus (seen here in jEdit 5.5).
        if toolkit == Toolkit::Swing
            && matches!(input, Input::Keys(_) | Input::Text(_))
            && target.sibling_has_focus()?
        {
            return Err(Error::unsupported(
                "Another of the app's windows has the focus, and would get the keys.",
            ));
        }
        let takes_messages = match input {
            Input::Keys(_) | Input::Text(_) => {
                matches!(toolkit, Gtk3 | Qt | Chromium | Firefox | LibreOffice)
            }
            // GTK 3.24 drops pointer messages under Xwayland 22.1, and some to a minimised window (seen here).
            _ if is_xwayland() || target.window.minimized => false,
            Input::Click { button, .. } | Input::Drag { button, .. } if *button != Button::Left => false,
            Input::Scroll { .. } => matches!(toolkit, Gtk3 | LibreOffice),
            _ => matches!(toolkit, Gtk3 | Qt | Chromium | LibreOffice),
        };
        let prefers_messages = match input {
            // GTK's menus grab the device that opened them, and take a message for the user's keyboard.
            Input::Keys(chords) => matches!(toolkit, Qt | Chromium) || !chords.iter().any(may_open_menu),
            Input::Text(_) => true,
            _ => false,
        };
        match seat {
            _ if target.window.minimized && !takes_messages => {
                Err(Error::unsupported("This input cannot reach the window while it is minimised."))
            }
            Ok(_) if target.window.minimized || takes_messages && prefers_messages => Ok(Self::Message),
            Ok(_) => Ok(Self::Seat),
            Err(_) if takes_messages => Ok(Self::Message),
            Err(why) => Err(Error::unsupported(format!(
                "In the background this input needs the second seat, which is off because {why}."
            ))),
        }
    }
}

/// These two must be known even with no tree. By the seat, Qt 5.15 applies the user's Shift to our keys, and Java
/// may give them to another window (both seen here).
pub fn loaded_toolkit(pid: u32) -> Toolkit {
    if process::has_loaded(pid, &["/libQt5XcbQpa.so", "/libQt6XcbQpa.so"]) {
        Toolkit::Qt
    } else if process::has_loaded(pid, &["/libawt_xawt.so"]) {
        Toolkit::Swing
    } else {
        Toolkit::Other
    }
}

impl Target {
    pub fn has_qt_menu(&self) -> Result<bool> {
        Ok(!self.own_popups()?.is_empty() && loaded_toolkit(self.client.pid) == Toolkit::Qt)
    }
}

fn may_open_menu(chord: &Chord) -> bool {
    chord.modifiers.contains(Modifiers::ALT)
        || matches!(chord.key, Key::Function(10) | Key::Named(NamedKey::Menu | NamedKey::Alt))
}
