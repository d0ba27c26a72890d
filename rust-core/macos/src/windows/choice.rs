//! Which of an app's windows is its main one, and which are pop-ups of another.

use desktop::{Window, WindowId, WindowKind};

use super::MENU_LAYER;
use super::kind::Traits;
use crate::attributes::rect;
use crate::menus::is_at_menu_level;
use crate::native::{Handle, ListedWindow};

pub struct Candidate<'a> {
    pub window: Window,
    pub traits: Traits<'a>,
    pub is_on_screen: bool,
}

/// A window that is read as part of another's tree, as a native menu is.
#[derive(Clone, Copy)]
pub struct Popup {
    pub element: Handle,
    pub host: WindowId,
}

fn stands_alone(window: &Window) -> bool {
    matches!(window.kind, WindowKind::Normal | WindowKind::Dialog)
}

/// `apps_own` is the app's `AXMainWindow`.
pub fn mark_main(candidates: &mut [Candidate], apps_own: Option<Handle>) {
    if !candidates.iter().any(|it| stands_alone(&it.window)) {
        for candidate in candidates.iter_mut().filter(|it| it.traits.can_stand_alone()) {
            candidate.window.kind = WindowKind::Normal;
        }
    }
    // Picture-in-picture and reminders float, and call themselves the main window while they have the focus.
    let rank = |Candidate { window, traits, .. }: &Candidate| {
        let is_apps_own = apps_own == Some(traits.element.element);
        (
            window.minimized,
            window.kind != WindowKind::Normal,
            traits.floats(),
            !traits.is_focused,
            !is_apps_own,
        )
    };
    if let Some(main) = candidates.iter_mut().filter(|it| stands_alone(&it.window)).min_by_key(|it| rank(it))
    {
        main.window.main = true;
    }
}

/// Nothing says whose a pop-up is, so it goes to the window that has the focus, or else to the main one.
fn host(candidates: &[Candidate]) -> Option<usize> {
    let focused = candidates.iter().position(|it| it.traits.is_focused);
    focused.or_else(|| candidates.iter().position(|it| it.window.main))
}

/// Gives their host the app's native menus and the `hosted` windows. `listed` has the front one first.
pub fn attach_popups(candidates: &mut [Candidate], hosted: &[Popup], listed: &[ListedWindow], pid: i32) {
    let Some(host) = host(candidates) else { return };
    for listed in listed.iter().rev().filter(|listed| listed.on_screen) {
        let id = WindowId(listed.id.into());
        let element = candidates.iter().find(|it| it.window.id == id).map(|it| it.traits.element.element);
        let is_menu = element.is_none() && is_at_menu_level(listed, pid);
        if is_menu || hosted.iter().any(|popup| Some(popup.element) == element) {
            candidates[host].window.adopt_popup(id, rect(listed.bounds), is_menu);
        }
    }
}

pub fn popups(candidates: &[Candidate]) -> Vec<Popup> {
    let Some(host) = host(candidates).map(|at| &candidates[at].window) else { return Vec::new() };
    let is_hosted = |it: &&Candidate| {
        // A submenu may lie wholly beside its window.
        let is_near = it.traits.layer == MENU_LAYER || it.window.frame.intersection(host.frame).is_some();
        it.is_on_screen && it.window.kind == WindowKind::Accessory && it.traits.is_popup() && is_near
    };
    let popup = |it: &Candidate| Popup { element: it.traits.element.element, host: host.id };
    candidates.iter().filter(is_hosted).map(popup).collect()
}
