//! An app's windows and sheets.

mod choice;
mod editor;
mod identity;
mod kind;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::Ordering;

use desktop::{Error, Result, Window, WindowId};

use crate::attributes::{Attributes, rect, without_direction_marks};
use crate::ax::Ax;
use crate::native::{Handle, ListedWindow, Read};
use crate::watch;
use choice::Candidate;
pub use choice::Popup;
pub use editor::is_loose_editor;
use kind::Traits;

/// Window levels from here up belong to the system's own furniture, and to menus.
pub const DOCK_LAYER: i32 = 20;
pub const MENU_LAYER: i32 = 101;
/// Added to a handle, to name a window that has no known number.
const UNNUMBERED: u64 = 1 << 32;
const ATTRIBUTES: &[&str] = &[
    "AXRole",
    "AXSubrole",
    "AXTitle",
    "AXDescription",
    "AXIdentifier",
    "AXPosition",
    "AXSize",
    "AXMain",
    "AXModal",
    "AXMinimized",
    "AXFullScreen",
    "AXCloseButton",
    "AXChildren",
];

/// How to reach a window.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub element: Handle,
    /// Its `CGWindowID`.
    pub number: Option<u32>,
    /// The window that a sheet hangs from.
    pub parent: Option<Handle>,
    /// Another process draws it, so events for the app's pid may not reach it.
    pub is_remote: bool,
}

/// The blank window stands in for an app that has none, so that its menus can be used.
pub fn is_blank(window: &Window) -> bool {
    window.id == WindowId::default()
}

pub fn target(ax: &Ax, window: &Window) -> Result<Target> {
    let known = || ax.app.handles.lock().windows.get(&window.id).copied();
    if known().is_none() {
        list(ax)?;
    }
    known()
        .ok_or_else(|| Error::gone(format!("That window of {} has closed. Read the app again.", ax.name())))
}

/// Accessibility omits the windows of other Spaces, so an app that seems to have none may need a word.
pub fn list_or_explain(ax: &Ax) -> Result<Vec<Window>> {
    let windows = list(ax)?;
    watch::observe(ax);
    if !windows.is_empty() {
        ax.app.is_on_this_space.store(true, Ordering::SeqCst);
    } else if !ax.app.is_on_this_space.load(Ordering::SeqCst)
        && ax.app.watched.is_heard()
        && may_have_one_elsewhere(ax)
        && !ax.app.was_told_of_spaces.swap(true, Ordering::SeqCst)
    {
        // A hidden helper window looks the same, so this is no error.
        ax.context.remark(format!(
            "Note: {} may have a window on another Space or in full screen, where it cannot be read. If you need \
             that one, ask the user to move it here.",
            ax.name()
        ));
    }
    Ok(windows)
}

/// The window server has an ordinary window of the app's that is not on the screen.
pub fn may_have_one_elsewhere(ax: &Ax) -> bool {
    let is_elsewhere = |listed: &ListedWindow| {
        let frame = rect(listed.bounds);
        let is_real =
            listed.layer == 0 && listed.alpha > 0.0 && frame.width >= 160.0 && frame.height >= 100.0;
        listed.pid == ax.pid() && is_real && !listed.on_screen
    };
    ax.native().window_list(false).iter().any(is_elsewhere)
}

pub fn list(ax: &Ax) -> Result<Vec<Window>> {
    let links = ["AXWindows", "AXMainWindow", "AXFocusedWindow", "AXChildren"];
    let app = ax.get(ax.root, &links)?;
    let found = find(ax, links.iter().flat_map(|name| app.elements(name)).copied())?;
    let (all, displays) = (ax.native().window_list(false), ax.native().displays());
    // A background app may name no focused window for a while, which does not move its focus.
    let focused = app.link("AXFocusedWindow").or(ax.app.handles.lock().focused_window);
    let (mut candidates, mut targets) = (Vec::new(), HashMap::<WindowId, Target>::new());
    let mut unclaimed = all.clone();
    // A sheet on a sheet must not claim its parent's number before that has found it.
    unclaimed
        .retain(|listed| found.iter().all(|(it, _)| it.window_id != listed.id || it.role() == "AXSheet"));
    for (element, parent) in &found {
        let is_taken = targets.contains_key(&WindowId(element.window_id.into()));
        if is_taken && element.role() != "AXSheet" {
            continue;
        }
        // A sheet may give its parent's number (reported by nostrings; not seen by us).
        let number = if is_taken || element.window_id == 0 {
            identity::by_frame(element, ax.pid(), &unclaimed)
        } else {
            Some(element.window_id)
        };
        unclaimed.retain(|listed| Some(listed.id) != number);
        let listed = all.iter().find(|listed| Some(listed.id) == number);
        let id = WindowId(number.map_or(UNNUMBERED + element.element, u64::from));
        let (frame, layer) = (element.frame().unwrap_or_default(), listed.map_or(0, |listed| listed.layer));
        let is_remote = listed.map_or(kind::is_file_panel(element), |listed| listed.pid != ax.pid());
        targets.insert(id, Target { element: element.element, number, parent: *parent, is_remote });
        let traits =
            Traits { element, layer, is_focused: focused == Some(element.element), displays: &displays };
        let window = Window {
            id,
            title: without_direction_marks(element.first_text(&["AXTitle", "AXDescription"])),
            frame,
            scale: identity::scale(frame, &displays),
            kind: traits.kind(),
            modal: kind::is_modal(element),
            owner: targets.iter().find(|(_, other)| Some(other.element) == *parent).map(|(&id, _)| id),
            main: false,
            minimized: element.is("AXMinimized"),
            popups: Vec::new(),
        };
        candidates.push(Candidate { window, traits, is_on_screen: listed.is_some_and(|it| it.on_screen) });
    }
    choice::mark_main(&mut candidates, app.link("AXMainWindow"));
    let hosted = choice::popups(&candidates);
    choice::attach_popups(&mut candidates, &hosted, &all, ax.pid());
    let mut windows: Vec<Window> = candidates.iter().map(|it| it.window.clone()).collect();
    // The window server counts upwards.
    windows.sort_by_key(|window| window.id);
    let mut handles = ax.app.handles.lock();
    handles.trees.retain(|(id, _), _| *id == WindowId::default() || targets.contains_key(id));
    handles.windows = targets;
    handles.focused_window = focused;
    handles.popups = hosted;
    handles.listed_from = app.elements("AXWindows").to_vec();
    Ok(windows)
}

/// The windows that are pop-ups of this one, as of the last listing.
pub fn popups(ax: &Ax, window: &Window) -> Vec<Popup> {
    ax.app.handles.lock().popups.iter().filter(|popup| popup.host == window.id).copied().collect()
}

/// Lists the windows again if the app's `AXWindows` is no longer what it was.
pub fn catch_up(ax: &Ax, present: &[Handle]) -> Result<()> {
    if ax.app.handles.lock().listed_from != present {
        list(ax)?;
    }
    Ok(())
}

/// The windows among the candidates, then their sheets, each with the element that it hangs from.
fn find(ax: &Ax, candidates: impl Iterator<Item = Handle>) -> Result<Vec<(Attributes, Option<Handle>)>> {
    let mut level: Vec<(Handle, Option<Handle>)> = candidates.map(|element| (element, None)).collect();
    let (mut found, mut visited) = (Vec::<(Attributes, Option<Handle>)>::new(), HashSet::new());
    while !level.is_empty() {
        {
            let handles = ax.app.handles.lock();
            let is_content = |element| handles.get(element).is_some_and(|seen| seen.is_content);
            level.retain(|&(element, _)| !is_content(element) && visited.insert(element));
        }
        // The role comes first, because a window's child may be a table with a million children.
        let roles = level.iter().filter(|(_, parent)| parent.is_some()).map(|it| Read::of(it.0, &["AXRole"]));
        for child in ax.read_all(roles.collect())?.iter().filter(|child| child.role() != "AXSheet") {
            ax.app.handles.lock().note(child.element).is_content = child.error == 0;
            level.retain(|&(element, _)| element != child.element);
        }
        let reads =
            level.iter().map(|&(element, _)| Read { window_id: true, ..Read::of(element, ATTRIBUTES) });
        let answers = ax.read_all(reads.collect())?;
        for (answer, (_, parent)) in answers.into_iter().zip(std::mem::take(&mut level)) {
            if matches!(answer.role(), "AXWindow" | "AXSheet") {
                level
                    .extend(answer.elements("AXChildren").iter().map(|&child| (child, Some(answer.element))));
                found.push((answer, parent));
            } else if answer.role() == "AXMenuBar" {
                ax.app.handles.lock().note(answer.element).is_content = true;
            }
        }
    }
    // The app may name a sheet directly, as its focused window.
    for index in 0..found.len() {
        let element = found[index].0.element;
        if found[index].0.role() == "AXSheet" {
            let holder = found.iter().find(|(other, _)| other.elements("AXChildren").contains(&element));
            found[index].1 = holder.map(|(holder, _)| holder.element);
        }
    }
    let parents: HashMap<Handle, Handle> =
        found.iter().filter_map(|(it, up)| Some((it.element, (*up)?))).collect();
    let depth = |element| std::iter::successors(Some(element), |it| parents.get(it).copied()).take(9).count();
    found.sort_by_key(|(window, _)| depth(window.element));
    Ok(found)
}
