//! An app's windows as one session knows them, and the choice of which one a call means.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use api::WindowRef;
use desktop::{Rect, Result, Window, WindowId, WindowKind};
use serde_json::{Value, json};
use tree::{Baseline, Element, Index, Tree, quote};

use super::notices::Reported;
use super::ocr::TextMemory;

/// What is remembered about an open window.
#[derive(Default)]
pub struct Memory {
    pub baseline: Baseline,
    /// The latest snapshot, printed or not.
    pub tree: Option<Arc<Tree>>,
    /// When that snapshot began, unless the backend has read the window again since.
    pub read_at: Option<Instant>,
    /// What that snapshot was asked to hold.
    pub scope: desktop::Scope,
    /// A later look that has the rows which that snapshot skipped. It is made a tree only if a wait needs it.
    pub fuller_look: Option<(desktop::Node, desktop::Scope)>,
    /// The field over a row that had the focus in the latest printed read, and when that was.
    pub row_editor: Option<(Element, Instant)>,
    pub before_sort: Option<BeforeSort>,
    pub text: TextMemory,
    /// A hash of the latest capture.
    pub pixels: Option<u64>,
    /// Its frame when the script last read or captured it.
    pub pictured: Option<Rect>,
    /// Its pop-ups at the end of the last script.
    pub announced_popups: Vec<desktop::Popup>,
}

/// Hashes of a table's rows in view, from before one of its headers was clicked.
#[derive(Clone, Copy)]
pub struct BeforeSort {
    pub table: Index,
    pub words: u64,
    pub pixels: u64,
}

#[derive(Default)]
pub struct Windows {
    /// A window's index is its position here, for the whole session.
    numbered: Vec<WindowId>,
    pub open: Vec<Window>,
    /// For a tab's handle, the browser's other windows. They show other sites, and no call can reach them.
    pub out_of_reach: Vec<Window>,
    memories: HashMap<WindowId, Memory>,
    /// The most recent is last.
    used: Vec<WindowId>,
    /// The window that a bare point belongs to.
    pub last_pictured: Option<WindowId>,
    /// The script's window closed without its doing, and it has not looked since.
    pub lost: Option<String>,
    pub reported: Reported,
}

impl Windows {
    /// Takes in a fresh listing. `is_ours` says whether a window's coming or going is the script's doing.
    /// `tabs_window` is the one that the calling handle's tab is in, if it is for one.
    pub fn update(
        &mut self,
        open: Vec<Window>,
        tabs_window: Option<WindowId>,
        is_ours: impl Fn(&Window) -> bool,
    ) {
        let is_open = |id: &WindowId| open.iter().any(|window| window.id == *id);
        if let Some(current) = self.used.last().and_then(|&id| self.get(id))
            && !is_open(&current.id)
            && !is_ours(current)
        {
            self.lost = Some(self.mention(current));
        }
        self.used.retain(is_open);
        self.memories.retain(|id, _| is_open(id));
        let is_in_reach = |window: &Window| tabs_window.is_none_or(|own| goes_with(window, own, &open));
        for window in &open {
            if !self.numbered.contains(&window.id) {
                self.numbered.push(window.id);
            }
            if is_ours(window) && is_in_reach(window) {
                self.follow(window);
            }
        }
        self.reported.follow(&open);
        (self.open, self.out_of_reach) = open.iter().cloned().partition(is_in_reach);
    }

    /// Goes where the script's action has sent the keys: to a new window, or into or out of an accessory.
    fn follow(&mut self, window: &Window) {
        use WindowKind::{Accessory, FocusedAccessory};
        match (self.get(window.id).map(|before| before.kind), window.kind) {
            (None, Accessory) => {}
            (None, _) | (Some(Accessory), FocusedAccessory) => self.stay_with(window.id),
            (Some(FocusedAccessory), Accessory) => self.used.retain(|&other| other != window.id),
            _ => {}
        }
    }

    pub fn forget(&mut self) {
        let Self { numbered, open, reported, .. } = std::mem::take(self);
        *self = Self { numbered, open, reported, ..Self::default() };
    }

    /// The next read of each window is whole.
    pub fn start_afresh(&mut self) {
        self.memories.values_mut().for_each(|memory| memory.baseline = Baseline::default());
    }

    pub fn get(&self, id: WindowId) -> Option<&Window> {
        self.open.iter().find(|window| window.id == id)
    }

    pub fn index(&self, id: WindowId) -> usize {
        self.numbered.iter().position(|&known| known == id).unwrap_or(self.numbered.len())
    }

    pub fn memory(&mut self, id: WindowId) -> &mut Memory {
        self.memories.entry(id).or_default()
    }

    pub fn stay_with(&mut self, id: WindowId) {
        self.used.retain(|&other| other != id);
        self.used.push(id);
    }

    pub fn note_pictured(&mut self, window: &Window) {
        self.memory(window.id).pictured = Some(window.frame);
        self.last_pictured = Some(window.id);
    }

    pub fn mention(&self, window: &Window) -> String {
        format!("window {} {}", self.index(window.id), quote(&window.title, 80))
    }

    /// A mention that also says whether it is a dialog.
    pub fn announce(&self, window: &Window) -> String {
        let noun = if window.kind == WindowKind::Dialog { "dialog" } else { "window" };
        self.mention(window).replacen("window", noun, 1)
    }

    /// As a script gets it.
    pub fn describe(&self, window: &Window) -> Value {
        let (index, frame) = (self.index(window.id), frame_json(window.frame));
        json!({ "index": index, "id": window.id.0, "title": window.title, "frame": frame })
    }

    /// The innermost modal dialog that keeps input from the window.
    pub fn blocker(&self, window: &Window) -> Option<&Window> {
        let mut blocker: Option<&Window> = None;
        for _ in &self.open {
            let blocked = blocker.unwrap_or(window);
            match self.open.iter().rfind(|dialog| self.blocks(dialog, blocked)) {
                Some(dialog) => blocker = Some(dialog),
                None => break,
            }
        }
        blocker
    }

    fn blocks(&self, dialog: &Window, window: &Window) -> bool {
        let is_newer = self.index(dialog.id) > self.index(window.id);
        let reaches = match dialog.owner.filter(|&owner| self.get(owner).is_some()) {
            // Of two modal dialogs over one window, the later blocks the earlier.
            Some(owner) => owner == window.id || (window.modal && window.owner == Some(owner) && is_newer),
            None => window.owner != Some(dialog.id) && (!window.modal || is_newer),
        };
        // An accessory that has the keys is evidently not blocked: it may be the dialog's own.
        let is_exempt = dialog.id == window.id || window.kind == WindowKind::FocusedAccessory;
        dialog.modal && !is_exempt && dialog.kind != WindowKind::Accessory && reaches
    }

    /// The window that a call means when it names none.
    pub fn current(&self) -> Option<&Window> {
        let candidates = self.open.iter().filter(|window| window.kind != WindowKind::Accessory);
        let main = candidates
            .min_by_key(|window| (window.minimized, window.kind != WindowKind::Normal, !window.main));
        let base = self.used.last().and_then(|&id| self.get(id)).or(main)?;
        Some(self.blocker(base).unwrap_or(base))
    }

    pub fn named(&self, which: &WindowRef) -> Result<&Window> {
        let is_meant = |window: &&Window| match which {
            WindowRef::Index(index) => self.numbered.get(*index) == Some(&window.id),
            WindowRef::Id(id) => window.id == *id,
            WindowRef::Title(title) => title.matches(&window.title),
        };
        let mut matches: Vec<&Window> = self.open.iter().filter(is_meant).collect();
        let wanted = match which {
            WindowRef::Index(index) => format!("window {index}"),
            WindowRef::Id(id) if self.numbered.contains(id) => format!("window {}", self.index(*id)),
            WindowRef::Id(id) => format!("window with the id {}", id.0),
            WindowRef::Title(title) => format!("window titled {title}"),
        };
        match matches.pop() {
            Some(only) if matches.is_empty() => Ok(only),
            Some(_) => Err(invalid!("There is more than one {wanted}. Give its index: {}.", self.list())),
            None if self
                .out_of_reach
                .iter()
                .any(|it| !matches!(which, WindowRef::Title(_)) && is_meant(&it)) =>
            {
                Err(refused!(
                    "This handle is for one tab, which is not in {wanted}. gb.listTabs({{all: true}}) lists the others."
                ))
            }
            None => Err(gone!("There is no open {wanted}. Open now: {}.", self.list())),
        }
    }

    fn list(&self) -> String {
        let mentions: Vec<String> = self.open.iter().map(|window| self.mention(window)).collect();
        if mentions.is_empty() { "none".into() } else { mentions.join(", ") }
    }
}

/// Whether it is the window `own`, or a dialog or accessory of it. One with no owner may be another site's picture in
/// picture or another window's dialog, and counts only if it is modal and there is no other window.
fn goes_with(window: &Window, own: WindowId, open: &[Window]) -> bool {
    let owners =
        std::iter::successors(Some(window), |it| open.iter().find(|other| Some(other.id) == it.owner));
    let base = owners.take(open.len()).find(|it| it.id == own || it.kind == WindowKind::Normal);
    let is_alone = open.iter().all(|it| it.id == own || it.kind != WindowKind::Normal);
    base.map_or(window.modal && is_alone, |base| base.id == own)
}

pub fn frame_json(frame: Rect) -> Value {
    json!([frame.x, frame.y, frame.width, frame.height].map(|number| number.round() as i64))
}
