//! Getting an action to the app: by accessibility, in the background, or in the foreground.

use std::time::{Duration, Instant};

use desktop::{Action, Delivery, Error, ErrorKind, Input, Result, Route};
use serde_json::Value;
use state::InputMode;

use crate::Script;
use crate::args::Args;
use crate::gate::is_named;
use crate::locks::Resource;
use crate::scene::{ANSWER_TIME, Scene};
use crate::session::Acted;
use crate::takeover::switched_away;

/// How long to look for the dialog that would explain a press with no answer.
const DIALOG_TIME: Duration = Duration::from_millis(500);
const FOCUS_NEWS_TIME: Duration = Duration::from_millis(200);

impl Script<'_> {
    /// Acts through accessibility. False if the toolkit cannot, in which case nothing was sent.
    pub(crate) fn try_act(&mut self, scene: &Scene, action: &Action) -> Result<bool> {
        let began = Instant::now();
        match self.backend.act(&self.context.within(ANSWER_TIME), scene.surface(), action) {
            Err(error) if error.kind == ErrorKind::Unsupported => Ok(false),
            delivery => self.delivered(scene, began, "accessibility", delivery?).map(|()| true),
        }
    }

    pub(crate) fn send(&mut self, scene: &Scene, input: &Input) -> Result<()> {
        let began = Instant::now();
        let mut fallback = None;
        if self.is_tab(scene.handle) {
            self.enter_frames_for(scene, input)?;
            let delivery = self.input(scene, Route::Background, input)?;
            return self.delivered(scene, began, "background", delivery);
        }
        self.point_at_input(scene, input);
        if !self.wants_foreground(scene) {
            match self.input(scene, Route::Background, input) {
                Err(error) if error.kind == ErrorKind::Unsupported => fallback = Some(error.message),
                delivery => {
                    self.delivered(scene, began, "background", delivery?)?;
                    self.expect_effect(scene, input);
                    return Ok(());
                }
            }
        }
        self.claim_foreground(scene, fallback.as_deref())?;
        let delivery = match self.input(scene, Route::Foreground, input) {
            Err(error) if error.kind == ErrorKind::NotFocused => {
                self.bring_forward(scene)?;
                self.input(scene, Route::Foreground, input)?
            }
            delivery => delivery?,
        };
        self.fronted = Some((scene.handle, scene.window.id));
        if delivery != Delivery::Sent && self.has_lost_focus(scene) == Ok(true) {
            self.stop(switched_away(scene.app_name()));
        }
        if fallback.is_some() {
            self.output.notice(&format!("Note: input to {} went by the foreground route.", scene.app_name()));
        }
        self.delivered(scene, began, "foreground", delivery)
    }

    fn wants_foreground(&self, scene: &Scene) -> bool {
        let is_listed = self.config.foreground_apps.iter().any(|entry| is_named(scene.permit.app(), entry));
        self.step.foreground || is_listed || self.config.input == InputMode::Foreground
    }

    /// `fallback` is why the background route would not do, unless the foreground was asked for.
    pub(super) fn claim_foreground(&mut self, scene: &Scene, fallback: Option<&str>) -> Result<()> {
        if self.config.input == InputMode::BackgroundOnly {
            return Err(Error::unsupported(format!(
                "{}This needs {} in the foreground, and the user's config has input: \"background-only\". \
                 Use click or setValue on elements, or ask the user.",
                fallback.map(|why| format!("{why} ")).unwrap_or_default(),
                scene.app_name()
            )));
        }
        self.hold(Resource::Foreground, "The foreground")
    }

    /// Takes the focus for the window, unless the user has taken it back from this script already.
    pub(super) fn bring_forward(&mut self, scene: &Scene) -> Result<()> {
        let windows = &self.session.apps[scene.handle].windows;
        let had_focus =
            self.fronted.is_some_and(|(app, window)| app == scene.handle && windows.get(window).is_some());
        if had_focus && self.has_lost_focus(scene)? {
            return Err(self.stop(switched_away(scene.app_name())));
        }
        self.take_focus(scene)
    }

    /// The system names the app in front a moment after the keys have begun to go there.
    fn has_lost_focus(&mut self, scene: &Scene) -> Result<bool> {
        let process = scene.permit.app().process;
        let lost = self.retry(scene.handle, FOCUS_NEWS_TIME, |script| {
            let apps = script.backend.apps(&script.context, false)?;
            Ok((!apps.iter().any(|app| app.process == process && app.active)).then_some(()))
        })?;
        Ok(lost.is_some())
    }

    fn take_focus(&mut self, scene: &Scene) -> Result<()> {
        match self.backend.act(&self.context.within(ANSWER_TIME), scene.surface(), &Action::Activate)? {
            Delivery::Sent => self.fronted = Some((scene.handle, scene.window.id)),
            Delivery::Uncertain(why) => return Err(Error::not_focused(why)),
        }
        Ok(())
    }

    pub(crate) fn activate(&mut self, args: &Args) -> Result<Value> {
        let (_, search) = self.action_options(args, 0, &[])?;
        let scene = self.scene(args.handle, search.window.as_ref())?;
        if self.is_tab(args.handle) {
            return Err(Error::unsupported("A tab needs no activating: it takes input wherever it is."));
        }
        self.claim_foreground(&scene, None)?;
        let began = Instant::now();
        self.take_focus(&scene)?;
        self.delivered(&scene, began, "foreground", Delivery::Sent).map(|()| Value::Null)
    }

    pub(crate) fn note_sent(&mut self, handle: usize, began: Instant, route: &'static str) {
        self.bound(handle).last_action = Some(Acted { began, ended: Instant::now() });
        let bound = self.bound(handle);
        (bound.unconfirmed, bound.selected_in) = (None, None);
        if !self.acted_on.contains(&handle) {
            self.acted_on.push(handle);
        }
        // An action in several parts is named after the one that the user would notice most.
        if self.step.route.is_none_or(|earlier| earlier == "accessibility" || route == "foreground") {
            self.step.route = Some(route);
        }
    }

    pub(crate) fn delivered(
        &mut self,
        scene: &Scene,
        began: Instant,
        route: &'static str,
        delivery: Delivery,
    ) -> Result<()> {
        self.note_sent(scene.handle, began, route);
        let Delivery::Uncertain(why) = delivery else { return Ok(()) };
        self.step.uncertain = true;
        if self.stop_reason().is_some() {
            // A stopped script's error is not shown, and this one says how far the action got.
            self.output.notice(&why);
        }
        self.context.check()?;
        if route == "accessibility" && self.changed_windows(scene)? {
            self.step.uncertain = false;
            return Ok(());
        }
        Err(Error::failed(format!(
            "{why} The action may or may not have arrived, and was not sent again. Read the app before repeating it."
        )))
    }

    /// An app that runs a dialog inside a press does not answer until the dialog closes.
    fn changed_windows(&mut self, scene: &Scene) -> Result<bool> {
        let ids = |script: &mut Self| {
            script.bound(scene.handle).windows.open.iter().map(|it| it.id).collect::<Vec<_>>()
        };
        let before = ids(self);
        let changed = self.retry(scene.handle, DIALOG_TIME, |script| {
            Ok((script.list_windows_of(scene.handle, &scene.permit).is_ok() && ids(script) != before)
                .then_some(()))
        })?;
        Ok(changed.is_some())
    }
}
