//! Cuts into JSON with comments. The parser only finds the places, so no other byte can change.

use jsonc_parser::ast::{self, Object};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Value, json};

use super::document::{at, line_start, without_member};

fn root(text: &str) -> Result<Option<Object<'_>>, String> {
    let syntax = ParseOptions {
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        allow_single_quoted_strings: false,
        allow_non_finite_numbers: false,
        ..ParseOptions::default()
    };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &syntax)
        .map_err(|error| at(text, error.range().start, error.kind()))?;
    match parsed.value {
        None => Ok(None),
        Some(ast::Value::Object(object)) => Ok(Some(object)),
        Some(other) => Err(at(text, other.start(), "the file must hold an object, in { and }")),
    }
}

/// Of two with one name, clients read the later.
fn member<'a, 't>(object: &'a Object<'t>, key: &str) -> Option<&'a ast::ObjectProp<'t>> {
    object.properties.iter().rfind(|property| property.name.as_str() == key)
}

pub fn parse(text: &str) -> Result<Value, String> {
    Ok(root(text)?.map_or_else(|| json!({}), |object| ast::Value::Object(object).into()))
}

/// Where to put which text so that `keys` lead to `entry`.
pub fn insertion(text: &str, mut keys: &[&str], entry: &Value) -> Result<(usize, String), String> {
    let nested = |keys: &[&str]| keys.iter().rfold(entry.clone(), |inner, key| json!({*key: inner}));
    let Some(root) = root(text)? else {
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        return Ok((text.len(), format!("{gap}{}\n", pretty(&nested(keys), "  "))));
    };
    let first_indent =
        |object: &Object| object.properties.first().map(|first| indent_at(text, first.start()));
    let step = first_indent(&root).filter(|indent| !indent.is_empty()).unwrap_or("  ");
    let mut object = &root;
    while let Some(found) = member(object, keys[0]).filter(|_| keys.len() > 1) {
        let wrong =
            || at(text, found.value.start(), format!("{:?} must be an object, in {{ and }}", keys[0]));
        object = found.value.as_object().ok_or_else(wrong)?;
        keys = &keys[1..];
    }
    let outer = indent_at(text, object.start());
    let indent = first_indent(object).filter(|own| own.len() > outer.len());
    let indent = indent.map_or_else(|| format!("{outer}{step}"), String::from);
    let body = pretty(&nested(&keys[1..]), step).replace('\n', &format!("\n{indent}"));
    let ending = match object.properties.is_empty() {
        false => ",".into(),
        true if object.text(text).contains('\n') => String::new(),
        true => format!("\n{outer}"),
    };
    // It goes first, where it needs no comma after another's value, but below a comment on the brace's line.
    let inside = object.start() + 1;
    let line = text[inside..].lines().next().unwrap_or_default();
    let offset = if line.trim_start().starts_with("//") { inside + line.len() } else { inside };
    Ok((offset, format!("\n{indent}{:?}: {body}{ending}", keys[0])))
}

/// The text without the member at `keys`. With `only_if_blank`, anything but an empty object stays.
pub fn remove(text: &str, keys: &[&str], only_if_blank: bool) -> Option<String> {
    let root = root(text).ok()??;
    let (last, outer) = keys.split_last()?;
    let object = outer.iter().try_fold(&root, |object, key| member(object, key)?.value.as_object())?;
    let found = member(object, last)?;
    if only_if_blank && !is_blank(found.value.text(text)) {
        return None;
    }
    let previous = object.properties.iter().rfind(|other| other.end() <= found.start());
    Some(without_member(text, found.start()..found.end(), previous.map(Ranged::end)))
}

pub fn is_blank(text: &str) -> bool {
    matches!(text.split_whitespace().collect::<String>().as_str(), "" | "{}")
}

fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..offset];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn pretty(value: &Value, step: &str) -> String {
    let mut bytes = Vec::new();
    let mut serializer =
        Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(step.as_bytes()));
    value.serialize(&mut serializer).expect("writing JSON to memory cannot fail");
    String::from_utf8_lossy(&bytes).into()
}
