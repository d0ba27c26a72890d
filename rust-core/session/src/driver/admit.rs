//! Putting an app through the gate, and asking the user about it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use desktop::{Answer, App, ApprovalRequest, Error, Result};

use super::Desktop;
use crate::gate::{DENIED, Decision, NOT_LISTED, Permit, Rules, Verdict, documents, users_browser};

/// Clients give up on a call at 60 s, and the refusal has to reach them first.
const LONGEST_ASK: Duration = Duration::from_secs(50);

impl Desktop<'_> {
    /// Lets the app through, asking the user if the config says to.
    pub fn admit(&mut self, app: App) -> Result<Permit> {
        self.reload_config()?;
        let why = match self.judge(&app) {
            Verdict::Allowed(permit) => return Ok(permit),
            Verdict::Barred(error) => return Err(error),
            // The browser's own approval would give every site, which is more than a tab needs.
            Verdict::Ask | Verdict::Refused(NOT_LISTED | DENIED) if self.awaits_approval_of_tabs(&app) => {
                return self.admit(users_browser()).and_then(|_| self.admit(app));
            }
            Verdict::Never if app.is_origin() => {
                return Err(refused!(
                    "{} is blocked: a tab shows web pages and files, never the browser's own pages or other \
                     kinds of URL, whatever the config says.",
                    app.name
                ));
            }
            Verdict::Never => {
                return Err(refused!(
                    "{} is blocked: Glovebox never operates itself, the lock screen or a system password prompt, \
                     whatever the config says. Ask the user to do this step.",
                    app.name
                ));
            }
            Verdict::Refused(why) => why.to_owned(),
            Verdict::Ask => match self.ask(&app)? {
                Ok(permit) => return Ok(permit),
                Err(why) => why,
            },
        };
        Err(refused!(
            "{} {why}. Ask the user; to approve it, they can run: glovebox allow {}",
            app.name,
            shlex::try_quote(&app.id).unwrap_or_default()
        ))
    }

    fn awaits_approval_of_tabs(&self, app: &App) -> bool {
        app.only_for_tabs && self.admit_silently(&users_browser()).is_none()
    }

    /// A permit if the app is approved already, by the config as last loaded. It never asks.
    pub fn admit_silently(&self, app: &App) -> Option<Permit> {
        if let Verdict::Allowed(permit) = self.judge(app) { Some(permit) } else { None }
    }

    /// In the config, or in this session's dialogs.
    pub fn origins_approved_by_name(&self) -> Vec<String> {
        let approved = self.session.approvals.names();
        self.config.allow.iter().chain(&approved).filter_map(|entry| state::origin_of_entry(entry)).collect()
    }

    /// The real path of a file that the app may be asked to open.
    pub fn admit_to_open(&self, app: &App, path: &Path) -> Result<PathBuf> {
        let real = documents::admit_to_open(&self.session.shared.gate.home, path)?;
        documents::refuse_passing_on(app, &real).map(|()| real)
    }

    pub fn admit_to_choose(&self, path: &Path) -> Result<PathBuf> {
        documents::admit_to_choose(&self.session.shared.gate.home, path)
    }

    pub fn judge(&self, app: &App) -> Verdict {
        self.rules().judge(&self.config, app)
    }

    pub(super) fn rules(&self) -> Rules {
        Rules { gate: self.session.shared.gate.clone(), approvals: self.session.approvals.clone() }
    }

    /// The inner error is why the app is not approved.
    fn ask(&mut self, app: &App) -> Result<std::result::Result<Permit, String>> {
        let request = ApprovalRequest {
            client: self.client.clone(),
            app_name: name_for_dialog(app),
            app_id: app.id.clone(),
        };
        let timeout = self.context.within(LONGEST_ASK.min(self.context.remaining().mul_f64(0.85)));
        let shared = self.session.shared.clone();
        match shared.services.ui.ask(&timeout, &request) {
            Answer::ThisSession => self.session.approvals.record(app, Decision::Approved),
            Answer::Always => {
                // On Windows an id is a file's name, which many programs may have.
                let path = app
                    .program
                    .as_deref()
                    .and_then(|path| path.to_str())
                    .filter(|_| app.id.ends_with(".exe"));
                if let Err(error) = shared.gate.config.allow(path.unwrap_or(&app.id)) {
                    self.session.approvals.record(app, Decision::Approved);
                    self.output.notice(&format!("{} is approved for this session only: {error}", app.name));
                }
            }
            Answer::Deny => {
                self.session.approvals.record(app, Decision::Denied);
                return Ok(Err(DENIED.into()));
            }
            Answer::Unanswered => {
                self.context.check()?;
                return Ok(Err("is not approved: nobody answered the approval dialog in time".into()));
            }
            Answer::Unavailable(why) => {
                let why = why.trim_end_matches('.');
                return Ok(Err(format!("is not approved. There is no way to ask here: {why}")));
            }
        }
        // The user may have run `glovebox deny` while the dialog was up.
        self.reload_config()?;
        Ok(self.admit_silently(app).ok_or_else(|| "is blocked by the user's config".into()))
    }

    pub fn check_password_rule(&self, may_be_secret: bool) -> Result<()> {
        if may_be_secret && !self.config.type_into_passwords {
            return Err(Error::refused(
                "This could enter a password field, and the user's config has typeIntoPasswords: false. \
                 Ask the user to type the password; fill other fields with setValue.",
            ));
        }
        Ok(())
    }
}

/// A dialog cuts a long name's end, which in an origin is the part that tells whose it is.
fn name_for_dialog(app: &App) -> String {
    const KEPT: usize = 56;
    match app.name.len().checked_sub(KEPT + 1).and_then(|cut| app.name.get(cut + 1..)) {
        Some(end) if app.is_origin() => format!("…{end}"),
        _ => app.name.clone(),
    }
}
