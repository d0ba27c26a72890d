//! A part of a window, given in pixels or as a target.

use std::time::Duration;

use desktop::{Error, Rect, Result};

use crate::Script;
use crate::args::Options;
use crate::scene::Scene;
use crate::target::{Search, Target, visible_frame};

#[derive(Clone)]
pub enum Region {
    Pixels(Rect),
    Of(Target),
}

impl Region {
    pub fn parse(call: &str, options: &Options, name: &str) -> Result<Option<Self>> {
        let value = options.raw(name);
        let listed = match value.get("width") {
            Some(_) => ["x", "y", "width", "height"].map(|it| value[it].clone()).into(),
            None if value.is_array() => value.clone(),
            None => return Ok(Target::parse_optional(&format!("{call}'s {name}"), value)?.map(Self::Of)),
        };
        let [x, y, width, height] = serde_json::from_value(listed)
            .map_err(|_| options.wrong(name, "[x, y, width, height] or a target"))?;
        Ok(Some(Self::Pixels(Rect::new(x, y, width, height))))
    }
}

impl Script<'_> {
    /// The window, and the whole pixels of its screenshot that the region covers.
    pub(crate) fn region(
        &mut self,
        handle: usize,
        region: Option<&Region>,
        search: &Search,
    ) -> Result<(Scene, Option<Rect>)> {
        let (scene, wanted) = match region {
            None => return Ok((self.ready_scene(handle, search.window.as_ref(), search.to_act)?, None)),
            Some(Region::Pixels(pixels)) => {
                (self.ready_scene(handle, search.window.as_ref(), search.to_act)?, *pixels)
            }
            Some(Region::Of(Target::Text(query))) => {
                let item =
                    self.await_text(handle, query, &Search { timeout: Duration::ZERO, ..search.clone() })?;
                let [x, y, width, height] =
                    [0, 1, 2, 3].map(|side| item["frame"][side].as_f64().unwrap_or_default());
                (self.scene(handle, None)?, Rect::new(x, y, width, height))
            }
            Some(Region::Of(target)) => {
                let located = self.locate(handle, target, search)?;
                let frame =
                    visible_frame(&located).ok_or_else(|| super::elements::not_on_screen(&located))?;
                let [x, y, width, height] = located.scene.view.to_pixels(frame).map(|pixels| pixels as f64);
                (located.scene, Rect::new(x, y, width, height))
            }
        };
        let view = scene.view;
        let inside = wanted.intersection(view.bounds()).ok_or_else(|| {
            Error::invalid(format!(
                "The region is empty or outside the window, whose image is {}x{}.",
                view.width, view.height
            ))
        })?;
        let (x, y) = (inside.x.floor(), inside.y.floor());
        let right = (inside.x + inside.width).ceil().min(view.width.into());
        let bottom = (inside.y + inside.height).ceil().min(view.height.into());
        Ok((scene, Some(Rect::new(x, y, right - x, bottom - y))))
    }
}
