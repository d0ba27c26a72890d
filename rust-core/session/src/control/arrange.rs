//! Moving, resizing, minimizing, restoring and raising a window, each checked afterwards.

use std::ops::RangeInclusive;
use std::time::Duration;

use desktop::{Action, Error, Point, Rect, Result, Window, WindowAction};
use serde_json::Value;

use crate::Script;
use crate::args::Args;
use crate::scene::Scene;

const ARRANGE_TIME: Duration = Duration::from_secs(2);
/// X11 counts in 16 bits.
const POSITIONS: RangeInclusive<f64> = -30_000.0..=30_000.0;
const SIZES: RangeInclusive<f64> = 1.0..=16_000.0;

impl Script<'_> {
    pub(crate) fn move_window(&mut self, args: &Args) -> Result<Value> {
        let (scene, [x, y]) = self.shown_with_numbers(args, ["x", "y"], POSITIONS)?;
        let is_there = |now: &Window| is_near([now.frame.x, now.frame.y], [x, y]);
        self.arrange(&scene, WindowAction::Move(Point::new(x, y)), is_there, |now| {
            let Rect { x: at_x, y: at_y, .. } = now.frame;
            format!("is at {at_x},{at_y}, not {x},{y}. It may be maximized, or be kept on the screen.")
        })
    }

    pub(crate) fn resize_window(&mut self, args: &Args) -> Result<Value> {
        let (scene, [width, height]) = self.shown_with_numbers(args, ["width", "height"], SIZES)?;
        let fits = |now: &Window| is_near([now.frame.width, now.frame.height], [width, height]);
        self.arrange(&scene, WindowAction::Resize { width, height }, fits, |now| {
            format!(
                "is {}x{}, not {width}x{height}. The app limits its size, or it is maximized.",
                now.frame.width, now.frame.height
            )
        })
    }

    pub(crate) fn minimize_window(&mut self, args: &Args) -> Result<Value> {
        args.options(1, &[])?;
        let scene = self.controlled(args)?;
        let complaint =
            |_: &Window| "was not minimized. A dialog often cannot be: try its main window.".into();
        self.arrange(&scene, WindowAction::Minimize, |now| now.minimized, complaint)
    }

    pub(crate) fn restore_window(&mut self, args: &Args) -> Result<Value> {
        args.options(1, &[])?;
        let scene = self.controlled(args)?;
        self.restore(&scene)
    }

    pub(crate) fn raise_window(&mut self, args: &Args) -> Result<Value> {
        args.options(1, &[])?;
        let scene = self.controlled(args)?;
        self.restore(&scene)?;
        self.request(&scene, &Action::Window(WindowAction::Raise)).map(|()| Value::Null)
    }

    fn restore(&mut self, scene: &Scene) -> Result<Value> {
        let complaint =
            |_: &Window| "is still minimized. app.activate() may bring it back, and takes the focus.".into();
        self.arrange(scene, WindowAction::Restore, |now| !now.minimized, complaint)
    }

    fn shown_with_numbers(
        &mut self,
        args: &Args,
        names: [&str; 2],
        range: RangeInclusive<f64>,
    ) -> Result<(Scene, [f64; 2])> {
        let number = |position| args.get(position).as_f64().map(f64::round).filter(|it| range.contains(it));
        let (Some(first), Some(second)) = (number(1), number(2)) else {
            return Err(Error::invalid(format!(
                "{}({}) takes two numbers of screen points, from {} to {}.",
                args.call.trim_end_matches("Window"),
                names.join(", "),
                range.start(),
                range.end()
            )));
        };
        args.options(3, &[])?;
        let scene = self.controlled(args)?;
        self.step.note(names[0], first as i64);
        self.step.note(names[1], second as i64);
        if scene.window.minimized {
            let window = self.mention_window(&scene);
            return Err(Error::refused(format!("{window} is minimized. Call its restore() first.")));
        }
        Ok((scene, [first, second]))
    }

    /// `complaint` completes a sentence about a window that has not done as asked.
    fn arrange(
        &mut self,
        scene: &Scene,
        action: WindowAction,
        is_done: impl Fn(&Window) -> bool,
        complaint: impl Fn(&Window) -> String,
    ) -> Result<Value> {
        if is_done(&scene.window) {
            return Ok(Value::Null);
        }
        self.request(scene, &Action::Window(action))?;
        let (window, mut now) = (self.mention_window(scene), scene.window.clone());
        let done = self.retry(scene.handle, ARRANGE_TIME, |script| {
            now = script.window_now(scene)?.ok_or_else(|| Error::gone(format!("{window} has closed.")))?;
            Ok(is_done(&now).then_some(Value::Null))
        })?;
        done.ok_or_else(|| Error::failed(format!("{window} {}", complaint(&now))))
    }
}

fn is_near(actual: [f64; 2], wanted: [f64; 2]) -> bool {
    actual.iter().zip(wanted).all(|(actual, wanted)| (actual - wanted).abs() < 1.0)
}
