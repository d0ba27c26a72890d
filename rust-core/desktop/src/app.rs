use std::path::PathBuf;

/// One run of a program. The start time tells it from a later process with the same pid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Process {
    pub pid: u32,
    pub started: u64,
}

/// An app, running or only installed.
///
/// `name`, `id`, `program` and `categories` come from the system and never from what a window
/// claims, because the gate grants access by them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct App {
    pub name: String,
    /// The bundle id, desktop-file id or Flatpak id; without one, the program's file name.
    pub id: String,
    /// The executable, or the script that an interpreter runs.
    pub program: Option<PathBuf>,
    /// Desktop-file categories, such as `TerminalEmulator`.
    pub categories: Vec<String>,
    /// Translated names and names that the app gives itself. They can find or block it, never allow it.
    pub aliases: Vec<String>,
    pub process: Option<Process>,
    /// The names of the apps whose windows its process can show, where one program serves a suite of them.
    pub suite: Vec<String>,
    /// It has the user's keyboard focus.
    pub active: bool,
    /// It is Glovebox, or a dialog or browser that some Glovebox host started for itself.
    pub part_of_glovebox: bool,
    /// It is a browser that is used only through a tab's handle, which shows no site that is not approved.
    pub only_for_tabs: bool,
    /// Set for a browser tab, whose `name` and `id` are its present origin, and for the page of an app.
    pub tab: Option<crate::TabInfo>,
}

impl App {
    pub fn pid(&self) -> Option<u32> {
        self.process.map(|process| process.pid)
    }

    /// What a message calls it.
    pub fn title(&self) -> String {
        self.browser_tab().map_or_else(|| self.name.clone(), |tab| format!("Tab {}", tab.id))
    }

    /// For a person, to whom a tab's number says little.
    pub fn full_title(&self) -> String {
        match self.browser_tab().filter(|tab| tab.id > 0) {
            Some(tab) => format!("Tab {} ({})", tab.id, self.name),
            None => self.name.clone(),
        }
    }

    /// What kind of thing a script would call it.
    pub fn noun(&self) -> &'static str {
        if self.is_origin() { "tab" } else { "app" }
    }

    /// It is known by its web origin, and not by its program.
    pub fn is_origin(&self) -> bool {
        self.browser_tab().is_some()
    }

    /// Its tab, unless that is the page of an app.
    pub fn browser_tab(&self) -> Option<&crate::TabInfo> {
        self.tab.as_ref().filter(|tab| tab.home != crate::TabHome::App)
    }

    pub fn tab_home(&self) -> Option<crate::TabHome> {
        self.tab.as_ref().map(|tab| tab.home)
    }

    pub fn program_name(&self) -> Option<&str> {
        self.program.as_deref()?.file_name()?.to_str()
    }
}
