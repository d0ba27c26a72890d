//! Chromium's switch, and its controls in the shapes that its own tests expect of them on a Mac.

use std::time::{Duration, Instant};

use conformance::{Driver, context};
use desktop::{Action, ElementAction, ErrorKind, Point, Role, Scope, Snapshot, States, WindowAction};
use glovebox_macos::native::Value;

use crate::events::chromium;
use crate::sim::{Id, ROOT, Sim, World, text};
use crate::{labelled, with_app};

const ENHANCED: &str = "AXEnhancedUserInterface";
const BOX: [f64; 4] = [300.0, 80.0, 100.0, 20.0];

fn read_once(driver: &Driver) -> Snapshot {
    driver.backend.snapshot(&context(), driver.surface(), &Scope::default()).unwrap()
}

fn shows_page(driver: &Driver) -> bool {
    labelled(&read_once(driver).root, "Page").is_some()
}

fn is_enhanced(sim: &Sim) -> bool {
    sim.world().get(ROOT, ENHANCED) == Some(&Value::Flag(true))
}

#[test]
fn the_first_read_of_a_browser_has_its_page_whose_fields_are_typed_into() {
    with_app(chromium, |sim, driver| {
        assert!(shows_page(driver));
        let written = driver.try_act(&driver.find("Query"), ElementAction::SetText("x".into()));
        assert_eq!(written.unwrap_err().kind, ErrorKind::Unsupported);
        assert_eq!(sim.world().done, [ENHANCED]);
    });
}

#[test]
fn electron_gets_its_own_switch_alone() {
    let bundle = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(bundle.path().join("Contents/Frameworks/Electron Framework.framework")).unwrap();
    let arrange = |world: &mut World| world.apps[0].bundle_path = Some(bundle.path().display().to_string());
    with_app(arrange, |sim, driver| {
        assert!(shows_page(driver));
        assert_eq!(sim.world().done, ["AXManualAccessibility"]);
    });
}

#[test]
fn hasty_reads_do_not_restart_the_timer() {
    with_app(chromium, |sim, driver| {
        conformance::eventually("the page", || {
            let hasty = context().within(Duration::from_millis(300));
            let snapshot = driver.backend.snapshot(&hasty, driver.surface(), &Scope::default()).ok()?;
            labelled(&snapshot.root, "Page").cloned()
        });
        assert_eq!(sim.world().done, [ENHANCED]);
    });
}

#[test]
fn a_window_without_a_page_is_waited_for_once() {
    with_app(chromium, |sim, driver| {
        sim.world().chromium.has_no_page = true;
        assert!(read_once(driver).note.unwrap().contains("has not shown its page"));
        let began = Instant::now();
        assert!(read_once(driver).note.is_some());
        assert!(began.elapsed() < Duration::from_secs(2));
        assert_eq!(sim.world().done, [ENHANCED]);
    });
}

#[test]
fn a_window_moves_with_the_switch_off_and_the_next_read_has_the_page() {
    with_app(chromium, |sim, driver| {
        assert!(shows_page(driver));
        sim.world().done.clear();
        for action in
            [WindowAction::Move(Point::new(90.0, 40.0)), WindowAction::Resize { width: 600.0, height: 500.0 }]
        {
            _ = driver.backend.act(&context(), driver.surface(), &Action::Window(action)).unwrap();
        }
        let expected =
            [ENHANCED, "Conformance AXPosition", ENHANCED, ENHANCED, "Conformance AXSize", ENHANCED];
        assert_eq!(sim.world().done, expected);
        assert!(is_enhanced(sim) && shows_page(driver));
    });
}

#[test]
fn the_last_session_to_leave_turns_off_our_switch_but_not_a_screen_readers() {
    for was_on in [false, true] {
        with_app(chromium, |sim, driver| {
            sim.world().put(ROOT, ENHANCED, Value::Flag(was_on));
            let [first, second] = [(); 2].map(|()| driver.backend.watch(&context(), &driver.app).unwrap());
            assert!(shows_page(driver));
            drop(first);
            assert!(is_enhanced(sim));
            drop(second);
            assert_eq!(is_enhanced(sim), was_on);
            assert!(shows_page(driver));
        });
    }
}

fn page(world: &mut World) -> Id {
    world.add(world.named("Pad"), "AXWebArea", "Page", [300.0, 80.0, 120.0, 80.0])
}

fn add_valued(world: &mut World, parent: Id, role: &str, title: &str, value: Value) -> Id {
    let id = world.add(parent, role, title, BOX);
    world.put(id, "AXValue", value);
    id
}

#[test]
fn a_select_offers_no_choice_until_its_menu_is_open() {
    let arrange = |world: &mut World| {
        let page = page(world);
        let select = add_valued(world, page, "AXPopUpButton", "Size", text("Small"));
        add_valued(world, select, "AXMenuItem", "", text("Small"));
    };
    for owner in ["Size", "Conformance"] {
        with_app(arrange, |sim, driver| {
            assert_eq!(driver.find("Size").children, []);
            let mut world = sim.world();
            let (select, owner) = (world.named("Size"), world.named(owner));
            let menu = world.put(select, "AXExpanded", Value::Flag(true)).add(owner, "AXMenu", "Sizes", BOX);
            for title in ["Small", "Large"] {
                world.add(menu, "AXMenuItem", title, BOX);
            }
            drop(world);
            assert!(driver.find("Sizes").is(States::POPUP));
            let tree = driver.read();
            let items = tree.descendants().filter(|node| node.role == Role::MenuItem);
            assert_eq!(items.map(|item| item.label.as_str()).collect::<Vec<_>>(), ["Small", "Large"]);
        });
    }
}

#[test]
fn the_options_of_a_list_box_and_of_an_expanded_select_have_names() {
    for role in ["AXList", "AXPopUpButton"] {
        let arrange = |world: &mut World| {
            let page = page(world);
            let holder = world.add(page, role, "Size", BOX);
            let [_, large] =
                ["Small", "Large"].map(|it| add_valued(world, holder, "AXMenuItem", "", text(it)));
            world.put(holder, "AXExpanded", Value::Flag(true)).put(large, "AXSelected", Value::Flag(true));
        };
        with_app(arrange, |_, driver| {
            let options = driver.find("Size").children;
            let shown =
                options.iter().map(|it| (it.label.as_str(), it.value.clone(), it.is(States::SELECTED)));
            assert_eq!(
                shown.collect::<Vec<_>>(),
                [("Small", None, false), ("Large", None, role == "AXList")]
            );
        });
    }
}

#[test]
fn only_a_page_s_row_wants_a_click() {
    let arrange = |world: &mut World| {
        for (holder, name) in [(page(world), "In the page"), (world.named("Pad"), "Outside")] {
            let table = world.add(holder, "AXTable", "", BOX);
            world.add(table, "AXRow", name, BOX);
        }
    };
    with_app(arrange, |_, driver| {
        assert!(driver.find("In the page").is(States::WANTS_CLICK));
        assert!(!driver.find("Outside").is(States::WANTS_CLICK));
    });
}

#[test]
fn numbers_and_dates_are_fields_in_a_page_and_not_outside_it() {
    let arrange = |world: &mut World| {
        let page = page(world);
        add_valued(world, page, "AXIncrementor", "Guests", Value::Number(6.0));
        add_valued(world, page, "AXIncrementor", "Rate", Value::Number(0.1_f32.into()));
        let serial = add_valued(world, page, "AXIncrementor", "Serial", Value::Number(123_456_792.0));
        world.put(serial, "AXValueDescription", text("123456789"));
        add_valued(world, page, "AXDateField", "Day", text("2008-09-01"));
        world.add(page, "AXTimeField", "Hour", BOX);
        add_valued(world, world.named("Pad"), "AXIncrementor", "Copies", Value::Number(2.0));
    };
    with_app(arrange, |_, driver| {
        let values =
            [("Guests", "6"), ("Rate", "0.1"), ("Serial", "123456789"), ("Day", "2008-09-01"), ("Hour", "")];
        for (label, value) in values {
            let field = driver.find(label);
            assert_eq!(
                (field.is(States::EDITABLE), field.value.as_deref(), field.range),
                (true, Some(value), None)
            );
        }
        let native = driver.find("Copies");
        assert!(native.range.is_some() && !native.is(States::EDITABLE));
    });
}
