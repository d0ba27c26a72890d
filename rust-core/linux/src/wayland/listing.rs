//! The apps and windows of a Wayland desktop: Xwayland's, and the native ones on the accessibility bus.

use std::sync::Arc;
use std::time::Duration;

use desktop::{App, Backend, Context, Error, LogError, Result, Window, WindowId, WindowKind};

use super::adapter::{Pane, Stage};
use super::roster::{self, Native};
use super::{WaylandBackend, pairing};
use crate::apps::{self, process};
use crate::atspi::Accessibility;

/// How long an app may take to list its windows before its last answer is used.
const FOR_APPS: Duration = Duration::from_millis(30);
const FOR_WINDOWS: Duration = Duration::from_millis(300);
/// The same for an app that has given no answer yet.
const FOR_FIRST_WINDOWS: Duration = Duration::from_secs(2);

impl WaylandBackend {
    fn natives(&self, context: &Context) -> Result<(Arc<Accessibility>, Vec<Native>)> {
        let accessibility = self.x11.accessibility(context)?;
        let natives = self.roster.natives(context, &accessibility, self.x11.display().ok().as_deref())?;
        Ok((accessibility, natives))
    }

    pub(super) fn native(&self, context: &Context, pid: u32) -> Result<Option<(Arc<Accessibility>, Native)>> {
        let (accessibility, natives) = self.natives(context)?;
        Ok(natives.into_iter().find(|native| native.pid == pid).map(|native| (accessibility, native)))
    }

    /// Those with a window, and those too busy to say. A portal is none: its dialogs ask for the user's consent.
    fn native_apps(&self, context: &Context) -> Result<Vec<App>> {
        let (accessibility, mut natives) = self.natives(context)?;
        natives.retain(|native| !process::is_portal(native.pid));
        roster::refresh(context, &accessibility, &natives, FOR_APPS, FOR_APPS)?;
        let listed = natives.iter().filter_map(|native| {
            let shown = native.shown();
            if shown.as_ref().is_some_and(|shown| shown.tops.is_empty()) {
                return None;
            }
            let (mut app, shown) = (native.app(&self.x11.catalogue)?, shown.unwrap_or_default());
            app.active = shown.tops.iter().any(|top| top.active);
            apps::add_aliases(&mut app, [shown.name]);
            Some(app)
        });
        Ok(listed.collect())
    }

    pub(super) fn running_apps(&self, context: &Context) -> Result<Vec<App>> {
        let natives = self.native_apps(context);
        let (mut found, natives) = match self.x11.display() {
            // Xwayland's apps can be used without accessibility, and `status` says that it is missing.
            Ok(_) => (
                self.x11.apps(context, false)?,
                natives.debug_on_error("list native Wayland apps").unwrap_or_default(),
            ),
            Err(_) => (Vec::new(), natives?),
        };
        found.retain(|app| !app.pid().is_some_and(process::is_portal));
        for app in natives {
            if found.iter().all(|other| other.process != app.process) {
                found.push(app);
            }
        }
        // X goes on naming its last window as active while a native one has the focus.
        if let Ok(stage) = self.compositor.stage(context) {
            let holder = stage.focused().map(|pane| stage.owner(pane));
            found.iter_mut().for_each(|app| app.active = app.pid() == holder);
        }
        Ok(found)
    }

    pub(super) fn list_windows(&self, context: &Context, app: &App) -> Result<Vec<Window>> {
        let pid = apps::running(app)?.pid;
        let mut windows =
            if self.x11.display().is_ok() { self.x11.windows(context, app)? } else { Vec::new() };
        let stage = self.compositor.stage(context).unwrap_or_default();
        if windows.is_empty() {
            windows = self.native_windows(context, &stage, pid)?.ok_or_else(|| {
                Error::timeout(format!(
                    "{} has not listed its windows: it is busy or frozen. Wait and try again.",
                    app.name
                ))
            })?;
        }
        for pane in lent_panes(&stage, pid) {
            let lenders = self.native_windows(context, &stage, pane.pid)?.unwrap_or_default();
            let lent = lenders.into_iter().filter(|window| self.pairs.window_of(pane) == Some(window.id));
            windows.extend(lent.map(|window| Window {
                kind: WindowKind::Dialog,
                modal: true,
                main: false,
                ..window
            }));
        }
        Ok(windows)
    }

    /// `None` if the app has never answered. The stage gives the windows their places.
    fn native_windows(&self, context: &Context, stage: &Stage, pid: u32) -> Result<Option<Vec<Window>>> {
        let Some((accessibility, native)) = self.native(context, pid)? else { return Ok(Some(Vec::new())) };
        let natives = [native];
        roster::refresh(context, &accessibility, &natives, FOR_WINDOWS, FOR_FIRST_WINDOWS)?;
        let Some(shown) = natives[0].shown() else { return Ok(None) };
        let windows: Vec<Window> = shown.tops.into_iter().map(|top| top.window).collect();
        let placed = |window: &Window| match self.pairs.find(stage, pid, &windows, window.id) {
            Some(pane) => place(window.clone(), pane, stage),
            None => window.clone(),
        };
        Ok(Some(windows.iter().map(placed).collect()))
    }

    /// The process that draws this window for the app, if that is another.
    pub(super) fn lender_of(&self, context: &Context, owner: u32, window: WindowId) -> Option<u32> {
        let stage = self.compositor.stage(context).ok()?;
        lent_panes(&stage, owner).find(|pane| self.pairs.window_of(pane) == Some(window)).map(|pane| pane.pid)
    }
}

/// The file dialogs that other processes show for this one.
fn lent_panes(stage: &Stage, owner: u32) -> impl Iterator<Item = &Pane> {
    let is_lent = move |pane: &&Pane| pane.pid != owner && !pane.is_popup && stage.owner(pane) == owner;
    stage.panes.iter().filter(is_lent).filter(|pane| !process::is_portal(pane.pid))
}

fn place(window: Window, pane: &Pane, stage: &Stage) -> Window {
    let frame = pairing::place(window.frame, pane);
    let mut window = Window { frame, scale: pane.scale, minimized: pane.is_minimized, ..window };
    for (number, popup) in (1..).zip(stage.popups_of(pane)) {
        window.adopt_popup(WindowId(window.id.0 + (number << 40)), popup.area(), false);
    }
    window
}
