//! Arranging and closing windows, and quitting an app. Each is checked afterwards.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use api::{ScreenPoints, TimeoutOptions, WindowRef};
use desktop::{Action, ErrorKind, Point, Rect, Result, Window, WindowAction, WindowId, WindowKind};
use serde_json::{Value, json};

use crate::driver::{Driver, Scene, unless_gone};

const ARRANGE_TIME: Duration = Duration::from_secs(2);
/// X11 counts in 16 bits.
const POSITIONS: RangeInclusive<f64> = -30_000.0..=30_000.0;
const SIZES: RangeInclusive<f64> = 1.0..=16_000.0;
const LEAVING_TIME: Duration = Duration::from_secs(5);
/// A dialog that stays this long is a question, and not a sign of progress.
const QUESTION_TIME: Duration = Duration::from_millis(400);

pub fn move_window(driver: &mut Driver, window: WindowRef, x: ScreenPoints, y: ScreenPoints) -> Result<()> {
    let (scene, [x, y]) = shown_with_numbers(driver, &window, "move", [("x", x), ("y", y)], POSITIONS)?;
    let is_there = |now: &Window| is_near([now.frame.x, now.frame.y], [x, y]);
    arrange(driver, &scene, WindowAction::Move(Point::new(x, y)), is_there, |now| {
        let Rect { x: at_x, y: at_y, .. } = now.frame;
        format!("is at {at_x},{at_y}, not {x},{y}. It may be maximized, or be kept on the screen.")
    })
}

pub fn resize_window(
    driver: &mut Driver,
    window: WindowRef,
    width: ScreenPoints,
    height: ScreenPoints,
) -> Result<()> {
    let size = [("width", width), ("height", height)];
    let (scene, [width, height]) = shown_with_numbers(driver, &window, "resize", size, SIZES)?;
    let fits = |now: &Window| is_near([now.frame.width, now.frame.height], [width, height]);
    arrange(driver, &scene, WindowAction::Resize { width, height }, fits, |now| {
        format!(
            "is {}x{}, not {width}x{height}. The app limits its size, or it is maximized.",
            now.frame.width, now.frame.height
        )
    })
}

pub fn minimize_window(driver: &mut Driver, window: WindowRef) -> Result<()> {
    let scene = controlled(driver, &window)?;
    let complaint = |_: &Window| "was not minimized. A dialog often cannot be: try its main window.".into();
    arrange(driver, &scene, WindowAction::Minimize, |now| now.minimized, complaint)
}

pub fn restore_window(driver: &mut Driver, window: WindowRef) -> Result<()> {
    let scene = controlled(driver, &window)?;
    restore(driver, &scene)
}

pub fn raise_window(driver: &mut Driver, window: WindowRef) -> Result<()> {
    let scene = controlled(driver, &window)?;
    restore(driver, &scene)?;
    driver.request(&scene, &Action::Window(WindowAction::Raise))
}

fn restore(driver: &mut Driver, scene: &Scene) -> Result<()> {
    let complaint =
        |_: &Window| "is still minimized. app.activate() may bring it back, and takes the focus.".into();
    arrange(driver, scene, WindowAction::Restore, |now| !now.minimized, complaint)
}

fn shown_with_numbers(
    driver: &mut Driver,
    window: &WindowRef,
    call: &str,
    numbers: [(&str, ScreenPoints); 2],
    range: RangeInclusive<f64>,
) -> Result<(Scene, [f64; 2])> {
    let names = numbers.each_ref().map(|(name, _)| *name);
    let [first, second] = numbers.map(|(_, ScreenPoints(number))| number.round());
    if !range.contains(&first) || !range.contains(&second) {
        let (names, least, most) = (names.join(", "), range.start(), range.end());
        return Err(invalid!("{call}({names}) takes two numbers of screen points, from {least} to {most}."));
    }
    let scene = controlled(driver, window)?;
    driver.step.note(names[0], first as i64);
    driver.step.note(names[1], second as i64);
    if scene.window.minimized {
        let window = driver.mention_window(&scene);
        return Err(refused!("{window} is minimized. Call its restore() first."));
    }
    Ok((scene, [first, second]))
}

/// `complaint` completes a sentence about a window that has not done as asked.
fn arrange(
    driver: &mut Driver,
    scene: &Scene,
    action: WindowAction,
    is_done: impl Fn(&Window) -> bool,
    complaint: impl Fn(&Window) -> String,
) -> Result<()> {
    if is_done(&scene.window) {
        return Ok(());
    }
    driver.request(scene, &Action::Window(action))?;
    let (window, mut now) = (driver.mention_window(scene), scene.window.clone());
    let done = driver.retry(ARRANGE_TIME, |driver| {
        now = window_now(driver, scene)?.ok_or_else(|| gone!("{window} has closed."))?;
        Ok(is_done(&now).then_some(()))
    })?;
    done.ok_or_else(|| failed!("{window} {}", complaint(&now)))
}

fn is_near(actual: [f64; 2], wanted: [f64; 2]) -> bool {
    actual.iter().zip(wanted).all(|(actual, wanted)| (actual - wanted).abs() < 1.0)
}

pub fn window(driver: &mut Driver, which: Option<WindowRef>) -> Result<Value> {
    driver.settle_for_read()?;
    let scene = driver.scene_aside(which.as_ref())?;
    Ok(driver.bound_mut().windows.describe(&scene.window))
}

/// Handling a window does not make it the current one.
pub fn controlled(driver: &mut Driver, which: &WindowRef) -> Result<Scene> {
    let scene = driver.scene_aside(Some(which))?;
    driver.step.subject = Some(driver.mention_window(&scene));
    let index = driver.bound_mut().windows.index(scene.window.id);
    driver.step.note("window", json!(index));
    Ok(scene)
}

/// The scene's window as it is now, if it is still open.
pub fn window_now(driver: &mut Driver, scene: &Scene) -> Result<Option<Window>> {
    driver.list_windows_of(&scene.permit)?;
    Ok(driver.bound_mut().windows.get(scene.window.id).cloned())
}

enum Outcome {
    Left,
    /// It waits for an answer in this dialog.
    Asks(String),
    Stayed,
}

pub fn close_window(driver: &mut Driver, window: WindowRef, options: TimeoutOptions) -> Result<()> {
    let timeout = options.timeout.unwrap_or(LEAVING_TIME);
    let scene = controlled(driver, &window)?;
    refuse_if_blocked(driver, &scene)?;
    let window = driver.mention_window(&scene);
    match ask_to_leave(driver, &scene, &Action::Window(WindowAction::Close), timeout)? {
        Outcome::Left => Ok(()),
        Outcome::Asks(dialog) => {
            Err(failed!("{window} stayed open, and {dialog} came up. Answer that to go on."))
        }
        Outcome::Stayed => Err(failed!(
            "{window} was asked to close, and is still open after {} ms. Read it to see why.",
            timeout.as_millis()
        )),
    }
}

pub fn quit(driver: &mut Driver, options: TimeoutOptions) -> Result<Value> {
    if !driver.bound().abilities.is_on_desktop {
        return driver.close_page().map(|()| true.into());
    }
    let timeout = options.timeout.unwrap_or(LEAVING_TIME);
    let Some(permit) = unless_gone(driver.survey())? else { return Ok(true.into()) };
    let windows = &driver.bound().windows;
    let window = windows.current().cloned().unwrap_or_default();
    let question = windows.open.iter().rfind(|it| it.modal && it.owner.is_some());
    let question = question.map(|dialog| dialog.id);
    let scene = Scene { permit, view: driver.view_of(&window), window };
    let outcome = match question {
        // Closing the window beneath a question could answer it.
        Some(dialog) => turn_to_question(driver, dialog)?,
        None => ask_to_leave(driver, &scene, &Action::Quit, timeout)?,
    };
    let why = match outcome {
        Outcome::Left => return Ok(true.into()),
        Outcome::Asks(dialog) => format!("{dialog} waits for an answer"),
        Outcome::Stayed if driver.bound_mut().windows.current().is_none() => {
            "it has no window left, but its process still runs".into()
        }
        Outcome::Stayed => format!("it is still open after {} ms", timeout.as_millis()),
    };
    driver.step.note("stayed", true);
    driver.output.notice(&format!("{} did not quit: {why}.", scene.app_name()));
    Ok(false.into())
}

/// The result names the dialog, so the script goes on in it, whatever has become of the window that it was in.
fn turn_to_question(driver: &mut Driver, dialog: WindowId) -> Result<Outcome> {
    let scene = driver.scene(Some(&WindowRef::Id(dialog)))?;
    Ok(Outcome::Asks(driver.bound().windows.announce(&scene.window)))
}

fn refuse_if_blocked(driver: &Driver, scene: &Scene) -> Result<()> {
    let windows = &driver.bound().windows;
    windows.blocker(&scene.window).map_or(Ok(()), |dialog| {
        let (window, dialog) = (windows.mention(&scene.window), windows.announce(dialog));
        Err(refused!("{window} cannot close while {dialog} is open. Answer that first."))
    })
}

fn ask_to_leave(driver: &mut Driver, scene: &Scene, action: &Action, timeout: Duration) -> Result<Outcome> {
    let before: Vec<WindowId> = driver.bound_mut().windows.open.iter().map(|it| it.id).collect();
    match driver.request(scene, action) {
        // An app may end before it answers.
        Err(_) if driver.step.uncertain && driver.stop_reason().is_none() => {}
        requested => requested?,
    }
    let mut asking_since = None;
    let outcome = driver.retry(timeout, |driver| {
        driver.prolong_action();
        match window_now(driver, scene) {
            Err(error) if error.kind == ErrorKind::Gone => return Ok(Some(Outcome::Left)),
            Ok(None) if *action != Action::Quit => return Ok(Some(Outcome::Left)),
            // An app on its way out stops answering.
            Err(error) if error.kind == ErrorKind::Timeout => {
                return driver.context.check().map(|()| None);
            }
            listed => listed?,
        };
        let windows = &driver.bound_mut().windows;
        let dialog =
            windows.open.iter().rfind(|it| it.kind == WindowKind::Dialog && !before.contains(&it.id));
        asking_since = dialog.map(|_| asking_since.unwrap_or_else(Instant::now));
        let has_stayed = asking_since.is_some_and(|since| since.elapsed() >= QUESTION_TIME);
        let question = dialog.filter(|_| has_stayed).map(|dialog| dialog.id);
        question.map_or(Ok(None), |dialog| unless_gone(turn_to_question(driver, dialog)))
    })?;
    driver.step.uncertain &= outcome.is_none();
    Ok(outcome.unwrap_or(Outcome::Stayed))
}
