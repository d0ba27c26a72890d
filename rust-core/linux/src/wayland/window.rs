//! Reads a native window and acts on its elements.

use std::sync::Arc;

use desktop::{Context, Delivery, ElementAction, Error, NodeKey, Result, Scope, Snapshot, Surface};

use super::tops::{Shown, Top};
use super::{WaylandBackend, limits, roster};
use crate::atspi::{PATIENCE, Peer, silent};
use crate::walk::{self, Raw};
use crate::x11::closed;
use crate::{act, apps};

/// A window as it is now, checked to belong to the app that the caller named.
pub struct NativeWindow {
    peer: Arc<Peer>,
    top: Top,
    shown: Shown,
}

impl NativeWindow {
    pub fn find(backend: &WaylandBackend, context: &Context, surface: Surface<'_>) -> Result<Self> {
        let pid = apps::running(surface.app)?.pid;
        let (accessibility, native) = backend.native(context, pid)?.ok_or_else(closed)?;
        let natives = [native];
        if !roster::refresh(context, &accessibility, &natives, PATIENCE, PATIENCE)? {
            return Err(silent());
        }
        let shown = natives[0].shown().unwrap_or_default();
        let top =
            shown.tops.iter().find(|top| top.window.id == surface.window.id).ok_or_else(closed)?.clone();
        Ok(Self { peer: accessibility.peer(context, pid, pid)?.ok_or_else(closed)?, top, shown })
    }

    pub fn read(&self, context: &Context, scope: &Scope) -> Result<Raw> {
        let (peer, Top { object, window, .. }) = (&self.peer, self.top.clone());
        // Toolkits count from where they believe the window to be, which need not be the origin.
        let believed = peer.bus.call(context, object.extents(peer.toolkit))?.extents().unwrap_or_default();
        let window = desktop::Window { frame: window.frame.moved_by(believed.x, believed.y), ..window };
        walk::read_tops(context, peer, &window, walk::Tops::known(object, self.shown.popups.clone()), scope)
    }

    pub fn snapshot(&self, context: &Context, scope: &Scope) -> Result<Snapshot> {
        if let Some(request) = &scope.rows {
            return walk::rows::snapshot(context, &self.peer, request, scope.most_sheet_rows);
        }
        let Snapshot { root, note } = walk::interpret(&self.peer, &self.read(context, scope)?);
        let note = note.map(|note| if note == walk::NO_TREE { limits::NO_TREE.to_owned() } else { note });
        Ok(Snapshot { root, note })
    }

    pub fn act(&self, context: &Context, key: NodeKey, action: &ElementAction) -> Result<Delivery> {
        // The session may have had an old list of windows from an app that was busy opening the dialog.
        if self.shown.tops.iter().any(|other| other.window.modal && other.window.id > self.top.window.id) {
            return Err(Error::refused(
                "A modal dialog has opened over the window. Read it with getAXState().",
            ));
        }
        act::perform(context, &self.peer, None, key, action)
    }
}
