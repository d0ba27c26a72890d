//! Gives the focus back to the user when an app activates itself in answer to a background action.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{Context, LogError, StopLatch};
use parking_lot::{Mutex, RwLock, RwLockReadGuard};

use crate::ax::Ax;
use crate::mac::Mac;
use crate::native::{Click, Value};
use crate::takeover::window_of;
use crate::{apps, wait};

/// Short, because an activation after it is more likely the user's own wish.
pub const AFTER_ACTION: Duration = Duration::from_millis(1500);
pub const AFTER_LAUNCH: Duration = Duration::from_secs(5);
/// How long after a click an activation counts as its effect. The Dock acts only on the release.
const AFTER_CLICK: Duration = Duration::from_secs(1);
/// The same for input of which only the time is known, and which may have been meant for the user's own app.
const AFTER_UNSEEN_INPUT_MS: u64 = 300;
const FOCUS_TIMEOUT: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct FocusGuard {
    armed: Mutex<HashMap<i32, Armed>>,
    last_click: Mutex<Option<(Click, Instant)>>,
    /// Held while the focus moves back, so that no key is sent to an app that is losing its key window.
    hand_back: RwLock<()>,
    /// Two actions may both see one theft. The second must then find the focus back, and leave it.
    restoring: Mutex<()>,
}

struct Armed {
    users_app: i32,
    /// The action's, kept for its remarks.
    context: Context,
    /// `None` while the action lasts.
    until: Option<Instant>,
}

/// Guards until it is dropped, and for a while after.
pub struct Guarding<'a> {
    mac: &'a Arc<Mac>,
    pid: i32,
    linger: Duration,
}

impl FocusGuard {
    pub fn around<'a>(ax: &Ax<'a>) -> Guarding<'a> {
        Self::arm(ax.mac, ax.context, ax.pid(), ax.system.front_pid, AFTER_ACTION)
    }

    pub fn arm<'a>(
        mac: &'a Arc<Mac>,
        context: &Context,
        pid: i32,
        front: Option<i32>,
        linger: Duration,
    ) -> Guarding<'a> {
        if let Some(users_app) = front.filter(|&front| front != pid) {
            mac.guard.armed.lock().insert(pid, Armed { users_app, context: context.clone(), until: None });
        }
        Guarding { mac, pid, linger }
    }

    /// The app is about to be activated on purpose.
    pub fn disarm(&self, pid: i32) {
        self.armed.lock().remove(&pid);
    }

    pub fn delay_hand_back(&self) -> RwLockReadGuard<'_, ()> {
        self.hand_back.read()
    }

    pub fn clicked(&self, click: Click) {
        *self.last_click.lock() = Some((click, Instant::now()));
    }

    /// As far as the event tap has seen, which skips our own clicks.
    pub fn has_clicked_since(&self, since: Instant) -> bool {
        self.last_click.lock().is_some_and(|(_, when)| when > since)
    }

    pub fn activated(mac: &Arc<Mac>, pid: i32) {
        let mut armed = mac.guard.armed.lock();
        armed.retain(|_, armed| armed.until.is_none_or(|until| Instant::now() < until));
        // Only once for each action, so that a user who insists gets the app.
        match armed.remove(&pid) {
            Some(guarded) => {
                let mac = mac.clone();
                std::thread::spawn(move || restore(&mac, pid, &guarded));
            }
            None => armed.values_mut().for_each(|armed| armed.users_app = pid),
        }
    }
}

impl Drop for Guarding<'_> {
    fn drop(&mut self) {
        let until = Some(Instant::now() + self.linger);
        let is_armed =
            self.mac.guard.armed.lock().get_mut(&self.pid).map(|armed| armed.until = until).is_some();
        // The notice may have come before the guard was armed.
        if is_armed && self.mac.native.system().front_pid == Some(self.pid) {
            FocusGuard::activated(self.mac, self.pid);
        }
    }
}

fn restore(mac: &Arc<Mac>, thief: i32, armed: &Armed) {
    let _one_at_a_time = mac.guard.restoring.lock();
    if has_clicked_outside(mac, armed.users_app) || mac.native.system().front_pid != Some(thief) {
        return;
    }
    let Some(thief) = mac.running().iter().find(|app| app.pid == thief).map(apps::describe) else { return };
    let note = if may_have_switched(mac) {
        "came to the front just as the user clicked or switched apps, so it was left there"
    } else if give_focus_to(mac, &Context::new(AFTER_ACTION, StopLatch::default()), armed.users_app) {
        "took the focus from the user, and it was handed back"
    } else {
        "took the focus from the user, and it could not be handed back"
    };
    armed.context.remark(format!("Note: {} {note}.", thief.name));
}

/// False unless that app is seen to come to the front.
pub fn give_focus_to(mac: &Arc<Mac>, context: &Context, pid: i32) -> bool {
    let Some(app) = mac.running().iter().find(|app| app.pid == pid).map(apps::describe) else { return false };
    let Some(ax) = mac.enter(context, &app).warn_on_error("hand the focus back") else { return false };
    // An app that an action has guarded would lose the focus again at once.
    mac.guard.disarm(pid);
    let _no_keys = mac.guard.hand_back.write();
    ax.system.front_pid.into_iter().for_each(|leaving| mac.key_windows.note_activation(leaving));
    ax.native().set(ax.root, "AXFrontmost", &Value::Flag(true));
    wait::holds_every(context, FOCUS_TIMEOUT, POLL, || Ok(ax.native().system().front_pid == Some(pid)))
        == Ok(true)
}

/// Command-Tab acts as the modifier is let go. A plain key shows only that the user is typing in their own app.
/// Without Input Monitoring, a click's time is all that is known of it.
fn may_have_switched(mac: &Mac) -> bool {
    let idle = mac.own_input.user_idle(&*mac.native);
    let is_by_keyboard = idle.modifier_ms < AFTER_UNSEEN_INPUT_MS && idle.modifier_ms < idle.key_ms;
    let is_click_seen = mac.guard.last_click.lock().is_some_and(|(_, when)| when.elapsed() < AFTER_CLICK);
    is_by_keyboard || (idle.click_ms < AFTER_UNSEEN_INPUT_MS && !is_click_seen)
}

/// A click in the Dock, or in any window but their own app's, shows that the user meant to leave it.
fn has_clicked_outside(mac: &Mac, users_app: i32) -> bool {
    let recent = mac.guard.last_click.lock().filter(|(_, when)| when.elapsed() < AFTER_CLICK);
    let Some((click, _)) = recent else { return false };
    let window = window_of(&*mac.native, click);
    !mac.native.window_list(true).iter().any(|it| Some(it.id) == window && it.pid == users_app)
}
