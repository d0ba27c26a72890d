//! Printing a window's text or its changes, and telling the agent where only OCR can read.

use std::sync::Arc;
use std::time::Duration;

use api::{Argument, TextOptions};
use desktop::{Rect, Result};
use serde_json::Value;
use tree::Tree;

use super::diff::Diff;
use super::label::drawn_parts;
use super::run::Run;
use crate::driver::{Driver, Scene, Search};
use crate::output::printed;

/// Room for the line that says that a read was cut.
const CUT_NOTE_BYTES: usize = 120;
/// OCR that nobody asked for must leave the script its time.
const UNASKED_OCR_TIMEOUT: Duration = Duration::from_secs(6);

/// What the agent has been told.
pub struct Printed {
    region: Option<Rect>,
    runs: Vec<Run>,
}

impl Driver<'_, '_> {
    pub fn read_text(&mut self, options: TextOptions) -> Result<Value> {
        let (emit, whole) = (options.emit, options.disable_diffing);
        self.settle_for_read()?;
        let (scene, region) = self.region(options.region.as_ref(), &Search::in_window(&options))?;
        let languages = options.languages.unwrap_or_default().0;
        let mut runs = self.recognize(&scene, &languages)?.runs;
        if let Some(region) = region {
            runs = runs.iter().filter_map(|run| run.inside(region)).collect();
        }
        self.note_pictured(&scene);
        let memory = self.text_memory(&scene);
        (memory.languages, memory.hinted) = (languages, true);
        if emit {
            self.print_text(&scene, region, &runs, whole);
            self.check_flood()?;
        }
        Ok(printed(runs.iter().map(Run::to_json).collect::<Value>(), emit))
    }

    fn print_text(&mut self, scene: &Scene, region: Option<Rect>, runs: &[Run], whole: bool) {
        let mut text = format!("{} — OCR", self.header(scene));
        if let Some(Rect { x, y, width, height }) = region {
            text += &format!(" of [{x}, {y}, {width}, {height}]");
        }
        let room = self.output.room().saturating_sub(CUT_NOTE_BYTES);
        let printed = &mut self.text_memory(scene).printed;
        let before = printed.as_ref().filter(|before| before.region == region && !whole);
        let diff = before.and_then(|before| Diff::between(&before.runs, runs));
        let is_diff = diff.is_some();
        let diff = diff.unwrap_or_else(|| Diff::whole(runs));
        let rows = diff.rows();
        text += match (is_diff, rows.is_empty()) {
            (false, false) => ":",
            (false, true) => " — no text found",
            (true, true) => " — no change",
            (true, false) => " — changes since last OCR (+ added, - removed, ~ moved or changed):",
        };
        let mut shown = 0;
        while let Some(row) = rows.get(shown).filter(|row| text.len() + row.len() < room) {
            text += &format!("\n{row}");
            shown += 1;
        }
        if shown > 0 || text.len() < room && rows.is_empty() {
            *printed = Some(Printed { region, runs: diff.after(shown) });
        }
        if shown < rows.len() {
            let left = rows.len() - shown;
            text += &format!(
                "\n[OCR cut: {left} more lines did not fit in this result. The next getText() prints them.]"
            );
        }
        self.output.write_line(&text);
    }

    /// Adds OCR to the first look at a window whose tree is empty, which would otherwise be a wasted call.
    pub fn read_bare_window(&mut self) {
        let is_page = !self.bound().abilities.is_on_desktop;
        let windows = &mut self.bound_mut().windows;
        let Some(window) = windows.current().map(|window| window.id) else { return };
        let memory = windows.memory(window);
        // A page with no element at all has nothing drawn on it either.
        let is_bare = |tree: &Arc<Tree>| tree.is_empty() && (!is_page || tree.elements().len() > 1);
        if memory.text.printed.is_none() && memory.tree.as_ref().is_some_and(is_bare) {
            // The tree's own note says what to do, and a getText of the agent's own would say why this failed.
            let _ = self.briefly(|driver| driver.read_text(TextOptions::absent()?));
        }
    }

    /// For OCR that nobody asked for.
    pub(super) fn briefly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let limited = self.context.within(UNASKED_OCR_TIMEOUT);
        let whole = std::mem::replace(&mut self.context, limited);
        let outcome = work(self);
        self.context = whole;
        outcome
    }

    /// A line for the first read of a window that has a large part without elements. An empty tree has its own note.
    pub(in crate::driver) fn ocr_hint(&mut self, scene: &Scene, tree: &Tree) -> Option<String> {
        self.services().ocr.as_ref()?;
        if tree.is_empty() {
            return None;
        }
        let subject = format!("what is drawn in {}", drawn_parts(scene, tree).next_back()?.mention());
        let is_news = !std::mem::replace(&mut self.text_memory(scene).hinted, true);
        is_news.then(|| format!("(getText() reads {subject}, and {{ocr: \"words\"}} is a target there.)"))
    }
}
