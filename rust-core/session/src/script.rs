//! What lasts for one script.

use std::sync::Arc;
use std::time::Duration;

use desktop::{Backend, Context, Error, ErrorKind, Result, WindowId};
use serde_json::Value;
use state::Config;

use crate::Session;
use crate::act::Step;
use crate::locks::Hold;
use crate::output::Output;
use crate::session::Bound;
use crate::takeover::Vigil;
use crate::web::Routing;

pub struct Call {
    /// The agent's name.
    pub client: String,
    pub title: Option<String>,
    pub context: Context,
}

pub struct Script<'s> {
    pub(crate) session: &'s mut Session,
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) client: String,
    pub(crate) title: Option<String>,
    pub(crate) context: Context,
    timeout: Duration,
    /// As of the last check of the gate.
    pub(crate) config: Config,
    pub(crate) output: Output,
    /// Handles that this script made, which get a first look when it ends.
    pub(crate) newly_bound: Vec<usize>,
    pub(crate) acted_on: Vec<usize>,
    /// The app that the latest call was about.
    pub(crate) working_in: Option<usize>,
    pub(crate) step: Step,
    pub(crate) actions_done: usize,
    pub(crate) last_action: String,
    pub(crate) holds: Vec<Hold>,
    /// The window that this script last had in the foreground.
    pub(crate) fronted: Option<(usize, WindowId)>,
    pub(crate) cursor_shown: bool,
    pub(crate) vigil: Vigil,
}

impl<'s> Script<'s> {
    pub(crate) fn new(session: &'s mut Session, call: Call) -> Self {
        let context = call.context.with_remarks(session.remarks.clone());
        let mut script = Self {
            backend: Arc::new(Routing::new(&session.shared.services)),
            session,
            client: call.client,
            title: call.title,
            timeout: context.timeout(),
            context,
            config: Config::default(),
            output: Output::default(),
            newly_bound: Vec::new(),
            acted_on: Vec::new(),
            working_in: None,
            step: Step::default(),
            actions_done: 0,
            last_action: String::new(),
            holds: Vec::new(),
            fronted: None,
            cursor_shown: false,
            vigil: Vigil::default(),
        };
        script.watch_user();
        script
    }

    /// Answers one call from the script's worker.
    pub fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.check_running()?;
        let answer = self.dispatch_and_record(method, params);
        if answer.as_ref().is_err_and(|error| error.kind == ErrorKind::Timeout) {
            self.check_running()?;
        }
        answer
    }

    /// Adds a line to the end of the result, once.
    pub fn notice(&mut self, text: &str) {
        self.output.notice(text);
    }

    /// Why the script must stop, if it must.
    pub fn stop_reason(&self) -> Option<String> {
        if self.context.remaining().is_zero() {
            self.context.latch().stop(format!("timed out after {} ms", self.timeout.as_millis()));
        }
        self.context.latch().reason()
    }

    fn check_running(&self) -> Result<()> {
        self.stop_reason().map_or(Ok(()), |reason| Err(Error::stopped(reason)))
    }

    pub(crate) fn stop(&self, reason: String) -> Error {
        self.context.latch().stop(&reason);
        Error::stopped(reason)
    }

    pub(crate) fn bound(&mut self, handle: usize) -> &mut Bound {
        &mut self.session.apps[handle]
    }

    pub(crate) fn reload_config(&mut self) -> Result<()> {
        let loaded = self.session.shared.config.load().map_err(|error| {
            Error::refused(format!(
                "{error}\nNo app can be used until the user mends that file. Nothing was sent."
            ))
        })?;
        for warning in &loaded.warnings {
            if !self.session.warned.contains(warning) {
                self.session.warned.push(warning.clone());
                self.output.notice(&format!("Warning: {warning}"));
            }
        }
        self.config.clone_from(&loaded.config);
        Ok(())
    }
}
