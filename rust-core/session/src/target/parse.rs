use desktop::{Error, Point, Result, Role, suggest};
use serde_json::Value;
use tree::{Index, Pattern, Query, STATE_FIELDS};

use super::{Claim, Target};
use crate::args::{self, Options};
use crate::ocr::TextQuery;

const QUERY_FIELDS: &[&str] =
    &["role", "label", "name", "id", "value", "text", "placeholder", "within", "nth", "ocr", "css"];

impl Target {
    pub fn parse(call: &str, value: &Value) -> Result<Self> {
        let unusable = |got: &str| {
            Error::invalid(format!(
                "{call} needs a target and got {got}. A target is an index, a label, a query such as \
                 {{role: \"button\", label: \"OK\"}}, an element from find(), or [x, y]."
            ))
        };
        if let Some(query) = TextQuery::parse(call, value)? {
            return Ok(Self::Text(Box::new(query)));
        }
        match value {
            Value::Null => Err(unusable("nothing (find gives null when there is no match)")),
            Value::Number(_) => Ok(Self::Index(
                index(value).ok_or_else(|| unusable("a number that is no index"))?,
                Claim::default(),
            )),
            Value::Array(_) => {
                point(value).map(Self::Point).ok_or_else(|| unusable("an array that is not [x, y]"))
            }
            Value::String(label) if label.trim().is_empty() => Err(unusable("an empty string")),
            Value::Object(fields) if fields.is_empty() => {
                Err(unusable("an empty object (is an await missing?)"))
            }
            Value::Object(fields) if fields.contains_key("index") => {
                let text = |name: &str| value[name].as_str().map(String::from);
                let claim = Claim { role: text("role"), label: text("label"), row: text("row") };
                Ok(Self::Index(
                    index(&value["index"]).ok_or_else(|| unusable("an element with no index"))?,
                    claim,
                ))
            }
            Value::Object(fields)
                if fields.len() == 2 && fields.contains_key("x") && fields.contains_key("y") =>
            {
                let pair = Value::from(vec![value["x"].clone(), value["y"].clone()]);
                point(&pair).map(Self::Point).ok_or_else(|| unusable("an x or y that is not a number"))
            }
            Value::Object(fields) if !fields.contains_key("$regex") => query(call, value),
            _ => match args::pattern(value)? {
                Some(label) => {
                    Ok(Self::Query(Box::new(Query { label: Some(label), ..Query::default() }), None))
                }
                None => Err(unusable(args::kind(value))),
            },
        }
    }

    pub fn parse_optional(call: &str, value: &Value) -> Result<Option<Self>> {
        (!value.is_null()).then(|| Self::parse(call, value)).transpose()
    }
}

fn index(value: &Value) -> Option<Index> {
    value.as_u64()?.try_into().ok()
}

fn point(value: &Value) -> Option<Point> {
    let [x, y] = value.as_array()?.as_slice() else { return None };
    Some(Point::new(x.as_f64()?, y.as_f64()?))
}

fn query(call: &str, value: &Value) -> Result<Target> {
    let states: Vec<&str> = STATE_FIELDS.iter().map(|(name, _)| *name).collect();
    let fields = Options::new(call, "query field", value, &[QUERY_FIELDS, &states])?;
    refuse_null_fields(call, value)?;
    let mut query = Query {
        role: fields.pattern("role")?.map(|word| roles(word, fields.raw("role").is_string())).transpose()?,
        label: fields.pattern("label")?.or(fields.pattern("name")?),
        id: fields.pattern("id")?,
        value: fields.pattern("value")?,
        placeholder: fields.pattern("placeholder")?,
        text: fields.pattern("text")?,
        css: fields.get("css", "a CSS selector as a string")?,
        nth: fields.count("nth", 0..=usize::MAX)?,
        ..Query::default()
    };
    for &(name, state) in STATE_FIELDS {
        match fields.flag(name)? {
            Some(true) => query.set |= state,
            Some(false) => query.unset |= state,
            None => {}
        }
    }
    Ok(Target::Query(Box::new(query), Target::parse_optional(call, fields.raw("within"))?.map(Box::new)))
}

/// Dropping one would widen the query: `within: null` is a find that failed.
pub(crate) fn refuse_null_fields(call: &str, query: &Value) -> Result<()> {
    match query.as_object().into_iter().flatten().find(|(_, value)| value.is_null()) {
        Some((name, _)) => Err(Error::invalid(format!(
            "In {call}, the query's {name} is null. Give it a value or leave it out."
        ))),
        None => Ok(()),
    }
}

fn roles(word: Pattern, is_string: bool) -> Result<(Pattern, Vec<Role>)> {
    let roles: Vec<Role> = match is_string {
        true => Role::named(word.source()),
        false => Role::ALL.iter().copied().filter(|role| word.matches(role.name())).collect(),
    };
    if roles.is_empty() {
        let names = || Role::ALL.iter().map(|role| role.name());
        let near = suggest::nearest(word.source(), names(), 4);
        let (heading, listed) =
            if near.is_empty() { ("Known", names().collect()) } else { ("Nearest", near) };
        return Err(Error::invalid(format!("Unknown role {word}. {heading}: {}.", listed.join(", "))));
    }
    Ok((word, roles))
}
