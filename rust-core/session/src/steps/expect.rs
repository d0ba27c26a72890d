//! Waiting for an element to come or go.

use std::time::Duration;

use desktop::{Error, ErrorKind, Result, WindowId, WindowKind};
use serde_json::Value;
use tree::Pick;

use crate::Script;
use crate::args::Args;
use crate::ocr::TextQuery;
use crate::scene::Scene;
use crate::target::{Located, Search, TARGET_OPTIONS, Target};

const WAIT_TIME: Duration = Duration::from_secs(5);
const EXPECT_TIME: Duration = Duration::from_secs(3);

/// What one look at one window says. The text is the reason to give at the timeout.
enum Presence {
    There(Box<Located>),
    Absent(String),
    Unknown(String),
}

impl Script<'_> {
    /// Answers `expect` too.
    pub(crate) fn wait_for(&mut self, args: &Args) -> Result<Value> {
        let is_expect = args.call == "expect";
        let options = args.options(1, &[TARGET_OPTIONS, &["gone", "message"]])?;
        let timeout = options.duration("timeout", if is_expect { EXPECT_TIME } else { WAIT_TIME })?;
        let (gone, message) = (options.is_on("gone")?, options.get::<String>("message", "a string")?);
        let search = Search { timeout: Duration::ZERO, ..Search::to_read(&options)? };
        let target = Target::parse(args.call, args.get(0))?;
        if let Target::Point(_) = target {
            return Err(Error::invalid(format!(
                "{} needs a label, a query or an element, not a point.",
                args.call
            )));
        }
        let known = self.bound(args.handle).windows.open.iter().map(|window| window.id).collect();
        let mut wait = Wait { handle: args.handle, target, search, known, home: None, reason: String::new() };
        self.settle_for_read(args.handle)?;
        let outcome = self.retry(args.handle, timeout, |script| {
            let outcome = match wait.target.clone() {
                Target::Text(query) => script.text_is_as_wanted(&mut wait, &query, gone),
                _ if gone => script.has_gone(&mut wait),
                _ => script.has_come(&mut wait),
            };
            match outcome {
                // An app that is busy is what one waits for.
                Err(error) if error.kind == ErrorKind::Timeout => {
                    wait.reason = error.message;
                    script.context.check().map(|()| None)
                }
                outcome => outcome,
            }
        })?;
        outcome.ok_or_else(|| {
            if is_expect {
                // A window that cannot be read leaves the error to speak for itself.
                let _ = self.read_by_default(args.handle);
            }
            let opening = message.map(|text| format!("{}: ", text.trim_end_matches('.'))).unwrap_or_default();
            Error::failed(format!("{opening}{} Waited {} ms.", wait.reason, timeout.as_millis()))
        })
    }

    fn has_come(&mut self, wait: &mut Wait) -> Result<Option<Value>> {
        let mut reasons = Vec::new();
        for scene in self.scenes_to_watch(wait, false)? {
            match self.presence(&scene, wait)? {
                Presence::There(found) => {
                    self.bound(wait.handle).windows.stay_with(found.scene.window.id);
                    return Ok(self.hand_over(&found.scene, &found.tree, [&found.element]).pop());
                }
                Presence::Absent(reason) | Presence::Unknown(reason) => reasons.push(reason),
            }
        }
        if let Some(first) = reasons.into_iter().next() {
            wait.reason = first;
        }
        Ok(None)
    }

    fn text_is_as_wanted(&mut self, wait: &mut Wait, query: &TextQuery, gone: bool) -> Result<Option<Value>> {
        let (found, reason) = match self.await_text(wait.handle, query, &wait.search) {
            Ok(item) => (Some(item), format!("{query} is still shown.")),
            Err(error) if error.kind == ErrorKind::Gone => {
                (None, error.message.trim_end_matches(" Waited 0 ms.").into())
            }
            // Several matches are an error only for an action.
            Err(error) => {
                let first = self.find_text(wait.handle, query, &wait.search)?.into_iter().next();
                (Some(first.ok_or(error)?), format!("{query} is still shown."))
            }
        };
        wait.reason = reason;
        Ok(if gone { found.is_none().then_some(Value::Null) } else { found })
    }

    /// A dialog that opens over the element does not make it gone, so the wait stays with the window that had it.
    fn has_gone(&mut self, wait: &mut Wait) -> Result<Option<Value>> {
        let scenes = match self.scenes_to_watch(wait, true) {
            Err(error) if error.kind == ErrorKind::Gone => Vec::new(),
            scenes => scenes?,
        };
        for scene in scenes {
            wait.reason = match self.presence(&scene, wait)? {
                Presence::Absent(_) => continue,
                Presence::Unknown(reason) => reason,
                Presence::There(found) => {
                    wait.home = Some(found.scene.window.id);
                    format!(
                        "{} is still in {}.",
                        found.element.describe(60),
                        self.mention_window(&found.scene)
                    )
                }
            };
            return Ok(None);
        }
        // The script expected this, so a window that closed is not lost to it.
        self.bound(wait.handle).windows.lost = None;
        Ok(Some(Value::Null))
    }

    /// The windows to look in, the likeliest first.
    fn scenes_to_watch(&mut self, wait: &mut Wait, gone: bool) -> Result<Vec<Scene>> {
        let permit = self.survey(wait.handle)?;
        let windows = &self.session.apps[wait.handle].windows;
        let current = match wait.search.window.as_ref().map(|which| windows.named(which)) {
            None => windows.current(),
            Some(Ok(named)) => Some(named),
            Some(Err(error)) if error.kind == ErrorKind::Gone => {
                wait.reason = error.message;
                return Ok(Vec::new());
            }
            Some(Err(error)) => return Err(error),
        };
        let mut watched: Vec<_> = current.into_iter().collect();
        if gone && let Some(home) = wait.home {
            watched = windows.get(home).into_iter().collect();
        } else if wait.search.window.is_none() && gone {
            let is_covered =
                |it: &&desktop::Window| windows.blocker(it).zip(current).is_some_and(|(a, b)| a.id == b.id);
            watched.extend(windows.open.iter().filter(is_covered));
        } else if wait.search.window.is_none() {
            wait.home = wait.home.or(current.map(|window| window.id));
            let others = windows.open.iter().filter(|it| current.is_none_or(|current| current.id != it.id));
            watched.extend(others.filter(|it| {
                it.kind != WindowKind::Accessory && (!wait.known.contains(&it.id) || wait.home == Some(it.id))
            }));
        }
        if watched.is_empty() {
            wait.reason = format!("{} has no open window.", permit.app().name);
        }
        let scene = |window: &desktop::Window| Scene {
            handle: wait.handle,
            permit: permit.clone(),
            view: self.view_of(window),
            window: window.clone(),
        };
        Ok(watched.into_iter().map(scene).collect())
    }

    fn presence(&mut self, scene: &Scene, wait: &Wait) -> Result<Presence> {
        let Target::Query(query, within) = &wait.target else { return self.presence_of_element(wait) };
        let sight = match self.look_for(scene, wait.target.asks_for_menu_item(), &wait.target) {
            Err(error) if error.kind == ErrorKind::Gone => return Ok(Presence::Absent(error.message)),
            sight => sight?,
        };
        let (tree, window) = (&sight.tree, self.mention_window(scene));
        let narrowed = match within.as_ref().map(|within| self.anchored(scene, tree, query, within)) {
            None => Some((**query).clone()),
            Some(Err(error)) if error.kind == ErrorKind::Gone => None,
            Some(narrowed) => narrowed?,
        };
        let found = narrowed.as_ref().and_then(|query| match tree.pick(query, |_| true) {
            Pick::None => None,
            Pick::One(element) => Some(element),
            Pick::Several(elements) => Some(elements[0]),
        });
        if let Some(element) = found {
            return Ok(Presence::There(Box::new(Located::new(scene, tree, element))));
        }
        if tree.is_partial() || tree.is_empty() && sight.note.is_some() {
            let note = sight.note.map(|note| format!(" {note}")).unwrap_or_default();
            return Ok(Presence::Unknown(format!(
                "{window} could not be read to its end, so there is no telling whether it has {query}.{note}"
            )));
        }
        let near = narrowed.map_or(" Its within matches nothing.".into(), |query| tree.explain_none(&query));
        Ok(Presence::Absent(format!("Nothing in {window} matches {query}.{near}")))
    }

    fn presence_of_element(&mut self, wait: &Wait) -> Result<Presence> {
        match self.locate(wait.handle, &wait.target, &wait.search) {
            Ok(found) => Ok(Presence::There(Box::new(found))),
            Err(error) if error.kind == ErrorKind::Gone => {
                let windows = &mut self.bound(wait.handle).windows;
                let window = windows.current().map(|window| window.id);
                let is_partial =
                    window.and_then(|id| windows.memory(id).tree.clone()).is_some_and(|it| it.is_partial());
                let reason = error.message.trim_end_matches(" Waited 0 ms.").into();
                Ok(if is_partial { Presence::Unknown(reason) } else { Presence::Absent(reason) })
            }
            Err(error) => Err(error),
        }
    }
}

struct Wait {
    handle: usize,
    target: Target,
    search: Search,
    /// The windows that were open before. One that opens during the wait is followed if it has the element.
    known: Vec<WindowId>,
    /// The window that the wait began in or, for `gone`, that had the element.
    home: Option<WindowId>,
    reason: String,
}
