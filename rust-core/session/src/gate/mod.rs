//! The gate: the only maker of the value that gives access to an app.

mod approvals;
mod classes;
mod files;
mod rules;

use std::time::Duration;

use desktop::{Answer, App, ApprovalRequest, Error, Result, Surface, Window};

use crate::Script;
pub use approvals::Approvals;
use approvals::Decision;
pub(crate) use classes::is_named;
use rules::{DENIED, Rules, Verdict};

/// Clients give up on a call at 60 s, and the refusal has to reach them first.
const LONGEST_ASK: Duration = Duration::from_secs(50);

/// Proof that the gate let this app through a moment ago.
#[derive(Clone)]
pub struct Permit(App, String);

impl Permit {
    fn new(app: App) -> Self {
        let title = crate::web::title_of(&app);
        Self(app, title)
    }

    /// What a message calls the app or tab.
    pub fn title(&self) -> &str {
        &self.1
    }

    pub fn app(&self) -> &App {
        &self.0
    }

    pub fn surface<'a>(&'a self, window: &'a Window) -> Surface<'a> {
        Surface { app: &self.0, window }
    }
}

impl Script<'_> {
    /// Lets the app through, asking the user if the config says to.
    pub(crate) fn admit(&mut self, app: App) -> Result<Permit> {
        self.reload_config()?;
        let why = match self.judge(&app) {
            Verdict::Allowed => return Ok(Permit::new(app)),
            Verdict::BadFile(error) => return Err(error),
            Verdict::Never if app.tab.is_some() => {
                return Err(Error::refused(format!(
                    "{} is blocked: a tab shows web pages and files, never the browser's own pages or other \
                     kinds of URL, whatever the config says.",
                    app.name
                )));
            }
            Verdict::Never => {
                return Err(Error::refused(format!(
                    "{} is blocked: Glovebox never operates itself, the lock screen or a system password prompt, \
                     whatever the config says. Ask the user to do this step.",
                    app.name
                )));
            }
            Verdict::Refused(why) => why.to_owned(),
            Verdict::Ask => match self.ask(&app)? {
                None => return Ok(Permit::new(app)),
                Some(why) => why,
            },
        };
        Err(Error::refused(format!(
            "{} {why}. Nothing was sent. Ask the user; to approve it, they can run: glovebox allow {}",
            app.name,
            shell_word(&app.id)
        )))
    }

    /// A permit if the app is approved already, by the config as last loaded. It never asks.
    pub(crate) fn admit_silently(&self, app: &App) -> Option<Permit> {
        matches!(self.judge(app), Verdict::Allowed).then(|| Permit::new(app.clone()))
    }

    fn judge(&self, app: &App) -> Verdict {
        self.rules().judge(&self.config, app)
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules { shared: self.session.shared.clone(), approvals: self.session.approvals.clone() }
    }

    /// `None` if the user approves, else why not.
    fn ask(&mut self, app: &App) -> Result<Option<String>> {
        let request = ApprovalRequest {
            client: self.client.clone(),
            app_name: name_for_dialog(app),
            app_id: app.id.clone(),
        };
        let patience = self.context.within(LONGEST_ASK.min(self.context.remaining().mul_f64(0.85)));
        let shared = self.session.shared.clone();
        match shared.services.ui.ask(&patience, &request) {
            Answer::ThisSession => self.session.approvals.record(app, Decision::Approved),
            Answer::Always => {
                if let Err(error) = shared.config.allow(&app.id) {
                    self.session.approvals.record(app, Decision::Approved);
                    self.output.notice(&format!("{} is approved for this session only: {error}", app.name));
                }
            }
            Answer::Deny => {
                self.session.approvals.record(app, Decision::Denied);
                return Ok(Some(DENIED.into()));
            }
            Answer::Unanswered => {
                self.context.check()?;
                return Ok(Some("is not approved: nobody answered the approval dialog in time".into()));
            }
            Answer::Unavailable(why) => {
                let why = why.trim_end_matches('.');
                return Ok(Some(format!("is not approved. There is no way to ask here: {why}")));
            }
        }
        // The user may have run `glovebox deny` while the dialog was up.
        self.reload_config()?;
        Ok(self.admit_silently(app).is_none().then(|| "is blocked by the user's config".into()))
    }
}

/// A dialog cuts a long name's end, which in an origin is the part that tells whose it is.
fn name_for_dialog(app: &App) -> String {
    const KEPT: usize = 56;
    match app.name.len().checked_sub(KEPT + 1).and_then(|cut| app.name.get(cut + 1..)) {
        Some(end) if app.tab.is_some() => format!("…{end}"),
        _ => app.name.clone(),
    }
}

fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|character| character.is_alphanumeric() || "._-+/:".contains(character));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
