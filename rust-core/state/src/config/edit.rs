//! Changes to the config's syntax tree, which keeps comments and layout.

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject};
use serde_json::Value;

use super::keys::{self, Kind};
use super::origin_of_entry;

/// Adds the app to a list unless it is there already.
pub(super) fn add(root: &CstObject, list: &str, app: &str) {
    if entries(root, list, app).is_empty() {
        root.array_value_or_set(list)
            .append(origin_of_entry(app).unwrap_or_else(|| app.trim().into()).into());
    }
}

/// Whether the app was on the list.
pub(super) fn remove(root: &CstObject, list: &str, app: &str) -> bool {
    let found = entries(root, list, app);
    let any = !found.is_empty();
    found.into_iter().for_each(CstNode::remove);
    any
}

fn entries(root: &CstObject, list: &str, app: &str) -> Vec<CstNode> {
    let folded = |name: &str| origin_of_entry(name).unwrap_or_else(|| name.trim().to_lowercase());
    let mut items = root.array_value(list).map(|array| array.elements()).unwrap_or_default();
    items.retain(|item| {
        let name = item.as_string_lit().and_then(|literal| literal.decoded_value().ok());
        name.is_some_and(|name| folded(&name) == folded(app))
    });
    items
}

/// Reads a value as typed in a shell: JSON, or a bare word where the key takes a string.
pub(super) fn parse_setting(key: &str, typed: &str) -> Result<Value, String> {
    let kind = keys::kind_of(key).ok_or_else(|| {
        format!("There is no config key {key:?}.{} `glovebox config` lists the keys.", keys::hint(key))
    })?;
    let value = match serde_json::from_str(typed) {
        Ok(json) => json,
        Err(_) => Value::from(typed),
    };
    kind.accept(&value).ok_or_else(|| {
        let quoting = if kind == Kind::List { " Put the list in single quotes for the shell." } else { "" };
        format!("{key:?} must be {}, not {typed:?}.{quoting}", kind.describe())
    })
}

pub(super) fn set(root: &CstObject, key: &str, value: &Value) {
    let (object, name) = match key.split_once('.') {
        Some((section, name)) => (root.object_value_or_set(section), name),
        None => (root.clone(), key),
    };
    match object.get(name) {
        Some(property) => property.set_value(input(value)),
        None => drop(object.append(name, input(value))),
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(switch) => CstInputValue::Bool(*switch),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(name, value)| (name.clone(), input(value))).collect())
        }
    }
}
