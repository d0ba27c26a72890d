//! One process that shows the windows of several apps, as LibreOffice's does. It is named after the first of them,
//! and only a window's title says whose that window is.

use desktop::{App, Window, WindowId, WindowKind};

use super::{Desktop, Driver};

/// The app of the suite that the window belongs to, if its title says.
pub fn member_of<'a>(suite: &'a App, window: &Window) -> Option<&'a str> {
    suite.suite.iter().map(String::as_str).find(|member| window.title.ends_with(member))
}

/// The window of `name` that was used last, as far as the suite's windows say.
fn window_of(name: &str, suite: &App, windows: &[Window]) -> Option<WindowId> {
    let shows = |window: &&Window| match member_of(suite, window) {
        Some(member) => member == name,
        None => window.title.contains(name),
    };
    windows.iter().filter(shows).max_by_key(|window| window.main).map(|window| window.id)
}

impl Desktop<'_> {
    /// The process and the window that show the app. Starting an app that has a window would disturb that window.
    /// One that has none comes with no process, even if its suite runs.
    pub(super) fn find_in_suite(&self, running: Vec<App>, app: App) -> (App, Option<WindowId>) {
        if app.process.is_none() {
            let hosts = running.into_iter().filter(|suite| suite.aliases.contains(&app.id));
            let mut shown = hosts.filter_map(|suite| {
                let windows = self.windows_for_listing(&suite);
                let window = window_of(&app.name, &suite, &windows)?;
                Some((suite, Some(window)))
            });
            return shown.next().unwrap_or((app, None));
        }
        if !app.suite.contains(&app.name) {
            return (app, None);
        }
        let windows = self.windows_for_listing(&app);
        if windows.iter().all(|window| member_of(&app, window).is_none()) {
            return (app, None);
        }
        match window_of(&app.name, &app, &windows) {
            None => (App { process: None, ..app }, None),
            window => (app, window),
        }
    }
}

impl Driver<'_, '_> {
    /// The window that a suite which was running has opened for the app that was just started.
    pub fn window_started_for(&self, app: &App) -> Option<WindowId> {
        let bound = self.bound();
        let newest = || bound.windows.open.iter().rfind(|it| it.kind == WindowKind::Normal).map(|it| it.id);
        window_of(&app.name, &bound.app, &bound.windows.open)
            .filter(|_| !bound.app.suite.is_empty())
            .or_else(newest)
    }

    /// What to call the app where this window is meant. A dialog goes by the window that it lies over.
    pub fn app_name_in<'a>(&self, app: &'a App, window: &Window) -> &'a str {
        let windows = &self.bound().windows;
        let owners = std::iter::successors(Some(window), |it| windows.get(it.owner?));
        owners.take(windows.open.len() + 1).find_map(|it| member_of(app, it)).unwrap_or(&app.name)
    }
}
