//! The variables that a launched app gets.
//!
//! The host has the environment of the client that started it, with that client's API keys and settings such as
//! VS Code's `ELECTRON_RUN_AS_NODE`. An app gets only those that a desktop session sets.

use std::ffi::OsString;

/// A closing `*` stands for any ending.
const SESSION_VARIABLES: &[&str] = &[
    // The login.
    "HOME USER USERNAME LOGNAME SHELL PATH TMPDIR TZ TZDIR LANG LANGUAGE LC_* LOCALE_ARCHIVE BROWSER",
    // The display and the session's services.
    "DISPLAY XAUTHORITY WAYLAND_DISPLAY XDG_* DBUS_SESSION_BUS_ADDRESS DBUS_SYSTEM_BUS_ADDRESS AT_SPI_BUS_ADDRESS",
    "DESKTOP_SESSION GDMSESSION SESSION_MANAGER ICEAUTHORITY SSH_AUTH_SOCK KRB5CCNAME PULSE_* PIPEWIRE_* CUPS_SERVER",
    "GNOME_* KDE_* KDEDIRS SWAYSOCK I3SOCK HYPRLAND_* GLOVEBOX_PRIVATE_DESKTOP",
    // Toolkits, input methods and graphics.
    "GTK_* GTK2_* GTK3_* GDK_* GSK_* GIO_* GVFS_* GSETTINGS_* GI_TYPELIB_PATH DCONF_PROFILE GST_* CLUTTER_*",
    "QT_* QML2_IMPORT_PATH SDL_* SAL_* MOZ_ENABLE_WAYLAND MOZ_USE_XINPUT2 ELECTRON_OZONE_PLATFORM_HINT NIXOS_OZONE_WL",
    "JAVA_HOME _JAVA_AWT_WM_NONREPARENTING XMODIFIERS IBUS_* XKB_* XCURSOR_* FONTCONFIG_*",
    "LIBGL_* LIBVA_* MESA_* VDPAU_DRIVER DRI_PRIME __GLX_* __NV_*",
    "VK_* __EGL_* GALLIUM_DRIVER OOO_FORCE_DESKTOP",
    // Runtimes, and what apps need in order to start in a container.
    "LD_LIBRARY_PATH CLASSPATH JAVA_TOOL_OPTIONS _JAVA_OPTIONS NIX_* GUIX_* WINEPREFIX DOTNET_ROOT GNUPGHOME",
    "APPIMAGE_EXTRACT_AND_RUN ELECTRON_DISABLE_SANDBOX",
    // The network.
    "http_proxy https_proxy ftp_proxy all_proxy no_proxy HTTP_PROXY HTTPS_PROXY FTP_PROXY ALL_PROXY NO_PROXY",
    "SSL_CERT_FILE SSL_CERT_DIR",
];

/// Within those families: what turns accessibility off, and what belongs to the client's terminal.
const EXCEPTIONS: &str = "GTK_A11Y GNOME_TERMINAL_*";
const SECRET_WORDS: [&str; 4] = ["KEY", "TOKEN", "SECRET", "PASSWORD"];

/// For Qt, Firefox and Chromium.
const ACCESSIBILITY: [&str; 3] =
    ["QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "GNOME_ACCESSIBILITY", "ACCESSIBILITY_ENABLED"];

/// These have each toolkit use X although a compositor is there. The portal's dialogs would be native windows of
/// another process, so the toolkits' own are used.
pub const UNDER_XWAYLAND: [(&str, &str); 8] = [
    ("GDK_BACKEND", "x11"),
    ("GDK_DEBUG", "no-portals"),
    ("GTK_USE_PORTAL", "0"),
    ("QT_QPA_PLATFORM", "xcb"),
    ("MOZ_ENABLE_WAYLAND", "0"),
    ("SDL_VIDEODRIVER", "x11"),
    ("ELECTRON_OZONE_PLATFORM_HINT", "x11"),
    ("XDG_SESSION_TYPE", "x11"),
];

pub fn for_app() -> impl Iterator<Item = (OsString, OsString)> {
    let inherited = std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_session_variable));
    inherited.chain(ACCESSIBILITY.map(|name| (name.into(), "1".into())))
}

fn is_session_variable(name: &str) -> bool {
    let is_secret = name.split('_').any(|word| SECRET_WORDS.contains(&word));
    SESSION_VARIABLES.iter().any(|list| is_listed(name, list)) && !is_listed(name, EXCEPTIONS) && !is_secret
}

fn is_listed(name: &str, list: &str) -> bool {
    list.split(' ').any(|pattern| match pattern.strip_suffix('*') {
        Some(prefix) => name.starts_with(prefix),
        None => name == pattern,
    })
}
