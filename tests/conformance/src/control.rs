use desktop::{Action, Backend, Delivery, ErrorKind, Point, Rect, Window, WindowAction};

use crate::{Driver, Fixture, context, eventually};

#[track_caller]
fn request(driver: &Driver, action: Action) {
    assert_eq!(driver.backend.act(&context(), driver.surface(), &action), Ok(Delivery::Sent));
}

pub fn arranges_a_window(backend: &dyn Backend, fixture: &dyn Fixture) {
    let driver = Driver::new(backend, fixture);
    let arrange = |action, is_done: &dyn Fn(&Window) -> bool| {
        request(&driver, Action::Window(action));
        let windows = || backend.windows(&context(), &driver.app).unwrap();
        eventually(&format!("{action:?}"), || windows().into_iter().find(is_done));
    };
    let (width, height) = (driver.window.frame.width + 30.0, driver.window.frame.height + 20.0);
    let wanted = Rect::new(70.0, 90.0, width, height);
    arrange(WindowAction::Move(Point::new(70.0, 90.0)), &|now| (now.frame.x, now.frame.y) == (70.0, 90.0));
    arrange(WindowAction::Resize { width, height }, &|now| now.frame == wanted);
    arrange(WindowAction::Minimize, &|now| now.minimized);
    arrange(WindowAction::Restore, &|now| !now.minimized && now.frame == wanted);
    request(&driver, Action::Window(WindowAction::Raise));
}

pub fn closes_a_window(backend: &dyn Backend, fixture: &dyn Fixture) {
    let driver = Driver::new(backend, fixture);
    request(&driver, Action::Window(WindowAction::Close));
    eventually("the window to close", || {
        backend.windows(&context(), &driver.app).unwrap_or_default().is_empty().then_some(())
    });
}

pub fn asks_an_app_to_quit(backend: &dyn Backend, fixture: &dyn Fixture) {
    let driver = Driver::new(backend, fixture);
    request(&driver, Action::Quit);
    let error = eventually("the app to end", || backend.windows(&context(), &driver.app).err());
    assert_eq!(error.kind, ErrorKind::Gone);
}
