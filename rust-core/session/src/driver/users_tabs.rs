//! The user's own tabs: attaching to their browser, listing them, and taking one.

use std::path::Path;
use std::sync::Arc;

use desktop::{App, LogError, Result, Surface, TabHome, TabId, Visitor};

use super::shown_pages::{Asking, ShownPage};
use super::{ANSWER_TIME, Desktop, Driver};
use crate::gate::{UsersRules, check_enabled, users_browser};

/// A tab as far as a script may know of it.
pub struct ListedTab {
    pub id: TabId,
    /// Only the origin, if that is not approved. `None` if the browser does not tell.
    pub url: Option<String>,
    pub title: Option<String>,
    pub profile: Option<String>,
    /// For one of the user's own.
    pub browser: Option<String>,
    way: Way,
}

enum Way {
    DevTools(Box<App>),
    Accessibility(Box<ShownPage>),
}

impl Driver<'_, '_> {
    /// A window that an action in one of the user's tabs opens or raises is not to keep their focus.
    pub(super) fn guard_focus_from_browser(&self) {
        let tab = &self.bound().app;
        let running =
            (tab.tab_home() == Some(TabHome::User)).then(|| self.running_apps().unwrap_or_default());
        let Some(app) = running.iter().flatten().find(|app| app.pid() == tab.pid()) else { return };
        if let Some(window) = self.windows_for_listing(app).iter().find(|window| window.main) {
            let guarded = self
                .services()
                .backend
                .guard_focus(&self.context.within(ANSWER_TIME), Surface { app, window });
            guarded.debug_on_error("guard the user's focus from their browser");
        }
    }
}

impl<'s> Desktop<'s> {
    pub fn attach_browser(&mut self, data_folder: Option<&Path>) -> Result<()> {
        self.step.app = Some(users_browser());
        self.admit(users_browser())?;
        self.web()?.attach(&self.context, self.session.owner, data_folder)
    }

    /// Those that the session has opened or taken.
    pub fn list_own_tabs(&mut self) -> Result<Vec<ListedTab>> {
        self.reload_config()?;
        Ok(self.own_tabs().into_iter().map(|tab| self.listed(tab)).collect())
    }

    /// Those of the browsers that the session has attached to.
    pub fn list_attached_tabs(&mut self) -> Result<Vec<ListedTab>> {
        Ok(self.attached_tabs()?.into_iter().map(|tab| self.listed(tab)).collect())
    }

    /// All that the session does not hold, by either way.
    pub fn list_users_tabs(&mut self, asking: Asking) -> Result<Vec<ListedTab>> {
        let (mut attached, own) = (self.attached_tabs()?, self.own_tabs());
        let is_attached = |browser: &App| attached.iter().any(|tab| tab.pid() == browser.pid());
        let shown = self.list_shown_pages(|browser| !is_attached(browser), asking)?;
        attached.retain(|tab| own.iter().all(|held| held.process != tab.process));
        let mut tabs: Vec<ListedTab> = attached.into_iter().map(|tab| self.listed(tab)).collect();
        tabs.extend(shown.into_iter().map(|page| self.listed_by_accessibility(page)));
        Ok(tabs)
    }

    /// One that is not yet the session's has to pass the gate first.
    pub fn bind_tab(&mut self, tab: ListedTab) -> Result<Driver<'_, 's>> {
        let app = match tab.way {
            Way::Accessibility(page) => return self.bind_shown_page(*page),
            Way::DevTools(app) if self.own_tabs().iter().any(|held| held.process == app.process) => *app,
            Way::DevTools(app) => {
                self.admit(*app)?;
                let visitor =
                    Visitor { owner: self.session.owner, policy: Arc::new(UsersRules(self.rules())) };
                self.web()?.take_tab(&self.context, &visitor, tab.id)?
            }
        };
        self.bind(&app)
    }

    fn attached_tabs(&mut self) -> Result<Vec<App>> {
        self.reload_config()?;
        let is_disabled = check_enabled(&self.config, state::BrowserPower::Attach).is_err();
        if is_disabled || self.admit_silently(&users_browser()).is_none() {
            return Ok(Vec::new());
        }
        Ok(self.web()?.users_tabs(&self.context, self.session.owner))
    }

    fn listed(&self, app: App) -> ListedTab {
        let ((url, title), tab) = (self.disclosed(&app), app.tab.clone().unwrap_or_default());
        let browser = (tab.home == TabHome::User).then(|| "attached".into());
        ListedTab {
            id: tab.id,
            url: Some(url),
            title,
            profile: tab.profile,
            browser,
            way: Way::DevTools(Box::new(app)),
        }
    }

    fn listed_by_accessibility(&self, page: ShownPage) -> ListedTab {
        let origin = page.url.as_deref().and_then(|url| self.tab_at(url).ok());
        let is_approved = self.is_approved_page(page.url.as_deref());
        ListedTab {
            id: page.id,
            url: if is_approved { page.url.clone() } else { origin.map(|origin| origin.id) },
            title: is_approved.then(|| page.title.clone()),
            profile: None,
            browser: Some(page.browser.name.clone()),
            way: Way::Accessibility(Box::new(page)),
        }
    }
}
