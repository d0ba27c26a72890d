//! A label that the tree lacks, and that plainly shows in a part of the window which the tree does not describe.

use std::time::{Duration, Instant};

use api::Target;
use desktop::{LogError, Point, Rect, Result, Role, States};
use tree::{Element, Query, Tree, quote};

use super::run::Run;
use crate::driver::{Driver, Located, Scene, Search};

/// Of the window's area.
const LEAST_SHARE: f64 = 0.25;
const LEAST_CONFIDENCE: f64 = 0.8;
/// OCR begins this long before a search's time is up, so that a miss takes no longer for it.
const READING_TIME: Duration = Duration::from_secs(1);

/// What a target for the pointer turned out to be.
pub enum Found {
    Element(Box<Located>),
    /// In window points.
    Words(Box<Scene>, Point),
}

impl Driver<'_, '_> {
    pub fn locate_or_read(&mut self, target: &Target, search: &Search) -> Result<Found> {
        let give_up = Instant::now() + search.timeout;
        let can_read =
            search.reads_pixels && self.bound().abilities.is_on_desktop && self.services().ocr.is_some();
        let mut rest = search.clone();
        if let Some((query, label)) = target.bare_label().filter(|_| can_read) {
            let first = Search { timeout: self.wait_before_reading(search), ..search.clone() };
            if let Ok(located) = self.look_for(target, &first)? {
                return Ok(Found::Element(self.note_located(target, search, located).into()));
            }
            let read = self.briefly(|driver| driver.read_label(target, query, label, search));
            self.context.check()?;
            // If OCR fails, the search's own error is the one to give.
            if let Some((scene, run)) = read.debug_on_error("look for a label by OCR").flatten() {
                self.output
                    .notice(&format!("Note: {} is not in the tree, and was found by OCR.", quote(label, 80)));
                let (scene, at) = self.aim_at_run(scene, &run)?;
                return Ok(Found::Words(scene.into(), at));
            }
            rest.timeout = give_up.saturating_duration_since(Instant::now());
        }
        match self.look_for(target, &rest)? {
            Ok(located) => Ok(Found::Element(self.note_located(target, search, located).into())),
            Err(miss) => Err(self.explain_miss(target, search, miss)),
        }
    }

    /// The label may be meant for something that the last action is still bringing up, or that the script waits for.
    fn wait_before_reading(&self, search: &Search) -> Duration {
        let idle = self.bound().last_action.map_or(Duration::MAX, |acted| acted.ended.elapsed());
        let waited = if self.step.timeout.is_some() { Duration::ZERO } else { idle };
        search.timeout.saturating_sub(READING_TIME).saturating_sub(waited)
    }

    fn read_label(
        &mut self,
        target: &Target,
        query: &Query,
        label: &str,
        search: &Search,
    ) -> Result<Option<(Scene, Run)>> {
        let scene = self.ready_scene(search)?;
        let known = self.bound_mut().windows.memory(scene.window.id).tree.clone();
        if known.is_none_or(|tree| !tree.is_empty() && drawn_parts(&scene, &tree).next().is_none()) {
            return Ok(None);
        }
        let languages = self.text_memory(&scene).languages.clone();
        let page = self.recognize(&scene, &languages)?;
        let Some(run) = sure_match(label, &page.runs) else { return Ok(None) };
        page.refuse_covered(&scene, run)?;
        // Recognition is slow, so all else is looked at after it.
        if self.other_window_hint(target, search).is_some() {
            return Ok(None);
        }
        let now = self.ready_scene(search)?;
        let tree = self.snapshot_with_menus(&now)?.tree;
        let is_sure = now.has_layout_of(&scene)
            && !tree.is_partial()
            && tree.search(query).is_empty()
            && is_undescribed(&now, &tree, run)
            && page.still_shows(&scene, run, &self.capture(&now)?);
        Ok(is_sure.then(|| (now, run.clone())))
    }
}

/// The large elements that say nothing of what they show.
pub fn drawn_parts<'t>(scene: &Scene, tree: &'t Tree) -> impl DoubleEndedIterator<Item = &'t Element> {
    let window = scene.window.frame.local();
    tree.elements().iter().filter(move |element| {
        let node = &element.node;
        let is_large = |frame: Rect| frame.area() >= LEAST_SHARE * window.area();
        let speaks = node.role.takes_text() || node.is(States::EDITABLE) || node.value.is_some();
        let is_named_control = node.role.is_control() && !node.label.is_empty();
        let is_readable = speaks
            || is_named_control
            || node.role == Role::Text
            || node.grid.is_some()
            || node.cut.is_some();
        let is_bare = || tree.branch(element)[1..].iter().all(|inside| inside.node.role == Role::ScrollBar);
        !is_readable && is_bare() && tree.visible_frame(element, window).is_some_and(is_large)
    })
}

/// At the part's upper or lower edge, a further line of the label may be out of view.
fn is_undescribed(scene: &Scene, tree: &Tree, run: &Run) -> bool {
    let window = scene.window.frame.local();
    let area_of = |element| tree.visible_frame(element, window).map(|frame| scene.view.to_pixel_area(frame));
    let holds_run = |part| {
        let lines = Rect { y: run.frame.y - run.frame.height, height: 3.0 * run.frame.height, ..run.frame };
        tree.dialog_over(part).is_none() && area_of(part).is_some_and(|area| area.union(lines) == area)
    };
    let lies_over = |element| area_of(element).is_some_and(|area| area.contains(run.center()));
    let mut named =
        tree.elements()[1..].iter().filter(|it| it.node.role.is_control() && !it.name().is_empty());
    tree.is_empty() || drawn_parts(scene, tree).any(holds_run) && !named.any(lies_over)
}

/// The only run that reads so, letter for letter, unless it may be one line of a longer label.
fn sure_match<'r>(label: &str, runs: &'r [Run]) -> Option<&'r Run> {
    let mut alike = runs.iter().filter(|run| run.text.to_lowercase() == label.to_lowercase());
    let run = alike.next().filter(|_| alike.next().is_none())?;
    let letter_width = run.frame.width / run.text.chars().count() as f64;
    let line_pitch = (1.7 * run.frame.height).max(3.0 * letter_width);
    let is_next_line = |other: &Run| {
        let (one, other) = (run.frame, other.frame);
        let shares_columns = other.x < one.right() && one.x < other.right();
        other != one && shares_columns && (other.center().y - one.center().y).abs() < line_pitch
    };
    (run.text == label && run.confidence >= LEAST_CONFIDENCE && !runs.iter().any(is_next_line)).then_some(run)
}

#[cfg(test)]
mod tests {
    use super::super::run::sample;
    use super::*;

    #[test]
    fn only_a_whole_lone_and_exact_label_is_sure() {
        let runs = [
            sample("plan.txt", 0.0, 0.0),
            sample("old", 220.0, 0.0),
            sample("bills.txt", 200.0, 16.0),
            sample("my notes", 0.0, 100.0),
            sample("budget…", 200.0, 100.0),
            sample("Twin", 0.0, 200.0),
            sample("twin", 200.0, 200.0),
            Run { confidence: 0.5, ..sample("blur", 0.0, 300.0) },
        ];
        assert!(sure_match("plan.txt", &runs).is_some() && sure_match("my notes", &runs).is_some());
        for label in ["Plan.txt", "plan", "old", "bills.txt", "notes", "budget", "Twin", "blur"] {
            assert!(sure_match(label, &runs).is_none(), "{label}");
        }
    }
}
