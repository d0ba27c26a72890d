//! What is running, installed and permitted.

use std::time::Duration;

use desktop::{App, ErrorKind, Platform, Rect, Result, Route, Window, WindowKind};
use serde_json::{Value, json};
use tree::quote;

use crate::Script;
use crate::args::Args;

/// One frozen app must not hold up a listing of them all.
const LISTING_TIME: Duration = Duration::from_millis(500);

impl Script<'_> {
    pub(crate) fn list_apps(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["installed", "emit"]])?;
        let apps = self.sorted_apps(options.is_on("installed")?)?;
        let printed = options.emits()?;
        if printed {
            self.print_apps(&apps);
        }
        Ok(json!({ "value": apps.iter().map(app_json).collect::<Value>(), "printed": printed }))
    }

    pub(crate) fn get_state(&mut self, args: &Args) -> Result<Value> {
        let printed = args.options(0, &[&["emit"]])?.emits()?;
        let apps = match self.sorted_apps(false) {
            Err(error) if !self.own_tabs().is_empty() => {
                self.output.notice(&format!("Apps cannot be listed: {error}"));
                Vec::new()
            }
            apps => apps?,
        };
        if printed && (!apps.is_empty() || self.own_tabs().is_empty()) {
            self.print_apps(&apps);
        }
        let tabs = self.tab_listing(printed)?;
        Ok(
            json!({ "value": { "apps": apps.iter().map(app_json).collect::<Value>(), "tabs": tabs }, "printed": printed }),
        )
    }

    fn sorted_apps(&self, installed: bool) -> Result<Vec<App>> {
        let mut apps = self.backend.apps(&self.context, installed)?;
        apps.retain(|app| !app.part_of_glovebox);
        apps.sort_by_cached_key(|app| (app.process.is_none(), app.name.to_lowercase()));
        Ok(apps)
    }

    fn print_apps(&mut self, apps: &[App]) {
        if apps.is_empty() {
            self.output.write_line(
                "No app is running. gb.listApps({installed: true}) lists those that getApp can start.",
            );
        }
        for app in apps {
            let pid = app.pid().map(|pid| format!(" pid={pid}")).unwrap_or_default();
            let active = if app.active { " [active]" } else { "" };
            self.output.write_line(&format!(
                "{} id={}{pid}{active}",
                quote(&app.name, 80),
                quote(&app.id, 120)
            ));
        }
    }

    /// An app that has quit or does not answer has no windows to list.
    pub(super) fn windows_for_listing(&self, app: &App) -> Vec<Window> {
        self.backend.windows(&self.context.within(LISTING_TIME), app).unwrap_or_default()
    }

    pub(crate) fn list_windows(&mut self) -> Result<Value> {
        self.reload_config()?;
        let mut listed = Vec::new();
        for app in self.sorted_apps(false)? {
            let approved = self.admit_silently(&app).is_some();
            for window in self.windows_for_listing(&app).iter().filter(|it| it.kind != WindowKind::Accessory)
            {
                let title = approved.then_some(&window.title);
                let frame = frame_json(window.frame);
                listed.push(json!({ "id": window.id.0, "app": app.name, "pid": app.pid(), "title": title, "frame": frame }));
            }
        }
        Ok(listed.into())
    }

    pub(crate) fn windows(&mut self, handle: usize) -> Result<Value> {
        self.settle_for_read(handle)?;
        self.survey(handle)?;
        let windows = &self.bound(handle).windows;
        Ok(windows.open.iter().map(|window| windows.describe(window)).collect())
    }

    pub(crate) fn view(&mut self, handle: usize) -> Result<Value> {
        match self.survey(handle) {
            Err(error) if error.kind == ErrorKind::Gone => return Ok(Value::Null),
            surveyed => surveyed?,
        };
        let windows = &self.session.apps[handle].windows;
        Ok(windows.current().map_or(Value::Null, |window| {
            let view = self.view_of(window);
            json!({ "window": windows.index(window.id), "width": view.width, "height": view.height, "scale": view.scale })
        }))
    }

    pub(crate) fn permissions(&mut self) -> Result<Value> {
        let status = self.backend.status(&self.context);
        let platform = match status.platform {
            Platform::Linux => "linux",
            Platform::MacOs => "macos",
        };
        let mut report = json!({ "platform": platform });
        let mut notes = status.notes;
        for grant in status.grants {
            report[grant.name] = grant.missing.is_none().into();
            notes.extend(grant.missing);
        }
        let routes = status.routes.iter().map(|route| match route {
            Route::Background => "background",
            Route::Foreground => "foreground",
        });
        let accessibility = (report["accessibility"] == true).then_some("accessibility");
        report["routes"] = accessibility.into_iter().chain(routes).collect();
        report["notes"] = notes.into();
        Ok(report)
    }
}

fn app_json(app: &App) -> Value {
    let running = app.process.is_some();
    json!({ "name": app.name, "id": app.id, "bundleId": app.id, "pid": app.pid(), "running": running, "active": app.active })
}

pub fn frame_json(frame: Rect) -> Value {
    json!([frame.x, frame.y, frame.width, frame.height].map(|number| number.round() as i64))
}
