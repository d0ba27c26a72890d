//! One tab, and waiting for its answers.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{
    App, Changes, Context, Error, ErrorKind, Owner, PageDialog, Policy, Process, Result, TabId, TabInfo,
    TabNotice,
};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::cdp::{BROWSER, Connection, Pending};
use crate::frames::Frames;

/// How long a page that has hung once gets to show that it has recovered.
const RECOVERY_TIME: Duration = Duration::from_millis(300);
/// A page that has been silent for less may only be busy.
const HANG_TIME: Duration = Duration::from_secs(3);
const MOST_NOTICES: usize = 20;

/// What a session's tabs share.
pub struct Keeper {
    pub owner: Owner,
    pub policy: Arc<dyn Policy>,
    /// The state folder.
    pub home: PathBuf,
    pub notices: Mutex<VecDeque<TabNotice>>,
}

pub struct Tab {
    pub id: TabId,
    /// Also the id of its main frame.
    pub target: String,
    pub session: String,
    /// `None` for the browser's default context, which is that of a named profile.
    pub browser_context: Option<String>,
    pub profile: Option<String>,
    pub pid: u32,
    pub keeper: Arc<Keeper>,
    pub cdp: Arc<Connection>,
    pub changes: Arc<Changes>,
    /// Events take this lock, so it must not be held while waiting for an answer.
    pub state: Mutex<State>,
    pub data: crate::data::Data,
    pub acting: crate::act::Acting,
    pub stragglers: crate::walk::Stragglers,
}

pub struct State {
    pub frames: Frames,
    pub title: String,
    pub viewport: Viewport,
    pub dialog: Option<PageDialog>,
    pub fate: Option<Fate>,
    /// Numbers worlds and dialogs.
    pub last_serial: u32,
    /// Since when the main frame has been on its way to a document that can be read.
    pub loading: Option<Instant>,
    /// The page's `load` event is still to come.
    pub awaits_load: bool,
    /// Why the present document is the browser's error page.
    pub load_error: Option<String>,
    /// It lies ahead while a timer that the input started is still to fire.
    pub last_input: Option<Instant>,
    /// The requests, by id, that the last input seems to have caused.
    pub requests: HashMap<String, Instant>,
    /// Unanswered since the page was found to hang.
    pub probe: Option<Pending>,
}

/// In CSS pixels, which are the tab's window points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    pub scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Crashed,
    Closed,
}

impl Tab {
    pub fn app(&self) -> App {
        let state = self.state.lock();
        let main = state.frames.main();
        let (url, title) = (main.url.clone(), state.title.clone());
        App {
            name: main.origin.name.clone(),
            id: main.origin.name.clone(),
            process: Some(Process { pid: self.pid, started: self.id }),
            part_of_glovebox: main.origin.is_internal,
            tab: Some(TabInfo { id: self.id, url, title, profile: self.profile.clone() }),
            ..App::default()
        }
    }

    pub fn is_closed(&self) -> bool {
        self.state.lock().fate == Some(Fate::Closed)
    }

    /// Asks the browser to close the tab, and waits on nothing.
    pub fn close(&self) {
        // Whoever closes a tab needs no notice of it.
        self.state.lock().fate = Some(Fate::Closed);
        self.cdp.send(BROWSER, "Target.closeTarget", json!({ "targetId": self.target }));
    }

    /// Sends to the main frame's session.
    pub fn send(&self, method: &str, params: Value) -> Pending {
        self.cdp.send(&self.session, method, params)
    }

    pub fn call(&self, context: &Context, method: &str, params: Value) -> Result<Value> {
        self.call_in(context, &self.session, method, params)
    }

    /// Sends nothing to a page that cannot answer, as it would be carried out at some later time.
    pub fn call_in(&self, context: &Context, session: &str, method: &str, params: Value) -> Result<Value> {
        self.check_responsive(context)?;
        self.wait(context, &self.cdp.send(session, method, params))
    }

    /// Gives up with `Refused` as soon as a dialog opens, since the page answers nothing until that closes.
    pub fn wait(&self, context: &Context, pending: &Pending) -> Result<Value> {
        let answer = self.cdp.wait_for(context, || pending.take().or_else(|| self.obstacle().map(Err)));
        match answer {
            Err(error) if error.kind == ErrorKind::Timeout => {
                // A short wait says more about the caller's deadline than about the page.
                let waited = pending.sent.elapsed();
                if waited > RECOVERY_TIME * 3 {
                    let probe = self.send("Runtime.evaluate", json!({ "expression": "0" }));
                    self.state.lock().probe = Some(probe);
                }
                Err(if waited < HANG_TIME { error } else { self.hung() })
            }
            answer => answer,
        }
    }

    pub fn check_responsive(&self, context: &Context) -> Result<()> {
        let has_recovered = || {
            let probe = self.state.lock().probe.take();
            match probe.filter(|probe| probe.take().is_none()) {
                Some(probe) => self.state.lock().probe = Some(probe),
                None => return Some(Ok(())),
            }
            None
        };
        let patience = context.within(RECOVERY_TIME);
        let outcome = self.cdp.wait_for(&patience, || self.obstacle().map(Err).or_else(has_recovered));
        outcome.map_err(|error| if error.kind == ErrorKind::Timeout { self.hung() } else { error })
    }

    /// Why the page will not answer.
    pub fn obstacle(&self) -> Option<Error> {
        let (id, state) = (self.id, self.state.lock());
        match (state.fate, &state.dialog) {
            (Some(Fate::Closed), _) => Some(closed(id)),
            (Some(Fate::Crashed), _) => {
                Some(Error::failed(format!("Tab {id} has crashed. Use reload(), goto(url) or close().")))
            }
            (None, Some(dialog)) => Some(Error::refused(format!(
                "Tab {id} is blocked by its {} dialog. Answer that first, with dialog().accept() or dialog().dismiss().",
                dialog.kind
            ))),
            (None, None) => None,
        }
    }

    fn hung(&self) -> Error {
        Error::timeout(format!(
            "Tab {} is not answering; its page may be in an endless loop. Try again, or use reload(), goto(url) or close().",
            self.id
        ))
    }

    /// Call it just before input, so that the next read waits for the requests that follow.
    pub fn note_input(&self) {
        self.state.lock().last_input = Some(Instant::now());
    }

    /// Adds a line to the owner's next result.
    pub fn notify(&self, text: String) {
        let (mut notices, notice) = (self.keeper.notices.lock(), TabNotice { tab: self.id, text });
        if !notices.contains(&notice) {
            if notices.len() == MOST_NOTICES {
                notices.pop_front();
            }
            notices.push_back(notice);
        }
    }

    pub fn set_viewport(&self, viewport: Viewport) -> Pending {
        self.state.lock().viewport = viewport;
        let Viewport { width, height, scale } = viewport;
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": scale, "mobile": false });
        self.send("Emulation.setDeviceMetricsOverride", metrics)
    }
}

pub fn closed(id: TabId) -> Error {
    Error::gone(format!(
        "Tab {id} has closed. gb.listTabs() lists the open ones, and gb.openTab(url) opens another."
    ))
}
