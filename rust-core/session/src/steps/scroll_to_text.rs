//! Scrolling to words that only the picture has.

use std::time::Instant;

use desktop::{Error, Point, Result};
use serde_json::{Value, json};

use super::scroll_to::areas;
use super::sweep::{Glance, Swept, Wheel};
use crate::Script;
use crate::args::Args;
use crate::ocr::TextQuery;
use crate::target::{Search, to_point, wheel_point};

impl Script<'_> {
    pub(super) fn scroll_to_text(
        &mut self,
        args: &Args,
        query: &TextQuery,
        search: &Search,
        give_up: Instant,
    ) -> Result<Value> {
        let (handle, given) = (args.handle, args.get(0));
        let mut everything = json!({ "ocr": { "$regex": ".+" } });
        for name in ["within", "languages"].into_iter().filter(|name| !given[name].is_null()) {
            everything[name] = given[name].clone();
        }
        let everything = TextQuery::parse(args.call, &everything)?.unwrap_or_else(|| query.clone());
        let mut glance = |script: &mut Self| {
            if let Some(item) = script.find_text(handle, query, search)?.into_iter().next() {
                return Ok(Glance::Found(item));
            }
            Ok(Glance::Shows(
                script.find_text(handle, &everything, search)?.iter().filter_map(mark).collect(),
            ))
        };
        let marks = match glance(self)? {
            Glance::Found(item) => return Ok(item),
            Glance::Shows(marks) => marks,
        };
        let scene = self.ready_scene(handle, search.window.as_ref(), true)?;
        let (tree, window) = (self.look(&scene, false)?.tree, scene.window.frame.local());
        let at = match marks.get(marks.len() / 2).filter(|_| !given["within"].is_null()) {
            Some((_, pixel)) => to_point(&scene, *pixel)?,
            None => {
                let area = areas(&tree, tree.root())
                    .into_iter()
                    .max_by_key(|it| it.node.frame.map(|it| (it.width * it.height) as u64));
                area.and_then(|area| wheel_point(&tree, area, window)).unwrap_or(window.center())
            }
        };
        for sideways in [false, true] {
            match self.sweep(&scene, Wheel { at, sideways }, give_up, &mut glance)? {
                Swept::Absent => {}
                // It may have been caught while the view was still gliding.
                Swept::Found(item) => {
                    self.settle_for_read(handle)?;
                    return Ok(self.find_text(handle, query, search)?.into_iter().next().unwrap_or(item));
                }
                Swept::Unfinished => {
                    return Err(Error::failed(format!(
                        "Scrolling had not shown {query} when the time ran out. Call again to go on, or raise timeout."
                    )));
                }
            }
        }
        Err(Error::gone(format!(
            "Scrolling to the ends did not show {query}. getText() shows how the text is read; within names another area."
        )))
    }
}

fn mark(item: &Value) -> Option<(String, Point)> {
    Some((item["text"].as_str()?.into(), Point::new(item["x"].as_f64()?, item["y"].as_f64()?)))
}
