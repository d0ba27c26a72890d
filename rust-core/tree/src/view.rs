//! The mapping between a window's points and the pixels of its screenshot.

use desktop::{Point, Rect};

#[derive(Clone, Copy, Debug)]
pub struct ViewLimits {
    pub max_long_side: u32,
    pub max_pixels: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub width: u32,
    pub height: u32,
    pub scale: f64,
    /// Pixels per point along each axis. They differ from `scale` by the rounding of the image's size.
    across: f64,
    down: f64,
    /// The pixels of the window with its pop-ups, counted from the window's corner.
    pub extent: Rect,
}

impl View {
    pub fn new(frame: Rect, display_scale: f64, limits: ViewLimits) -> Self {
        let (width, height) = (frame.width.max(1.0), frame.height.max(1.0));
        let scale = display_scale
            .min(f64::from(limits.max_long_side) / width.max(height))
            .min((f64::from(limits.max_pixels) / (width * height)).sqrt());
        // Rounding down keeps the limits; the nudge stops 1567.9999… from losing a pixel.
        let pixels = |points: f64| (points * scale + 1e-6).floor().max(1.0);
        Self {
            width: pixels(width) as u32,
            height: pixels(height) as u32,
            scale,
            across: pixels(width) / width,
            down: pixels(height) / height,
            extent: Rect::new(0.0, 0.0, pixels(width), pixels(height)),
        }
    }

    /// Takes in an area of window points that may stick out of the window.
    pub fn extended_to(self, area: Rect) -> Self {
        Self { extent: self.extent.union(self.to_pixel_area(area)), ..self }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width.into(), self.height.into())
    }

    /// `None` outside the extent.
    pub fn to_point(&self, pixel: Point) -> Option<Point> {
        self.extent.contains(pixel).then(|| Point::new(pixel.x / self.across, pixel.y / self.down))
    }

    pub fn to_pixel(&self, point: Point) -> [i64; 2] {
        [(point.x * self.across).round() as i64, (point.y * self.down).round() as i64]
    }

    pub fn to_pixel_area(&self, frame: Rect) -> Rect {
        let [x, y, width, height] = self.to_pixels(frame).map(|pixels| pixels as f64);
        Rect::new(x, y, width, height)
    }

    /// `[x, y, width, height]`
    pub fn to_pixels(&self, frame: Rect) -> [i64; 4] {
        let [x, y] = self.to_pixel(Point::new(frame.x, frame.y));
        let [right, bottom] = self.to_pixel(Point::new(frame.x + frame.width, frame.y + frame.height));
        [x, y, right - x, bottom - y]
    }
}
