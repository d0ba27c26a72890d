//! The menu bar of a window that has no tree, which is its top row of words.

use desktop::{Input, Point, Rect, Result};

use super::items::{Item, Items};
use super::levels::REPAINT_TIME;
use super::looks::is_title_lit;
use crate::driver::{Driver, Picture, Scene};
use crate::widgets::open_menu::press_escape;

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

    /// A picture in which no menu is open. One that the app draws inside its window shows only by its lit title.
    pub fn at_rest(&self, driver: &mut Driver) -> Result<Picture> {
        let now = driver.picture(&self.scene)?;
        let Some(title) = self.lit_title(&now) else { return Ok(now) };
        // The pointer alone may be lighting it.
        driver
            .send(&self.scene, &Input::Hover { at: Point::new(self.row.width - 4.0, self.row.center().y) })?;
        for escapes in 0..=MOST_ESCAPES {
            if escapes > 0 {
                press_escape(driver, &self.scene)?;
            }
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
