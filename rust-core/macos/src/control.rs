//! Arranging and closing windows, and asking an app to quit.

use std::time::Duration;

use desktop::{Delivery, Error, Result, Window, WindowAction};

use crate::act::{perform, set};
use crate::attributes::{names, rect};
use crate::ax::Ax;
use crate::chromium::without_enhanced_interface;
use crate::guard::FocusGuard;
use crate::native::{Handle, Read, Value};
use crate::windows::{self, Target};
use crate::{input, wait};

const PATIENCE: Duration = Duration::from_secs(1);
const GAP: Duration = Duration::from_millis(25);

pub fn control(ax: &Ax, window: &Window, action: WindowAction) -> Result<Delivery> {
    let target = windows::target(ax, window)?;
    let _guarding = FocusGuard::around(ax);
    let write = |name: &str, value, verb: &str| {
        let element =
            ax.read_one(Read { settable: names(&[name]), ..Read::of(target.element, &["AXRole"]) })?;
        if !element.can_set(name) {
            return Err(Error::unsupported(format!(
                "{} does not let that window be {verb}. It may be a sheet, fixed, or in full screen.",
                ax.name()
            )));
        }
        set(ax, target.element, name, value)
    };
    let reframe = |name, value, verb| without_enhanced_interface(ax, || write(name, value, verb));
    match action {
        WindowAction::Move(to) => reframe("AXPosition", Value::Point([to.x, to.y]), "moved"),
        WindowAction::Resize { width, height } => reframe("AXSize", Value::Size([width, height]), "resized"),
        WindowAction::Minimize => write("AXMinimized", Value::Flag(true), "minimized"),
        WindowAction::Restore => write("AXMinimized", Value::Flag(false), "restored"),
        WindowAction::Raise => raise(ax, window, target),
        WindowAction::Close => close(ax, target.element),
    }
}

pub fn quit(ax: &Ax) -> Result<Delivery> {
    // An app with unsaved work activates itself to ask.
    let _guarding = FocusGuard::around(ax);
    match ax.native().terminate(ax.pid()) {
        true => Ok(Delivery::Sent),
        false => {
            Err(Error::failed(format!("macOS did not ask {} to quit. Use its Quit command.", ax.name())))
        }
    }
}

fn close(ax: &Ax, window: Handle) -> Result<Delivery> {
    let cannot =
        || Error::unsupported("That window has no working close button. Click one of its own buttons.");
    let button = ax.get(window, &["AXCloseButton"])?.link("AXCloseButton").ok_or_else(cannot)?;
    let button = ax.read_one(Read { actions: true, ..Read::of(button, &["AXEnabled"]) })?;
    if button.flag("AXEnabled") == Some(false) {
        return Err(cannot());
    }
    perform(ax, &button, "AXPress")
}

fn raise(ax: &Ax, window: &Window, target: Target) -> Result<Delivery> {
    let element = ax
        .read_one(Read { actions: true, ..Read::of(target.parent.unwrap_or(target.element), &["AXRole"]) })?;
    let delivery = perform(ax, &element, "AXRaise")?;
    if delivery != Delivery::Sent {
        return Ok(delivery);
    }
    let is_first_of_app = || Ok(covering(ax, window, target).is_some_and(|pids| !pids.contains(&ax.pid())));
    if wait::holds_every(ax.context, PATIENCE, GAP, is_first_of_app) != Ok(true) {
        return Ok(Delivery::Uncertain(format!(
            "That window of {} was not seen to come to the top.",
            ax.name()
        )));
    }
    if covering(ax, window, target).is_some_and(|pids| !pids.is_empty()) {
        ax.context.remark(format!(
            "Note: the raised window is the first of {}'s, but another app's stays above it. app.activate() passes that, and takes the focus.",
            ax.name()
        ));
    }
    Ok(Delivery::Sent)
}

/// The owners of the ordinary windows over it, apart from sheets. `None` if it is not on the screen.
fn covering(ax: &Ax, window: &Window, target: Target) -> Option<Vec<i32>> {
    let listed = input::clickable_windows(ax.native(), &ax.native().displays());
    let above = &listed[..listed.iter().position(|it| Some(it.id) == target.number)?];
    let handles = ax.app.handles.lock();
    let is_rival =
        |id| handles.windows.values().any(|known| known.number == Some(id) && known.parent.is_none());
    let covers =
        above.iter().filter(|it| it.layer == 0 && rect(it.bounds).intersection(window.frame).is_some());
    Some(covers.filter(|it| it.pid != ax.pid() || is_rival(it.id)).map(|it| it.pid).collect())
}
