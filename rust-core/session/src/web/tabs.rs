//! Opening, listing and finding a session's tabs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{App, Context, Error, Navigation, Result, TabRequest};
use serde_json::{Value, json};
use tree::quote;

use super::notices::show_url;
use crate::act::Step;
use crate::args::{Args, Options};
use crate::{Script, Session};

const LONGEST_PROFILE_NAME: usize = 64;
/// How long `getTab` waits for a tab that the last click is still opening.
const POPUP_TIME: Duration = Duration::from_secs(3);

impl Session {
    /// Closes the session's tabs, and throws away what they stored outside a named profile.
    pub fn close_tabs(&mut self) {
        if let Some(web) = &self.shared.services.web {
            web.release(self.owner);
        }
        for bound in self.apps.iter_mut().filter(|bound| bound.app.tab.is_some()) {
            bound.windows.told.has_quit = true;
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close_tabs();
    }
}

impl Script<'_> {
    pub(crate) fn open_tab(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(1, &[&["profile", "headless", "emit"]])?;
        let (profile, headless, emit) = (profile(&options)?, options.flag("headless")?, options.emits()?);
        let (url, target) = self.destination(args)?;
        self.step = Step::default();
        let opened =
            self.admit_destination(&url, &target).and_then(|()| self.open_at(&url, profile, headless));
        let step = std::mem::take(&mut self.step);
        self.conclude(&target, args.call, step, opened.as_ref().err());
        let handle = opened?;
        self.record_opening(handle, &url, args.get(1));
        Ok(self.tab_binding(handle, emit))
    }

    fn open_at(&mut self, url: &str, profile: Option<String>, headless: Option<bool>) -> Result<usize> {
        let browser = &self.config.browser;
        let request = TabRequest {
            owner: self.session.owner,
            policy: Arc::new(self.rules()),
            profile,
            headless: headless.unwrap_or(browser.headless),
            program: browser.path.clone(),
            arguments: browser.args.clone(),
        };
        // Chromium 156 activates its window for the protocol's clicks (seen here).
        const TAKES_FOCUS: &str = "A visible browser takes the user's focus when a script clicks in it";
        if !request.headless && self.config.input == state::InputMode::BackgroundOnly {
            return Err(Error::refused(format!(
                "{TAKES_FOCUS}, and the user's config has input: \"background-only\". Use {{headless: true}}."
            )));
        } else if !request.headless {
            self.output.notice(&format!("Note: {TAKES_FOCUS}."));
        }
        let (web, blank) = (self.web()?, self.web()?.open(&self.context, &request)?);
        let handle = self.handle_for(&blank)?;
        if let Err(error) = self.navigate(handle, &Navigation::To(url.into())) {
            // The script gets no handle to close it with.
            self.bound(handle).windows.told.has_quit = true;
            let _ = web.close(&self.context, self.tab_id(handle)?);
            return Err(error);
        }
        Ok(handle)
    }

    pub(crate) fn get_tab(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(1, &[&["emit", "timeout"]])?;
        let (emit, give_up) = (options.emits()?, Instant::now() + options.duration("timeout", POPUP_TIME)?);
        let mut matches = self.matching_tabs(args.get(0))?;
        while matches.is_empty() && !self.own_tabs().is_empty() && Instant::now() < give_up {
            self.context.pause(Context::POLL)?;
            matches = self.matching_tabs(args.get(0))?;
        }
        if matches.len() != 1 {
            let (problem, tabs) = match matches.is_empty() {
                true => ("No tab of this session matches. Open now", self.own_tabs()),
                false => ("Several tabs match. Give the id of one", matches),
            };
            let lines: String = tabs.iter().map(|tab| format!("\n{}", self.tab_line(tab))).collect();
            let lines = if lines.is_empty() { " none. gb.openTab(url) opens one." } else { &lines };
            return Err(Error::invalid(format!("{problem}:{lines}")));
        }
        let handle = self.handle_for(&matches.remove(0))?;
        Ok(self.tab_binding(handle, emit))
    }

    /// A URL is matched as it is listed, so that guessing cannot reveal an unapproved one.
    fn matching_tabs(&mut self, query: &Value) -> Result<Vec<App>> {
        let usage = || Error::invalid("getTab takes a tab's id or {url}. gb.listTabs() has them.");
        self.reload_config()?;
        let mut tabs = self.own_tabs();
        let id = query.as_u64().or_else(|| query.as_str()?.parse().ok()).or(query["id"].as_u64());
        if let Some(id) = id {
            tabs.retain(|app| app.tab.as_ref().is_some_and(|tab| tab.id == id));
            return Ok(tabs);
        }
        if !query.is_object() {
            return Err(usage());
        }
        let fields = Options::new("getTab", "field", query, &[&["url"]])?;
        let pattern = fields.pattern("url")?.ok_or_else(usage)?;
        let url = |app: &App| self.disclosed(app).0;
        let Some(part) = fields.raw("url").as_str() else {
            return Ok(tabs.into_iter().filter(|app| pattern.matches(&url(app))).collect());
        };
        let is_exact = |app: &App| url(app).trim_end_matches('/') == part.trim_end_matches('/');
        let has_exact = tabs.iter().any(is_exact);
        tabs.retain(|app| if has_exact { is_exact(app) } else { url(app).contains(part) });
        Ok(tabs)
    }

    fn tab_binding(&mut self, handle: usize, emit: bool) -> Value {
        let shown = self.plan_first_look(handle, emit);
        let app = &self.session.apps[handle].app;
        json!({ "app": handle, "id": app.tab.as_ref().map(|tab| tab.id), "pid": app.pid(), "shown": shown })
    }

    pub(crate) fn list_tabs(&mut self, args: &Args) -> Result<Value> {
        let printed = args.options(0, &[&["emit"]])?.emits()?;
        let tabs = self.tab_listing(printed)?;
        if printed && tabs.is_empty() {
            self.output.write_line("This session has no tab. gb.openTab(url) opens one.");
        }
        Ok(json!({ "value": tabs, "printed": printed }))
    }

    pub(crate) fn tab_listing(&mut self, print: bool) -> Result<Vec<Value>> {
        let mut listed = Vec::new();
        for app in self.own_tabs() {
            self.reload_config()?;
            if print {
                self.output.write_line(&self.tab_line(&app));
            }
            let (url, title) = self.disclosed(&app);
            listed.extend(
                app.tab
                    .map(|tab| json!({ "id": tab.id, "url": url, "title": title, "profile": tab.profile })),
            );
        }
        Ok(listed)
    }

    pub(crate) fn own_tabs(&self) -> Vec<App> {
        self.web().map(|web| web.tabs(self.session.owner)).unwrap_or_default()
    }

    /// The tab's URL and title, or just its origin if that is not approved.
    pub(super) fn disclosed(&self, app: &App) -> (String, Option<String>) {
        match app.tab.as_ref().filter(|_| self.admit_silently(app).is_some()) {
            Some(tab) => (tab.url.clone(), Some(tab.title.clone())),
            None => (app.id.clone(), None),
        }
    }

    fn tab_line(&self, app: &App) -> String {
        let (url, title) = self.disclosed(app);
        let title = title.map_or("(not approved)".into(), |title| quote(&title, 80));
        format!("{} — {title} — {}", super::title_of(app), show_url(&url))
    }
}

/// Lower case, since some file systems would give two spellings one folder.
fn profile(options: &Options) -> Result<Option<String>> {
    const EXPECTED: &str =
        "a name of up to 64 letters, digits, dots, dashes and underscores that begins with a letter or digit";
    let is_plain = |name: &str| {
        name.len() <= LONGEST_PROFILE_NAME
            && name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || "._-".contains(character))
    };
    match options.get::<String>("profile", EXPECTED)? {
        Some(name) if !is_plain(&name) => Err(options.wrong("profile", EXPECTED)),
        name => Ok(name.map(|name| name.to_lowercase())),
    }
}
