//! The part of setup that is for the Wayland desktop: GNOME's Shell extension, and KWin's leave to take pictures.

use std::path::PathBuf;
use std::process::Command;

use linux::{Desktop, EXTENSION_FILES, EXTENSION_ID};

use super::files::{self, Change};
use super::places::Places;

const SHELL_SETTINGS: &str = "org.gnome.shell";
const NEW_LOGIN: &str = "GNOME loads the extension at the next login. Log out and in again.";

/// The files that differ from what they should be. They have names of Glovebox's own, and so need no ledger.
pub fn changes(places: &Places, removing: bool) -> Result<Vec<Change>, String> {
    let program = std::env::current_exe().and_then(|path| path.canonicalize());
    let program = program.map_err(|error| format!("Cannot find this program's path: {error}."))?;
    let (program, desktop) = (program.to_string_lossy(), desktop());
    let mut changes = Vec::new();
    for (owner, path, text) in own_files(places, &program) {
        let before =
            files::read(&path).map_err(|error| format!("Cannot read {}: {error}.", path.display()))?;
        let after = (!removing).then(|| text.into_bytes());
        if (removing || desktop == Some(owner)) && before != after {
            changes.push(Change { path, before, after });
        }
    }
    Ok(changes)
}

/// Switches the extension on or off once its files are in place or gone. Gives what the user has to do.
pub fn finish(places: &Places, changes: &[Change], removing: bool) -> Result<Option<&'static str>, String> {
    let folder = extension_folder(places);
    let has_changed = |name| changes.iter().any(|change| change.path == folder.join(name));
    if removing && has_changed("host.json") {
        files::remove_empty([folder].iter());
        return list_extension("enabled-extensions", false).map(|()| None);
    }
    if removing || desktop() != Some(Desktop::Gnome) {
        return Ok(None);
    }
    list_extension("disabled-extensions", false)?;
    list_extension("enabled-extensions", true)?;
    Ok(EXTENSION_FILES.iter().any(|(name, _)| has_changed(name)).then_some(NEW_LOGIN))
}

fn desktop() -> Option<Desktop> {
    let socket = server::Display::wayland_socket()?;
    let named = server::variable("XDG_CURRENT_DESKTOP").unwrap_or_default();
    let by_name = [("GNOME", Desktop::Gnome), ("KDE", Desktop::Kwin)]
        .into_iter()
        .find(|(name, _)| named.contains(name));
    os::stream::listener_pid(&socket).map_or(by_name.map(|(_, desktop)| desktop), Desktop::of)
}

fn data_folder(places: &Places) -> PathBuf {
    places.folder("XDG_DATA_HOME", ".local/share")
}

fn extension_folder(places: &Places) -> PathBuf {
    data_folder(places).join("gnome-shell/extensions").join(EXTENSION_ID)
}

fn own_files(places: &Places, program: &str) -> Vec<(Desktop, PathBuf, String)> {
    let host = ("host.json", format!("{}\n", serde_json::json!({ "version": 1, "program": program })));
    let extension = EXTENSION_FILES.map(|(name, text)| (name, text.to_owned())).into_iter().chain([host]);
    let extension = extension.map(|(name, text)| (Desktop::Gnome, extension_folder(places).join(name), text));
    let entry = format!(
        "[Desktop Entry]\nType=Application\nName=Glovebox\nNoDisplay=true\nExec=\"{}\"\n\
         X-KDE-DBUS-Restricted-Interfaces=org.kde.KWin.ScreenShot2\n",
        program.replace('\\', r"\\\\").replace('"', r#"\\""#).replace('\n', r"\n")
    );
    let path = data_folder(places).join("applications/app.glovebox.Pictures.desktop");
    extension.chain([(Desktop::Kwin, path, entry)]).collect()
}

/// `gnome-extensions enable` refuses an extension that the running Shell has not seen, so the setting is edited.
fn list_extension(key: &str, is_wanted: bool) -> Result<(), String> {
    let listed = gsettings(&["get", SHELL_SETTINGS, key])?;
    // An extension's id has no quotes in it.
    let mut ids: Vec<&str> = listed.split('\'').skip(1).step_by(2).collect();
    if ids.contains(&EXTENSION_ID) == is_wanted {
        return Ok(());
    }
    ids.retain(|id| *id != EXTENSION_ID);
    ids.extend(is_wanted.then_some(EXTENSION_ID));
    gsettings(&["set", SHELL_SETTINGS, key, &serde_json::json!(ids).to_string()]).map(drop)
}

fn gsettings(arguments: &[&str]) -> Result<String, String> {
    let failed = |why: &dyn std::fmt::Display| {
        format!(
            "gsettings failed ({why}). Switch the Glovebox extension on or off in GNOME's Extensions app."
        )
    };
    let output = Command::new("gsettings").args(arguments).output().map_err(|error| failed(&error))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => Err(failed(&String::from_utf8_lossy(&output.stderr).trim())),
    }
}
