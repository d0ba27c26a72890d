//! Keys and pointer events for a native window, on the user's own devices. Before each burst the compositor is
//! asked whether that window would get it.

use std::cell::Cell;
use std::time::Duration;

use desktop::{
    Button, Chord, Context, Delivery, Diversion, Error, Input, Key, LogError, Modifiers, NamedKey, Point,
    Result, StopLatch, Surface, WindowKind, wait,
};

use super::adapter::{Pane, Stage};
use super::hands::{Reach, Step};
use super::window::NativeWindow;
use super::{WaylandBackend, limits};
use crate::input::{FocusWatch, LINES_PER_NOTCH, is_system_shortcut};
use crate::{act, drawn_press};

/// The most keys that are sent between two checks of where they go.
const BURST: usize = 8;
/// One frame, in which an app sees the pointer arrive or move.
const FRAME: Duration = Duration::from_millis(17);
/// How long a field may take to show a burst. One with a mask may never show it all.
const TYPING_TIME: Duration = Duration::from_millis(300);
/// How long a busy app may take to show the keys before an insertion.
const CATCHING_UP_TIME: Duration = Duration::from_secs(3);
/// After a stop, how long the app has to take the last burst.
const LAST_BURST_TIME: Duration = Duration::from_millis(80);
const DRAG_STEPS: f64 = 6.0;
/// The longest that a drag takes. It is one burst, and so cannot be stopped.
const DRAG_TIME: Duration = Duration::from_millis(300);

struct Job<'a> {
    backend: &'a WaylandBackend,
    context: &'a Context,
    window: NativeWindow,
    pane: Pane,
    /// How far it has got, once anything has been sent.
    progress: Cell<Option<String>>,
}

/// Nothing tells which shortcuts a compositor has, so those that desktops commonly take are refused as well.
pub fn may_be_system_shortcut(chord: &Chord) -> bool {
    let with_alt = chord.modifiers.contains(Modifiers::ALT);
    let launches = matches!(chord.key, Key::Char(' ') | Key::Named(NamedKey::Return));
    is_system_shortcut(chord) || with_alt && (launches || chord.modifiers.contains(Modifiers::CONTROL))
}

/// With that key held, a compositor takes a click or a drag for itself, to move the window.
pub fn refuse_super_with_pointer(input: &Input) -> Result<()> {
    match input {
        Input::Click { modifiers, .. } | Input::Drag { modifiers, .. }
            if modifiers.contains(Modifiers::SUPER) =>
        {
            Err(Error::refused("The desktop keeps the pointer with Super for itself. Use another modifier."))
        }
        _ => Ok(()),
    }
}

pub fn move_to(stage: &Stage, at: Point) -> Step {
    Step::Move(match stage.pointer_range {
        Some(all) => Point::new((at.x - all.x) / all.width, (at.y - all.y) / all.height),
        None => at,
    })
}

pub fn send(
    backend: &WaylandBackend,
    context: &Context,
    surface: Surface<'_>,
    input: &Input,
) -> Result<Delivery> {
    let (_, pane) = backend.pane(context, surface, limits::sending(input))?;
    // Consent comes first, so that a refusal does not cost the user their focus.
    backend.prepare_hands(context)?;
    let window = NativeWindow::find(backend, context, surface)?;
    let job = Job { backend, context, window, pane, progress: Cell::new(None) };
    job.check_focus()?;
    backend.guard.allow(context, job.pane.pid);
    let outcome = job.run(input);
    if let Some(changes) = surface.app.pid().and_then(|pid| backend.x11.watchers.of(pid)) {
        let is_dialog = || surface.window.kind == WindowKind::Dialog;
        drawn_press::allow_for(&changes, job.window.peer().clone(), is_dialog, Some(input));
    }
    match (outcome, job.progress.take()) {
        (Ok(diversion), _) => Ok(diversion.map_or(Delivery::Sent, Delivery::Diverted)),
        (Err(error), None) => Err(error),
        (Err(error), Some(progress)) => Ok(Delivery::Uncertain(format!("{progress} {error}"))),
    }
}

pub fn not_focused() -> Error {
    Error::not_focused("The window does not have the focus, so its input would go elsewhere.")
}

impl Job<'_> {
    fn run(&self, input: &Input) -> Result<Option<Diversion>> {
        match input {
            Input::Keys(chords) => self.press(chords)?,
            Input::Text(text) => return self.type_text(text),
            Input::Hover { at } => self.point(*at, Modifiers::empty(), |_| Vec::new())?,
            Input::Click { at, button, count, modifiers } => {
                let click = [Step::Button(*button, true), Step::Pause(FRAME), Step::Button(*button, false)];
                self.point(*at, *modifiers, |_| click.repeat((*count).into()))?
            }
            Input::Drag { path, button, modifiers } => self.drag(path, *button, *modifiers)?,
            Input::Scroll { at, dx, dy } => self.scroll(*at, *dx, *dy)?,
        }
        Ok(None)
    }

    /// The app is asked too, since a compositor may go on naming the window under a screen locker or launcher.
    fn check_focus(&self) -> Result<Stage> {
        let knows_it = self.window.is_active_now(self.context)?;
        let stage = self.backend.compositor.stage(self.context)?;
        let has_it = stage.focused().is_some_and(|pane| pane.id == self.pane.id);
        if has_it && knows_it { Ok(stage) } else { Err(not_focused()) }
    }

    /// `progress` says what has been sent by the end of it.
    fn perform(&self, steps: Vec<Step>, progress: String) -> Result<()> {
        let has_escape = steps
            .iter()
            .any(|it| matches!(it, Step::Press(chord) if chord.key == Key::Named(NamedKey::Escape)));
        let _released = has_escape.then(|| self.backend.escape.release(self.context)).transpose()?;
        // The user may be holding a key to switch windows, so the focus is looked at last.
        self.backend.hands.await_users_keys(self.context)?;
        self.check_focus()?;
        let sent = self.backend.hands.perform(self.context, steps);
        // A stop may come in mid-burst.
        if sent.is_ok() || self.context.check().is_err() {
            self.progress.set(Some(progress));
        }
        let taken = sent.and_then(|()| self.window.await_input(self.context));
        if self.context.check().is_err() {
            let unstoppable = Context::new(LAST_BURST_TIME, StopLatch::default());
            self.window.await_input(&unstoppable).debug_on_error("see an app take its last input");
        }
        taken
    }

    /// Any of them may close the window or open another, so each is a burst.
    fn press(&self, chords: &[Chord]) -> Result<()> {
        let reach = self.backend.hands.reach(self.context, chords.to_vec())?;
        if let Some(missing) = reach.iter().position(|it| *it == Reach::Missing) {
            return Err(Error::invalid(format!(
                "Key {} of these is not on the user's keyboard. Use typeText.",
                missing + 1
            )));
        }
        for (sent, &chord) in (1..).zip(chords) {
            self.perform(vec![Step::Press(chord)], format!("{sent} of {} keys were sent.", chords.len()))?;
        }
        Ok(())
    }

    fn type_text(&self, text: &str) -> Result<Option<Diversion>> {
        let characters: Vec<char> = text.chars().collect();
        let chords: Vec<Chord> = characters
            .iter()
            .map(|&it| Chord { modifiers: Modifiers::empty(), key: Key::Char(it) })
            .collect();
        let reach = self.backend.hands.reach(self.context, chords.clone())?;
        let watch = FocusWatch::new(self.context, self.window.peer());
        watch.follow_focus()?;
        let (mut sent, mut is_behind) = (0, false);
        while sent < characters.len() {
            let is_alike = |&at: &usize| {
                reach[at] == reach[sent] && reach[at] != Reach::Held && !characters[at].is_control()
            };
            let end = sent + (sent..characters.len()).take(BURST).take_while(is_alike).count().max(1);
            let progress = format!("{end} of {} characters were sent.", characters.len());
            if reach[sent] != Reach::Missing {
                let caret = act::caret_at_focus(self.context, self.window.peer());
                self.perform(chords[sent..end].iter().copied().map(Step::Press).collect(), progress)?;
                is_behind =
                    !self.await_caret(caret.filter(|_| !characters[sent].is_control()), end - sent)?;
                if let Some(caret) = caret.filter(|_| reach[sent] == Reach::Held) {
                    self.check_modifier(caret, characters[sent])?;
                }
            } else {
                if std::mem::take(&mut is_behind) {
                    self.await_character(characters[sent - 1])?;
                }
                self.check_focus()?;
                self.window.insert_at_focus(self.context, &String::from_iter(&characters[sent..end]))?;
                self.progress.set(Some(progress));
            }
            if end < characters.len() {
                if characters[sent].is_control() {
                    watch.follow_key()?;
                } else if let Some(diversion) = watch.check(end, end - sent)? {
                    return Ok(Some(diversion));
                }
            }
            sent = end;
        }
        Ok(None)
    }

    /// GNOME passes keys on some time after it has taken them, and an insertion must not overtake them.
    /// False if the caret has not passed them, as when they replace a selection.
    fn await_caret(&self, before: Option<i32>, keys: usize) -> Result<bool> {
        let Some(before) = before else { return self.context.pause(2 * FRAME).map(|()| true) };
        let has_moved = || {
            Ok(act::caret_at_focus(self.context, self.window.peer())
                .is_none_or(|now| now >= before + keys as i32))
        };
        wait::holds(self.context, TYPING_TIME, has_moved)
    }

    /// Waits until the last key shows before the caret, where the field tells what is there.
    fn await_character(&self, last: char) -> Result<()> {
        let (context, peer) = (self.context, self.window.peer());
        let shows_it = || {
            Ok(match act::caret_at_focus(context, peer) {
                None => true,
                Some(0) => false,
                Some(caret) => {
                    act::typed_at(context, peer, caret - 1).is_none_or(|it| it.eq_ignore_ascii_case(&last))
                }
            })
        };
        match wait::holds(context, CATCHING_UP_TIME, shows_it)? {
            true => Ok(()),
            false => {
                Err(Error::failed("The field does not show the last of them, so the rest was held back."))
            }
        }
    }

    /// On a very busy desktop the key may come after its modifier has gone.
    fn check_modifier(&self, offset: i32, wanted: char) -> Result<()> {
        match act::typed_at(self.context, self.window.peer(), offset)
            .filter(|&it| it != wanted && it.is_ascii_graphic())
        {
            Some(_) => Err(Error::failed("The field shows another character for the last of them.")),
            None => Ok(()),
        }
    }

    /// The user may have moved the window since the job began.
    fn on_screen(&self, stage: &Stage, at: Point) -> Point {
        let area = super::pairing::place(self.window.size(), stage.get(&self.pane.id).unwrap_or(&self.pane));
        Point::new(area.x + at.x, area.y + at.y)
    }

    fn check_hit(&self, stage: &Stage, at: Point) -> Result<()> {
        let hit =
            self.backend.compositor.adapter(self.context)?.hit(self.context, self.on_screen(stage, at))?;
        let window = hit.and_then(|id| stage.window_of(stage.get(&id)?));
        if window.is_some_and(|pane| pane.id == self.pane.id) {
            return Ok(());
        }
        Err(Error::refused(
            "That point is off the screen, or something else lies over it. Move the window, or use keys.",
        ))
    }

    /// Moves the pointer there, and goes on with what `then` gives.
    fn point(&self, at: Point, modifiers: Modifiers, then: impl FnOnce(&Stage) -> Vec<Step>) -> Result<()> {
        self.backend.hands.await_users_keys(self.context)?;
        let stage = self.check_focus()?;
        self.check_hit(&stage, at)?;
        for borrowed in self.backend.borrowed.lock().iter_mut() {
            borrowed.pointer = borrowed.pointer.or(stage.pointer());
        }
        let mut steps = vec![
            move_to(&stage, self.on_screen(&stage, at)),
            Step::Pause(FRAME),
            Step::Hold(modifiers, true),
        ];
        steps.extend(then(&stage));
        steps.push(Step::Hold(modifiers, false));
        self.perform(steps, "The pointer input was sent.".into())
    }

    fn drag(&self, path: &[Point], button: Button, modifiers: Modifiers) -> Result<()> {
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return Ok(()) };
        self.check_hit(&self.check_focus()?, last)?;
        let points = Input::stops_along(path, |_| DRAG_STEPS);
        let pause = Step::Pause(FRAME.min(DRAG_TIME / points.len().max(1) as u32));
        self.point(first, modifiers, |stage| {
            let mut moves: Vec<Step> =
                points.iter().flat_map(|&at| [move_to(stage, self.on_screen(stage, at)), pause]).collect();
            moves.insert(moves.len().saturating_sub(2), Step::Pause(Input::BEFORE_LAST_MOVE));
            [Step::Button(button, true), pause]
                .into_iter()
                .chain(moves)
                .chain([Step::Button(button, false)])
                .collect()
        })
    }

    fn scroll(&self, at: Point, dx: i32, dy: i32) -> Result<()> {
        let notches = |lines: i32| lines.unsigned_abs().div_ceil(LINES_PER_NOTCH) as usize;
        let turns = [(Step::Wheel(dx.signum(), 0), notches(dx)), (Step::Wheel(0, dy.signum()), notches(dy))];
        let turns: Vec<Step> =
            turns.into_iter().flat_map(|(turn, count)| std::iter::repeat_n(turn, count)).collect();
        turns.chunks(BURST).try_for_each(|burst| {
            self.point(at, Modifiers::empty(), |_| {
                burst.iter().flat_map(|&turn| [turn, Step::Pause(FRAME)]).collect()
            })
        })
    }
}
