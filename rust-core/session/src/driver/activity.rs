//! Tells what a session does to those who watch it, and to its recording. With neither, nothing is looked at.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use desktop::{Bitmap, Error, ErrorKind, Input, Point, Rect, Result, Scope, WindowId};
use image::codecs::jpeg::JpegEncoder;
use parking_lot::Mutex;
use state::recording::{self, Activity, Recorder};
use tree::{Baseline, Layout, Reading, Registry};

use super::{Desktop, Driver, Scene};
use crate::journal::{Event, Mask, write_script};
use crate::output::resize;

/// A watcher that falls further behind misses what follows, and holds up no script.
const MOST_QUEUED: usize = 1000;
const LOOKING_TIME: Duration = Duration::from_secs(3);
const LONGEST_SIDE: u32 = 1280;
const QUALITY: u8 = 65;
const LONGEST_CODE: usize = 2_000;
const LONGEST_SCRIPT: usize = 50_000;
const MOST_DIFF_LINES: usize = 40;
/// The side of the mark for a point, in window points.
const POINT_MARK: f64 = 16.0;

/// Each activity comes with its session's name.
#[derive(Default)]
pub struct Watchers(Mutex<Vec<SyncSender<(String, Activity)>>>);

impl Watchers {
    pub fn add(&self) -> Receiver<(String, Activity)> {
        let (sender, receiver) = sync_channel(MOST_QUEUED);
        self.0.lock().push(sender);
        receiver
    }
}

/// What lasts for a session.
#[derive(Default)]
pub struct Audience {
    recorder: Option<Recorder>,
    mask: Mask,
    /// What the last step's diff was made from, by handle and window.
    baselines: HashMap<(usize, WindowId), Baseline>,
    /// The hash and the number of each handle's last picture.
    pictures: HashMap<usize, (u64, u32)>,
    has_lacked_picture: bool,
}

/// What lasts for a script that has an audience.
pub struct Showing {
    began: Instant,
    step: recording::Step,
    has_looked: bool,
    /// The code of its steps so far.
    shown: String,
    has_failed_step: bool,
}

impl Audience {
    /// The next script begins a new recording.
    pub fn end_recording(&mut self) {
        (self.recorder, self.baselines, self.pictures, self.has_lacked_picture) = Default::default();
    }
}

impl Desktop<'_> {
    /// False if nobody watches or records.
    pub fn begin_showing(&mut self) -> bool {
        let shared = self.session.shared.clone();
        let record = shared.gate.config.load().map(|loaded| loaded.config.record.clone()).unwrap_or_default();
        let audience = &mut self.session.audience;
        if audience.recorder.as_ref().is_some_and(|recorder| !record.enabled || recorder.is_over()) {
            audience.end_recording();
        }
        if record.enabled && audience.recorder.is_none() {
            let started = Recorder::start(&shared.home, &self.session.name, record.max_megabytes);
            self.session.audience.recorder = started.map_err(|error| self.warn_of_recording(&error)).ok();
        }
        if self.session.audience.recorder.is_some() || !shared.watchers.0.lock().is_empty() {
            let (step, shown) = Default::default();
            self.showing = Some(Showing {
                began: Instant::now(),
                step,
                has_looked: false,
                shown,
                has_failed_step: false,
            });
            self.show(Activity::Call { at: now(), client: self.client.clone(), title: self.title.clone() });
        }
        self.showing.is_some()
    }

    pub fn begin_shown_step(&mut self) {
        if let Some(showing) = &mut self.showing {
            (showing.step, showing.has_looked) = (recording::Step { at: now(), ..Default::default() }, false);
        }
    }

    pub(super) fn show_step(&mut self, described: Described, handle: Option<usize>, error: Option<&Error>) {
        let Some(showing) = &mut self.showing else { return };
        let Described { app, code, secrets, route } = described;
        let ms = now().saturating_sub(showing.step.at);
        showing.shown += &code;
        showing.has_failed_step |= error.is_some();
        self.keep_from_audience(secrets);
        if let Some(handle) = handle.filter(|_| self.stop_reason().is_none()) {
            // An app that cannot be looked at has a step with no diff.
            let _ = self.driver(handle).look_after_step();
        }
        let step = self.showing.as_mut().map(|showing| std::mem::take(&mut showing.step)).unwrap_or_default();
        let route = route.map(String::from);
        let error = error.map(|error| Mask::without_url_secrets(&error.message));
        self.begin_shown_step();
        self.show(Activity::Step(recording::Step { ms, app, code, route, error, ..step }));
    }

    pub fn end_showing(&mut self, script: &str, result: &str, is_error: bool) {
        let Some(showing) = self.showing.take() else { return };
        let script = printable::clip(script, LONGEST_SCRIPT);
        let is_unfinished = is_error || showing.has_failed_step;
        let script = Mask::without_unused_strings(script, &showing.shown, is_unfinished);
        let ms = showing.began.elapsed().as_millis() as u64;
        let result = Mask::without_url_secrets(&Mask::without_excerpts(result));
        self.show(Activity::End { ms, script, result, is_error });
        self.write_replay();
    }

    /// They are also taken out of what has been recorded so far.
    pub fn keep_from_audience(&mut self, secrets: Vec<String>) {
        let Audience { mask, recorder, .. } = &mut self.session.audience;
        if self.showing.is_none() || !mask.learn(secrets) {
            return;
        }
        if let Some(Err(error)) = recorder.as_ref().map(|it| it.mask_again(|text| mask.apply(text))) {
            self.warn_of_recording(&error);
        }
        self.write_replay();
    }

    fn write_replay(&self) {
        let Audience { recorder: Some(recorder), mask, .. } = &self.session.audience else { return };
        let replay = write_script(&self.session.record, None).unwrap_or_default();
        if let Err(error) = recorder.set_replay(&mask.apply_to_replay(&replay)) {
            self.warn_of_recording(&error);
        }
    }

    fn show(&mut self, mut activity: Activity) {
        let session = &mut *self.session;
        activity.texts_mut().into_iter().for_each(|text| session.audience.mask.apply(text));
        if let Activity::Step(step) = &mut activity {
            step.code = printable::abbreviate(&step.code, LONGEST_CODE);
        }
        let is_there = |watcher: &SyncSender<_>| {
            !matches!(
                watcher.try_send((session.name.clone(), activity.clone())),
                Err(TrySendError::Disconnected(_))
            )
        };
        session.shared.watchers.0.lock().retain(is_there);
        if let Some(Err(error)) = session.audience.recorder.as_mut().map(|recorder| recorder.add(&activity)) {
            self.warn_of_recording(&error);
        }
    }

    /// It comes with this result or the next.
    fn warn_of_recording(&self, error: &state::Error) {
        self.context.remark(format!("Warning: the recording could not be written: {error}"));
    }
}

pub(super) struct Described {
    app: String,
    code: String,
    secrets: Vec<String>,
    route: Option<&'static str>,
}

impl Described {
    pub fn new(event: &Event, (code, secrets): (String, Vec<String>)) -> Self {
        Self { app: event.app.full_title(), code, secrets, route: event.step.route }
    }
}

impl Driver<'_, '_> {
    /// Call it just before anything is sent. Only a step's first call counts.
    pub(super) fn look_before_step(&mut self, scene: &Scene, input: Option<&Input>) {
        if self.showing.as_mut().is_none_or(|showing| std::mem::replace(&mut showing.has_looked, true))
            || self.is_at_tab_strip()
        {
            return;
        }
        if !self.session.audience.baselines.contains_key(&(self.handle, scene.window.id)) {
            let _ = self.changes_in(scene);
        }
        let (before, marks) = (self.picture_of(scene), self.marks_in(scene, input));
        if let Some(showing) = &mut self.showing {
            (showing.step.before, showing.step.marks) = (before, marks);
        }
    }

    fn look_after_step(&mut self) -> Result<()> {
        let earlier = self.session.audience.pictures.get(&self.handle).map(|picture| picture.1);
        if let Some(showing) = self.showing.as_mut().filter(|showing| !showing.has_looked) {
            showing.step.before = earlier;
        }
        self.settle_for_audience()?;
        if self.bound().abilities.navigates {
            self.refresh_tab()?;
        }
        if !self.can_be_read_quietly() {
            return Ok(());
        }
        let scene = self.scene_aside(None)?;
        let (diff, after) = (self.changes_in(&scene)?, self.picture_of(&scene));
        if let Some(showing) = &mut self.showing {
            (showing.step.diff, showing.step.after) = (diff, after);
        }
        Ok(())
    }

    /// The agent's own baseline, and what it is taken to have seen, stay as they are.
    fn changes_in(&mut self, scene: &Scene) -> Result<String> {
        let scope = Scope { in_view: self.bound().abilities.reads_in_view, ..Scope::default() };
        let raw = self.raw_snapshot(scene, &scope, LOOKING_TIME)?;
        let (tree, handle) = (self.tree_of(scene, raw.root), self.handle);
        let session = &mut *self.desktop.session;
        let is_open =
            |&(handle, window): &(usize, WindowId)| session.apps[handle].windows.get(window).is_some();
        session.audience.baselines.retain(|key, _| is_open(key));
        let baseline = session.audience.baselines.entry((handle, scene.window.id)).or_default();
        let reading = Reading::new(&tree, baseline, &Layout::default());
        let (count, mut lines) =
            (reading.rows().len(), Vec::from_iter(reading.rows().take(MOST_DIFF_LINES).map(String::from)));
        lines.extend(
            (count > MOST_DIFF_LINES).then(|| format!("… and {} more lines", count - MOST_DIFF_LINES)),
        );
        reading.commit(count, &tree, baseline, &mut Registry::default());
        Ok(Mask::without_url_secrets(&lines.join("\n")))
    }

    fn picture_of(&mut self, scene: &Scene) -> Option<u32> {
        self.session.audience.recorder.as_ref().filter(|recorder| recorder.takes_pictures())?;
        let captured = self.bound().backend.capture(&self.context.within(LOOKING_TIME), scene.surface());
        let bitmap = captured.inspect_err(|error| self.note_missing_picture(error)).ok()?;
        let bitmap = self.without_other_sites(scene, bitmap).ok()?;
        let (mut hasher, handle) = (DefaultHasher::new(), self.handle);
        hasher.write(&bitmap.rgb);
        let audience = &mut self.desktop.session.audience;
        if let Some((_, number)) = audience.pictures.get(&handle).filter(|last| last.0 == hasher.finish()) {
            return Some(*number);
        }
        let added = audience.recorder.as_mut()?.add_picture(&small_jpeg(bitmap)?);
        let number = added.map_err(|error| self.warn_of_recording(&error)).ok()??;
        self.session.audience.pictures.insert(handle, (hasher.finish(), number));
        Some(number)
    }

    /// A recording says once why it lacks a picture, as for want of a permission. A window that has closed needs no word.
    fn note_missing_picture(&mut self, error: &Error) {
        let lasts = matches!(error.kind, ErrorKind::Refused | ErrorKind::Unsupported);
        if lasts && !std::mem::replace(&mut self.session.audience.has_lacked_picture, true) {
            self.show(Activity::Gap { why: format!("A window could not be pictured. {error}") });
        }
    }

    fn marks_in(&self, scene: &Scene, input: Option<&Input>) -> Vec<[f64; 4]> {
        let aimed = self.step.trail.aims.last().and_then(|aim| aim.element.node.frame);
        // A page may have scrolled to the element since it was found.
        let around = |point: &Point| {
            let size = aimed.map_or((POINT_MARK, POINT_MARK), |frame| (frame.width, frame.height));
            let centred = Rect::new(point.x - size.0 / 2.0, point.y - size.1 / 2.0, size.0, size.1);
            aimed.filter(|frame| frame.contains(*point)).unwrap_or(centred)
        };
        let frames: Vec<Rect> = match input {
            Some(Input::Click { at, .. } | Input::Hover { at } | Input::Scroll { at, .. }) => {
                vec![around(at)]
            }
            Some(Input::Drag { path, .. }) => {
                path.first().into_iter().chain(path.last()).map(around).collect()
            }
            _ => aimed.into_iter().collect(),
        };
        let whole = scene.window.extent();
        let as_shares = |it: Rect| {
            [
                (it.x - whole.x) / whole.width,
                (it.y - whole.y) / whole.height,
                it.width / whole.width,
                it.height / whole.height,
            ]
        };
        frames.into_iter().filter_map(|frame| frame.intersection(whole)).map(as_shares).collect()
    }
}

fn small_jpeg(bitmap: Bitmap) -> Option<Vec<u8>> {
    let longest = bitmap.width.max(bitmap.height).max(LONGEST_SIDE);
    let [width, height] = [bitmap.width, bitmap.height].map(|side| (side * LONGEST_SIDE / longest).max(1));
    let (bitmap, mut jpeg) = (resize(bitmap, width, height).ok()?, Vec::new());
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
        .encode(&bitmap.rgb, width, height, image::ExtendedColorType::Rgb8)
        .ok()?;
    Some(jpeg)
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}
