//! From a call that succeeded to its entry in the record.

use desktop::{Platform, Window};
use serde_json::{Map, Value};

use super::code;
use super::record::{Entry, Place};
use super::secrets::{Secrets, is_password};
use super::targets::Targets;
use super::trail::Trail;
use crate::Script;
use crate::args::Args;

/// A `fill` longer than this gets a line for each field.
const LINE_CHARS: usize = 80;
const LOST: &str = "A step is missing here: its element could not be written as a query.";
const HALF_DONE: &str = "These are the fields that were set before this fill failed.";
const BLIND: &str = "This window shows no fields. If this is a password, replace it with an argument.";

impl Script<'_> {
    /// Answers a call that is no action, and keeps what a replay needs of it.
    pub(crate) fn dispatch_and_record(&mut self, method: &str, params: Value) -> desktop::Result<Value> {
        if !matches!(method, "getApp" | "waitFor" | "expect") {
            return self.dispatch(method, params);
        }
        let args = Args::new(method, &params);
        let before = (args.handle < self.session.apps.len()).then(|| self.begin_trail(&args));
        let answer = self.dispatch(method, params.clone())?;
        if let Some(mut trail) = before.filter(|_| method != "getApp") {
            trail.before.extend(self.begin_trail(&args).before);
            trail.options_at = Some(1);
            self.record(&args, &trail, true);
        } else if let Some(name) = args.get(0).as_str().filter(|name| !name.trim().starts_with("pid:"))
            && let Some(handle) = answer["app"].as_u64()
        {
            self.session.record.names.insert(handle as usize, name.into());
        }
        Ok(answer)
    }

    pub(crate) fn record(&mut self, args: &Args, trail: &Trail, succeeded: bool) {
        let at_password = self.session.record.at_password;
        if let Some(aim) = trail.aims.last() {
            self.session.record.at_password = is_password(&aim.located.element);
        } else if args.call == "pressKey" || args.get(0).as_str().is_some_and(|it| it.contains(['\t', '\n']))
        {
            self.session.record.at_password = false;
        }
        if !succeeded && trail.fields_set.is_empty() {
            return;
        }
        let mut writer = Writer { targets: Targets::new(trail), secrets: Secrets::new(trail, at_password) };
        let place = self.place(args, trail);
        let (code, code_in_window) = match args.call.strip_suffix("Window") {
            Some(verb) => (control_window(verb, args, place.as_ref()), None),
            None if args.call.ends_with("Dialog") => (answer_dialog(args), None),
            None => {
                let only = (!succeeded).then_some(trail.fields_set.as_slice());
                let written = writer.arguments(args, only, || self.platform());
                with_options(args, written, trail, place.as_ref())
            }
        };
        let Writer { targets, secrets } = writer;
        let is_blind = trail.typed_in.as_ref().is_some_and(|tree| tree.is_empty());
        let mut entry = Entry {
            handle: args.handle,
            binding: self.binding(args),
            is_tab: self.is_tab(args.handle),
            foreground: args.foreground,
            title: self.title.as_deref().map(|title| tree::clip(title, 200).into()),
            code,
            code_in_window,
            secrets: secrets.left_out,
            place,
            has_point: targets.kept_point,
            waits: targets.has_query,
            remark: (!succeeded).then_some(HALF_DONE).or(is_blind.then_some(BLIND)),
        };
        if targets.lost_index {
            entry =
                Entry { code: String::new(), secrets: Vec::new(), remark: Some(LOST), place: None, ..entry };
        }
        self.session.record.push(entry);
    }

    fn binding(&self, args: &Args) -> String {
        let app = &self.session.apps[args.handle].app;
        if let Some(tab) = &app.tab {
            let url = crate::web::without_secrets(&tab.url);
            return format!("gb.getTab({{url: {}}}, {{emit: false}})", code::string(&url));
        }
        let name = code::string(self.session.record.names.get(&args.handle).unwrap_or(&app.name));
        let foreground = if args.foreground { ", foreground: true" } else { "" };
        format!("gb.getApp({name}, {{emit: false{foreground}}})")
    }

    pub(crate) fn record_opening(&mut self, handle: usize, url: &str, options: &Value) {
        let mut options = options.as_object().cloned().unwrap_or_default();
        options.insert("emit".into(), false.into());
        let trail = Trail::default();
        let mut secrets = Secrets::new(&trail, false);
        let binding = format!("gb.openTab({}, {})", secrets.url(url), code::literal(&options.into()));
        let title = self.title.as_deref().map(|title| tree::clip(title, 200).into());
        self.session.record.push(Entry {
            handle,
            binding,
            is_tab: true,
            title,
            secrets: secrets.left_out,
            ..Entry::default()
        });
    }

    fn place(&mut self, args: &Args, trail: &Trail) -> Option<Place> {
        let windows = &self.bound(args.handle).windows;
        let earlier = || trail.before.iter().map(|(window, _)| window);
        let known = || windows.open.iter().chain(earlier());
        let window: &Window = match args.get(0)["id"].as_u64().filter(|_| args.call.ends_with("Window")) {
            Some(id) => earlier().chain(&windows.open).find(|window| window.id.0 == id)?,
            None if args.call == "quit" => return None,
            None => trail.window.as_ref().or(windows.current())?,
        };
        let title = tree::Pattern::words(&window.title);
        let is_unique = known().all(|other| other.id == window.id || !title.matches(&other.title));
        let mut open: Vec<_> = earlier().map(|other| other.id).chain([window.id]).collect();
        open.sort();
        open.dedup();
        let aimed = trail.aims.first().map(|aim| &aim.located.tree);
        let tree = trail.typed_in.as_ref().or(aimed).or_else(|| {
            trail.before.iter().find(|(other, _)| other.id == window.id).and_then(|(_, tree)| tree.as_ref())
        });
        Some(Place {
            id: window.id,
            title: (is_unique && !window.title.trim().is_empty()).then(|| window.title.clone()),
            size: [window.frame.width, window.frame.height].map(|side| side.round() as i64),
            modal: window.modal,
            was_current: trail.current == Some(window.id) || earlier().all(|other| other.id != window.id),
            open,
            root: tree.map(|tree| tree.lasting_query(tree.root(), |_| true).to_string()),
        })
    }
}

struct Writer<'t> {
    targets: Targets<'t>,
    secrets: Secrets<'t>,
}

impl Writer<'_> {
    /// The code of each argument. An action's first argument is its target, unless it is named here.
    fn arguments(
        &mut self,
        args: &Args,
        only: Option<&[usize]>,
        platform: impl Fn() -> Platform,
    ) -> Vec<String> {
        let (first, second) = (args.get(0), args.get(1));
        let leading = match args.call {
            "typeText" | "pressKey" | "paste" => {
                let target = second.is_string().then_some(first);
                let text = if target.is_some() { second } else { first };
                let field = match target.filter(|target| !target.is_null()) {
                    Some(target) => self.targets.element(target),
                    None => self.secrets.focused(),
                };
                let text = match (args.call, text.as_str().unwrap_or_default()) {
                    ("typeText", text) => self.secrets.text(field, text),
                    ("pressKey", keys) => self.secrets.keys(field, keys, platform()),
                    _ => self.secrets.value(field, text),
                };
                target.map(|target| self.targets.write(target)).into_iter().chain([text]).collect()
            }
            "setCookies" | "storage" => vec![self.secrets.stored(args.call)],
            "evaluate" | "emulate" | "route" | "unroute" | "clearCookies" => Vec::new(),
            "setValue" => self.field(first, second).into(),
            "fill" => vec![self.fill(first, only)],
            "drag" => match first.as_array().filter(|stops| stops.iter().any(|stop| !stop.is_number())) {
                Some(stops) => vec![code::list(stops.iter().map(|stop| self.targets.write(stop)))],
                None => vec![self.targets.write(first), self.targets.write(second)],
            },
            "goto" => vec![self.secrets.url(first.as_str().unwrap_or_default())],
            "menu" | "activate" | "quit" | "back" | "forward" | "reload" | "close" => Vec::new(),
            _ => vec![self.targets.write(first)],
        };
        let rest = args.all().iter().skip(leading.len()).map(code::literal);
        leading.into_iter().chain(rest).collect()
    }

    fn field(&mut self, target: &Value, value: &Value) -> [String; 2] {
        [self.targets.write(target), self.secrets.value(self.targets.element(target), value)]
    }

    fn fill(&mut self, fields: &Value, only: Option<&[usize]>) -> String {
        // A number is an index, unless a field had it as its label.
        let key = |name: &String| {
            let label = Value::from(name.as_str());
            let index = name.parse::<u32>().ok().filter(|_| self.targets.element(&label).is_none());
            index.map_or(label, Value::from)
        };
        let given: Vec<(Value, &Value)> = match fields {
            Value::Object(fields) => fields.iter().map(|(name, value)| (key(name), value)).collect(),
            pairs => pairs.as_array().into_iter().flatten().map(|pair| (pair[0].clone(), &pair[1])).collect(),
        };
        let kept = given.iter().enumerate().filter(|(at, _)| only.is_none_or(|only| only.contains(at)));
        let pairs: Vec<[String; 2]> = kept.map(|(_, (target, value))| self.field(target, value)).collect();
        // As a key, a number would be an index, and a repeated label would be lost.
        let is_key = |(at, [target, _]): (usize, &[String; 2])| {
            target.starts_with('"')
                && target.trim_matches('"').parse::<u64>().is_err()
                && pairs[..at].iter().all(|[earlier, _]| earlier != target)
        };
        let (open, close, items): (_, _, Vec<String>) = match pairs.iter().enumerate().all(is_key) {
            true => ('{', '}', pairs.iter().map(|pair| pair.join(": ")).collect()),
            false => ('[', ']', pairs.iter().map(|pair| format!("[{}]", pair.join(", "))).collect()),
        };
        match items.join(", ") {
            line if line.len() <= LINE_CHARS => format!("{open}{line}{close}"),
            _ => format!("{open}\n  {},\n{close}", items.join(",\n  ")),
        }
    }
}

/// The call with no window index or id, and with its window's title in their place.
fn with_options(
    args: &Args,
    written: Vec<String>,
    trail: &Trail,
    place: Option<&Place>,
) -> (String, Option<String>) {
    let names_window = args.all().iter().skip(1).rposition(|value| value.get("window").is_some());
    let at = trail.options_at.or(names_window.map(|at| at + 1));
    let mut options: Map<String, Value> =
        at.and_then(|at| args.get(at).as_object()).cloned().unwrap_or_default();
    let write = |options: &Map<String, Value>| {
        let mut written = written.clone();
        if let Some(at) = at {
            written.resize(at, "null".into());
            written.extend((!options.is_empty()).then(|| code::literal(&options.clone().into())));
        }
        while written.last().is_some_and(|last| last == "null") {
            written.pop();
        }
        format!("{}({})", args.call, written.join(", "))
    };
    if options.get("window").is_some_and(|which| which.is_string() || which.get("$regex").is_some()) {
        return (write(&options), Some(write(&options)));
    }
    options.shift_remove("window");
    let plain = write(&options);
    let title = place.and_then(|place| place.title.clone()).filter(|_| at.is_some());
    let in_window = title.map(|title| {
        options.insert("window".into(), title.into());
        write(&options)
    });
    (plain, in_window)
}

fn answer_dialog(args: &Args) -> String {
    let text = args.get(1).as_str().map(code::string).unwrap_or_default();
    format!("dialog().then((dialog) => dialog.{}({text}))", args.call.trim_end_matches("Dialog"))
}

fn control_window(verb: &str, args: &Args, place: Option<&Place>) -> String {
    let rest: Vec<String> = args.all().iter().skip(1).map(code::literal).collect();
    format!("{}.{verb}({})", place.map_or("window()".into(), Place::handle), rest.join(", "))
}

impl Place {
    /// The call that gives this window's controls.
    pub(super) fn handle(&self) -> String {
        let title = self.title.as_deref().filter(|_| self.open.len() > 1);
        format!("window({})", title.map(code::string).unwrap_or_default())
    }
}
