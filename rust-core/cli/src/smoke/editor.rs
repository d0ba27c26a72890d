//! A text editor of our own, on a scratch document. A copy that the user has open is never used.

use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const DOCUMENT: &str = "glovebox-smoke";

/// Each with the option that keeps it from handing the file to a running copy.
const EDITORS: [(&str, &[&str]); 6] = [
    ("mousepad", &["--disable-server"]),
    ("gedit", &["--standalone"]),
    ("featherpad", &["--standalone"]),
    ("xed", &["--standalone"]),
    ("gnome-text-editor", &["--standalone"]),
    ("kwrite", &[]),
];

pub struct Editor {
    pub name: &'static str,
    child: Child,
    _folder: TempDir,
}

impl Editor {
    pub fn start() -> Result<Self, String> {
        let unwritable = |error| format!("Cannot write a scratch document: {error}.");
        let folder = tempfile::tempdir().map_err(unwritable)?;
        let file = folder.path().join(format!("{DOCUMENT}.txt"));
        let text: String = (1..=400).map(|line| format!("line {line:03} of a scratch document\n")).collect();
        std::fs::write(&file, text).map_err(unwritable)?;
        let quietly = |command: &mut Command| {
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
        };
        let started = if cfg!(target_os = "macos") {
            let mut open = Command::new("/usr/bin/open");
            open.args(["-g", "-n", "-b", "com.apple.TextEdit"]).arg(&file);
            // Otherwise the new copy would reopen the user's documents.
            quietly(open.args(["--args", "-ApplePersistenceIgnoreState", "YES"])).map(|it| ("TextEdit", it))
        } else {
            EDITORS.into_iter().find_map(|(name, options)| {
                let mut command = Command::new(name);
                // It must neither restore the user's documents nor join their list of recent ones.
                let folders = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"];
                command.envs(folders.map(|variable| (variable, folder.path())));
                command.envs([("GSETTINGS_BACKEND", "memory"), ("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1")]);
                Some((name, quietly(command.args(options).arg(&file))?))
            })
        };
        let (name, child) =
            started.ok_or("No text editor was found. Install mousepad, gedit or featherpad.")?;
        Ok(Self { name, child, _folder: folder })
    }

    /// `None` on macOS, where the system starts the editor.
    pub fn pid(&self) -> Option<u32> {
        cfg!(not(target_os = "macos")).then(|| self.child.id())
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
