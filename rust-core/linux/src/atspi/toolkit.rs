use std::time::Duration;

use desktop::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub enum Toolkit {
    Gtk3,
    Gtk4,
    Qt,
    Chromium,
    Firefox,
    LibreOffice,
    Swing,
    Other,
}

impl Toolkit {
    pub fn named(name: &str, version: &str, app: &str) -> Self {
        match name.to_lowercase().as_str() {
            "gtk" if app == "soffice" && version.starts_with('3') => Self::LibreOffice,
            "gtk" | "gail" if version.starts_with(['2', '3']) => Self::Gtk3,
            "gtk" => Self::Gtk4,
            "qt" => Self::Qt,
            "chromium" => Self::Chromium,
            "gecko" => Self::Firefox,
            "vcl" => Self::LibreOffice,
            "j2se-access-bridge" => Self::Swing,
            _ => Self::Other,
        }
    }

    /// The longest that it was seen to stay silent after an action, with some room.
    pub fn reaction(self) -> Duration {
        Duration::from_millis(match self {
            Self::Gtk3 | Self::Gtk4 | Self::Qt => 150,
            Self::Chromium | Self::Firefox => 200,
            Self::LibreOffice | Self::Swing | Self::Other => 350,
        })
    }

    /// How long a button is drawn as pressed before it acts. A second press in that time is lost.
    pub fn press_animation(self) -> Duration {
        Duration::from_millis(match self {
            Self::Gtk4 => 255,
            Self::Qt => 115,
            _ => 0,
        })
    }

    /// AT-SPI's coordinate type: the screen, except in GTK 4, which knows only its window.
    pub fn coordinates(self) -> u32 {
        u32::from(self == Self::Gtk4)
    }

    /// Whether a field hears that its window has lost the focus as it would that it has itself.
    pub fn ends_edit_with_focus(self, role: Role) -> bool {
        match role {
            Role::TextField | Role::PasswordField => matches!(self, Self::Gtk3 | Self::Gtk4 | Self::Qt),
            // GTK 4 could be given the focus only by a click at an estimated place.
            Role::TextArea => matches!(self, Self::Gtk3 | Self::Qt),
            _ => false,
        }
    }

    pub fn is_bridged_by_atk(self) -> bool {
        self.is_browser() || matches!(self, Self::Gtk3 | Self::LibreOffice)
    }

    pub fn is_browser(self) -> bool {
        matches!(self, Self::Chromium | Self::Firefox)
    }
}
