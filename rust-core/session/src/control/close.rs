//! Asking a window to close or an app to quit, and finding out whether it did.

use std::time::{Duration, Instant};

use desktop::{Action, Error, ErrorKind, Result, WindowAction, WindowId, WindowKind};
use serde_json::Value;

use crate::Script;
use crate::args::Args;
use crate::scene::Scene;

const LEAVING_TIME: Duration = Duration::from_secs(5);
/// A dialog that stays this long is a question, and not a sign of progress.
const QUESTION_TIME: Duration = Duration::from_millis(400);

enum Outcome {
    Left,
    /// It waits for an answer in this dialog.
    Asks(String),
    Stayed,
}

impl Script<'_> {
    pub(crate) fn close_window(&mut self, args: &Args) -> Result<Value> {
        let timeout = args.options(1, &[&["timeout"]])?.duration("timeout", LEAVING_TIME)?;
        let scene = self.controlled(args)?;
        self.refuse_if_blocked(&scene)?;
        let window = self.mention_window(&scene);
        match self.ask_to_leave(&scene, &Action::Window(WindowAction::Close), timeout)? {
            Outcome::Left => Ok(Value::Null),
            Outcome::Asks(dialog) => Err(Error::failed(format!(
                "{window} stayed open, and {dialog} came up. Answer that to go on."
            ))),
            Outcome::Stayed => Err(Error::failed(format!(
                "{window} was asked to close, and is still open after {} ms. Read it to see why.",
                timeout.as_millis()
            ))),
        }
    }

    pub(crate) fn quit(&mut self, args: &Args) -> Result<Value> {
        let timeout = args.options(0, &[&["timeout"]])?.duration("timeout", LEAVING_TIME)?;
        let permit = match self.survey(args.handle) {
            Err(error) if error.kind == ErrorKind::Gone => return Ok(true.into()),
            permit => permit?,
        };
        let windows = &self.session.apps[args.handle].windows;
        let window = windows.current().cloned().unwrap_or_default();
        let question = windows.open.iter().rfind(|it| it.modal && it.owner.is_some());
        let question = question.map(|dialog| windows.announce(dialog));
        let scene = Scene { handle: args.handle, permit, view: self.view_of(&window), window };
        let outcome = match question {
            // Closing the window beneath a question could answer it.
            Some(dialog) => Outcome::Asks(dialog),
            None => self.ask_to_leave(&scene, &Action::Quit, timeout)?,
        };
        let why = match outcome {
            Outcome::Left => return Ok(true.into()),
            Outcome::Asks(dialog) => format!("{dialog} waits for an answer"),
            Outcome::Stayed if self.bound(args.handle).windows.current().is_none() => {
                "it has no window left, but its process still runs".into()
            }
            Outcome::Stayed => format!("it is still open after {} ms", timeout.as_millis()),
        };
        self.step.note("stayed", true);
        self.output.notice(&format!("{} did not quit: {why}.", scene.app_name()));
        Ok(false.into())
    }

    fn refuse_if_blocked(&self, scene: &Scene) -> Result<()> {
        let windows = &self.session.apps[scene.handle].windows;
        windows.blocker(&scene.window).map_or(Ok(()), |dialog| {
            let (window, dialog) = (windows.mention(&scene.window), windows.announce(dialog));
            Err(Error::refused(format!("{window} cannot close while {dialog} is open. Answer that first.")))
        })
    }

    fn ask_to_leave(&mut self, scene: &Scene, action: &Action, timeout: Duration) -> Result<Outcome> {
        let before: Vec<WindowId> = self.bound(scene.handle).windows.open.iter().map(|it| it.id).collect();
        match self.request(scene, action) {
            // An app may end before it answers.
            Err(_) if self.step.uncertain && self.stop_reason().is_none() => {}
            requested => requested?,
        }
        let mut asking_since = None;
        let outcome = self.retry(scene.handle, timeout, |script| {
            // However late the window goes, that is this action's doing.
            script.bound(scene.handle).last_action.iter_mut().for_each(|acted| acted.ended = Instant::now());
            match script.window_now(scene) {
                Err(error) if error.kind == ErrorKind::Gone => return Ok(Some(Outcome::Left)),
                Ok(None) if *action != Action::Quit => return Ok(Some(Outcome::Left)),
                // An app on its way out stops answering.
                Err(error) if error.kind == ErrorKind::Timeout => {
                    return script.context.check().map(|()| None);
                }
                listed => listed?,
            };
            let windows = &script.bound(scene.handle).windows;
            let dialog =
                windows.open.iter().rfind(|it| it.kind == WindowKind::Dialog && !before.contains(&it.id));
            asking_since = dialog.map(|_| asking_since.unwrap_or_else(Instant::now));
            let has_stayed = asking_since.is_some_and(|since| since.elapsed() >= QUESTION_TIME);
            Ok(dialog.filter(|_| has_stayed).map(|dialog| Outcome::Asks(windows.announce(dialog))))
        })?;
        self.step.uncertain &= outcome.is_none();
        Ok(outcome.unwrap_or(Outcome::Stayed))
    }
}
