//! Stopping a script when the person steps in, or takes an approval back.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use desktop::{Delivery, Input, Result, Route, UserEvent, UserListener, UserWatch, WindowId};
use parking_lot::Mutex;

use super::{Desktop, Driver, Scene};

/// How often the gate is asked again during one long input.
const RECHECK: Duration = Duration::from_millis(100);
/// A script that only reads is not watched for this long, which is too short for anyone to answer it. To begin or end
/// a watch, the X server goes through every window of every app.
const UNWATCHED_TIME: Duration = Duration::from_millis(30);
/// Up to this many keys are over before anyone could react.
const FEW_KEYS: usize = 32;

/// What the script is doing, as far as the person's input bears on it.
#[derive(Default)]
pub struct Driving {
    /// Each with its app's name.
    windows: Vec<(WindowId, String)>,
    /// The app that a long foreground input is going to.
    foreground: Option<(u32, String)>,
}

/// Lasts as long as the script.
#[derive(Default)]
pub struct TakeoverWatch {
    driving: Arc<Mutex<Driving>>,
    listening: Arc<Mutex<Listening>>,
    /// Dropping it ends the thread that waits for `UNWATCHED_TIME`.
    _is_running: Option<mpsc::Sender<()>>,
}

#[derive(Default)]
enum Listening {
    #[default]
    Off,
    Due(Arc<dyn UserWatch>, UserListener),
    On {
        _watch: Box<dyn Send>,
    },
}

impl Listening {
    fn begin(&mut self) {
        if let Self::Due(user, listener) = self {
            *self = Self::On { _watch: user.watch(listener.clone()) };
        }
    }
}

impl TakeoverWatch {
    /// Call it before anything is sent.
    pub(super) fn begin(&self) {
        self.listening.lock().begin();
    }

    fn begin_soon(&mut self, due: Listening) {
        *self.listening.lock() = due;
        let (listening, (is_running, ended)) = (self.listening.clone(), mpsc::channel());
        self._is_running = Some(is_running);
        let wait = move || {
            if ended.recv_timeout(UNWATCHED_TIME) == Err(mpsc::RecvTimeoutError::Timeout) {
                listening.lock().begin();
            }
        };
        if std::thread::Builder::new().name("watch-soon".into()).spawn(wait).is_err() {
            self.begin();
        }
    }
}

impl Drop for TakeoverWatch {
    fn drop(&mut self) {
        *self.listening.lock() = Listening::Off;
    }
}

impl Desktop<'_> {
    pub(super) fn watch_user(&mut self) {
        let Some(user) = self.services().user.clone() else { return };
        let (driving, latch) = (self.takeover.driving.clone(), self.context.latch().clone());
        // A broken config must not keep the person from stopping a script.
        let escape_stops = self.session.shared.gate.config.load().unwrap_or_default().config.escape_stops;
        let listener = Arc::new(move |event| {
            if let Some(reason) = reason_to_stop(event, &driving.lock(), escape_stops) {
                latch.stop(reason);
            }
        });
        self.takeover.begin_soon(Listening::Due(user, listener));
    }
}

impl Driver<'_, '_> {
    pub(super) fn note_driving(&self, scene: &Scene) {
        self.takeover.begin();
        let windows = &mut self.takeover.driving.lock().windows;
        if self.bound().abilities.is_on_desktop && windows.iter().all(|(id, _)| *id != scene.window.id) {
            windows.push((scene.window.id, scene.app_name().to_owned()));
        }
    }

    /// Sends one input. While a long one lasts, a revoked approval or a switch to another app stops it.
    pub(super) fn input(&self, scene: &Scene, route: Route, input: &Input) -> Result<Delivery> {
        self.takeover.begin();
        let send = || self.bound().backend.input(&self.context, scene.surface(), route, input);
        if !is_long(input) {
            return send();
        }
        let (app, rules, latch) = (scene.permit.app(), self.rules(), self.context.latch());
        let pid = app.pid().filter(|_| route == Route::Foreground);
        self.takeover.driving.lock().foreground = pid.map(|pid| (pid, app.name.clone()));
        let (sending, sent) = mpsc::channel::<()>();
        let delivery = std::thread::scope(|scope| {
            scope.spawn(move || {
                while sent.recv_timeout(RECHECK) == Err(mpsc::RecvTimeoutError::Timeout) {
                    if !rules.still_allow(app) {
                        latch.stop(format!("the user took back the approval of {}", app.name));
                    }
                }
            });
            let _sending = sending;
            send()
        });
        self.takeover.driving.lock().foreground = None;
        delivery
    }
}

fn is_long(input: &Input) -> bool {
    match input {
        Input::Text(text) => text.chars().nth(FEW_KEYS).is_some(),
        Input::Keys(chords) => chords.len() > FEW_KEYS,
        Input::Scroll { dx, dy, .. } => (dx.unsigned_abs() + dy.unsigned_abs()) as usize > FEW_KEYS,
        Input::Drag { .. } => true,
        Input::Click { .. } | Input::Hover { .. } => false,
    }
}

fn reason_to_stop(event: UserEvent, driving: &Driving, escape_stops: bool) -> Option<String> {
    match event {
        UserEvent::Escape => escape_stops.then(|| "the user pressed Escape".into()),
        UserEvent::Click { window } => {
            let (_, app) = driving.windows.iter().find(|(id, _)| *id == window)?;
            Some(format!("the user clicked into {app} and has taken over"))
        }
        // The focus passes through no app at all whenever a dialog closes.
        UserEvent::Focus { pid } => {
            let (ours, app) = driving.foreground.as_ref()?;
            (pid? != *ours).then(|| switched_away(app))
        }
    }
}

pub fn switched_away(app: &str) -> String {
    format!("the focus moved away from {app} during foreground input")
}
