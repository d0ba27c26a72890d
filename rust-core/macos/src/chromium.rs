//! Chromium and Electron build the tree of a page only once they are asked to.
//!
//! Both do so 2 s after the latest request, and each request restarts that timer (in their source; not seen by us).

use std::path::Path;
use std::time::{Duration, Instant};

use desktop::{Error, ErrorKind, Node, Result, Role, Scope, Snapshot, Window, WindowKind};

use crate::ax::Ax;
use crate::known::KnownApp;
use crate::native::{RunningApp, Value};
use crate::walk::walk;
use crate::{wait, windows};

const BROWSERS: &[&str] = &[
    "com.google.Chrome",
    "org.chromium.Chromium",
    "com.microsoft.edgemac",
    "com.brave.Browser",
    "company.thebrowser.Browser",
    "com.vivaldi.Vivaldi",
    "com.operasoftware.Opera",
];
const ELECTRON: &str = "Electron Framework.framework";
const EMBEDDED: &str = "Chromium Embedded Framework.framework";
/// Electron's own switch, which has no side effects.
const MANUAL: &str = "AXManualAccessibility";
/// The switch of the rest. While it is on, AppKit animates a window's moves and may not finish them.
const ENHANCED: &str = "AXEnhancedUserInterface";
/// The app's 2 s, and time to build the tree.
const PAGE_TIMEOUT: Duration = Duration::from_millis(4500);
const BETWEEN_REQUESTS: Duration = Duration::from_secs(8);
const GAP: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct WebTree {
    is_seen: bool,
    last_request: Option<Instant>,
    /// Until when reads wait for the page. A repeated request is not waited for: the window may have no page.
    due: Option<Instant>,
    /// The switch that we turned on, as opposed to a screen reader.
    our_switch: Option<&'static str>,
}

impl WebTree {
    fn note_request(&mut self) {
        self.last_request = Some(Instant::now());
        self.due.get_or_insert(Instant::now() + PAGE_TIMEOUT);
    }
}

pub fn is_chromium(app: &RunningApp) -> bool {
    // Prefixes, which take in beta channels and installed web apps.
    BROWSERS.iter().any(|id| app.bundle_id.iter().any(|own| own.starts_with(id)))
        || has_framework(app, ELECTRON)
        || has_framework(app, EMBEDDED)
}

pub fn is_electron(app: &RunningApp) -> bool {
    has_framework(app, ELECTRON)
}

fn has_framework(app: &RunningApp, name: &str) -> bool {
    app.bundle_path.iter().any(|it| Path::new(it).join("Contents/Frameworks").join(name).exists())
}

/// Reads any app's window, first switching its page's tree on if it is built on Chromium.
pub fn snapshot(ax: &Ax, window: &Window, scope: &Scope) -> Result<Snapshot> {
    if scope.cells.is_some() {
        return Err(Error::unsupported("A Mac app does not give a sheet's cells by their addresses."));
    }
    if let Some(request) = &scope.rows
        && let Some(rows) = crate::walk::rows::snapshot(ax, scope, request)?
    {
        return Ok(rows);
    }
    let mut root = walk(ax, window, scope)?;
    if windows::is_blank(window) {
        return Ok(Snapshot { root, note: None });
    }
    if !ax.app.is_chromium || window.kind != WindowKind::Normal || ax.app.web_tree.lock().is_seen {
        return Ok(Snapshot { note: emptiness(ax, &root), root });
    }
    if !has_page(&root) && root.descendants().all(|node| node.cut.is_none()) {
        match await_page(ax, window, scope) {
            Ok(Some(with_page)) => root = with_page,
            Err(error) if error.kind != ErrorKind::Timeout => return Err(error),
            _ => {}
        }
    }
    if has_page(&root) {
        ax.app.web_tree.lock().is_seen = true;
        return Ok(Snapshot { root, note: None });
    }
    let note =
        format!("{} has not shown its page to accessibility. Read again, or use getText().", ax.name());
    Ok(Snapshot { root, note: Some(note) })
}

fn await_page(ax: &Ax, window: &Window, scope: &Scope) -> Result<Option<Node>> {
    switch_on(ax)?;
    let due = ax.app.web_tree.lock().due;
    let Some(timeout) = due.and_then(|due| due.checked_duration_since(Instant::now())) else {
        return Ok(None);
    };
    let mut with_page = None;
    wait::holds_every(ax.context, timeout, GAP, || {
        with_page = Some(walk(ax, window, scope)?).filter(has_page);
        Ok(with_page.is_some())
    })?;
    Ok(with_page)
}

fn switch_on(ax: &Ax) -> Result<()> {
    let was_asked_lately =
        |tree: &WebTree| tree.last_request.is_some_and(|at| at.elapsed() < BETWEEN_REQUESTS);
    if was_asked_lately(&ax.app.web_tree.lock()) {
        return Ok(());
    }
    let switch = if has_framework(&ax.app.running, ELECTRON) { MANUAL } else { ENHANCED };
    // Reading the app's role turns a basic tree on.
    let was_on = ax.get(ax.root, &["AXRole", switch])?.is(switch);
    let mut tree = ax.app.web_tree.lock();
    // Another session may have asked during that read.
    if was_asked_lately(&tree) {
        return Ok(());
    }
    tree.note_request();
    if !was_on {
        tree.our_switch = Some(switch);
    }
    drop(tree);
    // The answer is an error even where the switch works (reported for VS Code; not seen by us).
    ax.native().set(ax.root, switch, &Value::Flag(true));
    Ok(())
}

/// Leaves the app as we found it: a page's tree slows it down, and the switch upsets window managers.
pub fn switch_off(app: &KnownApp) {
    let tree = std::mem::take(&mut *app.web_tree.lock());
    if let Some(switch) = tree.our_switch {
        let root = app.begin_call();
        app.native.set(root, switch, &Value::Flag(false));
        app.end_call();
    }
}

/// Moves or resizes a window of any app with that switch off, whoever turned it on (as yabai does; not seen by us).
pub fn without_enhanced_interface<T>(ax: &Ax, change: impl FnOnce() -> Result<T>) -> Result<T> {
    let is_ours = ax.app.web_tree.lock().our_switch == Some(ENHANCED);
    if !ax.get(ax.root, &[ENHANCED])?.flag(ENHANCED).unwrap_or(is_ours) {
        return change();
    }
    ax.native().set(ax.root, ENHANCED, &Value::Flag(false));
    let outcome = change();
    ax.native().set(ax.root, ENHANCED, &Value::Flag(true));
    // Chromium drops its tree at once, so the next read has to wait for it again.
    let mut tree = ax.app.web_tree.lock();
    *tree = WebTree { our_switch: tree.our_switch, ..WebTree::default() };
    tree.note_request();
    outcome
}

fn has_page(root: &Node) -> bool {
    root.descendants().any(|node| node.role == Role::Document && !node.children.is_empty())
}

fn emptiness(ax: &Ax, root: &Node) -> Option<String> {
    (root.cut.is_none() && root.children.iter().all(|child| child.role == Role::MenuBar)).then(|| {
        format!(
            "{} shows nothing in this window to accessibility. Use getText() or getScreenshot().",
            ax.name()
        )
    })
}
