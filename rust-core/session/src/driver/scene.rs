//! From a handle to a window that the gate has just approved.

use std::time::Duration;

use api::WindowRef;
use desktop::{ErrorKind, Result, Surface, Window, WindowKind};
use tree::{View, ViewLimits};

use super::suite::member_of;
use super::{Desktop, Driver};
use crate::gate::Permit;

/// How long an app may take over one request before it counts as frozen.
pub const ANSWER_TIME: Duration = Duration::from_secs(6);
/// A window that opens or closes this soon after an action is that action's doing.
const CAUSAL_TIME: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Scene {
    pub permit: Permit,
    pub window: Window,
    pub view: View,
}

impl Scene {
    pub fn surface(&self) -> Surface<'_> {
        self.permit.surface(&self.window)
    }

    /// A point means the same in both.
    pub fn has_layout_of(&self, other: &Self) -> bool {
        (self.window.id, self.view, &self.window.popups)
            == (other.window.id, other.view, &other.window.popups)
    }

    pub fn app_name(&self) -> &str {
        member_of(self.permit.app(), &self.window).unwrap_or(self.permit.title())
    }
}

impl Driver<'_, '_> {
    /// Puts the app through the gate as it is now, since a process can turn into another program.
    pub(super) fn permit(&mut self) -> Result<Permit> {
        if self.bound().abilities.navigates {
            return self.refresh_tab().and_then(|tab| self.admit(tab));
        }
        let bound = self.bound_mut().app.clone();
        let now = self.running_as(&bound)?;
        let app = self.bound().as_used(now.unwrap_or(bound));
        self.admit(app)
    }

    /// Passes the gate and brings the list of windows up to date.
    pub fn survey(&mut self) -> Result<Permit> {
        let permit = self.permit()?;
        self.list_windows_of(&permit)?;
        Ok(permit)
    }

    pub fn list_windows_of(&mut self, permit: &Permit) -> Result<()> {
        self.list_windows_within(permit, ANSWER_TIME)
    }

    pub(super) fn list_windows_within(&mut self, permit: &Permit, timeout: Duration) -> Result<()> {
        let app = permit.app();
        let listed = self.bound().backend.windows(&self.context.within(timeout), app);
        let mut open = self.note_answer(listed).map_err(|error| match error.kind {
            ErrorKind::Gone if self.bound().abilities.is_on_desktop => gone!(
                "{} (pid {}) is no longer running. gb.getApp({}) starts it again.",
                app.name,
                app.pid().unwrap_or_default(),
                tree::quote(&app.name, 80)
            ),
            _ => error,
        })?;
        self.screen_titles(&mut open);
        let has_acted = self.has_acted();
        let bound = self.bound_mut();
        let user_has_come = !has_acted && app.active && !bound.was_active;
        if has_acted {
            bound.was_active = app.active;
        }
        let just_acted =
            !user_has_come && bound.last_action.is_some_and(|acted| acted.ended.elapsed() < CAUSAL_TIME);
        let tabs_window = bound.shown_page.as_ref().map(|page| page.window);
        bound.windows.update(open, tabs_window, |window| {
            just_acted || (has_acted && window.kind == WindowKind::Dialog)
        });
        Ok(())
    }

    /// The window that `which` names, or the current one. The session stays with it.
    pub fn scene(&mut self, which: Option<&WindowRef>) -> Result<Scene> {
        let scene = self.scene_aside(which)?;
        let windows = &mut self.bound_mut().windows;
        windows.stay_with(scene.window.id);
        if which.is_some() {
            windows.lost = None;
        }
        Ok(scene)
    }

    /// The same window, without staying with it.
    pub fn scene_aside(&mut self, which: Option<&WindowRef>) -> Result<Scene> {
        let permit = self.survey()?;
        if which.is_none() {
            self.check_document_is_open()?;
        }
        let windows = &self.bound().windows;
        let window = match which {
            Some(which) => windows.named(which)?.clone(),
            None => windows.current().cloned().ok_or_else(|| {
                let otherwise = match self.platform().has_app_menus() {
                    true => " Otherwise open one with app.menu(…), or call gb.getApp again.",
                    false => "",
                };
                gone!(
                    "{} has no open window. If one is on its way, wait with app.waitForChange().{otherwise}",
                    permit.app().name
                )
            })?,
        };
        Ok(Scene { permit, view: self.view_of(&window), window })
    }

    pub fn mention_window(&self, scene: &Scene) -> String {
        match !self.bound().abilities.is_on_desktop && scene.window.main {
            true => scene.app_name().into(),
            false => self.bound().windows.mention(&scene.window),
        }
    }

    /// The script now has coordinates from this window, and knows that it is the one in use.
    pub fn note_pictured(&mut self, scene: &Scene) {
        let windows = &mut self.bound_mut().windows;
        windows.note_pictured(&scene.window);
        windows.lost = None;
    }
}

impl Desktop<'_> {
    pub fn scene_of(&self, permit: &Permit, window: &Window) -> Scene {
        Scene { permit: permit.clone(), view: self.view_of(window), window: window.clone() }
    }

    pub fn view_of(&self, window: &Window) -> View {
        let limits = &self.config.screenshot;
        let limits = ViewLimits { max_long_side: limits.max_long_side, max_pixels: limits.max_pixels };
        View::new(window.frame, window.scale, limits).extended_to(window.extent())
    }
}
