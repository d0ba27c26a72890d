//! From what a script calls an app to the app.

use api::AppQuery;
use desktop::{App, Result, WindowId, suggest};
use tree::quote;

use super::script::Desktop;
use crate::gate::is_named;

impl Desktop<'_> {
    /// The app, and the window if the query named one.
    pub fn look_up(&mut self, query: &AppQuery) -> Result<(App, Option<WindowId>)> {
        let running = self.running_apps()?;
        match *query {
            AppQuery::Name(ref name) => {
                let app = self.by_name(&running, name)?;
                Ok(if app.program_name() == Some(name) && app.process.is_some() {
                    (app, None)
                } else {
                    self.find_in_suite(running, app)
                })
            }
            AppQuery::Pid(pid, window) => Ok((by_pid(running, pid)?, window)),
            AppQuery::Window(window) => Ok((self.by_window(running, window)?, Some(window))),
        }
    }

    /// The app that is to open a file. In a suite it is the member that was named, whichever process shows it.
    pub fn look_up_opener(&mut self, query: &AppQuery) -> Result<App> {
        match query {
            AppQuery::Name(name) => self.by_name(&self.running_apps()?, name),
            _ => self.look_up(query).map(|found| found.0),
        }
    }

    fn by_window(&self, running: Vec<App>, id: WindowId) -> Result<App> {
        let owns = |app: &App| self.windows_for_listing(app).iter().any(|window| window.id == id);
        running
            .into_iter()
            .find(owns)
            .ok_or_else(|| gone!("No app has a window with the id {}. gb.listWindows() lists them.", id.0))
    }

    fn by_name(&self, running: &[App], name: &str) -> Result<App> {
        let named = |app: &&App| is_named(app, name);
        if let Some(app) = the_one(running.iter().filter(named).collect(), name)? {
            return Ok(app);
        }
        let all = self.installed_apps()?;
        let lower = name.to_lowercase();
        let aliased = |app: &&App| app.aliases.iter().any(|alias| alias.to_lowercase() == lower);
        let titled = |app: &&App| app.name.to_lowercase() == lower || app.id.to_lowercase() == lower;
        let candidates: [Vec<&App>; 4] = [
            all.iter().filter(titled).collect(),
            running.iter().filter(aliased).collect(),
            all.iter().filter(named).collect(),
            all.iter().filter(aliased).collect(),
        ];
        for matches in candidates {
            if let Some(app) = the_one(matches, name)? {
                return Ok(app);
            }
        }
        let near = suggest::nearest(name, all.iter().map(|app| app.name.as_str()), 4);
        let near: Vec<String> = near.iter().map(|name| quote(name, 60)).collect();
        let hint = if near.is_empty() { String::new() } else { format!(" Nearest: {}.", near.join(", ")) };
        Err(gone!(
            "No running or installed app is called {}.{hint} gb.listApps({{installed: true}}) lists them all; \
             getApp never runs a command line.",
            quote(name, 80)
        ))
    }
}

fn by_pid(running: Vec<App>, pid: u32) -> Result<App> {
    let found = running.into_iter().find(|app| app.pid() == Some(pid));
    found.ok_or_else(|| gone!("No app with a window has the pid {pid}. gb.listApps() lists them."))
}

fn the_one(matches: Vec<&App>, name: &str) -> Result<Option<App>> {
    if matches.len() < 2 {
        return Ok(matches.first().copied().cloned());
    }
    let choice = |app: &&App| {
        let query = app.pid().map_or(app.id.clone(), |pid| format!("pid:{pid}"));
        format!("gb.getApp({}) for {}", quote(&query, 120), app.name)
    };
    let choices: Vec<String> = matches.iter().map(choice).collect();
    Err(invalid!("{} apps match {}. Pick one: {}.", matches.len(), quote(name, 80), choices.join(", ")))
}
