//! Text recognition by the `tesseract` program.

mod bands;
mod ink;
mod languages;
mod patches;
mod program;
mod runs;
mod spares;

use std::collections::HashMap;
use std::thread;

use desktop::{Bitmap, Context, Error, LogError, Ocr, RecognizedText, Result, Word};
use fast_image_resize::Resizer;
use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8;
use parking_lot::Mutex;

use bands::Band;
use ink::Page;
use runs::Guess;
use spares::Spares;

/// Tesseract is trained on print, and reads screen text best at this many pixels to a point.
const PIXELS_PER_POINT: f64 = 2.0;

/// Tesseract's page segmentation modes.
const SCATTERED_TEXT: &str = "11";
const ROWS_OF_TEXT: &str = "6";

/// In points, between the bands on a sheet.
const BAND_SPACING: f64 = 10.0;
const MOST_READERS: usize = 4;
const MOST_KEPT_BANDS: usize = 1000;

#[derive(Default)]
pub struct Tesseract {
    /// The words of each band that has been read, placed from its top. A change then costs only its own lines.
    known: Mutex<HashMap<u64, Vec<Guess>>>,
    /// The value for `-l`, by the tags that asked for it.
    models: Mutex<HashMap<Vec<String>, String>>,
    spares: Spares,
}

impl Ocr for Tesseract {
    fn prepare(&self, context: &Context, languages: &[String]) -> Result<()> {
        self.spares.keep(arguments(&self.models_for(context, languages)?, SCATTERED_TEXT), most_readers())
    }

    fn recognize(
        &self,
        context: &Context,
        bitmap: &Bitmap,
        scale: f64,
        languages: &[String],
    ) -> Result<RecognizedText> {
        let models = self.models_for(context, languages)?;
        let page = Page::new(&bitmap.rgb, bitmap.width as usize, scale);
        context.check()?;
        let bands = bands::of(&page, scale, (&models, scale.to_bits()));
        let mut read: HashMap<u64, Vec<Guess>> = {
            let known = self.known.lock();
            bands.iter().filter_map(|band| Some((band.key, known.get(&band.key)?.clone()))).collect()
        };
        let unread: Vec<&Band> = bands.iter().filter(|band| !read.contains_key(&band.key)).collect();
        let reader = &Reader { context, page: &page, scale, models: &models, spares: &self.spares };
        thread::scope(|scope| -> Result<()> {
            let start = |share| scope.spawn(move || reader.read(share));
            for running in
                bands::share(&unread, scale, most_readers()).into_iter().map(start).collect::<Vec<_>>()
            {
                read.extend(running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(())
        })?;
        let words = bands
            .iter()
            .flat_map(|band| read[&band.key].iter().map(|it| moved_down(it, band.rows.start as f64)));
        let runs = runs::group(words.collect(), |gap| page.is_ruled(gap));
        self.spares.keep(arguments(&models, SCATTERED_TEXT), 1).debug_on_error("start a spare Tesseract");
        let mut known = self.known.lock();
        if known.len() > MOST_KEPT_BANDS {
            known.clear();
        }
        known.extend(read);
        Ok(RecognizedText { runs, is_provisional: false })
    }
}

impl Tesseract {
    fn models_for(&self, context: &Context, tags: &[String]) -> Result<String> {
        if let Some(models) = self.models.lock().get(tags) {
            return Ok(models.clone());
        }
        let models = languages::choose(context, tags)?;
        self.models.lock().insert(tags.to_vec(), models.clone());
        Ok(models)
    }
}

struct Reader<'a> {
    context: &'a Context,
    page: &'a Page,
    scale: f64,
    models: &'a str,
    spares: &'a Spares,
}

impl Reader<'_> {
    /// Each band's key and words.
    fn read(&self, bands: &[&Band]) -> Result<Vec<(u64, Vec<Guess>)>> {
        let spacing = (BAND_SPACING * self.scale) as usize;
        let strips: Vec<_> = bands.iter().map(|band| band.rows.clone()).collect();
        let (mut sheet, tops) = self.page.excerpt(&strips, spacing);
        let mut words = self.words_on(&sheet, SCATTERED_TEXT)?;
        for (word, _) in &words {
            sheet.wipe(word.frame);
        }
        // That layout passes over characters that stand alone, such as the digits of a keypad.
        if sheet.has_letters_left() {
            words.extend(self.words_on(&sheet, ROWS_OF_TEXT)?.into_iter().filter(runs::is_plainly_text));
        }
        let mut read: Vec<_> = bands.iter().map(|band| (band.key, Vec::new())).collect();
        for guess in &words {
            let is_above = |&top: &usize| (top - spacing / 2) as f64 <= guess.0.frame.center().y;
            let at = tops.partition_point(is_above).saturating_sub(1);
            read[at].1.push(moved_down(guess, -(tops[at] as f64)));
        }
        Ok(read)
    }

    fn words_on(&self, sheet: &Page, layout: &str) -> Result<Vec<Guess>> {
        let zoom = (PIXELS_PER_POINT / self.scale).round().max(1.0) as u32;
        let program = self.spares.take_or_start(&arguments(self.models, layout))?;
        let table = program.finish(self.context, enlarged_pgm(sheet, zoom)?)?;
        Ok(runs::words(&table, zoom.into()))
    }
}

fn most_readers() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_READERS))
}

fn arguments(models: &str, layout: &str) -> Vec<String> {
    let page = ["stdin", "stdout", "-l", models, "--psm", layout, "--dpi", "192"];
    // A sheet is always dark on light, so a doubtful line need not be read again inverted.
    let settings = ["-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"];
    page.into_iter().chain(settings).map(String::from).collect()
}

fn moved_down((word, confidence): &Guess, by: f64) -> Guess {
    (Word { text: word.text.clone(), frame: word.frame.moved_by(0.0, by) }, *confidence)
}

fn enlarged_pgm(page: &Page, zoom: u32) -> Result<Vec<u8>> {
    fn failed(error: impl std::fmt::Display) -> Error {
        Error::failed(format!("The picture could not be prepared for OCR ({error}). Try again."))
    }
    let (width, height) = (page.width as u32, (page.grey.len() / page.width) as u32);
    let source = TypedImageRef::<U8>::from_buffer(width, height, &page.grey).map_err(failed)?;
    let (width, height) = (width * zoom, height * zoom);
    let mut grey = vec![0; width as usize * height as usize];
    let mut large = TypedImage::from_buffer(width, height, &mut grey).map_err(failed)?;
    Resizer::new().resize_typed(&source, &mut large, None).map_err(failed)?;
    Ok([format!("P5 {width} {height} 255\n").as_bytes(), &grey].concat())
}
