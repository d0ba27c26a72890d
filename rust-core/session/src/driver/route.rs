//! Getting an action to the app: by accessibility, in the background, or in the foreground.

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{
    Action, Button, Chord, Delivery, Diversion, ElementAction, Error, ErrorKind, Input, Key, Modifiers,
    NodeKey, Point, Result, Role, Route, TabHome, Window, WindowId, WindowKind,
};
use tree::Tree;

use super::takeover::switched_away;
use super::{ANSWER_TIME, Acted, Desktop, Driver, Located, Resource, Scene, visible_frame};

/// How long to look for the dialog that would explain a press with no answer.
const DIALOG_TIME: Duration = Duration::from_millis(500);
const UNSAVED_MARKS: [&str; 5] = ["*", "•", "●", "Edited", "(modified)"];

impl Driver<'_, '_> {
    pub(super) fn act(&self, scene: &Scene, action: &Action) -> Result<Delivery> {
        self.bound().backend.act(&self.context.within(ANSWER_TIME), scene.surface(), action)
    }

    /// Moves a scroll bar for a read that will move it back, which is no action. False if it cannot be moved.
    pub fn scroll_for_reading(&mut self, scene: &Scene, bar: NodeKey, offset: f64) -> Result<bool> {
        let held =
            scene.permit.app().process.map(|process| self.hold(Resource::App(process), scene.app_name()));
        if held.is_some_and(|held| held.is_err()) {
            return self.context.check().map(|()| false);
        }
        let began = Instant::now();
        match self.act(scene, &Action::Element(bar, ElementAction::SetNumber(offset))) {
            Err(error) if error.kind == ErrorKind::Unsupported => return Ok(false),
            // The look that follows shows where the bar is.
            delivery => drop(delivery?),
        }
        self.bound_mut().last_action = Some(Acted { began, ended: Instant::now() });
        Ok(true)
    }

    /// Acts through accessibility. False if the toolkit cannot, in which case nothing was sent.
    pub fn try_act(&mut self, scene: &Scene, action: &Action) -> Result<bool> {
        self.look_before_step(scene, None);
        let began = Instant::now();
        match self.act(scene, action) {
            Err(error) if error.kind == ErrorKind::Unsupported => Ok(false),
            delivery => self.delivered(scene, began, "accessibility", delivery?).map(|()| true),
        }
    }

    pub fn send(&mut self, scene: &Scene, input: &Input) -> Result<()> {
        self.look_before_step(scene, Some(input));
        if !self.bound().abilities.is_on_desktop {
            return self.send_to_page(scene, input);
        }
        if self.is_window_of_shown_page(scene) {
            if let Some(parts) = self.parts_to_check(scene, input) {
                // A browser tells of a change late.
                return parts
                    .iter()
                    .try_for_each(|part| self.send(scene, part).and_then(|()| self.settle_for_read()));
            }
            // No backend tests the input against the frames, so the tree has to be new.
            self.snapshot(scene)?;
            self.keep_to_page(scene, input)?;
            self.enter_frames_for(scene, input)?;
        }
        let (began, mut fallback) = (Instant::now(), None);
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
        self.fronted = Some((self.handle, scene.window.id));
        if matches!(delivery, Delivery::Uncertain(_)) && self.has_lost_focus(scene) == Ok(true) {
            self.stop(switched_away(scene.app_name()));
        }
        if fallback.is_some() {
            self.output.notice(&format!("Note: input to {} went by the foreground route.", scene.app_name()));
        }
        self.delivered(scene, began, "foreground", delivery)
    }

    /// A page that is not our own has a window among the user's, which a real press may bring to the front.
    fn send_to_page(&mut self, scene: &Scene, input: &Input) -> Result<()> {
        self.enter_frames_for(scene, input)?;
        let is_own = scene.permit.app().tab_home() == Some(TabHome::Own);
        let has_press = !is_own && matches!(input, Input::Click { .. } | Input::Drag { .. });
        let (began, mut fallback) = (Instant::now(), None);
        if !(has_press && self.wants_foreground(scene)) {
            match self.input(scene, Route::Background, input) {
                Err(error) if has_press && error.kind == ErrorKind::Unsupported => {
                    fallback = Some(error.message)
                }
                delivery => {
                    self.delivered(scene, began, "background", delivery?)?;
                    if has_press {
                        self.expect_effect(scene, input);
                    }
                    return Ok(());
                }
            }
        }
        self.claim_foreground(scene, fallback.as_deref())?;
        // X11 never hands a borrowed focus back, so it is borrowed only on request or to keep a menu open.
        let opens_menu = matches!(input, Input::Click { button: Button::Right, .. });
        let is_in_front = (opens_menu || self.wants_foreground(scene)) && self.bring_app_of_page_forward()?;
        if let Some(why) = fallback.filter(|_| is_in_front) {
            self.note_brought_forward(scene, &why);
        }
        let delivery = self.input(scene, Route::Foreground, input)?;
        if !is_in_front {
            self.output.notice(&format!(
                "Note: a real press in {} may have taken the user's focus for a moment.",
                scene.app_name()
            ));
        }
        self.delivered(scene, began, "foreground", delivery)
    }

    /// However late a window comes or goes from here on, that is the last action's doing.
    pub fn prolong_action(&mut self) {
        self.bound_mut().last_action.iter_mut().for_each(|acted| acted.ended = Instant::now());
    }

    pub fn note_sent(&mut self, began: Instant, route: &'static str) {
        let bound = self.bound_mut();
        bound.last_action = Some(Acted { began, ended: Instant::now() });
        (bound.unconfirmed, bound.selected_in) = (None, None);
        (bound.awaits_return, bound.inserted_in) = (None, None);
        if !self.has_acted() {
            self.desktop.acted_on.push(self.handle);
        }
        // An action in several parts is named after the one that the user would notice most.
        if self.step.route.is_none_or(|earlier| earlier == "accessibility" || route == "foreground") {
            self.step.route = Some(route);
        }
    }

    pub(super) fn delivered(
        &mut self,
        scene: &Scene,
        began: Instant,
        route: &'static str,
        delivery: Delivery,
    ) -> Result<()> {
        self.note_sent(began, route);
        if let Delivery::Diverted(diversion) = delivery {
            return Err(self.explain_diversion(scene, diversion));
        }
        let Delivery::Uncertain(why) = delivery else { return Ok(()) };
        self.step.uncertain = true;
        if self.stop_reason().is_some() {
            // A stopped script's error is not shown, and this one says how far the action got.
            self.output.notice(&why);
        }
        self.context.check()?;
        if route == "accessibility" && self.windows_explain_silence(scene)? {
            self.step.uncertain = false;
            return Ok(());
        }
        Err(failed!(
            "{why} The action may or may not have arrived, and was not sent again. Read the app before repeating it."
        ))
    }

    fn explain_diversion(&mut self, scene: &Scene, diversion: Diversion) -> Error {
        let tree = self.snapshot(scene).ok().map(|snapshot| snapshot.tree);
        let mention = |key, unseen: &str| {
            let element = tree.iter().flat_map(|tree| tree.elements()).find(|it| it.node.key == key);
            element.map_or(unseen.to_owned(), ToString::to_string)
        };
        let (field, holder) = (mention(diversion.from, "the field"), mention(diversion.to, "another window"));
        let doubt =
            if diversion.is_exact { "" } else { ", though the last of them may have followed the focus" };
        failed!(
            "The app moved the focus to {holder}, so typing stopped. The first {} characters went to {field}{doubt}. The rest were not sent.",
            diversion.sent
        )
    }

    /// An app does not answer a press that runs a modal dialog, and may not answer one that closes its window.
    fn windows_explain_silence(&mut self, scene: &Scene) -> Result<bool> {
        let before: Vec<WindowId> = self.bound().windows.open.iter().map(|it| it.id).collect();
        let is_new_dialog =
            |it: &Window| it.modal && it.kind != WindowKind::Accessory && !before.contains(&it.id);
        let explained = self.retry(DIALOG_TIME, |driver| {
            if driver.list_windows_of(&scene.permit).is_err() {
                return Ok(None);
            }
            let windows = &driver.bound().windows;
            let has_closed = before.contains(&scene.window.id) && windows.get(scene.window.id).is_none();
            Ok((has_closed || windows.open.iter().any(is_new_dialog)).then_some(()))
        })?;
        Ok(explained.is_some())
    }

    /// There is no other route, so `Unsupported` is the caller's answer.
    pub fn request(&mut self, scene: &Scene, action: &Action) -> Result<()> {
        self.look_before_step(scene, None);
        let began = Instant::now();
        let delivery = self.act(scene, action)?;
        self.delivered(scene, began, "accessibility", delivery)
    }

    pub(super) fn expect_effect(&mut self, scene: &Scene, input: &Input) {
        let (bound, window) = (self.bound_mut(), scene.window.id);
        let before =
            bound.windows.memory(window).tree.clone().filter(|tree| should_show(input, &scene.window, tree));
        bound.unconfirmed = before.map(|before| Unconfirmed { window, before });
    }

    /// A line for a read that shows no trace of the background input before it.
    pub(super) fn missing_effect(&mut self, scene: &Scene, now: &Tree) -> Option<String> {
        let Unconfirmed { window, before } = self.bound_mut().unconfirmed.take()?;
        (window == scene.window.id && !now.is_empty() && before.reads_like(now)).then(|| {
            "(The last background input seems to have had no effect on this tree. If a screenshot shows none \
             either, repeat it with {foreground: true}.)"
                .into()
        })
    }

    pub(super) fn point_at_element(&mut self, located: &Located) {
        if let Some(frame) = visible_frame(located) {
            self.show_cursor(&located.scene, frame.center());
        }
    }

    pub(super) fn point_at_input(&mut self, scene: &Scene, input: &Input) {
        if let Some(&at) = input.points().last() {
            self.show_cursor(scene, at);
        }
    }

    fn show_cursor(&mut self, scene: &Scene, at: Point) {
        let is_seen = self.config.cursor && !scene.window.minimized && self.bound().abilities.is_on_desktop;
        if let Some(cursor) = self.services().cursor.as_ref().filter(|_| is_seen) {
            cursor.show(&scene.window, at);
            self.cursor_shown = true;
        }
    }
}

/// Whether the tree would change if the input arrived. A save shows only where the title marks unsaved changes.
fn should_show(input: &Input, window: &Window, tree: &Tree) -> bool {
    let is_command = |key: char, label: &str| match input {
        Input::Keys(chords) => [Modifiers::CONTROL, Modifiers::SUPER]
            .iter()
            .any(|&modifiers| chords[..] == [Chord { modifiers, key: Key::Char(key) }]),
        Input::Click { at, .. } => tree.elements().iter().any(|it| {
            it.node.role == Role::Button
                && it.name() == label
                && it.node.frame.is_some_and(|it| it.contains(*at))
        }),
        _ => false,
    };
    if is_command('s', "Save") && window.kind != WindowKind::Dialog {
        return UNSAVED_MARKS.iter().any(|mark| window.title.contains(mark));
    }
    !matches!(input, Input::Hover { .. }) && !is_command('c', "Copy")
}

/// Background input that no read has followed yet, with the window as it was before.
pub struct Unconfirmed {
    window: WindowId,
    before: Arc<Tree>,
}

impl Desktop<'_> {
    pub(super) fn hide_cursor(&self) {
        if let Some(cursor) = self.services().cursor.as_ref().filter(|_| self.cursor_shown) {
            cursor.hide();
        }
    }
}
