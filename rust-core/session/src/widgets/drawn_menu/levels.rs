//! The menus that one step has opened in a window with no tree: seeing each come, and seeing it go.

use std::time::Duration;

use desktop::{Rect, Result, WindowId};

use super::items::Items;
use super::looks::{changed_area, still_shows};
use crate::driver::{Driver, Picture, Scene, unless_gone};
use crate::widgets::menu_closing::press_escape;

/// How long an app may take to show that an item has lit up, or that a menu has closed.
pub const REPAINT_TIME: Duration = Duration::from_secs(2);

pub struct Level {
    /// In window points.
    pub area: Rect,
    pub items: Items,
    /// `None` for a menu that the app draws inside its window.
    pub popup: Option<WindowId>,
    closed: Picture,
    /// The latest picture that is known to have it.
    pub open: Picture,
}

pub struct Levels {
    pub scene: Scene,
    /// The menu bar, whose changes are not a menu.
    pub bar: Option<Rect>,
    /// The innermost is last.
    pub open: Vec<Level>,
}

impl Levels {
    /// Waits for a menu that `closed` lacks, and reads it. One inside the window has to begin in `near`.
    pub fn await_new(
        &mut self,
        driver: &mut Driver,
        closed: &Picture,
        near: Rect,
        name: &str,
        timeout: Duration,
    ) -> Result<bool> {
        let apart: Vec<Rect> = self.open.iter().map(|level| level.area).chain(self.bar).collect();
        let new_in = |now: &Picture| {
            let mut popups = now.scene.window.popups.iter();
            match popups.rfind(|popup| closed.scene.window.popups.iter().all(|old| old != *popup)) {
                Some(popup) => Some((popup.frame, Some(popup.id))),
                None => changed_area(closed, now, near, &apart).map(|area| (area, None)),
            }
        };
        let windows = driver.bound().windows.open.len();
        let is_painted = |driver: &mut Driver| {
            let first = driver.picture(&self.scene)?;
            let Some((area, popup)) = new_in(&first) else { return Ok(None) };
            let items = Items::read(driver, &first, area, name)?;
            let open = driver.picture(&self.scene)?;
            let is_steady = new_in(&open) == Some((area, popup)) && open.colours(area) == first.colours(area);
            let is_menu = !items.all.is_empty() && driver.bound().windows.open.len() <= windows;
            Ok((is_steady && is_menu).then(|| Level { area, items, popup, closed: closed.clone(), open }))
        };
        let level = driver.retry(timeout, is_painted)?;
        Ok(level.map(|level| self.open.push(level)).is_some())
    }

    /// How many of the levels still show. A window that has closed has none.
    pub fn count_shown(&self, driver: &mut Driver) -> Result<usize> {
        let Some(now) = unless_gone(driver.picture(&self.scene))? else { return Ok(0) };
        let shows = |level: &&Level| match level.popup {
            Some(id) => now.scene.window.popups.iter().any(|it| (it.id, it.frame) == (id, level.area)),
            None => still_shows(&level.closed, &level.open, &now, level.area),
        };
        Ok(self.open.iter().take_while(shows).count())
    }

    pub fn await_fewer(&self, driver: &mut Driver, than: usize) -> Result<bool> {
        let fewer = |driver: &mut Driver| Ok((self.count_shown(driver)? < than).then_some(()));
        Ok(driver.retry(REPAINT_TIME, fewer)?.is_some())
    }

    /// Sends Escape for as long as each one closes a level. False if one stays.
    pub fn escape(&self, driver: &mut Driver) -> Result<bool> {
        for _ in &self.open {
            let shown = self.count_shown(driver)?;
            if shown == 0 {
                break;
            }
            press_escape(driver, &self.scene)?;
            if !self.await_fewer(driver, shown)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Closes the pop-ups that say that they are menus, whoever opened them. False if one stays.
pub fn escape_popups(driver: &mut Driver, scene: &Scene) -> Result<bool> {
    let which = api::WindowRef::Id(scene.window.id);
    let count = |driver: &mut Driver| {
        let now = unless_gone(driver.scene_aside(Some(&which)))?;
        Ok(now.iter().flat_map(|now| &now.window.popups).filter(|popup| popup.is_menu).count())
    };
    while let open @ 1.. = count(driver)? {
        press_escape(driver, scene)?;
        if driver.retry(REPAINT_TIME, |driver| Ok((count(driver)? < open).then_some(())))?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}
