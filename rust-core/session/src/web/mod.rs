//! Browser tabs: what they have beside the reads and actions of an app.

mod content;
mod data;
mod data_cookies;
mod data_traffic;
mod frames;
mod interaction;
mod navigation;
mod notices;
mod routing;
mod tabs;

use std::sync::Arc;

use desktop::{App, Error, Origin, Result, TabId, TabInfo, Web};

use crate::Script;
use crate::gate::Permit;
pub(crate) use frames::withheld_frames_hint;
pub(crate) use interaction::LONG_ANSWER_TIME;
pub(crate) use navigation::without_secrets;
pub(crate) use routing::Routing;

impl Script<'_> {
    pub(crate) fn web(&self) -> Result<Arc<dyn Web>> {
        self.session
            .shared
            .services
            .web
            .clone()
            .ok_or_else(|| Error::unsupported("This host has no browser."))
    }

    /// The browser, and the tab once the gate has passed the page that it shows now.
    pub(crate) fn web_tab(&mut self, handle: usize) -> Result<(Arc<dyn Web>, Permit)> {
        self.tab_id(handle)?;
        Ok((self.web()?, self.permit(handle)?))
    }

    pub(crate) fn is_tab(&self, handle: usize) -> bool {
        self.session.apps[handle].app.tab.is_some()
    }

    fn tab_id(&self, handle: usize) -> Result<TabId> {
        let app = &self.session.apps[handle].app;
        app.tab.as_ref().map(|tab| tab.id).ok_or_else(|| {
            Error::invalid(format!(
                "{} is an app, and only a tab can do that. See gb.openTab(url).",
                app.name
            ))
        })
    }

    pub(crate) fn tab_at(&self, url: &str) -> Result<App> {
        tab_at(self.web()?.as_ref(), url)
    }

    /// The tab as it is now. It has not passed the gate.
    pub(crate) fn refresh_tab(&mut self, handle: usize) -> Result<App> {
        let app = self.web()?.tab(&self.context, self.tab_id(handle)?)?;
        self.bound(handle).app.clone_from(&app);
        Ok(app)
    }
}

/// What the gate would see in a tab at this URL or origin.
pub(crate) fn tab_at(web: &dyn Web, url: &str) -> Result<App> {
    let Origin { name, is_internal } = web.origin_of(url)?;
    let tab = Some(TabInfo { url: url.into(), ..TabInfo::default() });
    Ok(App { id: name.clone(), name, part_of_glovebox: is_internal, tab, ..App::default() })
}

/// What a message calls the app or tab.
pub(crate) fn title_of(app: &App) -> String {
    app.tab.as_ref().map_or_else(|| app.name.clone(), |tab| format!("Tab {}", tab.id))
}
