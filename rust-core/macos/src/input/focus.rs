//! Makes a window key within its app, without activating the app.

use std::collections::HashMap;
use std::time::Duration;

use desktop::{Error, ErrorKind, Process, Result};
use parking_lot::Mutex;

use super::missing_symbols;
use crate::apps::process_of;
use crate::ax::Ax;
use crate::native::{Handle, Read};
use crate::native_records::{EVENT_RECORD_SIZE, EventRecord};
use crate::windows::{self, Target};
use crate::{MakeKey, wait};

const GAP_FOR_KEYS: Duration = Duration::from_millis(120);
const GAP_FOR_POINTER: Duration = Duration::from_millis(60);
const AFTER_GAIN: Duration = Duration::from_millis(50);
const POLL: Duration = Duration::from_millis(40);
const GAIN: u8 = 1;
const LOSE: u8 = 2;
const DOWN: u8 = 1;
const UP: u8 = 2;
/// Outside any window, and not near a resize corner.
const FAR_AWAY: f64 = 300_000.0;

/// For each app, the window that our make-key click went to. Another click could end an edit there.
#[derive(Default)]
pub struct KeyWindows {
    windows: Mutex<HashMap<Process, u32>>,
    activations: Mutex<HashMap<i32, u64>>,
}

impl KeyWindows {
    /// An app that has really been active loses its key window when the user leaves it.
    pub fn note_activation(&self, pid: i32) {
        self.windows.lock().retain(|process, _| process.pid as i32 != pid);
        *self.activations.lock().entry(pid).or_default() += 1;
    }
}

/// It differs from an earlier one if the app has come to the front or left it since.
#[derive(Clone, Copy, PartialEq)]
pub struct Activation {
    is_front: bool,
    count: u64,
}

impl Activation {
    pub fn now(ax: &Ax) -> Self {
        let count = ax.mac.key_windows.activations.lock().get(&ax.pid()).copied().unwrap_or(0);
        Self { is_front: ax.native().system().front_pid == Some(ax.pid()), count }
    }
}

/// What gets the keys that are sent to the app.
enum Holder {
    Target,
    /// Something that is no window, such as Finder's rename field or a popover. A make-key click would end it.
    Editor,
    Other(Option<u32>),
}

fn holder(ax: &Ax, target: Target) -> Result<Holder> {
    let app = ax.get(ax.root, &["AXFocusedWindow", "AXFocusedUIElement"])?;
    if let Some(element) = app.link("AXFocusedUIElement")
        && windows::is_loose_editor(ax, element)?
    {
        return Ok(if is_main(ax, target)? { Holder::Editor } else { Holder::Other(None) });
    }
    let Some(focused) = app.link("AXFocusedWindow") else {
        return Ok(Holder::Other(None));
    };
    if is_in_family(ax, target, focused) {
        return Ok(Holder::Target);
    }
    let other = ax.read_all(vec![Read { window_id: true, ..Read::of(focused, &["AXRole"]) }])?.remove(0);
    Ok(match other.role() {
        "" | "AXWindow" | "AXSheet" | "AXScrollArea" => {
            Holder::Other(Some(other.window_id).filter(|&id| id != 0))
        }
        _ if is_main(ax, target)? => Holder::Editor,
        _ => Holder::Other(None),
    })
}

/// An editor belongs to the app's main window.
fn is_main(ax: &Ax, target: Target) -> Result<bool> {
    let main = ax.get(ax.root, &["AXMainWindow"])?.link("AXMainWindow");
    Ok(main.is_none_or(|main| is_in_family(ax, target, main)))
}

/// Apps differ on whether they name an open sheet or its window.
fn is_in_family(ax: &Ax, target: Target, element: Handle) -> bool {
    let handles = ax.app.handles.lock();
    let parent_of = |child: &Handle| handles.windows.values().find(|it| it.element == *child)?.parent;
    std::iter::successors(Some(target.element), parent_of)
        .take(handles.windows.len() + 1)
        .any(|it| it == element)
}

/// Keys sent to the app would arrive in this window.
pub fn takes_keys(ax: &Ax, target: Target) -> Result<bool> {
    Ok(!matches!(holder(ax, target)?, Holder::Other(_)))
}

/// Makes sure that a menu command would apply to this window. An app in the background names a focused window,
/// yet disables that window's commands until it has had the records (reported by Cua; not seen by us).
pub fn aim_commands_at(ax: &Ax, target: Target) -> Result<()> {
    match prepare(ax, target, true) {
        Err(error) if error.kind != ErrorKind::Unsupported => Err(error),
        Err(error) if !takes_keys(ax, target)? => Err(Error::refused(format!(
            "{} The command would go to another window, so it was not run. Call app.activate() first.",
            error.message
        ))),
        _ => Ok(()),
    }
}

/// Readies the window for background events. Only the target app is told anything.
pub fn prepare(ax: &Ax, target: Target, for_keys: bool) -> Result<()> {
    let number = reachable(ax, target)?;
    let holder = holder(ax, target)?;
    let is_front = Activation::now(ax).is_front;
    let process = process_of(&ax.app.running);
    let was_made_key = ax.mac.key_windows.windows.lock().get(&process) == Some(&number);
    let gap = if for_keys { GAP_FOR_KEYS } else { GAP_FOR_POINTER };
    let tell = |window, change, gap| {
        post(ax, window, &focus_record(window, change)).and_then(|()| ax.context.pause(gap))
    };
    match holder {
        Holder::Other(_) if is_front => {
            return Err(Error::unsupported(format!(
                "The user's focus is in another window of {}.",
                ax.name()
            )));
        }
        _ if is_front => return Ok(()),
        Holder::Editor if for_keys => return tell(number, GAIN, gap),
        Holder::Target if was_made_key => return tell(number, GAIN, AFTER_GAIN),
        Holder::Editor | Holder::Target if !for_keys => return tell(number, GAIN, AFTER_GAIN),
        Holder::Other(Some(other)) => tell(other, LOSE, gap)?,
        _ => {}
    }
    tell(number, GAIN, gap)?;
    make_key(ax, number)?;
    if !for_keys {
        ax.context.pause(gap)?;
    }
    if wait::holds_every(ax.context, POLL * 10, POLL, || takes_keys(ax, target))? {
        ax.mac.key_windows.windows.lock().insert(process, number);
        return Ok(());
    }
    Err(Error::unsupported(format!("{} did not let this window take input in the background.", ax.name())))
}

/// The window's number, if background events can reach it.
pub fn reachable(ax: &Ax, target: Target) -> Result<u32> {
    if let Some(why) = missing_symbols(&ax.system) {
        return Err(Error::unsupported(why));
    }
    if target.is_remote {
        return Err(Error::unsupported(
            "Another process draws this panel, so background input does not reach it.",
        ));
    }
    target.number.ok_or_else(|| {
        Error::unsupported(
            "macOS does not say which window this is, so background input cannot be aimed at it.",
        )
    })
}

fn make_key(ax: &Ax, window: u32) -> Result<()> {
    let is_pair = match (ax.mac.settings)().make_key {
        MakeKey::Auto => !is_installed_web_app(ax),
        choice => choice == MakeKey::Pair,
    };
    if !is_pair {
        return post(ax, window, &click_record(window, DOWN, FAR_AWAY.to_le_bytes()));
    }
    // These bytes are not a number, so the click is at no point.
    [DOWN, UP].into_iter().try_for_each(|kind| post(ax, window, &click_record(window, kind, [0xFF; 8])))
}

/// The pair of records quits these (reported by AltTab and Loop; not seen by us). Their ids are the browser's,
/// then ".app." and the site's.
fn is_installed_web_app(ax: &Ax) -> bool {
    ax.app.is_chromium && ax.app.running.bundle_id.as_ref().is_some_and(|id| id.contains(".app."))
}

fn post(ax: &Ax, window: u32, record: &EventRecord) -> Result<()> {
    match ax.native().post_record(ax.pid(), window, record) {
        0 => Ok(()),
        status => Err(Error::unsupported(format!(
            "The window server turned down background input (status {status})."
        ))),
    }
}

fn record(window: u32, kind: u8) -> EventRecord {
    let mut bytes = [0; EVENT_RECORD_SIZE];
    (bytes[0x04], bytes[0x08]) = (0xF8, kind);
    bytes[0x3C..0x40].copy_from_slice(&window.to_le_bytes());
    EventRecord { bytes }
}

fn focus_record(window: u32, change: u8) -> EventRecord {
    let mut record = record(window, 0x0D);
    record.bytes[0x8A] = change;
    record
}

fn click_record(window: u32, kind: u8, coordinate: [u8; 8]) -> EventRecord {
    let mut record = record(window, kind);
    record.bytes[0x20..0x30].copy_from_slice([coordinate; 2].as_flattened());
    record.bytes[0x3A] = 0x10;
    record
}
