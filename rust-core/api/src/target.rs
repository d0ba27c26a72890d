//! What a script points at: elements, points, words in the picture, windows and apps.

use desktop::{Error, Point, Rect, Result, Role, WindowId, suggest};
use serde_json::Value;
use tree::{Index, Pattern, Query, STATE_FIELDS};

use crate::argument::{Fields, is_undefined, kind, pattern};
use crate::{Argument, Arguments, Languages, Parameter, Place, Recorded, TableOptions, WaitOptions};

const QUERY_FIELDS: &[&str] =
    &["role", "label", "name", "id", "value", "text", "placeholder", "help", "within", "nth", "ocr", "css"];
const MOST_DRAG_POINTS: usize = 1000;

#[derive(Clone)]
pub enum Target {
    /// In the pixels of the window's screenshot.
    Point(Point),
    Index(Index, Claim),
    /// With the target that it is `within`.
    Query(Box<Query>, Option<Box<Target>>),
    Text(Box<TextQuery>),
    /// The first of these queries that has a match.
    Any(Vec<Target>),
}

/// The fields of an element that a script passed back.
#[derive(Clone, Default)]
pub struct Claim {
    pub role: Option<String>,
    pub label: Option<String>,
    pub row: Option<String>,
}

impl Target {
    /// It names a place in the picture, and not an element.
    pub fn is_place(&self) -> bool {
        matches!(self, Self::Point(_) | Self::Text(_))
    }

    pub fn is_query(&self) -> bool {
        matches!(self, Self::Query(..) | Self::Any(_))
    }

    /// The query and its label, if the target is one string and nothing more.
    pub fn bare_label(&self) -> Option<(&Query, &str)> {
        let Self::Query(query, None) = self else { return None };
        let label = query.label.as_ref().filter(|label| !label.is_regex())?;
        (query.to_string() == label.to_string()).then(|| (&**query, label.source()))
    }

    /// What it is the first of. Any other target is alone.
    pub fn alternatives(&self) -> &[Self] {
        if let Self::Any(alternatives) = self { alternatives } else { std::slice::from_ref(self) }
    }

    /// The index that ties the target to one window.
    pub fn anchor(&self) -> Option<Index> {
        match self {
            Self::Index(index, _) => Some(*index),
            Self::Query(_, within) => within.as_ref()?.anchor(),
            Self::Point(_) | Self::Text(_) | Self::Any(_) => None,
        }
    }

    /// Its own CSS selector and those of its containers.
    pub fn selectors(&self) -> Vec<&str> {
        let Self::Query(query, within) = self else { return Vec::new() };
        query.css.as_deref().into_iter().chain(within.iter().flat_map(|it| it.selectors())).collect()
    }

    pub fn asks_for_menu_item(&self) -> bool {
        matches!(self, Self::Query(query, _) if query.role.as_ref().is_some_and(|role| role.1 == [Role::MenuItem]))
    }
}

argument!(Target, "Target", parse_target, |target, given| Recorded::Target(target.clone(), given.clone()));

fn parse_target(place: &Place, value: &Value) -> Result<Target> {
    let call = place.call;
    let unusable = |got: &str| {
        let is_option = matches!(place.name, "root" | "region");
        let name = if is_option { format!("'s {}", place.name) } else { String::new() };
        invalid!(
            "{call}{name} needs a target and got {got}. A target is an index, a label, a query such as \
             {{role: \"button\", label: \"OK\"}}, an element from find(), or [x, y]."
        )
    };
    refuse_fields(call, value, is_undefined, "undefined")?;
    if let Some(query) = TextQuery::parse(call, value)? {
        return Ok(Target::Text(Box::new(query)));
    }
    let index = |value: &Value| Index::try_from(value.as_u64()?).ok();
    let point = |x: &Value, y: &Value| Some(Target::Point(Point::new(x.as_f64()?, y.as_f64()?)));
    match value {
        Value::Null => Err(unusable("nothing (find gives null when there is no match)")),
        _ if is_undefined(value) => Err(unusable("undefined")),
        Value::Number(_) => {
            let index = index(value).ok_or_else(|| unusable("a number that is no index"))?;
            Ok(Target::Index(index, Claim::default()))
        }
        Value::Array(pair) => match (point(&value[0], &value[1]), pair.len()) {
            (Some(point), 2) => Ok(point),
            _ if pair.iter().any(is_undefined) => Err(unusable("an array that holds undefined")),
            _ => Err(unusable("an array that is not [x, y]")),
        },
        Value::String(label) if label.trim().is_empty() => Err(unusable("an empty string")),
        Value::Object(fields) if fields.is_empty() => Err(unusable("an empty object (is an await missing?)")),
        Value::Object(fields) if fields.contains_key("any") => parse_any(place, value),
        Value::Object(fields) if fields.contains_key("index") => {
            let text = |name: &str| value[name].as_str().map(String::from);
            let claim = Claim { role: text("role"), label: text("label"), row: text("row") };
            let index = index(&value["index"]).ok_or_else(|| unusable("an element with no index"))?;
            Ok(Target::Index(index, claim))
        }
        Value::Object(fields) if fields.len() == 2 && value.get("x").and(value.get("y")).is_some() => {
            point(&value["x"], &value["y"]).ok_or_else(|| unusable("an x or y that is not a number"))
        }
        Value::Object(fields) if !fields.contains_key("$regex") => parse_query(call, value),
        _ => {
            let label = pattern(value)?.ok_or_else(|| unusable(kind(value)))?;
            Ok(Target::Query(Box::new(Query { label: Some(label), ..Query::default() }), None))
        }
    }
}

fn parse_any(place: &Place, value: &Value) -> Result<Target> {
    Fields::new(place.call, "field beside any", value, &["any"])?;
    let wrong = || {
        Place::new(place.call, "any")
            .wrong(r#"a list of labels or queries, such as ["Saved", {role: "alert"}]"#)
    };
    let given = value["any"].as_array().filter(|given| !given.is_empty()).ok_or_else(wrong)?;
    let one = |given| {
        Some(parse_target(place, given)?).filter(|it| matches!(it, Target::Query(..))).ok_or_else(wrong)
    };
    given.iter().map(one).collect::<Result<_>>().map(Target::Any)
}

fn parse_query(call: &str, value: &Value) -> Result<Target> {
    let states: Vec<&str> = STATE_FIELDS.iter().map(|(name, _)| *name).collect();
    let fields = Fields::new(call, "query field", value, &[QUERY_FIELDS, &states].concat())?;
    refuse_fields(call, value, Value::is_null, "null")?;
    let css = Place::new(call, "css").deserialize(&value["css"], "a CSS selector as a string")?;
    let mut query = Query {
        role: fields.get::<Option<Pattern>>("role")?.map(roles).transpose()?,
        label: fields.get::<Option<Pattern>>("label")?.or(fields.get("name")?),
        id: fields.get("id")?,
        value: fields.get("value")?,
        placeholder: fields.get("placeholder")?,
        help: fields.get("help")?,
        text: fields.get("text")?,
        css,
        nth: fields.get("nth")?,
        ..Query::default()
    };
    for &(name, state) in STATE_FIELDS {
        match fields.get(name)? {
            Some(true) => query.set |= state,
            Some(false) => query.unset |= state,
            None => {}
        }
    }
    Ok(Target::Query(Box::new(query), fields.get::<Option<Target>>("within")?.map(Box::new)))
}

/// Dropping such a field would widen the query: `within: null` is a find that failed.
pub(crate) fn refuse_fields(call: &str, query: &Value, test: fn(&Value) -> bool, what: &str) -> Result<()> {
    let Some((name, _)) = query.as_object().into_iter().flatten().find(|(_, value)| test(value)) else {
        return Ok(());
    };
    let name = tree::clip(name, 40).escape_debug();
    Err(invalid!("In {call}, the query's {name} is {what}. Give it a value or leave it out."))
}

fn roles(word: Pattern) -> Result<(Pattern, Vec<Role>)> {
    let roles: Vec<Role> = match word.is_regex() {
        true => Role::ALL.iter().copied().filter(|role| word.matches(role.name())).collect(),
        false => Role::named(word.source()),
    };
    if roles.is_empty() {
        let names = || Role::ALL.iter().map(|role| role.name());
        let near = suggest::nearest(word.source(), names(), 4);
        let (heading, listed) =
            if near.is_empty() { ("Known", names().collect()) } else { ("Nearest", near) };
        return Err(invalid!("Unknown role {word}. {heading}: {}.", listed.join(", ")));
    }
    Ok((word, roles))
}

/// An `{ocr}` target, or an item from `getText`.
#[derive(Clone)]
pub struct TextQuery {
    pub pattern: Pattern,
    pub nth: Option<usize>,
    pub within: Option<Region>,
    pub languages: Option<Languages>,
    /// For an item: where it was, and the text of its whole run.
    pub seen: Option<(Point, Pattern)>,
}

impl TextQuery {
    /// `None` for any other kind of target.
    pub fn parse(call: &str, value: &Value) -> Result<Option<Self>> {
        if let (Some(text), Some(x), Some(y)) =
            (value["text"].as_str(), value["x"].as_f64(), value["y"].as_f64())
        {
            let seen = Some((Point::new(x, y), Pattern::words(value["partOf"].as_str().unwrap_or(text))));
            let pattern = Pattern::words(text);
            return Ok(Some(Self { pattern, nth: None, within: None, languages: None, seen }));
        }
        if value.get("ocr").is_none() {
            return Ok(None);
        }
        let fields = Fields::new(call, "field beside ocr", value, &["ocr", "nth", "within", "languages"])?;
        refuse_fields(call, value, Value::is_null, "null")?;
        let pattern: Pattern = fields.get("ocr")?;
        if pattern.source().trim().is_empty() {
            return Err(Place::new(call, "ocr").wrong("some text or a RegExp"));
        }
        let (within, languages) = (fields.get("within")?, fields.get("languages")?);
        Ok(Some(Self { pattern, nth: fields.get("nth")?, within, languages, seen: None }))
    }

    /// Where an item was when the script got it.
    pub fn seen_at(&self) -> Option<Point> {
        self.seen.as_ref().map(|seen| seen.0)
    }
}

/// As a script would write it.
impl std::fmt::Display for TextQuery {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let nth = self.nth.map(|nth| format!(", nth: {nth}")).unwrap_or_default();
        write!(formatter, "{{ocr: {}{nth}}}", self.pattern)
    }
}

/// A part of a window.
#[derive(Clone)]
pub enum Region {
    Pixels(Rect),
    Of(Target),
}

argument!(Region, "Region", |place, value| {
    let listed = match value.get("width") {
        Some(_) => ["x", "y", "width", "height"].map(|it| value[it].clone()).into(),
        None if value.is_array() => value.clone(),
        None => return Target::parse(place, value).map(Region::Of),
    };
    let [x, y, width, height] = place.deserialize(&listed, "[x, y, width, height] or a target")?;
    Ok(Region::Pixels(Rect::new(x, y, width, height)))
});

#[derive(Clone)]
pub enum WindowRef {
    Index(usize),
    Title(Pattern),
    Id(WindowId),
}

argument!(WindowRef, "WindowRef", parse_window, |window, _| Recorded::Window(window.clone()));

fn parse_window(_: &Place, value: &Value) -> Result<WindowRef> {
    let index = value.as_u64().map(|index| WindowRef::Index(index as usize));
    let id = value["id"].as_u64().map(|id| WindowRef::Id(WindowId(id)));
    let title = if value.is_number() { None } else { pattern(value)?.map(WindowRef::Title) };
    index.or(id).or(title).ok_or_else(|| {
        Error::invalid("window must be an index, a title, a RegExp or {id}. app.windows() lists them.")
    })
}

pub enum AppQuery {
    Name(String),
    Pid(u32, Option<WindowId>),
    Window(WindowId),
}

argument!(AppQuery, "string | { pid: number } | { windowId: number }", |place, value| {
    const USAGE: &str =
        r#"getApp takes a name, an id, "pid:123", {pid} or {windowId}. gb.listApps() has them."#;
    let usage = || Error::invalid(USAGE);
    if let Some(name) = value.as_str().map(str::trim).filter(|name| !name.is_empty()) {
        return match name.strip_prefix("pid:") {
            Some(pid) => Ok(AppQuery::Pid(pid.trim().parse().map_err(|_| usage())?, None)),
            None => Ok(AppQuery::Name(name.into())),
        };
    }
    if !value.is_object() {
        return Err(usage());
    }
    refuse_fields(place.call, value, is_undefined, "undefined")?;
    Fields::new(place.call, "field", value, &["pid", "windowId"])?;
    let pid = Place::new(place.call, "pid").deserialize(&value["pid"], "a process id")?;
    let window: Option<u64> =
        Place::new(place.call, "windowId").deserialize(&value["windowId"], "a window's id")?;
    match (pid, window.map(WindowId)) {
        (Some(pid), window) => Ok(AppQuery::Pid(pid, window)),
        (None, window) => window.map(AppQuery::Window).ok_or_else(usage),
    }
});

/// The optional target of a call that enters text or keys.
pub struct KeyTarget(pub Option<Target>);

argument!(KeyTarget, "Target | null", |place, value| Option::parse(place, value).map(Self);
    /// `typeText("Name", row.name)` must not type "Name" when the row has no name.
    fn take(arguments: &mut Arguments, name: &str) -> Result<Self> {
        let second = arguments.peek(1);
        let is_given =
            second.is_string() || is_undefined(second) || (second.is_null() && arguments.rest.len() > 1);
        Ok(Self(if is_given { arguments.take_one(name)? } else { None }))
    }
);

/// The optional target of `table`, whose options may come first.
pub struct TableTarget(pub Option<Target>);

argument!(TableTarget, "Target | null", |place, value| if is_undefined(value) { Ok(Self(None)) } else { Option::parse(place, value).map(Self) };
    fn take(arguments: &mut Arguments, name: &str) -> Result<Self> {
        let first = arguments.peek(0);
        if has_field_of(first, &Parameter::of::<TableOptions>("")) {
            return Ok(Self(None));
        }
        arguments.advance(Recorded::Omitted);
        Self::parse(&Place::new(arguments.call, name), first)
    }
);

/// The optional target of `text`. A `null` is still an error, as it is what a failed `find` gives.
pub struct TextTarget(pub Option<Target>);

argument!(TextTarget, "Target", |place, value| Target::parse(place, value).map(|it| Self(Some(it)));
    fn take(arguments: &mut Arguments, name: &str) -> Result<Self> {
        let is_left_out = arguments.rest.is_empty() || has_field_of(arguments.peek(0), &Parameter::of::<WaitOptions>(""));
        if is_left_out { Ok(Self(None)) } else { arguments.take_one(name) }
    }
);

/// Whether options stand where an optional target could.
fn has_field_of(value: &Value, options: &Parameter) -> bool {
    options.field_names().iter().any(|option| value.get(option).is_some())
}

/// The places that a drag goes through: two arguments, or one list.
pub struct Stops(pub Vec<Target>);

impl Argument for Stops {
    const TYPE: &'static str = "Point[]";

    fn parse(place: &Place, value: &Value) -> Result<Self> {
        let stops = value.as_array().filter(|stops| (2..=MOST_DRAG_POINTS).contains(&stops.len()));
        let stops = stops
            .ok_or_else(|| invalid!("drag takes (from, to), or a list of 2 to {MOST_DRAG_POINTS} points."))?;
        stops.iter().map(|stop| Target::parse(place, stop)).collect::<Result<_>>().map(Self)
    }

    fn recorded(&self, given: &Value) -> Recorded {
        Recorded::Targets(self.0.iter().cloned().zip(given.as_array().cloned().unwrap_or_default()).collect())
    }

    fn take(arguments: &mut Arguments, name: &str) -> Result<Self> {
        if arguments.peek(0).as_array().is_some_and(|stops| stops.iter().any(|stop| !stop.is_number())) {
            return arguments.take_one(name);
        }
        Ok(Self(vec![arguments.take_one("from")?, arguments.take_one("to")?]))
    }
}
