//! `Native` over a `World`.

pub mod appkit;
mod chromium;
pub mod fields;
pub mod fixture;
mod reactions;
mod world;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use desktop::Point;
use glovebox_macos::native::*;
use glovebox_macos::native_records::*;
use parking_lot::{Mutex, MutexGuard};
pub use world::*;

pub struct Sim {
    world: Mutex<World>,
    sink: OnceLock<Arc<dyn Fn(Notice) + Send + Sync>>,
}

impl Sim {
    pub fn new(world: World) -> Arc<Self> {
        Arc::new(Self { world: Mutex::new(world), sink: OnceLock::new() })
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock()
    }

    pub fn bring_to_front(&self, pid: i32) {
        self.world().system.front_pid = Some(pid);
        self.sink.get().unwrap()(Notice::Activated(pid));
    }

    fn change(&self, handle: Handle, name: &str, change: impl FnOnce(&mut World, Id) -> AxCode) -> AxCode {
        let mut world = self.world();
        let Some(&id) = world.held.get(&handle).filter(|id| world.elements.contains_key(id)) else {
            return AX_INVALID_ELEMENT;
        };
        let entry = format!("{} {name}", world.text(id, "AXTitle"));
        world.done.push(entry.trim().into());
        let (code, is_observed) = (change(&mut world, id), world.is_observed);
        drop(world);
        if is_observed {
            self.sink.get().unwrap()(Notice::Changed(PID));
        }
        code
    }
}

fn answer(world: &mut World, read: &Read) -> Reading {
    let Some(&id) = world.held.get(&read.element).filter(|id| world.elements.contains_key(id)) else {
        return Reading { error: AX_INVALID_ELEMENT, ..Reading::default() };
    };
    if world.text(id, "AXRole") == "AXMenu" && read.attributes.iter().any(|name| name == "AXChildren") {
        appkit::validate_menu(world, id);
    }
    let singles = [!read.attributes.is_empty(), read.actions, read.slice.is_some(), read.window_id];
    world.calls += singles.iter().filter(|&&is| is).count() + read.settable.len() + read.counts.len();
    world.values_read.extend(read.attributes.iter().filter(|name| *name == "AXValue").map(|_| id));
    let value = |name: &String| match world.get(id, name).cloned() {
        Some(Value::Element(other)) => Value::Element(world.handle(other)),
        Some(Value::Elements(others)) => {
            world.longest_list = world.longest_list.max(others.len());
            Value::Elements(others.into_iter().map(|other| world.handle(other)).collect())
        }
        value => value.unwrap_or(Value::Error(AX_ATTRIBUTE_UNSUPPORTED)),
    };
    let values = read.attributes.iter().map(value).collect();
    let sliced: Vec<Id> = read
        .slice
        .iter()
        .flat_map(|it| world.list(id, &it.attribute).into_iter().take(it.max as usize))
        .collect();
    let slice = sliced.into_iter().map(|other| world.handle(other)).collect();
    let element = &world.elements[&id];
    let count =
        |name: &String| element.counts.get(name).copied().unwrap_or(world.list(id, name).len() as u64);
    Reading {
        error: 0,
        values,
        actions: if read.actions { element.actions.clone() } else { Vec::new() },
        settable: read.settable.iter().map(|name| element.settable.contains(name)).collect(),
        counts: read.counts.iter().map(count).collect(),
        slice,
        window_id: if read.window_id { element.window_id } else { 0 },
        runs: Vec::new(),
    }
}

impl Native for Sim {
    fn listen(&self, sink: Arc<dyn Fn(Notice) + Send + Sync>) {
        assert!(self.sink.set(sink).is_ok());
    }

    fn system(&self) -> System {
        self.world().system.clone()
    }

    fn running_apps(&self) -> Vec<RunningApp> {
        self.world().apps.clone()
    }

    fn process_started(&self, pid: i32) -> u64 {
        self.world().apps.iter().find(|app| app.pid == pid).map_or(0, |app| app.started)
    }

    /// The app activates itself, whatever it was asked.
    fn open(&self, request: &Open) -> Result<i32, String> {
        self.world().opened.push(request.clone());
        let bundle_id = Some(request.bundle_id.clone());
        self.world().apps.push(RunningApp {
            pid: PID,
            bundle_id,
            bundle_path: Some(request.path.clone()),
            ..Default::default()
        });
        self.bring_to_front(PID);
        Ok(PID)
    }

    fn terminate(&self, pid: i32) -> bool {
        self.world().apps.extract_if(.., |app| app.pid == pid).count() > 0
    }

    fn read_pasteboard(&self) -> Pasteboard {
        self.world().pasteboard.clone()
    }

    fn write_pasteboard(&self, contents: &Pasteboard) -> Option<i64> {
        let (board, change_count) = (&mut self.world().pasteboard, contents.change_count + 1);
        (board.change_count == contents.change_count).then(|| {
            *board = Pasteboard { change_count, ..contents.clone() };
            change_count
        })
    }

    fn window_list(&self, on_screen_only: bool) -> Vec<ListedWindow> {
        self.world().windows.iter().filter(|window| window.on_screen || !on_screen_only).cloned().collect()
    }

    fn displays(&self) -> Vec<Display> {
        self.world().displays.clone()
    }

    fn user_idle(&self) -> UserIdle {
        let world = self.world();
        let since = |at: Option<Instant>| at.map_or(IDLE_LONG_AGO_MS, |at| at.elapsed().as_millis() as u64);
        UserIdle {
            key_ms: since(world.user_typed_at),
            modifier_ms: since(world.user_changed_modifier_at),
            click_ms: since(world.user_clicked_at),
        }
    }

    fn pid_at(&self, x: f64, y: f64) -> Option<i32> {
        let world = self.world();
        let is_hit = |window: &&ListedWindow| {
            let [left, top, width, height] = window.bounds;
            let takes_clicks = window.on_screen && !world.click_through.contains(&window.id);
            takes_clicks && desktop::Rect::new(left, top, width, height).contains(Point::new(x, y))
        };
        world.windows.iter().find(is_hit).map(|window| window.pid)
    }

    fn application(&self, pid: i32) -> Handle {
        assert_ne!(pid as u32, std::process::id());
        self.world().handle(if pid == PID { ROOT } else { USERS_ROOT })
    }

    fn read(&self, batch: &Batch) -> Vec<Reading> {
        if self.world().is_frozen {
            std::thread::sleep(Duration::from_millis(AX_TIMEOUT_MS.into()));
            return vec![Reading { error: AX_CANNOT_COMPLETE, ..Reading::default() }];
        }
        let mut world = self.world();
        world.crossings += 1;
        chromium::run_timer(&mut world);
        appkit::catch_up(&mut world);
        batch.reads.iter().map(|read| answer(&mut world, read)).collect()
    }

    fn set(&self, element: Handle, attribute: &str, value: &Value) -> AxCode {
        if attribute == "AXFrontmost" {
            let is_users = self.world().held[&element] == USERS_ROOT;
            self.bring_to_front(if is_users { USERS_PID } else { PID });
            return 0;
        }
        self.change(element, attribute, |world, id| reactions::write(world, id, attribute, value))
    }

    fn perform(&self, element: Handle, action: &str) -> AxCode {
        self.change(element, action.lines().next().unwrap(), |world, id| {
            if action == "AXPress" {
                reactions::press(world, id);
            } else if action == "AXRaise" {
                let number = world.element(id).window_id;
                world.windows.sort_by_key(|window| (window.pid == PID, window.id != number));
            }
            world.action_code
        })
    }

    fn release(&self, handles: &[Handle]) {
        let mut world = self.world();
        for handle in handles {
            let id = world.held.remove(handle).expect("a handle is released once");
            world.handles.remove(&id);
        }
    }

    fn observe(&self, _: i32, _: &[&str]) -> AxCode {
        let mut world = self.world();
        world.is_observed = !world.is_frozen;
        if world.is_frozen { AX_CANNOT_COMPLETE } else { 0 }
    }

    fn unobserve(&self, _: i32) {
        self.world().is_observed = false;
    }

    fn keyboard_layout(&self) -> Vec<LayoutKey> {
        self.world().layout.clone()
    }

    fn post(&self, event: &EventDescription) -> bool {
        let mut world = self.world();
        world.posted.push((Instant::now(), Posted::Event(*event)));
        reactions::event(&mut world, event);
        true
    }

    fn post_record(&self, pid: i32, window: u32, record: &EventRecord) -> i32 {
        assert_eq!(pid, PID, "only the target is told about focus");
        let mut world = self.world();
        world.posted.push((Instant::now(), Posted::Record(*record)));
        world.appkit.has_gain_record |= record.bytes[0x8A] == 1;
        if record.bytes[8] == 1 && !world.ignores_make_key {
            appkit::make_key(&mut world, window);
        }
        0
    }

    fn capture(&self, &Capture { window, width, height, .. }: &Capture) -> Result<Pixels, CaptureError> {
        let mut world = self.world();
        if let Some(code) = world.capture_errors.pop() {
            return Err(CaptureError { code, message: "no".into() });
        }
        let listed = world.windows.iter().find(|listed| listed.id == window);
        let listed = listed.ok_or(CaptureError { code: CAPTURE_NO_WINDOW, message: "no".into() })?;
        if listed.layer == 101 {
            return Ok(Pixels { width, height, rgbx: [0, 0, 255, 0].repeat((width * height) as usize) });
        }
        let [x, y, points, _] = listed.bounds;
        let (pad, scale) = (world.frame(world.named("Pad")), f64::from(width) / points);
        let colour = |at: u32| {
            let point = Point::new(x + f64::from(at % width) / scale, y + f64::from(at / width) / scale);
            if pad.contains(point) { [255, 0, 0, 9] } else { [255; 4] }
        };
        Ok(Pixels { width, height, rgbx: (0..width * height).flat_map(colour).collect() })
    }

    fn start_recognizer(&self) -> Result<Box<dyn Recognizer>, String> {
        Ok(Box::new(FixedText(self.world().recognized.clone())))
    }
}

struct FixedText(Vec<Recognized>);

impl Recognizer for FixedText {
    fn recognize(&mut self, image: &Pixels, _: &TextRequest, _: Duration) -> Result<Recognition, String> {
        assert_eq!(image.rgbx.len() as u32, image.width * image.height * 4);
        Ok(Recognition { lines: self.0.clone(), ..Recognition::default() })
    }
}

impl conformance::Fixture for Sim {
    fn pid(&self) -> u32 {
        PID as u32
    }

    fn state(&self, name: &str) -> String {
        self.world().state.get(name).cloned().unwrap_or_default()
    }

    fn takes_written_text(&self) -> bool {
        false
    }

    fn set_frozen(&self, frozen: bool) {
        self.world().is_frozen = frozen;
    }

    fn quit(&self) {
        self.world().apps.retain(|app| app.pid != PID);
    }
}
