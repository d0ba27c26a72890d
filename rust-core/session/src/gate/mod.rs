//! The gate: the only maker of the value that gives access to an app.

mod classes;
pub mod documents;
mod files;
mod rules;

use desktop::{App, Origin, Result, Surface, TabInfo, Web, Window};

pub use classes::{is_browser, is_chromium, is_named};
pub use files::show_path;
pub use rules::{
    AppRules, DENIED, Gate, NOT_LISTED, Rules, UsersRules, Verdict, asks_its_user, check_enabled,
};
pub use rules::{Approvals, Decision};

/// Proof that the gate let this app through a moment ago.
#[derive(Clone)]
pub struct Permit(Box<App>, String);

impl Permit {
    fn new(app: App) -> Self {
        let title = app.title();
        Self(Box::new(app), title)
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

/// What the gate would see in a tab at this URL or origin.
pub fn tab_of_url(web: &dyn Web, url: &str) -> Result<App> {
    let Origin { name, is_internal } = web.origin_of(url)?;
    let tab = Some(TabInfo { url: url.into(), ..TabInfo::default() });
    Ok(App { id: name.clone(), name, part_of_glovebox: is_internal, tab, ..App::default() })
}

/// What the gate and the config know the use of the user's own tabs as.
pub fn users_browser() -> App {
    App { name: "your own browser, with its logins".into(), id: "user-browser".into(), ..App::default() }
}
