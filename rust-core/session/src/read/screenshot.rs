use std::hash::{DefaultHasher, Hasher};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use desktop::{Action, Bitmap, ElementAction, Error, Result};
use serde_json::{Value, json};
use state::ImageFormat;

use super::Region;
use super::encode::{crop, encode, resize};
use super::state::STATE_OPTIONS;
use crate::Script;
use crate::args::{Args, Options};
use crate::output::IMAGE_BYTES;
use crate::scene::{ANSWER_TIME, Scene};
use crate::target::{Search, visible_frame};
use crate::web::LONG_ANSWER_TIME;

const PICTURE_OPTIONS: &[&str] = &["region", "fullPage", "format", "quality"];
/// Models refuse pictures that are much longer.
const LONGEST_PAGE_PIXELS: u32 = 6000;
/// With less room than this, a picture would be too coarse to be worth squeezing in.
const LEAST_ROOM: usize = 60_000;

/// What a picture shows, if not just the window.
#[derive(Clone, Copy, Default)]
struct Part {
    origin: [i64; 2],
    name: &'static str,
}

impl Script<'_> {
    pub(crate) fn get_screenshot(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["window", "emit"], PICTURE_OPTIONS])?;
        Ok(json!({ "value": self.screenshot(args.handle, &options, true)?, "printed": options.emits()? }))
    }

    pub(crate) fn get_state_and_screenshot(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[STATE_OPTIONS, PICTURE_OPTIONS])?;
        let state = self.read_state(args.handle, &options)?;
        let screenshot = self.screenshot(args.handle, &options, false)?;
        Ok(json!({ "value": { "state": state, "screenshot": screenshot }, "printed": options.emits()? }))
    }

    fn screenshot(&mut self, handle: usize, options: &Options, with_header: bool) -> Result<Value> {
        let format =
            match options.get::<String>("format", FORMATS)?.map(|name| name.to_lowercase()).as_deref() {
                None => None,
                Some("png") => Some(ImageFormat::Png),
                Some("jpeg" | "jpg") => Some(ImageFormat::Jpeg),
                Some(_) => return Err(options.wrong("format", FORMATS)),
            };
        let (quality, emit) = (options.count("quality", 1..=100)?, options.emits()?);
        self.settle_for_read(handle)?;
        let region = Region::parse("getScreenshot", options, "region")?;
        let search = Search::to_read(options)?;
        let (scene, bitmap, part) = match (options.is_on("fullPage")?, region) {
            (true, Some(_)) => return Err(Error::invalid("Give either fullPage or region, and not both.")),
            (true, None) => self.picture_page(handle, &search)?,
            (false, region) => self.picture_window(handle, region.as_ref(), &search)?,
        };
        let room =
            Some(self.output.image_room()).filter(|&room| emit && room >= LEAST_ROOM).unwrap_or(IMAGE_BYTES);
        let defaults = &self.config.screenshot;
        let quality = quality.map_or(defaults.quality, |quality| quality as u8);
        let image = encode(&bitmap, format.unwrap_or(defaults.format), quality, room)?;
        self.note_pictured(&scene);
        let Part { origin: [x, y], name } = part.unwrap_or_default();
        let (width, height, data) = (bitmap.width, bitmap.height, BASE64_STANDARD.encode(&image.bytes));
        let picture = json!({ "width": width, "height": height, "origin": [x, y], "mimeType": image.mime_type, "data": data });
        if emit && self.output.attach(image) && (with_header || part.is_some()) {
            let cropped = format!(
                " of a {width}x{height} {name} with its origin at [{x}, {y}]; add that to points in it"
            );
            self.output.write_line(&format!(
                "{} — screenshot{}",
                self.header(&scene),
                if part.is_some() { &cropped } else { "" }
            ));
        }
        self.check_flood()?;
        Ok(picture)
    }

    fn picture_window(
        &mut self,
        handle: usize,
        region: Option<&Region>,
        search: &Search,
    ) -> Result<(Scene, Bitmap, Option<Part>)> {
        if let Some(Region::Of(target)) = region
            && self.is_tab(handle)
            && !target.is_place()
        {
            let located = self.locate(handle, target, search)?;
            if visible_frame(&located) != located.node().frame {
                let reveal = Action::Element(located.node().key, ElementAction::ScrollIntoView);
                // The picture shows how far it got.
                let _ =
                    self.backend.act(&self.context.within(ANSWER_TIME), located.scene.surface(), &reveal)?;
            }
        }
        let (scene, region) = self.region(handle, region, search)?;
        let whole = resize(self.capture(&scene)?, scene.view.width, scene.view.height)?;
        let Some(region) = region else { return Ok((scene, whole, None)) };
        let bitmap =
            crop(&whole, [region.x, region.y, region.width, region.height].map(|pixels| pixels as u32));
        Ok((scene, bitmap, Some(Part { origin: [region.x as i64, region.y as i64], name: "region" })))
    }

    fn picture_page(&mut self, handle: usize, search: &Search) -> Result<(Scene, Bitmap, Option<Part>)> {
        let (web, _) = self.web_tab(handle)?;
        let scene = self.ready_scene(handle, search.window.as_ref(), false)?;
        let (context, scale) = (self.context.within(LONG_ANSWER_TIME), scene.view.scale);
        let page = web.capture_page(&context, scene.permit.app(), scale, LONGEST_PAGE_PIXELS)?;
        let name = if page.is_whole { "page" } else { "part of a larger page (scroll for more)" };
        let origin = [page.origin.x, page.origin.y].map(|points| (points * scale).round() as i64);
        Ok((scene, page.bitmap, Some(Part { origin, name })))
    }

    /// The window's pixels, refused if they are not of the frame that coordinates are counted in.
    pub(crate) fn capture(&mut self, scene: &Scene) -> Result<Bitmap> {
        const SLACK_POINTS: f64 = 2.0;
        let bitmap = self.backend.capture(&self.context.within(ANSWER_TIME), scene.surface())?;
        let frame = scene.window.frame;
        let height_in_points = f64::from(bitmap.height) * frame.width / f64::from(bitmap.width);
        if (height_in_points - frame.height).abs() > SLACK_POINTS * (frame.height / frame.width).max(1.0) {
            return Err(Error::failed("The window changed size while it was being captured. Try again."));
        }
        let mut hasher = DefaultHasher::new();
        hasher.write(&bitmap.rgb);
        self.bound(scene.handle).windows.memory(scene.window.id).pixels = Some(hasher.finish());
        Ok(bitmap)
    }
}

const FORMATS: &str = r#""png" or "jpeg""#;
