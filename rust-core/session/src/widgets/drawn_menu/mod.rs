//! Going through the menus of a window that has no tree, by their pixels.
//!
//! Only a path's first and last labels are clicked. The last must light up under the pointer, and close its menu.

mod bar;
mod items;
mod levels;
mod looks;

use std::time::Duration;

use desktop::{Button, Error, Input, Modifiers, Point, Rect, Result};
use serde_json::{Value, json};
use tree::{Pattern, Tree};

use super::menu_closing::note_open_menu;
use super::open_menu::OPENING_TIME;
use super::press::click_at;
use crate::driver::{Driver, Picture, Scene};
use bar::Bar;
use items::Item;
use levels::{Level, Levels, REPAINT_TIME, escape_popups};
use looks::{is_faint, is_highlighted, is_title_lit};

/// A menu that is drawn inside the window begins within this many points of what opened it.
const NEAR: f64 = 24.0;

/// Whether only pixels can tell of the window's menus. A Mac's own menus are in the tree whatever the window has.
pub fn is_needed(driver: &mut Driver, scene: &Scene) -> Result<bool> {
    if !driver.bound().abilities.is_on_desktop || driver.has_app_menus() {
        return Ok(false);
    }
    let is_bare = |tree: &Tree| tree.is_empty() && !tree.is_partial();
    // A window that has had a tree keeps it, and needs no further read.
    let known = driver.bound_mut().windows.memory(scene.window.id).tree.as_deref();
    Ok(known.is_none_or(is_bare) && is_bare(&driver.snapshot(scene)?.tree))
}

pub fn pick(driver: &mut Driver, scene: &Scene, path: &[Pattern]) -> Result<()> {
    Visit::run(driver, scene, |driver, visit| {
        visit.open_title(driver, &path[0])?;
        visit.pick_path(driver, &path[1..])
    })
}

/// For the menu that a click at this point opens.
pub fn pick_after_click(
    driver: &mut Driver,
    scene: &Scene,
    (at, button): (Point, Button),
    path: &[Pattern],
) -> Result<()> {
    Visit::run(driver, scene, |driver, visit| {
        let (closed, near) = (driver.picture(scene)?, Rect::new(at.x, at.y, 0.0, 0.0).grown(NEAR));
        driver.send(scene, &Input::Click { at, button, count: 1, modifiers: Modifiers::empty() })?;
        if !visit.levels.await_new(driver, &closed, near, "The menu", OPENING_TIME)? {
            return Err(Error::failed("The click opened no menu. Read the window with getText()."));
        }
        visit.pick_path(driver, path)
    })
}

/// The bar's titles, for which nothing is sent.
pub fn list_titles(driver: &mut Driver, scene: &Scene) -> Result<Value> {
    let titles = Bar::read(driver, scene)?.titles;
    Ok(titles.all.iter().map(|title| json!({ "label": title.label, "submenu": true })).collect())
}

/// Pixels do not say which items have submenus, or are ticked.
pub fn list(driver: &mut Driver, scene: &Scene, path: &[Pattern]) -> Result<Value> {
    Visit::run(driver, scene, |driver, visit| {
        visit.open_title(driver, &path[0])?;
        path[1..].iter().try_for_each(|label| visit.open_submenu(driver, label))?;
        let Level { open, items, area, .. } = visit.level();
        let entry =
            |item: &Item| json!({ "label": item.label, "disabled": is_faint(open, item, &items.all, *area) });
        Ok(items.all.iter().map(entry).collect())
    })
}

struct Visit {
    levels: Levels,
    /// The title whose menu it opened.
    title: Option<Item>,
}

impl Visit {
    /// Runs `body`, and closes what that leaves open.
    fn run<T>(
        driver: &mut Driver,
        scene: &Scene,
        body: impl FnOnce(&mut Driver, &mut Self) -> Result<T>,
    ) -> Result<T> {
        driver.settle_for_read()?;
        if !escape_popups(driver, scene)? {
            return Err(refused!(
                "A menu of {} is open, and Escape did not close it. Read it with getText().",
                scene.app_name()
            ));
        }
        let mut visit =
            Self { levels: Levels { scene: scene.clone(), bar: None, open: Vec::new() }, title: None };
        let outcome = body(driver, &mut visit);
        let is_left_open = outcome.is_err() || !visit.levels.open.is_empty();
        if is_left_open && visit.close(driver) != Ok(true) {
            note_open_menu(driver, scene);
        }
        outcome
    }

    /// After an Escape, a menu bar may keep the keyboard, and pixels do not show that. A click on its title ends it all.
    fn close(&self, driver: &mut Driver) -> Result<bool> {
        let levels = &self.levels;
        if let Some(title) = &self.title
            && levels.count_shown(driver)? > 0
        {
            click_at(driver, &levels.scene, title.frame.center())?;
            levels.await_fewer(driver, 1)?;
        }
        Ok(levels.escape(driver)? && escape_popups(driver, &levels.scene)?)
    }

    fn level(&self) -> &Level {
        self.levels.open.last().expect("a menu has opened")
    }

    fn open_title(&mut self, driver: &mut Driver, wanted: &Pattern) -> Result<()> {
        let bar = Bar::read(driver, &self.levels.scene)?;
        let title = bar.pick(wanted)?;
        let closed = bar.at_rest(driver, title)?;
        self.levels.bar = Some(Rect { y: 0.0, height: bar.row.bottom(), ..bar.row });
        click_at(driver, &self.levels.scene, title.frame.center())?;
        let name = format!("The menu {}", title.mention());
        self.levels.await_new(driver, &closed, title.frame.grown(NEAR), &name, OPENING_TIME)?;
        // A button changes the window too, but does not stay lit.
        self.levels.open.retain(|level| level.popup.is_some() || is_title_lit(&level.open, title));
        if self.levels.open.is_empty() {
            return Err(failed!(
                "{} was clicked, and showed no items. Read the window with getText().",
                title.mention()
            ));
        }
        self.title = Some(title.clone());
        Ok(())
    }

    fn pick_path(&mut self, driver: &mut Driver, path: &[Pattern]) -> Result<()> {
        let Some((last, leading)) = path.split_last() else { return Err(self.ends_at_submenu()) };
        leading.iter().try_for_each(|label| self.open_submenu(driver, label))?;
        let (item, closed) = self.point_at(driver, last)?;
        driver.step.subject.get_or_insert(format!("menu item {}", item.mention()));
        click_at(driver, &self.levels.scene, item.frame.center())?;
        if self.levels.await_fewer(driver, 1)? {
            self.levels.open.clear();
            return Ok(());
        }
        if self.await_submenu(driver, &item, &closed, Duration::ZERO)? {
            return Err(self.ends_at_submenu());
        }
        driver.step.uncertain = true;
        Err(failed!(
            "{} was clicked, and its menu stayed open, so it may not have run. Read the window with getText().",
            item.mention()
        ))
    }

    fn ends_at_submenu(&self) -> Error {
        let items = &self.level().items;
        invalid!("{} is where the path ends. Add one of its items: {}.", items.owner, items.names())
    }

    /// A click would run the item if it is a command, and the Right key would go on to another menu.
    fn open_submenu(&mut self, driver: &mut Driver, wanted: &Pattern) -> Result<()> {
        let (item, closed) = self.point_at(driver, wanted)?;
        if self.await_submenu(driver, &item, &closed, OPENING_TIME)? {
            return Ok(());
        }
        Err(invalid!(
            "{} opened no submenu under the pointer. If it is a command, end the path with it.",
            item.mention()
        ))
    }

    fn await_submenu(
        &mut self,
        driver: &mut Driver,
        item: &Item,
        closed: &Picture,
        timeout: Duration,
    ) -> Result<bool> {
        let (parent, name) = (self.level().area, format!("The submenu {}", item.mention()));
        let near = Rect { x: parent.x, width: parent.width, ..item.frame }.grown(NEAR);
        self.levels.await_new(driver, closed, near, &name, timeout)
    }

    /// Rests the pointer on an item until it lights up, which a disabled one does not. Also gives the picture from before.
    fn point_at(&mut self, driver: &mut Driver, wanted: &Pattern) -> Result<(Item, Picture)> {
        let Level { area, items, open: before, .. } = self.level();
        let (item, before) = (items.pick(wanted)?.clone(), before.clone());
        let disabled = refused!(
            "{} looks disabled. Do first whatever enables it, or pick another item.",
            item.mention()
        );
        if is_faint(&before, &item, &items.all, *area) {
            return Err(disabled);
        }
        let scene = &self.levels.scene;
        let row = Rect { x: area.x, width: area.width, ..item.frame };
        let lit = driver.retry(REPAINT_TIME, |driver| {
            // A menu that has just opened may ignore the pointer's first moves.
            driver.send(scene, &Input::Hover { at: item.frame.center() })?;
            let now = driver.picture(scene)?;
            Ok((is_highlighted(&now, &item, *area) || now.colours(row) != before.colours(row)).then_some(now))
        })?;
        if self.levels.count_shown(driver)? < self.levels.open.len() {
            return Err(failed!("The menu closed before {} was picked. Try again.", item.mention()));
        }
        let lit = lit.ok_or(disabled)?;
        self.levels.open.last_mut().into_iter().for_each(|level| level.open = lit.clone());
        Ok((item, before))
    }
}
