//! A window's pixels at one moment, addressed in window points.

use std::collections::HashMap;

use desktop::{Bitmap, Point, Rect, Result, Word};

use super::run::Run;
use crate::driver::{Driver, Scene};

pub type Colour = [u8; 3];

#[derive(Clone)]
pub struct Picture {
    pub scene: Scene,
    bitmap: Bitmap,
}

impl Driver<'_, '_> {
    /// Of the scene's window as it is now, with the pop-ups that it has now.
    pub fn picture(&mut self, scene: &Scene) -> Result<Picture> {
        let scene = self.scene_aside(Some(&api::WindowRef::Id(scene.window.id)))?;
        Ok(Picture { bitmap: self.capture(&scene)?, scene })
    }

    /// The text of one area, in window points. It is quicker than that of a whole window, and joins no words from outside.
    pub fn read_area(&mut self, picture: &Picture, area: Rect) -> Result<Vec<Run>> {
        let Some(pixels) = picture.pixels_of(area) else { return Ok(Vec::new()) };
        let (scale, extent) = (picture.scale(), picture.scene.window.extent());
        let languages = self.text_memory(&picture.scene).languages.clone();
        let text =
            self.ocr_engine()?.recognize(&self.context, &picture.bitmap.crop(pixels), scale, &languages)?;
        let place = |word: &Word| {
            let frame =
                word.frame.moved_by(pixels.x, pixels.y).scaled(1.0 / scale).moved_by(extent.x, extent.y);
            Some(Word { text: word.text.clone(), frame })
        };
        Ok(text.runs.iter().filter_map(|run| Run::placed(run, place)).collect())
    }
}

impl Picture {
    fn scale(&self) -> f64 {
        f64::from(self.bitmap.width) / self.scene.window.extent().width
    }

    fn pixels_of(&self, area: Rect) -> Option<Rect> {
        let extent = self.scene.window.extent();
        area.moved_by(-extent.x, -extent.y).scaled(self.scale()).rounded().intersection(self.bitmap.bounds())
    }

    /// Row by row.
    pub fn colours(&self, area: Rect) -> Vec<Colour> {
        self.pixels_of(area)
            .map(|pixels| self.bitmap.crop(pixels).rgb.as_chunks().0.to_vec())
            .unwrap_or_default()
    }

    /// The commonest colour of an area.
    pub fn ground(&self, area: Rect) -> Colour {
        let mut counts = HashMap::new();
        self.colours(area).into_iter().for_each(|colour| *counts.entry(colour).or_insert(0) += 1);
        counts.into_iter().max_by_key(|&(colour, count)| (count, colour)).unwrap_or_default().0
    }

    /// Whether the square of this side at the point looks different in another picture.
    pub fn differs_at(&self, other: &Self, corner: Point, side: f64) -> bool {
        let square = Rect::new(corner.x, corner.y, side, side);
        self.colours(square) != other.colours(square)
    }
}
