//! Permissions, the lock screen, apps, windows, capture and text recognition.

use conformance::{Fixture, context, eventually};
use desktop::{Backend, Bitmap, ErrorKind, Input, Ocr, Process, Rect, Route, WindowId, WindowKind};
use glovebox_macos::native::{Display, Recognized, RunningApp};
use glovebox_macos::native_records::{CAPTURE_DECLINED, CAPTURE_TIMED_OUT};

use crate::sim::{PID, ROOT, Sim, USERS_PID, World, fixture, text};
use crate::{backend, send, with_app};

#[test]
fn a_locked_screen_a_missing_grant_and_our_own_pid_are_refused() {
    with_app(
        |_| {},
        |sim, driver| {
            let refusal = |app| {
                let error = driver.backend.windows(&context(), app).unwrap_err();
                assert_eq!(error.kind, ErrorKind::Refused);
                error.message
            };
            sim.world().apps.push(RunningApp { pid: std::process::id() as i32, ..Default::default() });
            let own = driver.backend.apps(&context(), false).unwrap().pop().unwrap();
            assert!(own.part_of_glovebox && refusal(&own).contains("itself"));
            sim.world().system.accessibility = false;
            assert_eq!(driver.backend.status(&context()).grants[0].missing, Some(refusal(&driver.app)));
            sim.world().system.screen_locked = true;
            assert!(refusal(&driver.app).contains("locked"));
        },
    );
}

#[test]
fn a_later_process_with_the_same_pid_is_another_app() {
    with_app(
        |_| {},
        |sim, driver| {
            sim.world().apps[0].started = 7;
            assert_eq!(driver.backend.windows(&context(), &driver.app).unwrap_err().kind, ErrorKind::Gone);
        },
    );
}

#[test]
fn an_installed_app_launches_and_the_user_keeps_the_focus() {
    let folder = tempfile::tempdir().unwrap();
    let contents = folder.path().join("Utilities/Sums.app/Contents");
    std::fs::create_dir_all(&contents).unwrap();
    let info = "<plist><dict><key>CFBundleIdentifier</key><string>org.example.sums</string></dict></plist>";
    std::fs::write(contents.join("Info.plist"), info).unwrap();
    let sim = Sim::new(fixture::world());
    sim.quit();
    let backend = backend(&sim).with_app_folders(vec![folder.path().into()]);
    let installed = backend.apps(&context(), true).unwrap().pop().unwrap();
    assert_eq!(
        (installed.name.as_str(), installed.id.as_str(), installed.process),
        ("Sums", "org.example.sums", None)
    );
    let running = backend.launch(&context(), &installed, None).unwrap();
    assert_eq!(
        (running.name.as_str(), running.process),
        ("Sums", Some(Process { pid: PID as u32, started: 0 }))
    );
    assert!(!sim.world().opened[0].activates);
    eventually("the focus to return", || (sim.world().system.front_pid == Some(USERS_PID)).then_some(()));
}

#[test]
fn an_observer_is_retried_and_dropped_with_its_last_listener() {
    with_app(
        |_| {},
        |sim, driver| {
            let is_observed =
                || driver.backend.windows(&context(), &driver.app).is_ok() && sim.world().is_observed;
            sim.set_frozen(true);
            let changes = driver.backend.watch(&context(), &driver.app).unwrap();
            sim.set_frozen(false);
            assert!(is_observed());
            drop(changes);
            assert!(!is_observed());
        },
    );
}

#[test]
fn a_save_panel_belongs_to_its_host_and_needs_the_foreground() {
    let arrange = |world: &mut World| {
        let panel = world.add_window(77, "AXStandardWindow", "Save", [700.0, 100.0, 600.0, 400.0]);
        world.put(panel, "AXIdentifier", text("save-panel")).element(panel).window_id = 0;
        world.windows[0].pid = 900;
    };
    with_app(arrange, |_, driver| {
        let panel = conformance::Driver::attach(driver.backend, PID as u32, "Save");
        assert_eq!((panel.window.id, panel.window.kind), (WindowId(77), WindowKind::Dialog));
        let typed = send(&panel, Route::Background, Input::Text("a".into()));
        assert_eq!(typed.unwrap_err().kind, ErrorKind::Unsupported);
    });
}

#[test]
fn a_capture_has_its_own_displays_scale_and_is_tried_twice() {
    let arrange = |world: &mut World| {
        world.displays.push(Display { bounds: [-1000.0, -800.0, 1000.0, 800.0], scale: 1.0 });
        let bounds = [-450.0, -380.0, 500.0, 400.0];
        world.place(world.named("Conformance"), bounds);
        world.windows[0].bounds = bounds;
        world.capture_errors = vec![CAPTURE_TIMED_OUT, CAPTURE_DECLINED];
    };
    with_app(arrange, |_, driver| {
        let capture = || driver.backend.capture(&context(), driver.surface());
        assert!(capture().unwrap_err().message.contains("Screen Recording"));
        assert_eq!(capture().map(|bitmap| (bitmap.width, bitmap.height)), Ok((500, 400)));
    });
}

#[test]
fn an_open_menu_is_in_the_capture_where_it_sticks_out_too() {
    let arrange = |world: &mut World| {
        let [x, y, ..] = world.windows[0].bounds;
        let menu = world.add(ROOT, "AXMenu", "", [x - 20.0, y + 10.0, 60.0, 30.0]);
        world.show(menu, fixture::WINDOW + 2, 101);
        let far = world.add(ROOT, "AXMenu", "", [1500.0, 24.0, 60.0, 30.0]);
        world.show(far, fixture::WINDOW + 3, 101);
    };
    with_app(arrange, |sim, driver| {
        let frames: Vec<Rect> = driver.window.popups.iter().map(|popup| popup.frame).collect();
        assert_eq!(frames, [Rect::new(-20.0, 10.0, 60.0, 30.0)]);
        let colours = || {
            let picture = driver.backend.capture(&context(), driver.surface()).unwrap();
            assert_eq!(f64::from(picture.width), 2.0 * (driver.window.frame.width + 20.0));
            [(0.0, 20.0), (119.0, 79.0), (120.0, 20.0), (0.0, 0.0)]
                .map(|(x, y)| picture.crop(Rect::new(x, y, 1.0, 1.0)).rgb)
        };
        assert_eq!(colours(), [[0, 0, 255], [0, 0, 255], [255; 3], [128; 3]]);
        sim.world().windows.retain(|listed| listed.layer == 0);
        assert_eq!(colours(), [[128; 3], [128; 3], [255; 3], [128; 3]]);
    });
}

#[test]
fn a_stage_manager_thumbnail_is_not_passed_off_as_the_window() {
    with_app(
        |world| world.windows[0].bounds = [16.0, 400.0, 110.0, 97.0],
        |_, driver| {
            let error = driver.backend.capture(&context(), driver.surface()).map(drop).unwrap_err();
            assert!(error.message.contains("Stage Manager"), "{error:?}");
        },
    );
}

#[test]
fn a_capture_that_keeps_timing_out_points_to_the_systems_dialog() {
    with_app(
        |world| world.capture_errors = vec![CAPTURE_TIMED_OUT; 2],
        |_, driver| {
            let error = driver.backend.capture(&context(), driver.surface()).unwrap_err();
            assert!(error.message.contains("system dialog"), "{error:?}");
        },
    );
}

#[test]
fn recognized_lines_become_words_in_pixels_from_the_top() {
    let mut world = World::empty("Any", "org.example.any");
    let line = |text: &str, y| Recognized {
        text: text.into(),
        confidence: 0.5,
        bounds: [0.25, y, 0.5, 0.25],
        words: Vec::new(),
    };
    world.recognized = vec![line("low", 0.0), line("go on", 0.5)];
    let bitmap = Bitmap { width: 200, height: 100, rgb: vec![0; 60_000] };
    let runs = backend(&Sim::new(world)).recognize(&context(), &bitmap, 2.0, &[]).unwrap().runs;
    let words: Vec<_> =
        runs.iter().flat_map(|run| &run.words).map(|word| (word.text.as_str(), word.frame)).collect();
    let at = |x, y, width| Rect::new(x, y, width, 25.0);
    assert_eq!(
        words,
        [("go", at(50.0, 25.0, 40.0)), ("on", at(110.0, 25.0, 40.0)), ("low", at(50.0, 75.0, 100.0))]
    );
}
