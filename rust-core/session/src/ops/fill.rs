//! Filling in a form, and saying how far that got.

use api::{ActionOptions, FieldValue, Form, FormField, Target};
use desktop::{Error, ErrorKind, Node, Result, Role, States};
use serde_json::{Value, json};
use tree::{Element, Pattern, Query, Tree, quote};

use crate::driver::{Driver, Located, Search, unless_gone};
use crate::widgets::cell::is_formula;
use crate::widgets::cell_editor::may_open_editor;
use crate::widgets::editor::draws_a_part;
use crate::widgets::field::{field_for, holds_password, is_field, is_words, successor};
use crate::widgets::offer::listed;
use crate::widgets::setting::set_field;
use crate::widgets::text_field::{check_editor, commit_text, holds_text};
use crate::widgets::toggle::follow_row;
use crate::widgets::value::holds_value;

pub fn fill(driver: &mut Driver, Form(fields): Form, options: ActionOptions) -> Result<()> {
    let search = driver.search_to_act(&options);
    let (mut filled, mut logged) = (Vec::new(), Vec::new());
    for (position, field) in fields.iter().enumerate() {
        let search = search.clone().suiting(suiting(&field.value));
        let last_window = filled.last().map(|it: &Filled| &it.after.scene);
        match last_window.filter(|_| field.as_index.is_none()) {
            Some(scene) => driver.take_field_in_hand(scene, &field.target, &search),
            None => driver.step.fields_in_hand.clear(),
        }
        let mut outcome = fill_field(driver, field, &search, &mut logged);
        if outcome.is_err() || position + 1 == fields.len() {
            driver.step.fields_in_hand.clear();
        }
        driver.step.note("fields", logged.clone());
        // The focus leaves each other field as the next is set.
        if let (Ok(Filled { before, .. }), Some(text), true) =
            (&outcome, field.value.text(), position + 1 == fields.len())
        {
            outcome = commit_text(driver, before, &text).and(outcome);
        }
        filled.push(outcome.map_err(|error| half_done(error, &fields, position))?);
        driver.step.trail.fields_set.push(position);
    }
    check_again(driver, &fields, &filled)
}

/// Between a field and a toggle of the same name, words are for the field.
fn suiting(value: &FieldValue) -> fn(&Node) -> bool {
    if is_words(value) { |node| is_field(node) && !node.role.is_checkable() } else { is_field }
}

struct Filled {
    before: Located,
    /// The element that shows the value.
    after: Located,
}

fn fill_field(
    driver: &mut Driver,
    field: &FormField,
    search: &Search,
    log: &mut Vec<Value>,
) -> Result<Filled> {
    driver.settle_for_action()?;
    let control = locate_field(driver, field, search)?;
    let control = driver.narrow_aim(control, field_for(&field.value))?;
    let (node, text) = (control.node(), field.value.text());
    let is_secret = holds_password(&control);
    driver.check_password_rule(is_secret)?;
    let mut entry = json!({ "role": node.role.name(), "label": tree::clip(control.element.name(), 80) });
    match &text {
        Some(_) if is_secret => entry["secret"] = true.into(),
        Some(text) if driver.config.log.text => entry["value"] = text.as_str().into(),
        text => entry["length"] = text.as_ref().map(|text| text.encode_utf16().count()).into(),
    }
    log.push(entry);
    let shower = set_field(driver, &control, &field.value)?;
    let latest = driver.bound_mut().windows.memory(shower.scene.window.id).tree.clone();
    let now =
        latest.and_then(|tree| Some(Located::new(&shower.scene, &tree, tree.get(shower.element.index)?)));
    Ok(Filled { before: control, after: now.map_or_else(|| shower.clone(), |now| follow_row(&shower, &now)) })
}

fn locate_field(driver: &mut Driver, field: &FormField, search: &Search) -> Result<Located> {
    let mut target = &field.target;
    if let (Some(index), Target::Query(label, _)) = (&field.as_index, target) {
        let scene = driver.scene(search.window.as_ref())?;
        let tree = driver.snapshot(&scene)?.tree;
        if !tree.search(label).iter().any(|it| holds_value(&it.node) && it.node.role != Role::Cell) {
            target = index;
        }
    }
    let miss = match driver.locate_for_step(target, search) {
        Err(error) if error.kind == ErrorKind::Gone => error,
        outcome => return outcome,
    };
    let Target::Query(query, within) = target else { return Err(miss) };
    let Ok(snapshot) = driver.scene(search.window.as_ref()).and_then(|it| driver.snapshot(&it)) else {
        return Err(miss);
    };
    // A field's label may be put as a question. Elsewhere that would mistake a prompt for its button.
    let label = query.label.as_ref().filter(|it| !it.is_regex());
    let others = label.into_iter().flat_map(|label| {
        let asked = Some(Pattern::words(&format!("{}?", label.source())));
        // A field that has a tooltip goes by that, and still shows its placeholder.
        let prompted = Query { label: None, placeholder: Some(label.clone()), ..(**query).clone() };
        [Query { label: asked, ..(**query).clone() }, prompted]
    });
    let finds_field = |other: &Query| snapshot.tree.search(other).iter().any(|it| is_field(&it.node));
    if let Some(other) = others.into_iter().find(finds_field) {
        return driver.locate_for_step(&Target::Query(Box::new(other), within.clone()), search);
    }
    let is_listed = |it: &&Element| is_field(&it.node) && !matches!(it.node.role, Role::Cell | Role::TabList);
    let names = listed(snapshot.tree.elements().iter().filter(is_listed).map(Element::name));
    Err(gone!("{miss} The fields there: {names}."))
}

/// A later field can undo an earlier one, as a country does its town.
fn check_again(driver: &mut Driver, fields: &[FormField], shown: &[Filled]) -> Result<()> {
    if shown.len() < 2 {
        return Ok(());
    }
    driver.settle_for_read()?;
    let (mut undone, mut unseen, mut latest) = (Vec::new(), Vec::new(), None);
    let mut editors = Vec::new();
    for (position, (field, Filled { before, after: set })) in fields.iter().zip(shown).enumerate() {
        if shown[position + 1..].iter().any(|later| later.after.element.index == set.element.index) {
            continue;
        }
        if latest.as_ref().is_none_or(|(window, _)| *window != set.scene.window.id) {
            latest = unless_gone(driver.snapshot(&set.scene))?.map(|now| (set.scene.window.id, now.tree));
        }
        let now = latest.as_ref().and_then(|(_, tree)| {
            let own = tree.get(set.element.index).or_else(|| successor(set, tree))?;
            tree.get(follow_row(set, &Located::new(&set.scene, tree, own)).element.index)
        });
        let was_edited = may_open_editor(before) && !matches!(field.value, FieldValue::Flag(_));
        match now {
            None => unseen.push(field.name.as_str()),
            Some(now) if draws_a_part(&now.node) => {
                editors.extend(field.value.text().map(|text| (set, text)))
            }
            Some(now) if holding(&now.node, &field.value) == holding(set.node(), &field.value) => {}
            // A formula's result comes late, and follows the cells that are set after it.
            Some(now)
                if now.node.role == Role::Cell && field.value.text().is_some_and(|it| is_formula(&it)) => {}
            // A cell that was edited shows its words, whichever is selected now.
            Some(now) if was_edited && now.node.label == set.node().label => {}
            // A field may format its text as the focus leaves it.
            Some(now)
                if now.node.is(States::EDITABLE)
                    && field.value.text().is_some_and(|text| holds_text(&now.node, &text)) => {}
            Some(now) if latest.as_ref().is_some_and(|(_, tree)| has_become_token(set, now, tree)) => {}
            Some(now) => undone.push(format!("{} {}", field.name, state_of(&now.node))),
        }
    }
    editors.iter().try_for_each(|(editor, text)| check_editor(driver, editor, text))?;
    if !unseen.is_empty() {
        let names = unseen.join(", ");
        let note = format!("Note: {names} took its value, and was no longer shown when fill ended.");
        driver.output.notice(&note);
    }
    if undone.is_empty() {
        return Ok(());
    }
    Err(failed!(
        "fill set every field, and then the app changed some: {}. The rest hold their values. Fill these again, after the fields that affect them.",
        undone.join("; ")
    ))
}

/// The field is empty again, and something new beside it has its text, as with a message's recipients.
fn has_become_token(set: &Located, now: &Element, tree: &Tree) -> bool {
    let Some(text) = set.node().value.as_deref().filter(|text| !text.is_empty()) else { return false };
    let beside = tree.parent(now).map_or(&[][..], |holder| tree.branch(holder));
    let is_token = |it: &Element| {
        // What follows the text is an address, or says how to edit the token. A sentence about it is a complaint.
        let rest = it
            .name()
            .strip_prefix(text)
            .filter(|rest| rest.is_empty() || rest.starts_with(": ") || rest.starts_with(" <"));
        rest.is_some()
            && set.tree.get(it.index).is_none()
            && matches!(it.node.role, Role::Group | Role::Button)
    };
    now.node.value.as_deref().is_none_or(str::is_empty) && beside.iter().any(is_token)
}

/// As much of a field as is its value. A number is the same however it is written.
fn holding(node: &Node, value: &FieldValue) -> impl PartialEq + use<> {
    let is_flag = matches!(value, FieldValue::Flag(_));
    let is_item = matches!(node.role, Role::Tab | Role::Row | Role::ListItem | Role::TreeItem)
        || node.role == Role::Cell && !node.is(States::EDITABLE);
    let telling = if is_item && !is_flag { States::SELECTED } else { States::CHECKED | States::MIXED };
    let text = node.value.clone().filter(|_| node.range.is_none()).unwrap_or_default();
    (
        text,
        node.details().chosen.clone(),
        node.secret_length,
        node.range.map(|range| range.now),
        node.states & telling,
    )
}

fn state_of(node: &Node) -> String {
    match &node.value {
        _ if !node.details().chosen.is_empty() => {
            format!("now shows {}", listed(node.details().chosen.iter().map(String::as_str)))
        }
        _ if node.role == Role::PasswordField => "holds another number of characters".into(),
        _ if node.role == Role::RadioButton => format!("no longer has {} chosen", quote(&node.label, 60)),
        _ if node.role.is_checkable() => format!("is now {}", node.is(States::CHECKED)),
        None if !holds_value(node) => "has lost its selection".into(),
        value => format!("is now {}", quote(value.as_deref().unwrap_or_default(), 120)),
    }
}

fn half_done(error: Error, fields: &[FormField], failed: usize) -> Error {
    let names = |heading: &str, some: &[FormField]| match some {
        [] => String::new(),
        _ => {
            format!("\n{heading}: {}.", some.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", "))
        }
    };
    let (set, untried) = (names("Set", &fields[..failed]), names("Not tried", &fields[failed + 1..]));
    Error { message: format!("fill failed at {}: {error}{set}{untried}", fields[failed].name), ..error }
}
