//! The gate's rules, in their order, and the user's answers that they go by.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use desktop::{App, Error, Origin, Policy, Result, TabHome, Web};
use parking_lot::Mutex;
use state::{Approval, BrowserPower, Config, ConfigFile};

use super::classes::{answers_to, is_named};
use super::{Permit, classes, files, tab_of_url, users_browser};

pub const DENIED: &str = "is not approved: the user denied it for this session";

pub const NOT_LISTED: &str = "is not approved: it is not on the user's allow list";

pub enum Verdict {
    Allowed(Permit),
    Ask,
    Never,
    /// Completes "NAME …".
    Refused(&'static str),
    /// No approval would help, as with a `file:` page that `files.allow` does not cover.
    Barred(Error),
}

/// What the rules of all a host's sessions go by.
pub struct Gate {
    pub config: ConfigFile,
    /// Overrides the config's approval mode for this host's lifetime.
    pub approval: Option<Approval>,
    pub home: PathBuf,
    pub web: Option<Arc<dyn Web>>,
}

pub struct Rules {
    pub gate: Arc<Gate>,
    pub approvals: Approvals,
}

impl Rules {
    /// By the config as it is on disk now.
    pub fn still_allow(&self, app: &App) -> bool {
        let loaded = self.gate.config.load();
        loaded.is_ok_and(|loaded| matches!(self.judge(&loaded.config, app), Verdict::Allowed(_)))
    }

    pub fn judge(&self, config: &Config, app: &App) -> Verdict {
        let allowed = || Verdict::Allowed(Permit::new(app.clone()));
        if classes::is_forbidden(app) {
            return Verdict::Never;
        }
        if config.deny.iter().any(|entry| classes::answers_to(app, entry)) {
            return Verdict::Refused("is blocked by the user's deny list");
        }
        if let Err(error) = self.check_attaching(config, app) {
            return Verdict::Barred(error);
        }
        match app.browser_tab() {
            Some(_) if app.id == Origin::BLANK => return allowed(),
            // With no path, it is a document or dialog that a file page made.
            Some(tab) if tab.url == Origin::FILE && !config.files.allow.is_empty() => {
                return allowed();
            }
            Some(tab) if app.id == Origin::FILE => {
                let file = files::path_of(&tab.url).and_then(|it| files::admit(config, &self.gate.home, &it));
                return file.map_or_else(Verdict::Barred, |_| allowed());
            }
            _ => {}
        }
        if config.allow.iter().any(|entry| is_named(app, entry)) {
            return allowed();
        }
        if let Some(why) = classes::sensitivity(app) {
            return Verdict::Refused(why);
        }
        if app.only_for_tabs && self.allow_tabs_of(config, app) {
            return allowed();
        }
        match (self.gate.approval.unwrap_or(config.approval), self.approvals.decision(app)) {
            (Approval::AllowAll, _) => allowed(),
            (Approval::Allowlist, _) => Verdict::Refused(NOT_LISTED),
            (Approval::Ask | Approval::Client, Some(Decision::Approved)) => allowed(),
            (Approval::Ask | Approval::Client, Some(Decision::Denied)) => Verdict::Refused(DENIED),
            (Approval::Ask | Approval::Client, None) => Verdict::Ask,
        }
    }

    pub fn allow_every_site(&self, config: &Config) -> bool {
        self.gate.approval.unwrap_or(config.approval) == Approval::AllowAll && config.deny.is_empty()
    }

    fn allow_tabs_of(&self, config: &Config, browser: &App) -> bool {
        classes::is_browser(browser) && matches!(self.judge(config, &users_browser()), Verdict::Allowed(_))
    }

    fn check_attaching(&self, config: &Config, app: &App) -> Result<()> {
        if matches!(app.tab_home(), Some(TabHome::User | TabHome::App)) {
            check_enabled(config, BrowserPower::Attach)?;
        }
        if app.tab_home() == Some(TabHome::User)
            && !matches!(self.judge(config, &users_browser()), Verdict::Allowed(_))
        {
            return Err(refused!(
                "The user's browser is no longer approved. gb.attachBrowser() asks them again."
            ));
        }
        // Its question is known by its time and not by its words, so this holds in any language.
        let asking = self.gate.web.as_ref().map(|web| web.asking_browsers()).unwrap_or_default();
        let may_be_asking =
            |pid: &Option<u32>| (pid.is_some() && *pid == app.pid()) || classes::is_chromium(app);
        if app.tab.is_none() && asking.iter().any(may_be_asking) {
            return Err(asks_its_user(app));
        }
        Ok(())
    }
}

pub fn check_enabled(config: &Config, power: BrowserPower) -> Result<()> {
    if config.browser.disable.contains(&power) {
        return Err(refused!(
            "The user's config has {:?} in browser.disable, which turns this off. Do without it, or ask the user.",
            power.word()
        ));
    }
    Ok(())
}

pub fn asks_its_user(browser: &App) -> Error {
    refused!(
        "{} is asking its user whether to allow remote debugging, and no script may use it until they have answered. \
         Ask the user to do so.",
        browser.name
    )
}

/// The pages of an app go by its approval, whatever their origins.
pub struct AppRules(pub Rules, pub App);

impl Policy for AppRules {
    fn allows(&self, _: &str) -> bool {
        self.0.still_allow(&self.1)
    }

    fn admit_file(&self, path: &Path) -> Result<PathBuf> {
        self.0.admit_file(path)
    }
}

/// The sites in the user's browser are approved only for as long as that is.
pub struct UsersRules(pub Rules);

impl Policy for UsersRules {
    fn allows(&self, origin: &str) -> bool {
        self.0.allows(origin) && self.0.still_allow(&users_browser())
    }

    fn admit_file(&self, path: &Path) -> Result<PathBuf> {
        self.0.admit_file(path)
    }
}

impl Policy for Rules {
    fn allows(&self, origin: &str) -> bool {
        let web = self.gate.web.as_deref();
        web.and_then(|web| tab_of_url(web, origin).ok()).is_some_and(|tab| self.still_allow(&tab))
    }

    fn admit_file(&self, path: &Path) -> Result<PathBuf> {
        let loaded = self.gate.config.load().map_err(|error| Error::refused(error.to_string()))?;
        files::admit(&loaded.config, &self.gate.home, path)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Approved,
    Denied,
}

/// What the user answered in one session's dialogs. From outside the crate, approval can only be taken away.
#[derive(Clone, Default)]
pub struct Approvals(Arc<Mutex<Vec<(App, Decision)>>>);

impl Approvals {
    pub fn names(&self) -> Vec<String> {
        let name = |(app, decision): &(App, _)| (*decision == Decision::Approved).then(|| app.name.clone());
        self.0.lock().iter().filter_map(name).collect()
    }

    /// Forgets the answer about one app, or about all, so that the user is asked again.
    pub fn revoke(&self, name: Option<&str>) {
        self.0.lock().retain(|(app, _)| name.is_some_and(|name| !answers_to(app, name)));
    }

    pub fn decision(&self, app: &App) -> Option<Decision> {
        // An id that is only a file name, such as main.py, can belong to many programs.
        let is_only_file_name =
            (app.program_name() == Some(&app.id) && app.name == app.id) || app.id.ends_with(".exe");
        let is_same = |other: &App| {
            other.id == app.id
                && other.is_origin() == app.is_origin()
                && (!is_only_file_name || other.program == app.program)
        };
        self.0.lock().iter().rfind(|(other, _)| is_same(other)).map(|answer| answer.1)
    }

    pub fn record(&self, app: &App, decision: Decision) {
        self.0.lock().push((app.clone(), decision));
    }
}
