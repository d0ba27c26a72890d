//! What one action did, and its line in the action log.

use desktop::{App, Error, ErrorKind, Point};
use serde_json::{Map, Value, json};
use tree::{Element, clip};

use crate::Script;
use crate::export::Trail;

#[derive(Default)]
pub struct Step {
    /// The script asked for the foreground route.
    pub foreground: bool,
    /// `None` until something is sent.
    pub route: Option<&'static str>,
    pub uncertain: bool,
    pub subject: Option<String>,
    pub trail: Trail,
    arguments: Map<String, Value>,
}

impl Step {
    pub fn new(foreground: bool) -> Self {
        Self { foreground, ..Self::default() }
    }

    pub fn note(&mut self, name: &str, value: impl Into<Value>) {
        self.arguments.insert(name.into(), value.into());
    }

    pub fn note_element(&mut self, element: &Element) {
        let (role, label) = (element.node.role.name(), clip(&element.node.label, 80));
        self.note_target(element.mention(), json!({ "index": element.index, "role": role, "label": label }));
    }

    pub fn note_point(&mut self, pixel: Point) {
        let [x, y] = [pixel.x, pixel.y].map(|coordinate| coordinate.round() as i64);
        self.note_target(format!("[{x}, {y}]"), json!([x, y]));
    }

    /// A drag has several: the first is its `target`, and the last its `to`.
    fn note_target(&mut self, mention: String, target: Value) {
        self.note(if self.subject.is_none() { "target" } else { "to" }, target);
        self.subject.get_or_insert(mention);
    }
}

impl Script<'_> {
    /// Notes text by its length, and in full only if the user asked for that and it cannot be a password.
    pub(crate) fn note_text(&mut self, name: &str, text: &str, may_be_secret: bool) {
        self.trail_typing();
        if may_be_secret {
            self.step.note("secret", true);
        } else if self.config.log.text {
            self.step.note(name, text);
        }
        self.step.note("length", text.encode_utf16().count());
    }

    pub(crate) fn log_launch(&mut self, app: &App, error: Option<&Error>) {
        self.log_action(app, "launch", Step::default(), error);
    }

    pub(super) fn log_action(&mut self, app: &App, action: &str, step: Step, error: Option<&Error>) {
        if !self.config.log.enabled {
            return;
        }
        // An error's message can quote the app's text, so only its kind is kept.
        let outcome = match error.map(|error| error.kind) {
            _ if step.uncertain => "uncertain",
            None => "ok",
            Some(ErrorKind::Refused) => "refused",
            Some(ErrorKind::Stopped) => "stopped",
            Some(_) => "error",
        };
        let title = self.title.as_deref().map(|title| clip(title, 200));
        let opening = [
            ("client", json!(self.client)),
            ("step", json!(title)),
            ("app", json!(app.name)),
            ("action", json!(action)),
        ];
        let closing = [("route", json!(step.route)), ("outcome", json!(outcome))];
        let owned = |(name, value): (&str, Value)| (name.to_owned(), value);
        let entry = opening.map(owned).into_iter().chain(step.arguments).chain(closing.map(owned)).collect();
        if let Err(error) = self.session.shared.log.append(entry) {
            self.output.notice(&format!("Warning: the action log could not be written: {error}"));
        }
    }
}
