//! Setting, choosing and focusing one control.

use api::{ActionOptions, Choice, FieldValue, Target};
use desktop::{Action, ElementAction, Node, Result, Role};
use tree::Pattern;

use crate::driver::{Driver, Located, action_names};
use crate::widgets::branch::{Fold, set_fold};
use crate::widgets::choice::{choose, choose_several, shows_choices};
use crate::widgets::field::{field_for, field_of, holds_password};
use crate::widgets::focus::{focus_target, takes_typing};
use crate::widgets::menu_bar::pick_from;
use crate::widgets::open_menu::note_path;
use crate::widgets::press::press;
use crate::widgets::setting::set_field;
use crate::widgets::text_field::commit_text;
use crate::widgets::value::holds_value;

pub fn set_value(
    driver: &mut Driver,
    target: Target,
    value: FieldValue,
    options: ActionOptions,
) -> Result<()> {
    let search = driver.search_to_act(&options);
    let located = driver.locate_for_step(&target, &search.suiting(holds_value))?;
    let located = driver.narrow_aim(located, field_for(&value))?;
    let (is_secret, text) = (holds_password(&located), value.text());
    driver.check_password_rule(is_secret)?;
    driver.note_text("value", text.as_deref().unwrap_or_default(), is_secret);
    set_field(driver, &located, &value)?;
    text.map_or(Ok(()), |text| commit_text(driver, &located, &text))
}

pub fn select(driver: &mut Driver, target: Target, item: Choice, options: ActionOptions) -> Result<()> {
    let search = driver.search_to_act(&options);
    let mut located = driver.locate_for_step(&target, &search.suiting(offers_choices))?;
    if !opens_menu(located.node()) {
        located = driver.narrow_aim(located, field_of)?;
    }
    if opens_menu(located.node()) {
        let path = item.path?;
        note_path(driver, &path);
        let tree = driver.snapshot_with_menus(&located.scene)?.tree;
        let button = tree.get(located.element.index).map(|it| Located::new(&located.scene, &tree, it));
        return pick_from(driver, &button.unwrap_or(located), &path);
    }
    let is_path = located.node().role == Role::Tree
        && item.label.as_ref().is_some_and(|it| it.source().contains(" > "));
    let is_one = item.label.is_some() && !is_path;
    let labels = if is_one { Vec::from_iter(item.label) } else { item.path? };
    let words: Vec<&str> = labels.iter().map(Pattern::source).collect();
    driver.note_text("item", &words.join(", "), holds_password(&located));
    if is_one { choose(driver, &located, &labels[0]) } else { choose_several(driver, &located, &labels) }
        .map(drop)
}

fn opens_menu(node: &Node) -> bool {
    let is_button = matches!(node.role, Role::MenuButton | Role::Button | Role::ToggleButton);
    (is_button || matches!(node.role, Role::Menu | Role::MenuItem)) && !node.details().opens_list
}

fn offers_choices(node: &Node) -> bool {
    shows_choices(node) || node.role == Role::MenuButton
}

pub fn focus(driver: &mut Driver, target: Target, options: ActionOptions) -> Result<()> {
    let search = driver.search_to_act(&options);
    focus_target(driver, &target, &search.suiting(takes_typing)).map(drop)
}

pub fn perform_secondary_action(
    driver: &mut Driver,
    target: Target,
    wanted: String,
    options: ActionOptions,
) -> Result<()> {
    let search = driver.search_to_act(&options);
    let located = driver.locate_for_step(&target, &search)?;
    let squeeze =
        |name: &str| name.strip_prefix("AX").unwrap_or(name).replace([' ', '-', '_', '.'], "").to_lowercase();
    let names = action_names(&located.element);
    let done = match names.iter().find(|name| squeeze(name) == squeeze(&wanted)) {
        Some(&"expand") => set_fold(driver, &located, Fold::Open).map(|_| true)?,
        Some(&"collapse") => set_fold(driver, &located, Fold::Closed).map(|_| true)?,
        Some(&"press") => press(driver, &located)?,
        Some(&name) => {
            driver.step.note("name", name);
            let action = Action::Element(located.node().key, ElementAction::Named(name.into()));
            driver.try_act_or_in_front(&located.scene, &action)?
        }
        None => false,
    };
    if !done {
        let offered = if names.is_empty() { "none".into() } else { names.join(", ") };
        return Err(invalid!(
            "{located} cannot do {}. Its actions: {offered}. For a context menu, use rightClick.",
            tree::quote(&wanted, 40)
        ));
    }
    Ok(())
}
