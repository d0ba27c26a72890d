//! Finding text in a window, and making sure that it is still there when the pointer goes to it.

use desktop::{Bitmap, Error, ErrorKind, Point, Rect, Result};
use serde_json::Value;

use super::run::Run;
use super::{Page, TextQuery, scaled};
use crate::Script;
use crate::read::crop;
use crate::scene::Scene;
use crate::target::{Search, refuse_covered, to_point};

/// How often text that moved while it was being recognised is looked for again.
const MOST_LOOKS: usize = 4;

/// The runs of a window, or of the part that a query is `within`.
struct Survey {
    scene: Scene,
    page: Page,
    matches: Vec<Run>,
}

impl Script<'_> {
    /// The items that match now.
    pub(crate) fn find_text(
        &mut self,
        handle: usize,
        query: &TextQuery,
        search: &Search,
    ) -> Result<Vec<Value>> {
        let Survey { scene, matches, .. } = self.survey_text(handle, query, search)?;
        self.note_pictured(&scene);
        Ok(matches.iter().map(Run::to_json).collect())
    }

    /// The one item that matches, once there is one.
    pub(crate) fn await_text(&mut self, handle: usize, query: &TextQuery, search: &Search) -> Result<Value> {
        let (scene, run) = self.locate_text(handle, query, search)?;
        self.note_pictured(&scene);
        Ok(run.to_json())
    }

    /// Where to point, in window points.
    pub(crate) fn aim_at_text(
        &mut self,
        handle: usize,
        query: &TextQuery,
        search: &Search,
    ) -> Result<(Scene, Point)> {
        let (scene, run) = self.locate_text(handle, query, search)?;
        self.step.note_point(run.center());
        self.trail_point(&scene, run.center());
        let point = to_point(&scene, run.center())?;
        Ok((scene, point))
    }

    fn locate_text(&mut self, handle: usize, query: &TextQuery, search: &Search) -> Result<(Scene, Run)> {
        self.settle_for_read(handle)?;
        let mut miss = String::new();
        let found =
            self.retry(handle, search.timeout, |script| match script.steady_text(handle, query, search) {
                Err(error) if error.kind == ErrorKind::Gone && query.seen.is_none() => {
                    miss = error.message;
                    Ok(None)
                }
                found => found.map(Some),
            })?;
        found.ok_or_else(|| Error::gone(format!("{miss} Waited {} ms.", search.timeout.as_millis())))
    }

    /// Recognition is slow, so its answer counts only if the pixels have stayed, or if it comes twice.
    fn steady_text(&mut self, handle: usize, query: &TextQuery, search: &Search) -> Result<(Scene, Run)> {
        let mut before = None;
        for _ in 0..MOST_LOOKS {
            let Survey { scene, page, mut matches } = self.survey_text(handle, query, search)?;
            if matches.len() > 1 {
                return Err(query.several(&matches));
            }
            let run = matches.pop().ok_or_else(|| query.none(&page.runs, &self.mention_window(&scene)))?;
            if !search.to_act {
                return Ok((scene, run));
            }
            refuse_covered(&page.tree, to_point(&scene, run.center())?, &run.mention())?;
            let now = self.scene_for_text(handle, query, search)?.0;
            if (now.window.id, now.view) != (scene.window.id, scene.view) {
                continue;
            }
            let area = scaled(run.frame, f64::from(page.bitmap.width) / f64::from(scene.view.width));
            if before.replace(run.frame) == Some(run.frame)
                || look_alike(&page.bitmap, &self.capture(&now)?, area)
            {
                self.step.trail.texts.extend(query.seen_at().zip(query.lasting(&page.runs, &run)));
                return Ok((now, run));
            }
        }
        Err(Error::gone(format!("{query} keeps moving. Wait with settle(), and try again.")))
    }

    fn survey_text(&mut self, handle: usize, query: &TextQuery, search: &Search) -> Result<Survey> {
        let (scene, area) = self.scene_for_text(handle, query, search)?;
        let languages = query.languages.clone().unwrap_or_else(|| self.text_memory(&scene).languages.clone());
        let mut page = self.recognize(&scene, &languages)?;
        if let Some(area) = area {
            page.runs = page.runs.iter().filter_map(|run| run.inside(area)).collect();
        }
        Ok(Survey { scene, matches: query.matches(&page.runs), page })
    }

    fn scene_for_text(
        &mut self,
        handle: usize,
        query: &TextQuery,
        search: &Search,
    ) -> Result<(Scene, Option<Rect>)> {
        match query.seen {
            Some(_) => Ok((self.scene_for_point(handle, search)?, None)),
            None => self.region(handle, query.within.as_ref(), search),
        }
    }
}

fn look_alike(one: &Bitmap, other: &Bitmap, area: Rect) -> bool {
    let shown = area.intersection(Rect::new(0.0, 0.0, one.width.into(), one.height.into()));
    let shown = shown.map(|it| [it.x, it.y, it.width, it.height].map(|pixels| pixels as u32));
    (one.width, one.height) == (other.width, other.height)
        && shown.is_some_and(|shown| crop(one, shown).rgb == crop(other, shown).rgb)
}
