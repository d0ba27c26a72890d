//! A Wayland desktop. Native apps are known only through AT-SPI; Xwayland's go to the X11 backend.

mod launch;
mod limits;
mod roster;
mod tops;
mod window;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use desktop::{
    Action, App, Backend, Bitmap, Changes, Context, Delivery, Error, Input, LogError, NodeKey, Recorder,
    Result, Route, Scope, Snapshot, Status, Surface, TextFormat, Window, WindowId,
};

use crate::atspi::Accessibility;
use crate::input::is_system_shortcut;
use crate::{LinuxBackend, apps, recording};
use roster::{Native, Roster};
use window::NativeWindow;

/// How long an app may take to list its windows before its last answer is used.
const FOR_APPS: Duration = Duration::from_millis(30);
const FOR_WINDOWS: Duration = Duration::from_millis(300);
/// The same for an app that has given no answer yet.
const FOR_FIRST_WINDOWS: Duration = Duration::from_secs(2);

pub struct WaylandBackend {
    x11: Arc<LinuxBackend>,
    roster: Roster,
}

pub(crate) fn is_native(window: WindowId) -> bool {
    window.0 >= tops::FIRST_ID
}

/// `what` completes "Glovebox cannot …".
pub(crate) fn refuse_native(surface: Surface<'_>, what: &str) -> Result<()> {
    if is_native(surface.window.id) {
        Err(limits::cannot(surface.app, what, limits::ON_ELEMENTS))
    } else {
        Ok(())
    }
}

impl WaylandBackend {
    /// `compositor` is its process id.
    pub fn new(x11: Arc<LinuxBackend>, compositor: Option<u32>) -> Self {
        Self { x11, roster: Roster::new(compositor) }
    }

    fn natives(&self, context: &Context) -> Result<(Arc<Accessibility>, Vec<Native>)> {
        let accessibility = self.x11.accessibility(context)?;
        let natives = self.roster.natives(context, &accessibility, self.x11.display().ok().as_deref())?;
        Ok((accessibility, natives))
    }

    fn native(&self, context: &Context, pid: u32) -> Result<Option<(Arc<Accessibility>, Native)>> {
        let (accessibility, natives) = self.natives(context)?;
        Ok(natives.into_iter().find(|native| native.pid == pid).map(|native| (accessibility, native)))
    }

    /// Those with a window, and those too busy to say.
    fn native_apps(&self, context: &Context) -> Result<Vec<App>> {
        let (accessibility, natives) = self.natives(context)?;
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
}

impl Backend for WaylandBackend {
    fn status(&self, context: &Context) -> Status {
        let mut status = self.x11.status(context);
        let has_xwayland = self.x11.display().is_ok();
        if !has_xwayland {
            status.notes.clear();
            status
                .grants
                .iter_mut()
                .filter(|grant| grant.name == "display")
                .for_each(|grant| grant.missing = None);
        }
        status.notes.splice(0..0, limits::notes(has_xwayland));
        status
    }

    fn apps(&self, context: &Context, installed: bool) -> Result<Vec<App>> {
        context.check()?;
        let natives = self.native_apps(context);
        let (mut found, natives) = match self.x11.display() {
            // Xwayland's apps can be used without accessibility, and `status` says that it is missing.
            Ok(_) => (
                self.x11.apps(context, false)?,
                natives.debug_on_error("list native Wayland apps").unwrap_or_default(),
            ),
            Err(_) => (Vec::new(), natives?),
        };
        for app in natives {
            if found.iter().all(|other| other.process != app.process) {
                found.push(app);
            }
        }
        if installed {
            found.extend(self.x11.catalogue.installed(&found));
        }
        Ok(found)
    }

    fn launch(&self, context: &Context, app: &App, file: Option<&Path>) -> Result<App> {
        context.check()?;
        self.start(context, app, file)
    }

    fn windows(&self, context: &Context, app: &App) -> Result<Vec<Window>> {
        let pid = apps::running(app)?.pid;
        if self.x11.display().is_ok() {
            let windows = self.x11.windows(context, app)?;
            if !windows.is_empty() {
                return Ok(windows);
            }
        }
        let Some((accessibility, native)) = self.native(context, pid)? else { return Ok(Vec::new()) };
        let natives = [native];
        roster::refresh(context, &accessibility, &natives, FOR_WINDOWS, FOR_FIRST_WINDOWS)?;
        let shown = natives[0].shown().ok_or_else(|| {
            Error::timeout(format!(
                "{} has not listed its windows: it is busy or frozen. Wait and try again.",
                app.name
            ))
        })?;
        Ok(shown.tops.into_iter().map(|top| top.window).collect())
    }

    fn snapshot(&self, context: &Context, surface: Surface<'_>, scope: &Scope) -> Result<Snapshot> {
        if !is_native(surface.window.id) {
            return self.x11.snapshot(context, surface, scope);
        }
        let read =
            NativeWindow::find(self, context, surface).and_then(|found| found.snapshot(context, scope));
        apps::running(surface.app).and(read)
    }

    fn text_formats(
        &self,
        context: &Context,
        surface: Surface<'_>,
        key: NodeKey,
        range: Range<usize>,
    ) -> Result<Vec<TextFormat>> {
        self.x11.text_formats(context, surface, key, range)
    }

    fn text_selection(
        &self,
        context: &Context,
        surface: Surface<'_>,
        key: NodeKey,
    ) -> Result<Option<Range<usize>>> {
        self.x11.text_selection(context, surface, key)
    }

    fn act(&self, context: &Context, surface: Surface<'_>, action: &Action) -> Result<Delivery> {
        match action {
            _ if !is_native(surface.window.id) => self.x11.act(context, surface, action),
            Action::HandBack | Action::Reopen => self.x11.act(context, surface, action),
            Action::Activate => Err(limits::activation(surface.app)),
            Action::Window(_) => {
                Err(limits::control(surface.app, "move, resize, minimize, raise or close it"))
            }
            Action::Quit => Err(limits::control(surface.app, "ask it to quit")),
            Action::Element(key, action) => {
                NativeWindow::find(self, context, surface)?.act(context, *key, action)
            }
        }
    }

    fn input(
        &self,
        context: &Context,
        surface: Surface<'_>,
        route: Route,
        input: &Input,
    ) -> Result<Delivery> {
        if is_native(surface.window.id) {
            input.refuse_system_shortcuts(is_system_shortcut)?;
            return Err(limits::input(surface.app, input));
        }
        self.x11.input(context, surface, route, input)
    }

    fn capture(&self, context: &Context, surface: Surface<'_>) -> Result<Bitmap> {
        if is_native(surface.window.id) {
            return Err(limits::screenshot(surface.app));
        }
        self.x11.capture(context, surface)
    }

    fn watch(&self, context: &Context, app: &App) -> Result<Arc<Changes>> {
        match self.x11.display() {
            Ok(_) => self.x11.watch(context, app),
            Err(_) => self.x11.watch_tree(context, app),
        }
    }
}

impl Recorder for WaylandBackend {
    fn record(&self, context: &Context, app: &App) -> Result<String> {
        let windows = self.windows(context, app)?;
        if windows.iter().any(|window| !is_native(window.id)) {
            return self.x11.record(context, app);
        }
        let scope = Scope { closed_menus: true, ..Scope::default() };
        let read = |window| NativeWindow::find(self, context, Surface { app, window })?.read(context, &scope);
        recording::write(app, windows.iter().map(read).collect::<Result<_>>()?)
    }
}
