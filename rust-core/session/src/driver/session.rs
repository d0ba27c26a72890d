//! What lasts from one script to the next.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use desktop::{Abilities, App, Backend, Changes, Owner, Platform, Remarks, Services, TabHome, Web};
use parking_lot::Mutex;
use state::recording::Activity;
use state::{ActionLog, Approval, Checkpoints, ConfigFile, Home, SavedScripts};
use tree::{Index, Registry};

use super::activity::{Audience, Watchers};
use super::locks::Locks;
use super::route::Unconfirmed;
use super::shown_pages::ShownPage;
use super::windows::Windows;
use crate::gate::{Approvals, Gate, Permit};
use crate::journal::Record;

/// What all the sessions of one host share.
pub struct Shared {
    pub(super) services: Services,
    pub(super) gate: Arc<Gate>,
    pub(super) home: Home,
    pub(super) watchers: Watchers,
    pub(super) log: ActionLog,
    pub(super) saved: SavedScripts,
    pub(super) checkpoints: Checkpoints,
    pub(super) locks: Arc<Locks>,
    pub(super) platform: OnceLock<Platform>,
    sessions_begun: AtomicU64,
}

impl Shared {
    pub fn new(services: Services, home: &Home, approval: Option<Approval>) -> Arc<Self> {
        let (config, web) = (ConfigFile::new(home), services.web.clone());
        let gate = Gate { config, approval, home: home.path().into(), web };
        Arc::new(Self {
            services,
            gate: Arc::new(gate),
            home: home.clone(),
            watchers: Watchers::default(),
            log: ActionLog::new(home),
            saved: SavedScripts::new(home),
            checkpoints: Checkpoints::new(home),
            locks: Arc::default(),
            platform: OnceLock::new(),
            sessions_begun: AtomicU64::default(),
        })
    }

    /// What every session does from its next script on, each with the session's name.
    pub fn watch(&self) -> std::sync::mpsc::Receiver<(String, Activity)> {
        self.watchers.add()
    }
}

/// The names of a session's apps and tabs, for other threads to read.
#[derive(Clone, Default)]
pub struct Subjects(Arc<Mutex<Vec<String>>>);

impl Subjects {
    pub fn names(&self) -> Vec<String> {
        self.0.lock().clone()
    }
}

pub struct SessionState {
    pub approvals: Approvals,
    /// A script's handle is a position here.
    pub apps: Vec<Bound>,
    pub record: Record,
    pub audience: Audience,
    pub subjects: Subjects,
    pub(super) shared: Arc<Shared>,
    pub(super) name: String,
    pub(super) owner: Owner,
    pub(super) registry: Registry,
    /// Config warnings are given once.
    pub(super) warned: Vec<String>,
    pub(super) remarks: Remarks,
    /// The apps that actions brought to the foreground, until the user has the focus again.
    pub(super) borrowed_focus: Vec<Permit>,
    /// The tabs that have been listed by accessibility.
    pub(super) shown_pages: Vec<ShownPage>,
}

/// A running app that the session has a handle to.
pub struct Bound {
    pub app: App,
    pub abilities: Abilities,
    pub(in crate::driver) backend: Arc<dyn Backend>,
    /// The browser, for a page that is driven through its DevTools.
    pub(in crate::driver) web: Option<Arc<dyn Web>>,
    /// The name that `getApp` was given.
    pub found_by: Option<String>,
    /// It did not answer the last request in time.
    pub is_frozen: bool,
    pub changes: Arc<Changes>,
    pub windows: Windows,
    pub documents: super::documents::Documents,
    /// The script has had its first look, or has declined it.
    pub introduced: bool,
    pub reads: u32,
    pub last_action: Option<Acted>,
    /// The app had the focus when the last script that acted on it ended.
    pub was_active: bool,
    pub last_route: Option<&'static str>,
    pub unconfirmed: Option<Unconfirmed>,
    /// The field whose text the last action selected.
    pub selected_in: Option<Index>,
    /// The field that the last action gave a text, but not the focus.
    pub awaits_return: Option<Index>,
    /// The combo boxes of dialogs in which a script has picked something.
    pub picked_in: HashSet<Index>,
    /// The field that the last action inserted text into, without giving it the focus.
    pub inserted_in: Option<Index>,
    /// Where the agent believes a tab to be.
    pub reported_url: Option<String>,
    /// For a browser: the tab whose handle made the last call.
    pub(in crate::driver) shown_page: Option<ShownPage>,
    /// For an app: its pages are driven through DevTools.
    pub has_devtools: bool,
}

impl Bound {
    /// A new description of the app, as the gate is to see it for the handle that made the last call.
    pub(in crate::driver) fn as_used(&self, app: App) -> App {
        App { only_for_tabs: self.app.only_for_tabs, ..app }
    }

    pub(in crate::driver) fn set_shown_page(&mut self, page: Option<ShownPage>) {
        self.app.only_for_tabs = page.is_some();
        self.shown_page = page;
    }
}

#[derive(Clone, Copy)]
pub struct Acted {
    pub began: Instant,
    pub ended: Instant,
}

impl SessionState {
    pub fn new(shared: Arc<Shared>, name: String) -> Self {
        Self {
            approvals: Approvals::default(),
            apps: Vec::new(),
            record: Record::default(),
            audience: Audience::default(),
            subjects: Subjects::default(),
            owner: shared.sessions_begun.fetch_add(1, Ordering::Relaxed),
            shared,
            name,
            registry: Registry::default(),
            warned: Vec::new(),
            remarks: Remarks::default(),
            borrowed_focus: Vec::new(),
            shown_pages: Vec::new(),
        }
    }

    pub fn close_tabs(&mut self) {
        if let Some(web) = &self.shared.services.web {
            web.release(self.owner);
        }
        self.forget_tabs_except(&[]);
        self.update_subjects();
    }

    pub fn update_subjects(&self) {
        let open = self
            .apps
            .iter()
            .filter(|it| !it.windows.reported.has_quit && it.app.tab_home() != Some(TabHome::App));
        *self.subjects.0.lock() = open.map(|bound| bound.app.full_title()).collect();
    }

    pub(super) fn forget_tabs_except(&mut self, open: &[App]) {
        for handle in 0..self.apps.len() {
            let Bound { app, abilities, windows, .. } = &self.apps[handle];
            let is_open = abilities.is_on_desktop || open.iter().any(|tab| tab.process == app.process);
            if !is_open && !windows.reported.has_quit {
                self.forget_tab(handle);
            }
        }
    }

    /// Frees the trees and indices of a tab that has closed.
    pub(super) fn forget_tab(&mut self, handle: usize) {
        let bound = &mut self.apps[handle];
        (bound.windows, bound.unconfirmed) = (Windows::default(), None);
        bound.windows.reported.has_quit = true;
        self.registry.forget_app(handle);
    }
}
