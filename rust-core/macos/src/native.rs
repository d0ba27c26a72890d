//! Apple's calls, as the backend needs them. An implementation makes the calls and decides nothing.
//!
//! The types cross to Swift as JSON with camelCase keys. A key whose value is empty, false or null may be
//! left out of an answer. Numbers must be finite. Coordinates are screen points, from the top left of
//! the primary display, y down.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::native_records::{EventDescription, EventRecord};

/// Stands for an `AXUIElement`. Elements that are `CFEqual` get the same handle until it is released.
/// Handles start at 1 and are never used twice. An unknown one gives `AX_INVALID_ELEMENT`.
pub type Handle = u64;

/// The raw value of an `AXError`; 0 is success.
pub type AxCode = i32;

/// Every method is called off the main thread, by several threads at once. No lock may be held across a
/// call into another app. At start-up, give the system-wide element a messaging timeout of
/// `AX_TIMEOUT_MS`.
pub trait Native: Send + Sync {
    /// Called once, before anything else. The sink may be called on any thread, and does not block.
    fn listen(&self, sink: Arc<dyn Fn(Notice) + Send + Sync>);

    /// Called before each step, so it must be cheap, and must not prompt.
    fn system(&self) -> System;

    /// `NSWorkspace.runningApplications`, without those that have terminated.
    fn running_apps(&self) -> Vec<RunningApp>;

    /// The kernel's start time of a process (`sysctl` with `KERN_PROC_PID`), in microseconds since 1970, or 0 if
    /// there is no such process. It is asked before each event, so it must be cheap.
    fn process_started(&self, pid: i32) -> u64;

    /// `NSWorkspace.openApplication`, or `open(_:withApplicationAt:…)` for a file, with `addsToRecentItems` false.
    /// Gives the pid, or the error's text.
    fn open(&self, request: &Open) -> Result<i32, String>;

    /// `NSRunningApplication.terminate`. False if the request was not sent.
    fn terminate(&self, pid: i32) -> bool;

    /// `NSPasteboard.general`: its `changeCount`, then each type of each of its `pasteboardItems`.
    fn read_pasteboard(&self) -> Pasteboard;

    /// If the count is still `change_count`: `prepareForNewContents` with `.currentHostOnly`, then `writeObjects`.
    /// Gives the new count, or `None` if the pasteboard was left alone.
    fn write_pasteboard(&self, contents: &Pasteboard) -> Option<i64>;

    /// `CGWindowListCopyWindowInfo` with `.excludeDesktopElements`, and `.optionOnScreenOnly` or `.optionAll`,
    /// in the order given (on screen, that is front to back).
    fn window_list(&self, on_screen_only: bool) -> Vec<ListedWindow>;

    /// For each of `NSScreen.screens`: `CGDisplayBounds` of its `NSScreenNumber`, and `backingScaleFactor`.
    fn displays(&self) -> Vec<Display>;

    /// `CGEventSource.secondsSinceLastEventType` in `.hidSystemState`, which needs no Input Monitoring.
    /// That state is the devices', so expect the events that we post on `ROUTE_HID` to count as the person's.
    fn user_idle(&self) -> UserIdle;

    /// `AXUIElementCopyElementAtPosition` on the system-wide element, then `AXUIElementGetPid`. It may give our
    /// own pid. `None` if nothing is there, or the app or our main thread does not answer in time.
    fn pid_at(&self, x: f64, y: f64) -> Option<i32>;

    /// `AXUIElementCreateApplication`.
    fn application(&self, pid: i32) -> Handle;

    /// Answers the reads in order. After each, it stops if `budget_ms` has passed, so the answer may be
    /// shorter than the request, but never empty.
    fn read(&self, batch: &Batch) -> Vec<Reading>;

    /// `AXUIElementSetAttributeValue`. The value is text, a number, a flag, a range, a point, a size, an
    /// element or a list of elements.
    fn set(&self, element: Handle, attribute: &str, value: &Value) -> AxCode;

    /// `AXUIElementPerformAction`.
    fn perform(&self, element: Handle, action: &str) -> AxCode;

    /// Forgets these handles and drops their elements.
    fn release(&self, handles: &[Handle]);

    /// `AXObserverCreate` (unless the pid has one), with its source on a running run loop, then
    /// `AXObserverAddNotification` on the app element for each name. Gives the first of: the creation's error;
    /// `AX_CANNOT_COMPLETE`, at which it stops adding; 0. Each callback becomes `Notice::Changed`.
    fn observe(&self, pid: i32, notifications: &[&str]) -> AxCode;

    /// Removes the pid's observer from its run loop, and drops it.
    fn unobserve(&self, pid: i32);

    /// Key codes 0 to 127 of `TISCopyCurrentASCIICapableKeyboardLayoutInputSource`, read afresh on the main
    /// thread. Empty if the source has no layout data.
    fn keyboard_layout(&self) -> Vec<LayoutKey>;

    /// Builds one `CGEvent` and posts it. False if it could not be built or a symbol is missing: nothing was sent.
    fn post(&self, event: &EventDescription) -> bool;

    /// `SLPSPostEventRecordTo`, to the serial number from `SLSGetWindowOwner` and `SLSGetConnectionPSN`, or
    /// failing that from `GetProcessForPID`. Gives its status, or -1 without a symbol or a serial number.
    fn post_record(&self, pid: i32, window: u32, record: &EventRecord) -> i32;

    /// `SCScreenshotManager.captureImage` with a desktop-independent window filter: no cursor, shadow or
    /// child windows, and `scalesToFit`. The backend makes one such call at a time.
    fn capture(&self, request: &Capture) -> Result<Pixels, CaptureError>;

    /// Starts a process for Vision, or gives the reason why it could not.
    fn start_recognizer(&self) -> Result<Box<dyn Recognizer>, String>;
}

/// A process that runs Vision. Dropping it ends the process.
pub trait Recognizer: Send {
    /// `VNRecognizeTextRequest`, without language correction. With no languages, it sets
    /// `automaticallyDetectsLanguage`. An error means that the process crashed, or did not answer in time.
    fn recognize(
        &mut self,
        image: &Pixels,
        request: &TextRequest,
        timeout: Duration,
    ) -> Result<Recognition, String>;
}

/// Vision's `recognitionLevel`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    #[default]
    Accurate,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    /// An observer of this pid was called.
    Changed(i32),
    /// `NSWorkspace.didActivateApplicationNotification` named this pid.
    Activated(i32),
    /// The event tap saw Escape go down, without our marker.
    Escape,
    /// The event tap saw a mouse button go down, without our marker.
    Clicked(Click),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Click {
    /// The event's `mouseEventWindowUnderMousePointerThatCanHandleThisEvent`, or 0.
    pub window: u32,
    pub x: f64,
    pub y: f64,
}

/// x, y, width, height.
pub type Bounds = [f64; 4];

macro_rules! messages {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        $item
    )*};
}
pub(crate) use messages;

messages! {
    pub struct System {
        /// `AXIsProcessTrusted`.
        pub accessibility: bool,
        /// `CGPreflightScreenCaptureAccess`.
        pub screen_recording: bool,
        /// `CGSSessionScreenIsLocked` in `CGSessionCopyCurrentDictionary`.
        pub screen_locked: bool,
        /// `NSWorkspace.frontmostApplication`.
        pub front_pid: Option<i32>,
        /// Those of `SLPSPostEventRecordTo`, `SLEventPostToPid` and `CGEventSetWindowLocation` that `dlsym`
        /// did not find.
        pub missing_symbols: Vec<String>,
    }

    pub struct RunningApp {
        pub pid: i32,
        /// As `process_started` gives it. An app that LaunchServices did not start has no `launchDate`.
        pub started: u64,
        /// `localizedName`.
        pub name: String,
        pub bundle_id: Option<String>,
        pub bundle_path: Option<String>,
        /// The path of `executableURL`.
        pub executable: Option<String>,
        /// The raw `activationPolicy`: 0 regular, 1 accessory, 2 prohibited.
        pub policy: i32,
        pub hidden: bool,
    }

    /// In milliseconds. A time that is unknown, or longer than `IDLE_LONG_AGO_MS`, is given as that.
    #[derive(Copy)]
    pub struct UserIdle {
        /// Since a key went down.
        pub key_ms: u64,
        /// Since a modifier went down or came up.
        pub modifier_ms: u64,
        /// Since any mouse button went down.
        pub click_ms: u64,
    }

    pub struct Open {
        /// For `urlForApplication(withBundleIdentifier:)`, whose URL is used unchanged.
        pub bundle_id: String,
        /// Used if that gives nothing.
        pub path: String,
        /// For the app to open.
        pub file: Option<String>,
        pub activates: bool,
        /// How long to wait for the completion handler.
        pub timeout_ms: u64,
    }

    pub struct Pasteboard {
        pub change_count: i64,
        pub items: Vec<Vec<Flavor>>,
    }

    /// A pasteboard item in one of its types.
    pub struct Flavor {
        pub kind: String,
        /// In base64. `None` if it could not be read; it is then not written.
        pub data: Option<String>,
    }

    /// The `kCGWindow…` keys `Number`, `OwnerPID`, `Layer`, `Bounds`, `Alpha` and `IsOnscreen`.
    pub struct ListedWindow {
        pub id: u32,
        pub pid: i32,
        pub layer: i32,
        pub bounds: Bounds,
        pub alpha: f64,
        pub on_screen: bool,
    }

    pub struct Display {
        pub bounds: Bounds,
        pub scale: f64,
    }

    pub struct Batch {
        pub reads: Vec<Read>,
        pub budget_ms: u64,
    }

    /// The calls to make on one element, in this order. An empty or false part makes no call.
    pub struct Read {
        pub element: Handle,
        /// One `AXUIElementCopyMultipleAttributeValues`, with no options.
        pub attributes: Vec<String>,
        /// `AXUIElementCopyActionNames`.
        pub actions: bool,
        /// `AXUIElementIsAttributeSettable` for each.
        pub settable: Vec<String>,
        /// `AXUIElementGetAttributeValueCount` for each.
        pub counts: Vec<String>,
        /// `AXUIElementCopyAttributeValues` from index 0.
        pub slice: Option<Slice>,
        /// `_AXUIElementGetWindow`.
        pub window_id: bool,
        /// `AXUIElementCopyParameterizedAttributeValue` of `AXAttributedStringForRange`: location and length.
        pub styled_range: Option<[usize; 2]>,
    }

    pub struct Slice {
        pub attribute: String,
        pub max: u64,
    }

    pub struct Reading {
        /// The error of the call for `attributes` as a whole, or of an unknown handle. If it is not 0, the
        /// other calls are not made.
        pub error: AxCode,
        /// One for each of `Read::attributes`.
        pub values: Vec<Value>,
        /// Empty on an error.
        pub actions: Vec<String>,
        /// One for each of `Read::settable`; false on an error.
        pub settable: Vec<bool>,
        /// One for each of `Read::counts`; 0 on an error.
        pub counts: Vec<u64>,
        /// The slice's elements; empty on an error.
        pub slice: Vec<Handle>,
        /// 0 on an error, or without the symbol.
        pub window_id: u32,
        /// The runs of `Read::styled_range`; empty on an error.
        pub runs: Vec<TextRun>,
    }

    /// The attributes of one run of an attributed string. What it lacks is left out.
    pub struct TextRun {
        /// In `AXFont`: `AXFontName`, `AXFontFamily`, `AXFontSize`, `AXFontBold` and `AXFontItalic`.
        pub font_name: Option<String>,
        pub font_family: Option<String>,
        pub font_size: Option<f64>,
        pub bold: Option<f64>,
        pub italic: Option<f64>,
        /// `AXUnderline`.
        pub underline: Option<f64>,
        /// `AXForegroundColor` and `AXBackgroundColor`: sRGB's red, green, blue and alpha.
        pub color: Option<[f64; 4]>,
        pub background: Option<[f64; 4]>,
    }

    /// What `UCKeyTranslate` gives for one key, with the action `kUCKeyActionDown` and dead keys left on,
    /// so that a dead key gives "". The modifier arguments are 0, 2, 1, 3, 8 and 10, in this order.
    pub struct LayoutKey {
        pub code: u16,
        pub plain: String,
        pub shift: String,
        pub command: String,
        pub command_shift: String,
        pub option: String,
        pub option_shift: String,
    }

    pub struct Capture {
        pub window: u32,
        /// In pixels.
        pub width: u32,
        pub height: u32,
        /// For fetching the shareable content and the image together.
        pub timeout_ms: u64,
    }

    pub struct CaptureError {
        /// The `NSError`'s code, `CAPTURE_TIMED_OUT` or `CAPTURE_NO_WINDOW`.
        pub code: i64,
        pub message: String,
    }

    pub struct TextRequest {
        pub level: Level,
        pub languages: Vec<String>,
    }

    pub struct Recognition {
        /// Each observation's top candidate.
        pub lines: Vec<Recognized>,
        /// The text of what `perform` threw.
        pub error: Option<String>,
        /// `supportedRecognitionLanguages` at the request's level; empty on an error.
        pub supported_languages: Vec<String>,
    }

    pub struct Recognized {
        pub text: String,
        pub confidence: f64,
        /// `boundingBox` as Vision gives it: from 0 to 1, from the bottom left.
        pub bounds: Bounds,
        /// `boundingBox(for:)` of each word for which it gives one.
        pub words: Vec<Bounds>,
    }
}

/// An attribute's value. In JSON it is an object with one key: `{"text": "OK"}`, `{"point": [1, 2]}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Value {
    /// A string, an attributed string's characters, or a URL's `absoluteString`.
    Text(String),
    Number(f64),
    /// A `CFBoolean`.
    Flag(bool),
    Point([f64; 2]),
    Size([f64; 2]),
    Rect(Bounds),
    /// A `CFRange`: location and length.
    Range([i64; 2]),
    Element(Handle),
    /// An array's elements. Members of any other type are left out.
    Elements(Vec<Handle>),
    /// An error slot's code. Null, any other type and anything not finite are `AX_NO_VALUE`.
    Error(AxCode),
}

/// sRGB rows of red, green, blue and one ignored byte, top first, with no padding. Transparency is
/// drawn over white. It crosses as bytes, not as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgbx: Vec<u8>,
}
