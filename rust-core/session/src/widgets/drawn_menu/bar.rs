//! The menu bar of a window that has no tree, which is its top row of words.

use desktop::{Input, Point, Rect, Result};
use tree::Pattern;

use super::items::{Item, Items};
use super::levels::REPAINT_TIME;
use super::looks::is_title_lit;
use crate::driver::{Driver, Picture, Scene};
use crate::widgets::menu_closing::press_escape;
use crate::widgets::press::click_at;

/// A menu bar's words lie within this many points of the window's top.
const DEPTH: f64 = 64.0;
const MOST_ESCAPES: usize = 3;

pub struct Bar {
    pub titles: Items,
    /// The titles' strip, across the window.
    pub row: Rect,
    scene: Scene,
}

impl Bar {
    pub fn read(driver: &mut Driver, scene: &Scene) -> Result<Self> {
        let (picture, window) = (driver.picture(scene)?, scene.window.frame.local());
        let runs = driver.read_area(&picture, Rect { height: DEPTH, ..window })?;
        let titles = Items::of_bar(runs, &scene.window.title);
        let words = titles.all.iter().map(|title| title.frame).reduce(Rect::union).unwrap_or_default();
        Ok(Self {
            titles,
            row: Rect { x: 0.0, width: window.width, ..words.grown(2.0) },
            scene: scene.clone(),
        })
    }

    pub fn pick(&self, wanted: &Pattern) -> Result<&Item> {
        if self.titles.all.is_empty() {
            return Err(invalid!(
                "The window has no menu bar that its tree or OCR shows. Name another with {{window}}, or use contextMenu."
            ));
        }
        self.titles.pick(wanted)
    }

    /// A picture in which no menu is open. One that the app draws inside its window shows only by its lit title.
    pub fn at_rest(&self, driver: &mut Driver, wanted: &Item) -> Result<Picture> {
        let now = driver.picture(&self.scene)?;
        let Some(title) = self.lit_title(&now) else { return Ok(now) };
        let aside = Point::new(self.row.width - 4.0, self.row.center().y);
        for attempt in 0..2 + MOST_ESCAPES {
            match attempt {
                // The pointer alone may be lighting it.
                0 => {}
                // The open menu follows the pointer to this title, and closes at the click. That needs no focus.
                1 => click_at(driver, &self.scene, wanted.frame.center())?,
                _ => press_escape(driver, &self.scene)?,
            }
            driver.send(&self.scene, &Input::Hover { at: aside })?;
            let is_unlit = |driver: &mut Driver| {
                Ok(self.lit_title(&driver.picture(&self.scene)?).is_none().then_some(()))
            };
            if driver.retry(REPAINT_TIME / 2, is_unlit)?.is_some() {
                return driver.picture(&self.scene);
            }
        }
        Err(refused!(
            "{} stays highlighted after Escape, so the window's top row may be no menu bar. Click {{ocr}} targets.",
            title.mention()
        ))
    }

    fn lit_title(&self, picture: &Picture) -> Option<&Item> {
        let mut lit = self.titles.all.iter().filter(|title| is_title_lit(picture, title));
        lit.next().filter(|_| lit.next().is_none())
    }
}
