//! Printing a window's tree, or what has changed in it.

use std::time::Instant;

use desktop::{Role, WindowKind};
use tree::{Baseline, Element, Layout, LeftOut, Reading, Tree};

use super::{Driver, Scene, TreeSnapshot};

/// Room for the line that says that a read was cut.
const CUT_NOTE_BYTES: usize = 160;

/// The focused field, if it lies over a list. An app's own kind of field is only a group.
fn row_editor(tree: &Tree) -> Option<&Element> {
    let editor = tree.focused().filter(|it| matches!(it.node.role, Role::TextField | Role::Group))?;
    let frame = editor.node.frame?;
    let lies_under = |view: &Element| {
        (view.node.role.is_table() || view.node.role == Role::List)
            && view.node.frame.is_some_and(|own| own.contains(frame.center()) && own.height > frame.height)
    };
    tree.elements().iter().any(lies_under).then_some(editor)
}

impl Driver<'_, '_> {
    pub fn note_read(&mut self, scene: &Scene) {
        self.note_pictured(scene);
        let bound = self.bound_mut();
        bound.introduced = true;
        bound.reported_url = scene.permit.app().tab.as_ref().map(|tab| tab.url.clone());
    }

    pub fn whole_text(&mut self, scene: &Scene, snapshot: &TreeSnapshot, layout: &Layout) -> String {
        self.note_returned(&snapshot.tree, snapshot.tree.elements());
        let reading = Reading::new(&snapshot.tree, &Baseline::default(), layout);
        let header = self.header(scene);
        let remarks = remarks(snapshot, &reading);
        let lines =
            std::iter::once(header.as_str()).chain(reading.rows()).chain(remarks.iter().map(String::as_str));
        lines.collect::<Vec<_>>().join("\n")
    }

    pub fn print_reading(&mut self, scene: &Scene, snapshot: &TreeSnapshot, layout: &Layout) -> String {
        let mut text = self.header(scene);
        let (hint, missing) =
            (self.ocr_hint(scene, &snapshot.tree), self.missing_effect(scene, &snapshot.tree));
        let others = [hint, missing, self.other_windows(scene)].into_iter().flatten();
        let desktop = &mut *self.desktop;
        let bound = &mut desktop.session.apps[self.handle];
        bound.reads += 1;
        let memory = bound.windows.memory(scene.window.id);
        memory.row_editor = row_editor(&snapshot.tree).map(|editor| (editor.clone(), Instant::now()));
        let baseline = &mut memory.baseline;
        let reading = Reading::new(&snapshot.tree, baseline, layout);
        text += &format!(" — read #{}", bound.reads);
        text += match (reading.is_diff, reading.rows().len()) {
            (false, _) => "",
            (true, 0) if reading.left_out.folded_changes == 0 => " — no change",
            (true, _) => " — changes since last read (~ changed, + added):",
        };
        let closing: String =
            remarks(snapshot, &reading).into_iter().chain(others).map(|it| format!("\n{it}")).collect();
        let room = desktop.output.room().saturating_sub(closing.len() + CUT_NOTE_BYTES);
        let mut printed = 0;
        for row in reading.rows() {
            if text.len() + row.len() >= room {
                break;
            }
            text.push('\n');
            text.push_str(row);
            printed += 1;
        }
        let unprinted = reading.rows().len() - printed;
        if unprinted > 0 {
            text += &format!(
                "\n[Read cut: {unprinted} more lines did not fit in this result. The next getAXState() prints them.]"
            );
        }
        text += &closing;
        desktop.output.write_line(&text);
        reading.commit(printed, &snapshot.tree, baseline, &mut desktop.session.registry);
        text
    }

    pub fn header(&self, scene: &Scene) -> String {
        if let Some(tab) = &scene.permit.app().tab {
            return self.tab_header(scene, tab);
        }
        let name = printable::on_one_line(self.app_name_in(scene.permit.app(), &scene.window));
        let minimized = if scene.window.minimized { " (minimized)" } else { "" };
        let (window, view) = (self.mention_window(scene), scene.view);
        format!("{name} — {window}{minimized} — image {}x{}", view.width, view.height)
    }

    /// A first look names the app's other windows. Later ones are left to the result's notices.
    fn other_windows(&mut self, scene: &Scene) -> Option<String> {
        let bound = self.bound_mut();
        let (is_first_look, windows) = (bound.reads == 0, &mut bound.windows);
        windows.reported.include(&scene.window);
        let mut others = Vec::new();
        for window in windows.open.iter().filter(|window| is_first_look && window.id != scene.window.id) {
            if window.kind != WindowKind::Accessory {
                windows.reported.include(window);
                others.push(windows.announce(window));
            }
        }
        (!others.is_empty()).then(|| format!("also open: {}", others.join(", ")))
    }
}

fn remarks(snapshot: &TreeSnapshot, reading: &Reading) -> Vec<String> {
    const REACH: &str =
        "getAXState({root}) opens a branch and table() reads rows; find and actions reach them all.";
    let LeftOut { beyond_limits, folded, off_screen, in_bars, folded_changes } = reading.left_out;
    let limited = (beyond_limits > 0)
        .then(|| format!("({beyond_limits} more elements are past maxNodes or maxDepth. {REACH})"));
    let outlined = match (folded, folded_changes) {
        (0, 0) => None,
        (0, changes) => Some(format!("({changes} elements outside the outline are new or changed.)")),
        _ => Some(format!(
            "(Outline: {folded} elements are left out, {off_screen} of them off screen. {REACH})"
        )),
    };
    let bars = "(getAXState({root: index}) opens a folded bar. Labels find its buttons either way.)";
    let bars = (in_bars > 0).then(|| bars.into());
    let incomplete = "(This read is incomplete: see the lines marked \"not fully read\".)";
    let partial = snapshot.tree.is_partial().then(|| incomplete.into());
    let bare = "(This window shows no accessible elements. Use getText() and {ocr: \"words\"} targets, or getScreenshot().)";
    let note = snapshot.note.clone().or(snapshot.tree.is_empty().then(|| bare.into()));
    [bars, outlined, limited, partial, note].into_iter().flatten().collect()
}
