//! A text editor of our own, on a scratch document. A copy that the user has open is never used.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const DOCUMENT: &str = "glovebox-smoke";
const RICH_TEXT: &str = r"{\rtf1\ansi{\fonttbl\f0\fswiss Helvetica;}\f0\fs24 line 001 of a scratch document}";

/// On a busy machine Mousepad takes its own save for another program's, and asks whether to reload.
const MOUSEPAD_SETTINGS: &str = "[org/xfce/mousepad/preferences/file]\nmonitor-changes=false\n";

/// Each with the option that keeps it from handing the file to a running copy.
const EDITORS: [(&str, &[&str]); 6] = [
    ("mousepad", &["--disable-server"]),
    ("gedit", &["--standalone"]),
    ("featherpad", &["--standalone"]),
    ("xed", &["--standalone"]),
    ("gnome-text-editor", &["--standalone"]),
    ("kwrite", &[]),
];

pub struct Document {
    pub path: PathBuf,
    folder: TempDir,
}

impl Document {
    pub fn plain() -> Result<Self, String> {
        let text: String = (1..=400).map(|line| format!("line {line:03} of a scratch document\n")).collect();
        Self::new(&format!("{DOCUMENT}.txt"), &text)
    }

    pub fn rich() -> Result<Self, String> {
        Self::new(&format!("{DOCUMENT}.rtf"), RICH_TEXT)
    }

    pub fn new(name: &str, text: &str) -> Result<Self, String> {
        let unwritable = |error| format!("Cannot write a scratch document: {error}.");
        let folder = tempfile::Builder::new().prefix("glovebox-scratch-").tempdir().map_err(unwritable)?;
        let path = folder.path().join(name);
        std::fs::write(&path, text).map_err(unwritable)?;
        Ok(Self { path, folder })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

pub struct Editor {
    pub name: &'static str,
    /// `None` on macOS, where the system starts the editor.
    pub pid: Option<u32>,
    pub document: Document,
    child: Child,
}

impl Editor {
    pub fn start_textedit(document: Document) -> Result<Self, String> {
        let mut open = Command::new("open");
        open.args(["-g", "-n", "-b", "com.apple.TextEdit"]).arg(&document.path);
        // Otherwise the new copy would reopen the user's documents.
        open.args(["--args", "-ApplePersistenceIgnoreState", "YES"]);
        // The checks name its menus in English.
        open.args(["-AppleLanguages", "(en)"]);
        let child = spawn_quietly(&mut open).map_err(|error| format!("Cannot run open: {error}."))?;
        Ok(Self { name: "TextEdit", pid: None, document, child })
    }

    pub fn start_on_linux(document: Document) -> Result<Self, String> {
        let settings = document.folder().join("glib-2.0/settings");
        std::fs::create_dir_all(&settings)
            .and_then(|()| std::fs::write(settings.join("keyfile"), MOUSEPAD_SETTINGS))
            .map_err(|error| format!("Cannot write the editor's settings: {error}."))?;
        let started = EDITORS.into_iter().find_map(|(name, options)| {
            let mut command = Command::new(name);
            // It must neither restore the user's documents nor join their list of recent ones.
            let folders = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"];
            command.envs(folders.map(|variable| (variable, document.folder())));
            command.envs([("GSETTINGS_BACKEND", "keyfile"), ("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1")]);
            // The checks name its menus in English.
            command.env("LANGUAGE", "en");
            // As for an app that Glovebox starts.
            #[cfg(target_os = "linux")]
            if server::variable("DISPLAY").and(server::Display::wayland_socket()).is_some() {
                command.envs(linux::UNDER_XWAYLAND);
            }
            Some((name, spawn_quietly(command.args(options).arg(&document.path)).ok()?))
        });
        let (name, child) =
            started.ok_or("No text editor was found. Install mousepad, gedit or featherpad.")?;
        Ok(Self { name, pid: Some(child.id()), document, child })
    }
}

fn spawn_quietly(command: &mut Command) -> std::io::Result<Child> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
