//! Filling in a form, and saying how far that got.

use desktop::{Error, ErrorKind, Node, Result, Role, States};
use serde_json::{Value, json};
use tree::{Element, Pattern, Query, quote};

use super::offer::listed;
use super::select::{radio_buttons, shows_choices};
use crate::Script;
use crate::act::holds_value;
use crate::args::{self, Args};
use crate::target::{Located, Search, Target};

struct Field<'a> {
    /// How errors name it.
    name: String,
    target: Target,
    /// For a key that is a whole number: the index that it is, unless a field has it as its label.
    as_index: Option<Target>,
    value: &'a Value,
}

impl Script<'_> {
    pub(crate) fn fill(&mut self, args: &Args) -> Result<Value> {
        let (_, search) = self.action_options(args, 1, &[])?;
        let (fields, search) = (parse_fields(args.get(0))?, search.suiting(is_field));
        let (mut shown, mut logged): (Vec<Located>, _) = (Vec::new(), Vec::new());
        for (position, field) in fields.iter().enumerate() {
            let outcome = self.fill_field(args.handle, field, &search, &mut logged);
            self.step.note("fields", logged.clone());
            shown.push(outcome.map_err(|error| half_done(error, &fields, position))?);
            self.step.trail.fields_set.push(position);
        }
        self.check_again(&fields, &shown).map(|()| Value::Null)
    }

    /// Returns the element that shows the value, as it is afterwards.
    fn fill_field(
        &mut self,
        handle: usize,
        field: &Field,
        search: &Search,
        log: &mut Vec<Value>,
    ) -> Result<Located> {
        self.settle_for_action(handle)?;
        let control = self.locate_field(handle, field, search)?;
        let (node, text) = (control.node(), as_text(field.value));
        let is_secret = node.role == Role::PasswordField;
        self.check_password_rule(is_secret)?;
        let mut entry = json!({ "role": node.role.name(), "label": tree::clip(control.element.name(), 80) });
        match &text {
            Some(_) if is_secret => entry["secret"] = true.into(),
            Some(text) if self.config.log.text => entry["value"] = text.as_str().into(),
            text => entry["length"] = text.as_ref().map(|text| text.encode_utf16().count()).into(),
        }
        log.push(entry);
        let is_group = !holds_value(node) && (shows_choices(node) || !radio_buttons(&control).is_empty());
        let shower = match (text, args::pattern(field.value)?) {
            (_, Some(choice)) if is_group => self.choose(&control, &choice)?,
            // "Yes" and "No" are what a radio group's true and false are called.
            (Some(flag), None) if is_group => {
                self.choose(&control, &Pattern::words(if flag == "true" { "Yes" } else { "No" }))?
            }
            (Some(text), _) => self.set_located(&control, &text).map(|()| control)?,
            (None, Some(choice)) if node.role == Role::ComboBox => self.choose(&control, &choice)?,
            (None, _) => {
                return Err(Error::invalid(format!(
                    "{} takes no RegExp. Give its value.",
                    control.mention()
                )));
            }
        };
        let latest = self.bound(handle).windows.memory(shower.scene.window.id).tree.clone();
        let now =
            latest.and_then(|tree| Some(Located::new(&shower.scene, &tree, tree.get(shower.element.index)?)));
        Ok(now.unwrap_or(shower))
    }

    fn locate_field(&mut self, handle: usize, field: &Field, search: &Search) -> Result<Located> {
        let mut target = &field.target;
        if let (Some(index), Target::Query(label, _)) = (&field.as_index, target) {
            let scene = self.scene(handle, search.window.as_ref())?;
            if !self
                .look(&scene, false)?
                .tree
                .search(label)
                .iter()
                .any(|it| holds_value(&it.node) && it.node.role != Role::Cell)
            {
                target = index;
            }
        }
        self.locate_for_step(handle, target, search).map_err(|error| {
            let is_missing = error.kind == ErrorKind::Gone && matches!(target, Target::Query(..));
            let sight = is_missing
                .then(|| self.scene(handle, search.window.as_ref()).and_then(|it| self.look(&it, false)));
            let Some(Ok(sight)) = sight else { return error };
            let is_listed =
                |it: &&Element| is_field(&it.node) && !matches!(it.node.role, Role::Cell | Role::TabList);
            let names = listed(sight.tree.elements().iter().filter(is_listed).map(Element::name));
            Error::gone(format!("{error} The fields there: {names}."))
        })
    }

    /// A later field can undo an earlier one, as a country does its town.
    fn check_again(&mut self, fields: &[Field], shown: &[Located]) -> Result<()> {
        let Some(last) = shown.last().filter(|_| shown.len() > 1) else { return Ok(()) };
        self.settle_for_read(last.scene.handle)?;
        let (mut undone, mut unseen, mut latest) = (Vec::new(), Vec::new(), None);
        for (position, (field, set)) in fields.iter().zip(shown).enumerate() {
            if shown[position + 1..].iter().any(|later| later.element.index == set.element.index) {
                continue;
            }
            if latest.as_ref().is_none_or(|(window, _)| *window != set.scene.window.id) {
                latest = match self.look(&set.scene, false) {
                    Err(error) if error.kind == ErrorKind::Gone => None,
                    sight => Some((set.scene.window.id, sight?.tree)),
                };
            }
            let now = latest
                .as_ref()
                .and_then(|(_, tree)| tree.get(set.element.index).or_else(|| successor(set, tree)));
            match now {
                None => unseen.push(field.name.as_str()),
                Some(now) if holding(&now.node) == holding(set.node()) => {}
                Some(now) => undone.push(format!("{} {}", field.name, state_of(&now.node))),
            }
        }
        if !unseen.is_empty() {
            let names = unseen.join(", ");
            self.output
                .notice(&format!("Note: {names} took its value, and was no longer shown when fill ended."));
        }
        if undone.is_empty() {
            return Ok(());
        }
        Err(Error::failed(format!(
            "fill set every field, and then the app changed some: {}. The rest hold their values. Fill these again, after the fields that affect them.",
            undone.join("; ")
        )))
    }
}

/// The same field in a form that was rebuilt.
fn successor<'t>(set: &Located, tree: &'t tree::Tree) -> Option<&'t Element> {
    let query: Query = set.tree.query_for(&set.element);
    match tree.search(&query)[..] {
        [only] if query.nth.is_none() && !set.element.name().is_empty() => Some(only),
        _ => None,
    }
}

/// As much of a field as is its value. A number is the same however it is written.
fn holding(node: &Node) -> impl PartialEq {
    let is_item = matches!(node.role, Role::Tab | Role::Row | Role::ListItem | Role::TreeItem)
        || node.role == Role::Cell && !node.is(States::EDITABLE);
    let telling = if is_item { States::SELECTED } else { States::CHECKED | States::MIXED };
    let text = node.value.clone().filter(|_| node.range.is_none()).unwrap_or_default();
    (text, node.secret_length, node.range.map(|range| range.now), node.states & telling)
}

fn state_of(node: &Node) -> String {
    match &node.value {
        _ if node.role == Role::PasswordField => "holds another number of characters".into(),
        _ if node.role == Role::RadioButton => format!("no longer has {} chosen", quote(&node.label, 60)),
        _ if node.role.is_checkable() => format!("is now {}", node.is(States::CHECKED)),
        None if !holds_value(node) => "has lost its selection".into(),
        value => format!("is now {}", quote(value.as_deref().unwrap_or_default(), 120)),
    }
}

fn is_field(node: &Node) -> bool {
    holds_value(node) || shows_choices(node)
}

/// `None` for a RegExp.
fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn parse_fields(given: &Value) -> Result<Vec<Field<'_>>> {
    let usage =
        || Error::invalid(r#"fill needs fields, as {"Name": "Ada"} or as pairs: [[target, value], …]."#);
    let fields: Vec<Field> = match given {
        Value::Object(labelled) => labelled
            .iter()
            .map(|(label, value)| {
                let as_index = label
                    .parse::<u32>()
                    .ok()
                    .map(|index| Target::parse("fill", &index.into()))
                    .transpose()?;
                Ok(Field {
                    name: quote(label, 60),
                    target: Target::parse("fill", &label.as_str().into())?,
                    as_index,
                    value,
                })
            })
            .collect::<Result<_>>()?,
        Value::Array(pairs) => pairs
            .iter()
            .map(|pair| {
                let Some([given, value]) = pair.as_array().map(Vec::as_slice) else { return Err(usage()) };
                let target = Target::parse("fill", given)?;
                let name = match &target {
                    Target::Query(query, _) => query.to_string(),
                    Target::Index(index, _) => format!("index {index}"),
                    _ => tree::clip(&given.to_string(), 60).into(),
                };
                Ok(Field { name, target, as_index: None, value })
            })
            .collect::<Result<_>>()?,
        _ => Vec::new(),
    };
    let is_unusable = |field: &&Field| as_text(field.value).is_none() && !field.value["$regex"].is_string();
    match fields.iter().find(is_unusable) {
        Some(field) => Err(Error::invalid(format!(
            "In fill, {} needs a string, number or boolean, and got {}.",
            field.name,
            args::kind(field.value)
        ))),
        None if fields.is_empty() => Err(usage()),
        None => Ok(fields),
    }
}

fn half_done(error: Error, fields: &[Field], failed: usize) -> Error {
    let names = |heading: &str, some: &[Field]| match some {
        [] => String::new(),
        _ => {
            format!("\n{heading}: {}.", some.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", "))
        }
    };
    let (set, untried) = (names("Set", &fields[..failed]), names("Not tried", &fields[failed + 1..]));
    Error { message: format!("fill failed at {}: {error}{set}{untried}", fields[failed].name), ..error }
}
