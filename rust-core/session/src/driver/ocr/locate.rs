//! Which words an `{ocr}` target means, and whether they are still there when the pointer goes to them.

use api::TextQuery;
use desktop::{Bitmap, Error, ErrorKind, Point, Rect, Result, suggest};
use serde_json::{Value, json};

use super::Page;
use super::run::{Run, joined};
use crate::driver::point::refuse_covered;
use crate::driver::{Driver, Scene, Search, to_point};

/// How often text that moved while it was being recognised is looked for again.
const MOST_LOOKS: usize = 4;
const MOST_LISTED: usize = 8;

/// The runs of a window, or of the part that a query is `within`.
struct Survey {
    scene: Scene,
    page: Page,
    matches: Vec<Run>,
}

impl Driver<'_, '_> {
    /// The items that match now.
    pub fn find_text(&mut self, query: &TextQuery, search: &Search) -> Result<Vec<Value>> {
        let Survey { scene, matches, .. } = self.survey_text(query, search)?;
        self.note_pictured(&scene);
        Ok(matches.iter().map(Run::to_json).collect())
    }

    /// The one item that matches, once there is one.
    pub fn await_text(&mut self, query: &TextQuery, search: &Search) -> Result<Value> {
        let (scene, run) = self.locate_text(query, search)?;
        self.note_pictured(&scene);
        Ok(run.to_json())
    }

    /// Where to point, in window points.
    pub(in crate::driver) fn aim_at_text(
        &mut self,
        query: &TextQuery,
        search: &Search,
    ) -> Result<(Scene, Point)> {
        let (scene, run) = self.locate_text(query, search)?;
        self.aim_at_run(scene, &run)
    }

    pub(super) fn aim_at_run(&mut self, scene: Scene, run: &Run) -> Result<(Scene, Point)> {
        self.step.note_point(run.center());
        self.trail_point(&scene, run.center());
        let point = to_point(&scene, run.center())?;
        Ok((scene, point))
    }

    fn locate_text(&mut self, query: &TextQuery, search: &Search) -> Result<(Scene, Run)> {
        self.settle_for_read()?;
        let mut miss = String::new();
        let found = self.retry(search.timeout, |driver| match driver.steady_text(query, search) {
            Err(error) if error.kind == ErrorKind::Gone && query.seen.is_none() => {
                miss = error.message;
                Ok(None)
            }
            found => found.map(Some),
        })?;
        found.ok_or_else(|| Error::gone(miss + &search.waited()))
    }

    /// Recognition is slow, so its answer counts only if the pixels have stayed, or if it comes twice.
    fn steady_text(&mut self, query: &TextQuery, search: &Search) -> Result<(Scene, Run)> {
        let mut before = None;
        for _ in 0..MOST_LOOKS {
            let Survey { scene, page, mut matches } = self.survey_text(query, search)?;
            if matches.len() > 1 {
                return Err(several_matches(query, &matches));
            }
            let run =
                matches.pop().ok_or_else(|| no_match(query, &page.runs, &self.mention_window(&scene)))?;
            if !search.to_act {
                return Ok((scene, run));
            }
            page.refuse_covered(&scene, &run)?;
            let now = self.scene_for_text(query, search)?.0;
            if !now.has_layout_of(&scene) {
                continue;
            }
            if before.replace(run.frame) == Some(run.frame)
                || page.still_shows(&scene, &run, &self.capture(&now)?)
            {
                self.step.trail.texts.extend(query.seen_at().zip(lasting_query(query, &page.runs, &run)));
                return Ok((now, run));
            }
        }
        Err(gone!("{query} keeps moving. Wait with settle(), and try again."))
    }

    fn survey_text(&mut self, query: &TextQuery, search: &Search) -> Result<Survey> {
        let (scene, area) = self.scene_for_text(query, search)?;
        let languages = match &query.languages {
            Some(languages) => languages.0.clone(),
            None => self.text_memory(&scene).languages.clone(),
        };
        let mut page = self.recognize(&scene, &languages)?;
        if let Some(area) = area {
            page.runs = page.runs.iter().filter_map(|run| run.inside(area)).collect();
        }
        Ok(Survey { scene, matches: matching_runs(query, &page.runs), page })
    }

    fn scene_for_text(&mut self, query: &TextQuery, search: &Search) -> Result<(Scene, Option<Rect>)> {
        match query.seen {
            Some(_) => Ok((self.scene_for_point(search)?, None)),
            None => self.region(query.within.as_ref(), search),
        }
    }
}

impl Page {
    /// A menu that is in the picture hides what it covers, so the words there are its own.
    pub(super) fn refuse_covered(&self, scene: &Scene, run: &Run) -> Result<()> {
        let point = to_point(scene, run.center())?;
        if scene.window.popups.iter().any(|popup| popup.frame.contains(point)) {
            return Ok(());
        }
        refuse_covered(&self.tree, point, &run.mention())
    }

    /// Whether a later capture of the scene has the same pixels where the run is.
    pub(super) fn still_shows(&self, scene: &Scene, run: &Run, later: &Bitmap) -> bool {
        let (bitmap, extent) = (&self.bitmap, scene.view.extent);
        let area = run.frame.moved_by(-extent.x, -extent.y).scaled(f64::from(bitmap.width) / extent.width);
        let shown = area.intersection(bitmap.bounds());
        bitmap.bounds() == later.bounds()
            && shown.is_some_and(|shown| bitmap.crop(shown) == later.crop(shown))
    }
}

/// What clings to a word in a sentence.
const PUNCTUATION: &[char] = &[',', '.', ';', '!', '?', '(', ')', '"', '“', '”', '‘', '’', '\''];

/// A query for an item's text that does not depend on where it is.
pub fn lasting_query(query: &TextQuery, runs: &[Run], item: &Run) -> Option<Value> {
    let rivals = candidates(&TextQuery { seen: None, ..query.clone() }, runs);
    let nth = rivals.iter().position(|rival| rival.frame == item.frame)?;
    Some(if rivals.len() > 1 { json!({ "ocr": item.text, "nth": nth }) } else { json!({ "ocr": item.text }) })
}

pub fn matching_runs(query: &TextQuery, runs: &[Run]) -> Vec<Run> {
    let all = candidates(query, runs);
    match query.nth {
        Some(nth) => all.into_iter().skip(nth).take(1).collect(),
        None => all,
    }
}

fn candidates(query: &TextQuery, runs: &[Run]) -> Vec<Run> {
    let mut found: Vec<Run> = runs.iter().flat_map(|run| parts_of(query, run)).collect();
    let is_whole =
        |it: &Run| !query.pattern.is_regex() && it.part_of.is_none() && query.pattern.matches(&it.text);
    if let Some((at, whole)) = &query.seen {
        found.retain(|it| it.frame.contains(*at) && whole.matches(it.part_of.as_ref().unwrap_or(&it.text)));
    } else if found.iter().any(is_whole) {
        found.retain(is_whole);
    }
    found
}

fn parts_of(query: &TextQuery, run: &Run) -> Vec<Run> {
    if query.pattern.is_regex() {
        let word_at = |offset: usize| run.text[..offset].matches(' ').count().min(run.words.len() - 1);
        let words = |found: std::ops::Range<usize>| {
            let text = &run.text[found.clone()];
            let start = found.end - text.trim_start().len();
            word_at(start)..word_at(start + text.trim().len()) + 1
        };
        let mut spans: Vec<_> = query.pattern.places_in(&run.text).into_iter().map(words).collect();
        spans.dedup();
        return spans.into_iter().filter_map(|span| run.part(span)).collect();
    }
    if query.pattern.matches(&run.text) {
        return vec![run.clone()];
    }
    let length = query.pattern.source().split_whitespace().count().max(1);
    let is_match =
        |text: String| query.pattern.matches(&text) || query.pattern.matches(text.trim_matches(PUNCTUATION));
    let starts = run.words.windows(length).enumerate().filter(|(_, words)| is_match(joined(words)));
    starts.filter_map(|(start, _)| run.part(start..start + length)).collect()
}

pub fn several_matches(query: &TextQuery, matches: &[Run]) -> Error {
    let within = if query.within.is_some() { ", within: …" } else { "" };
    let mut text = format!("{query} matches {} places. Pick one:", matches.len());
    for (nth, run) in matches.iter().enumerate().take(MOST_LISTED) {
        let whole = run.part_of.as_ref().map(|it| format!(" in {}", tree::quote(it, 60))).unwrap_or_default();
        text += &format!("\n  {}{whole}: {{ocr: {}{within}, nth: {nth}}}", run.mention(), query.pattern);
    }
    if matches.len() > MOST_LISTED {
        text += &format!("\n  and {} more", matches.len() - MOST_LISTED);
    }
    Error::invalid(text)
}

pub fn no_match(query: &TextQuery, runs: &[Run], window: &str) -> Error {
    let (wanted, count) = (query.pattern.source(), candidates(query, runs).len());
    if let Some((Point { x, y }, _)) = query.seen {
        let text = &query.pattern;
        return gone!(
            "The text {text} is no longer at {x},{y} in {window}. Call getText() again, or use {{ocr: {text}}}."
        );
    }
    let score = |run: &Run| {
        let texts = run.words.iter().map(|word| &word.text).chain([&run.text]);
        texts.filter_map(|text| suggest::resemblance(wanted, text)).reduce(f64::max)
    };
    let mut near: Vec<(f64, &Run)> = runs.iter().filter_map(|run| Some((score(run)?, run))).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let near: Vec<String> = near.iter().take(4).map(|(_, run)| run.mention()).collect();
    let next = match (count, near.is_empty()) {
        (0, true) => "getText() shows what is there.".into(),
        (0, false) => format!("Nearest: {}.", near.join(", ")),
        _ => format!("nth counts from 0, and the last match is {}.", count - 1),
    };
    gone!("No text in {window} matches {query}. {next}")
}

#[cfg(test)]
mod tests {
    use super::super::run::sample;
    use super::*;

    fn found(target: Value) -> Vec<String> {
        let runs = [
            sample("Don't Save", 0.0, 0.0),
            sample("Save…", 0.0, 20.0),
            sample("Saved it, as it was", 0.0, 40.0),
        ];
        matching_runs(&TextQuery::parse("click", &target).unwrap().unwrap(), &runs)
            .iter()
            .map(Run::mention)
            .collect()
    }

    #[test]
    fn a_string_means_whole_words_and_prefers_a_whole_run() {
        assert_eq!(found(json!({"ocr": "save"})), [r#""Save…" @35,25"#]);
        assert_eq!(found(json!({"ocr": "it"})), [r#""it," @75,45"#, r#""it" @140,45"#]);
        assert_eq!(found(json!({"ocr": "it", "nth": 1})), [r#""it" @140,45"#]);
        assert_eq!(found(json!({"ocr": "as it"})), [r#""as it" @125,45"#]);
        assert!(found(json!({"ocr": "Sav"})).is_empty());
    }

    #[test]
    fn a_regexp_means_the_words_that_it_touches() {
        assert_eq!(found(json!({"ocr": {"$regex": " Sav"}})), [r#""Save" @80,5"#]);
        assert_eq!(found(json!({"ocr": {"$regex": "^Save"}})).len(), 2);
    }

    #[test]
    fn an_item_must_still_read_the_same_in_the_same_place() {
        assert_eq!(found(json!({"text": "Save", "x": 80, "y": 5, "partOf": "Don't Save"})).len(), 1);
        assert!(found(json!({"text": "Save", "x": 80, "y": 5})).is_empty());
        assert!(found(json!({"text": "Save…", "x": 35, "y": 45})).is_empty());
    }
}
