//! What a script has printed, held within the limits of a result.

use desktop::{Bitmap, Result};
use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use printable::{clip_bytes, last_bytes};
use serde_json::Value;

/// The most text in a result. What a script prints gets `BODY_BYTES` of it, so that its ending always fits.
pub const RESULT_BYTES: usize = 20_000;
const BODY_BYTES: usize = 17_000;
/// The longest that one notice gets, and the least that is kept for an error.
const NOTICE_BYTES: usize = 1_000;
const ENDING_BYTES: usize = 1_400;
const POSTPONED_NOTE_BYTES: usize = 60;
/// One megabyte once encoded as base64.
pub const IMAGE_BYTES: usize = 749_900;
const MOST_IMAGES: usize = 20;
/// A script that loses this much output is in a loop, and is stopped.
const FLOOD_BYTES: usize = 64 << 20;
const FLOOD_WRITES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub mime_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Image {
    /// Goes by the bytes: a picture of the wrong type makes a model's API reject the whole conversation.
    pub fn recognize(bytes: Vec<u8>) -> Option<Self> {
        use image::ImageFormat::{Gif, Jpeg, Png, WebP};
        let format =
            image::guess_format(&bytes).ok().filter(|format| [Png, Jpeg, Gif, WebP].contains(format))?;
        Some(Self { mime_type: format.to_mime_type(), bytes })
    }
}

pub fn resize(bitmap: Bitmap, width: u32, height: u32) -> Result<Bitmap> {
    let failed =
        |error: &dyn std::fmt::Display| failed!("The picture could not be scaled ({error}). Try again.");
    let source = TypedImageRef::<U8x3>::from_buffer(bitmap.width, bitmap.height, &bitmap.rgb)
        .map_err(|error| failed(&error))?;
    if (bitmap.width, bitmap.height) == (width, height) {
        return Ok(bitmap);
    }
    let mut rgb = vec![0; 3 * width as usize * height as usize];
    let mut resized = TypedImage::from_buffer(width, height, &mut rgb).map_err(|error| failed(&error))?;
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom));
    // With the pixels' type named, the executable lacks the 1.3 MB of code for all the other types.
    Resizer::new().resize_typed(&source, &mut resized, &options).map_err(|error| failed(&error))?;
    Ok(Bitmap { width, height, rgb })
}

#[derive(Default)]
pub struct Output {
    text: String,
    images: Vec<Image>,
    notices: Vec<String>,
    lost_bytes: usize,
    lost_writes: usize,
    lost_images: usize,
    lost_image_bytes: usize,
}

impl Output {
    /// Once something is cut, nothing more is taken, so that the result has no hidden gap.
    pub fn room(&self) -> usize {
        if self.lost_writes > 0 { 0 } else { BODY_BYTES.saturating_sub(self.text.len()) }
    }

    pub fn write(&mut self, text: &str) {
        let fits = clip_bytes(text, self.room()).len();
        self.text.push_str(&text[..fits]);
        if fits < text.len() {
            self.lost_bytes += text.len() - fits;
            self.lost_writes += 1;
        }
    }

    /// Writes the text on lines of its own.
    pub fn write_line(&mut self, text: &str) {
        if self.lost_writes == 0 && !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.write(text);
        self.write("\n");
    }

    pub fn image_room(&self) -> usize {
        let used: usize = self.images.iter().map(|image| image.bytes.len()).sum();
        if self.images.len() < MOST_IMAGES { IMAGE_BYTES - used } else { 0 }
    }

    /// False if there was no room.
    pub fn attach(&mut self, image: Image) -> bool {
        let fits = image.bytes.len() <= self.image_room();
        if fits {
            self.images.push(image);
        } else {
            self.lost_images += 1;
            self.lost_image_bytes += image.bytes.len();
        }
        fits
    }

    pub fn notice(&mut self, text: &str) {
        if !self.notices.iter().any(|given| given == text) {
            self.notices.push(text.to_owned());
        }
    }

    pub fn is_flooded(&self) -> bool {
        self.lost_bytes + self.lost_image_bytes > FLOOD_BYTES
            || self.lost_writes + self.lost_images > FLOOD_WRITES
    }

    /// The result's text, closed by `ending`, its images, and the notices that there was no room for.
    pub fn close(mut self, ending: &str) -> (String, Vec<Image>, Vec<String>) {
        let mut parts = vec![self.text.trim_end_matches('\n').to_owned()];
        if self.lost_bytes > 1 {
            parts.push(format!(
                "[Output cut: {} more bytes were printed. Variables are kept, so print a smaller part in the next call.]",
                self.lost_bytes
            ));
        }
        if self.lost_images > 0 {
            parts.push(format!(
                "[Images cut: {} left out, as a result holds {MOST_IMAGES} and 1 MB at most. Take them in another call, or use {{region}}.]",
                self.lost_images
            ));
        }
        let used: usize = parts.iter().map(|part| part.len() + 1).sum();
        let mut room = RESULT_BYTES - used - ending.len().min(ENDING_BYTES) - POSTPONED_NOTE_BYTES;
        let mut given = 0;
        for notice in self.notices.iter().map(|notice| shorten(notice, NOTICE_BYTES)) {
            let Some(left) = room.checked_sub(notice.len() + 1) else { break };
            (room, given) = (left, given + 1);
            parts.push(notice);
        }
        let postponed = self.notices.split_off(given);
        if !postponed.is_empty() {
            parts.push(format!("[{} more notices come with the next result.]", postponed.len()));
        }
        let used: usize = parts.iter().map(|part| part.len() + 1).sum();
        parts.push(shorten(ending, RESULT_BYTES - used));
        parts.retain(|part| !part.is_empty());
        (parts.join("\n"), self.images, postponed)
    }
}

/// Cuts from the middle: an error's position and the count of actions come last.
fn shorten(text: &str, most: usize) -> String {
    const MARK_BYTES: usize = 40;
    if text.len() <= most {
        return text.to_owned();
    }
    let kept = most - MARK_BYTES;
    let (head, tail) = (clip_bytes(text, kept * 2 / 3), last_bytes(text, kept / 3));
    format!("{head} [… {} bytes cut …] {tail}", text.len() - head.len() - tail.len())
}

/// The answer of a call that may have printed its value.
pub fn printed(value: impl Into<Value>, was_printed: bool) -> Value {
    Value::from_iter([("value", value.into()), ("printed", was_printed.into())])
}
