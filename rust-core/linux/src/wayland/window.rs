//! Reads a native window and acts on its elements.

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{
    Context, Delivery, ElementAction, Error, Node, NodeKey, Rect, Result, Role, Scope, Snapshot, States,
    Surface, Window,
};

use super::tops::{Shown, Top};
use super::{WaylandBackend, limits, roster};
use crate::atspi::{ACTION, PATIENCE, Peer, State, Toolkit, silent};
use crate::walk::{self, Raw};
use crate::x11::{Popup, closed};
use crate::{act, apps};

/// An event that the compositor has passed on may reach the app a little after our next question.
const DELIVERY_TIME: Duration = Duration::from_millis(5);
/// GTK's own commands, which no menu of the app stands for.
const BUILT_IN_GROUPS: [&str; 3] = ["window.", "default.", "gtkinternal."];
/// A command with one of these words in its name is taken to open a pop-up.
const POPUP_WORDS: [&str; 4] = ["menu", "popup", "popover", "rename"];

/// A window as it is now, checked to belong to the app that the caller named.
pub struct NativeWindow {
    peer: Arc<Peer>,
    top: Top,
    shown: Shown,
}

impl NativeWindow {
    pub fn find(backend: &WaylandBackend, context: &Context, surface: Surface<'_>) -> Result<Self> {
        let owner = apps::running(surface.app)?.pid;
        let pid = backend.lender_of(context, owner, surface.window.id).unwrap_or(owner);
        let (accessibility, native) = backend.native(context, pid)?.ok_or_else(closed)?;
        let natives = [native];
        if !roster::refresh(context, &accessibility, &natives, PATIENCE, PATIENCE)? {
            return Err(silent());
        }
        let shown = natives[0].shown().unwrap_or_default();
        let top =
            shown.tops.iter().find(|top| top.window.id == surface.window.id).ok_or_else(closed)?.clone();
        Ok(Self { peer: accessibility.peer(context, pid, owner)?.ok_or_else(closed)?, top, shown })
    }

    pub fn peer(&self) -> &Arc<Peer> {
        &self.peer
    }

    /// Whether the app said that the window has the focus.
    pub fn is_active(&self) -> bool {
        self.top.active
    }

    pub fn is_active_now(&self, context: &Context) -> Result<bool> {
        let state = self.peer.bus.call(context, self.top.object.ask("GetState"))?.state();
        Ok(state.is_some_and(|state| state.contains(State::ACTIVE)))
    }

    /// In the app's own units.
    pub fn size(&self) -> Rect {
        self.top.window.frame
    }

    /// The process that draws it, and all the windows of that.
    pub fn with_siblings(self) -> (u32, Vec<Window>) {
        (self.peer.process.pid, self.shown.tops.into_iter().map(|top| top.window).collect())
    }

    /// `listed` is the window as the session knows it, in the compositor's units.
    pub fn read(&self, context: &Context, listed: &Window, scope: &Scope) -> Result<Raw> {
        let (peer, Top { object, window, active }) = (&self.peer, self.top.clone());
        let zoom = (listed.frame.width / window.frame.width).round().max(1.0);
        // Toolkits count from where they believe the window to be, which need not be the origin.
        let believed = peer.bus.call(context, object.extents(peer.toolkit))?.extents().unwrap_or_default();
        let window = Window { frame: window.frame.moved_by(believed.x, believed.y).scaled(zoom), ..window };
        let surface = |popup: &desktop::Popup| Popup {
            id: 0,
            pid: None,
            frame: popup.frame.moved_by(window.frame.x, window.frame.y),
            is_menu: popup.is_menu,
            transient_for: None,
        };
        let mut tops = walk::Tops {
            surfaces: listed.popups.iter().map(surface).collect(),
            scale: zoom,
            has_focus: active,
            ..walk::Tops::known(object, self.shown.popups.clone())
        };
        if active || !listed.popups.is_empty() {
            tops.add_unlisted_menus(context, peer)?;
        }
        walk::read_tops(context, peer, &window, tops, scope)
    }

    pub fn snapshot(&self, context: &Context, listed: &Window, scope: &Scope) -> Result<Snapshot> {
        if let Some(request) = &scope.rows {
            return walk::rows::snapshot(context, &self.peer, request, scope.most_sheet_rows);
        }
        let Snapshot { mut root, note } = walk::interpret(&self.peer, &self.read(context, listed, scope)?);
        let note = note.map(|note| if note == walk::NO_TREE { limits::NO_TREE.to_owned() } else { note });
        let details = root.details.get_or_insert_default();
        (details.commands, details.keys_take_focus) = (self.commands(context)?, !self.is_active());
        let mut elements = self.peer.elements.lock();
        // Qt lists the items of a title in the menu bar only when asked for closed menus.
        let titles =
            root.descendants().filter(|node| node.role == Role::MenuBar).flat_map(|bar| &bar.children);
        let openers = root.descendants().filter(|node| opens_popup(node)).chain(titles);
        openers.for_each(|node| elements.note_popup(node.key));
        Ok(Snapshot { root, note })
    }

    /// GTK 4 lists a window's action groups, with those of their actions that are enabled and take no argument.
    fn commands(&self, context: &Context) -> Result<Vec<String>> {
        let question =
            self.top.object.call(ACTION, "GetActions", &()).filter(|_| self.peer.toolkit == Toolkit::Gtk4);
        let actions: Vec<(String, String, String)> =
            self.peer.bus.call(context, question)?.get().unwrap_or_default();
        let is_own = |name: &String| BUILT_IN_GROUPS.iter().all(|group| !name.starts_with(group));
        Ok(actions.into_iter().map(|(name, ..)| name).filter(is_own).collect())
    }

    pub fn act(&self, context: &Context, key: NodeKey, action: &ElementAction) -> Result<Delivery> {
        // The session may have had an old list of windows from an app that was busy opening the dialog.
        if self.shown.tops.iter().any(|other| other.window.modal && other.window.id > self.top.window.id) {
            return Err(Error::refused(
                "A modal dialog has opened over the window. Read it with getAXState().",
            ));
        }
        let opens_popup = match action {
            ElementAction::Press | ElementAction::Select => {
                self.peer.elements.lock().get(key).is_some_and(|it| it.opens_popup)
            }
            ElementAction::Named(name) => POPUP_WORDS.iter().any(|word| name.contains(word)),
            _ => false,
        };
        match action {
            ElementAction::Named(_) if opens_popup && !self.is_active() => {
                Err(Error::not_focused(limits::would_take_keys().message))
            }
            // A compositor gives a pop-up the keyboard only after real input, so it is clicked even in front.
            ElementAction::Press | ElementAction::Select if opens_popup => Err(limits::would_take_keys()),
            ElementAction::Focus if self.is_active() => act::grab_focus(context, &self.peer, key),
            _ => act::perform(context, &self.peer, None, key, action),
        }
    }

    /// For characters that the user's keyboard lacks.
    pub fn insert_at_focus(&self, context: &Context, text: &str) -> Result<()> {
        act::insert_at_focus(context, &self.peer, text)
    }

    /// Waits until the app has taken the input that the compositor has passed on. Wayland has no ping for others.
    pub fn await_input(&self, context: &Context) -> Result<()> {
        let began = Instant::now();
        self.peer.bus.call(context, self.peer.probe())?;
        context.pause(DELIVERY_TIME.saturating_sub(began.elapsed()))?;
        self.peer.bus.call(context, self.peer.probe())?;
        self.peer.await_held_keys(context)
    }
}

fn opens_popup(node: &Node) -> bool {
    let has_menu = || node.children.iter().any(|part| matches!(part.role, Role::Menu | Role::MenuItem));
    match node.role {
        _ if node.is(States::POPUP) => false,
        Role::MenuButton | Role::ComboBox | Role::Menu => true,
        Role::ToggleButton | Role::Button => has_menu() || node.label.to_lowercase().ends_with("menu"),
        _ => node.details().opens_list || has_menu(),
    }
}
