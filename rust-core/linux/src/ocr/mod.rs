//! Text recognition by the `tesseract` program.

mod ink;
mod languages;
mod patches;
mod program;
mod runs;

use desktop::{Bitmap, Context, Error, Ocr, Result, TextRun};
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{PixelType, Resizer};

use ink::Page;

/// Tesseract is trained on print, and reads screen text best at this many pixels to a point.
const PIXELS_PER_POINT: f64 = 2.0;

pub struct Tesseract;

impl Ocr for Tesseract {
    fn recognize(
        &self,
        context: &Context,
        bitmap: &Bitmap,
        scale: f64,
        languages: &[String],
    ) -> Result<Vec<TextRun>> {
        let languages = languages::choose(context, languages)?;
        let page = Page::new(&bitmap.rgb, bitmap.width as usize, scale);
        context.check()?;
        let zoom = (PIXELS_PER_POINT / scale).round().max(1.0) as u32;
        // Mode 11 looks for scattered text, and not for columns of prose.
        let arguments = ["stdin", "stdout", "-l", &languages, "--psm", "11", "--dpi", "192"];
        let as_table = ["-c", "tessedit_create_tsv=1"];
        let table = program::run(context, &[&arguments[..], &as_table].concat(), enlarged_pgm(&page, zoom)?)?;
        Ok(runs::from_table(&table, zoom.into(), |gap| page.is_ruled(gap.x, gap.width, gap.center().y)))
    }
}

fn enlarged_pgm(page: &Page, zoom: u32) -> Result<Vec<u8>> {
    fn failed(error: impl std::fmt::Display) -> Error {
        Error::failed(format!("The picture could not be prepared for OCR ({error}). Try again."))
    }
    let (width, height) = (page.width as u32, (page.grey.len() / page.width) as u32);
    let source = ImageRef::new(width, height, &page.grey, PixelType::U8).map_err(failed)?;
    let mut large = Image::new(width * zoom, height * zoom, PixelType::U8);
    Resizer::new().resize(&source, &mut large, None).map_err(failed)?;
    Ok([format!("P5 {} {} 255\n", large.width(), large.height()).as_bytes(), large.buffer()].concat())
}
