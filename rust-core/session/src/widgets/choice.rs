//! Choosing one item from whatever kind of control offers it.

use desktop::{Node, Rect, Result, Role, States};
use tree::{Element, Pattern};

use super::branch::{select_item, select_path};
use super::cell_editor::{may_open_editor, set_through_editor};
use super::combo_box::{Unlisted, pick_choice, set_choices};
use super::field::fields_in;
use super::offer::Offer;
use super::press::click_element;
use super::rows::{await_selected, find_row, select_row, select_rows};
use super::value::set_located;
use crate::driver::{Driver, Located};

/// Returns the element that shows the choice.
pub fn choose(driver: &mut Driver, control: &Located, wanted: &Pattern) -> Result<Located> {
    let parent = control.tree.parent(&control.element).map(|parent| control.beside(parent));
    match (control.node().role, parent) {
        (role, _) if role == Role::ComboBox || control.node().details().opens_list => {
            pick_choice(driver, control, wanted, Unlisted::Refused).map(|()| control.clone())
        }
        (Role::Tree, _) => select_item(driver, control, wanted),
        (Role::List | Role::Table, _) => select_row(driver, control, wanted),
        (Role::TabList, _) => select_tab(driver, control, wanted),
        (Role::Tab, Some(tabs)) => select_tab(driver, &tabs, wanted),
        (Role::Cell, _) if control.inside().is_empty() && may_open_editor(control) => {
            set_through_editor(driver, control, wanted.source()).map(|()| control.clone())
        }
        _ => choose_within(driver, control, wanted),
    }
}

/// For a tree the items are a path. Any other control is left with exactly these choices.
pub fn choose_several(driver: &mut Driver, control: &Located, wanted: &[Pattern]) -> Result<Located> {
    let (node, parts) = (control.node(), fields_in(control, &control.element));
    let are_all = |role| !parts.is_empty() && parts.iter().all(|part| part.node.role == role);
    match (node.role, wanted) {
        (role, _) if role == Role::ComboBox || node.details().opens_list => {
            set_choices(driver, control, wanted)?
        }
        // Some toolkits call any list with columns a tree.
        (Role::Tree, [first, _, ..]) if is_flat(control) => {
            // The branches of a long tree may all be out of view.
            let row = find_row(driver, control, first)?;
            let now = row.tree.get(control.element.index).map_or(control.clone(), |now| row.beside(now));
            if !is_flat(&now) {
                return select_path(driver, &now, wanted);
            }
            select_rows(driver, &now, wanted)?
        }
        (Role::Tree, [_, ..]) => return select_path(driver, control, wanted),
        (Role::List | Role::Table, _) if node.is(States::MULTIPLE) || wanted.len() != 1 => {
            select_rows(driver, control, wanted)?
        }
        _ if are_all(Role::Checkbox) || are_all(Role::ToggleButton) => {
            let offer = Offer::new(&control.mention(), "choice", parts.iter().copied());
            let ticked =
                wanted.iter().map(|choice| Ok(offer.pick(choice)?.index)).collect::<Result<Vec<_>>>()?;
            for part in parts {
                set_located(driver, &control.beside(part), &ticked.contains(&part.index).to_string())?;
            }
        }
        _ if are_all(Role::Slider) && parts.len() == wanted.len() => {
            let mut ends: Vec<_> = parts.into_iter().zip(wanted).collect();
            // One handle cannot pass the other.
            let start = wanted[0].source().parse().ok();
            if start > ends[ends.len() - 1].0.node.range.map(|range| range.now) {
                ends.reverse();
            }
            ends.into_iter()
                .try_for_each(|(end, value)| set_located(driver, &control.beside(end), value.source()))?;
        }
        (_, [only]) => return choose(driver, control, only),
        _ => return Err(invalid!("{control} holds one choice. Give one item.")),
    }
    Ok(control.clone())
}

fn is_flat(tree: &Located) -> bool {
    let rows: Vec<_> = tree.inside().iter().filter(|it| it.node.is(States::SELECTABLE)).collect();
    !rows.is_empty()
        && rows
            .iter()
            .all(|it| !it.node.is(States::EXPANDED | States::COLLAPSED) && it.node.details().level.is_none())
        && tree.inside().iter().any(|it| it.node.role == Role::ColumnHeader)
}

fn choose_within(driver: &mut Driver, group: &Located, wanted: &Pattern) -> Result<Located> {
    let radios = Offer::new(&group.mention(), "choice", radio_buttons(group));
    let has_combo_box = group.inside().iter().any(|it| it.node.role == Role::ComboBox);
    if !radios.is_empty() && (!has_combo_box || radios.find(wanted)?.is_some()) {
        let radio = group.beside(radios.pick(wanted)?);
        return set_located(driver, &radio, "true").map(|()| radio);
    }
    // An icon view is only a group of things that can be selected.
    if !group.inside().is_empty() && group.inside().iter().all(|it| it.node.is(States::SELECTABLE)) {
        return select_row(driver, group, wanted);
    }
    let is_list =
        |it: &&Element| !matches!(it.node.role, Role::Group | Role::ScrollArea) && shows_choices(&it.node);
    match group.inside().iter().filter(is_list).collect::<Vec<_>>()[..] {
        [only] if !group.node().role.is_control() => choose(driver, &group.beside(only), wanted),
        _ => Err(invalid!(
            "{group} offers no choices. Target a combo box, menu button, list, tab list or group of radio buttons."
        )),
    }
}

fn select_tab(driver: &mut Driver, tabs: &Located, wanted: &Pattern) -> Result<Located> {
    let is_own = |element: &&Element| {
        let mut lists = tabs.tree.lineage(element).filter(|above| above.node.role == Role::TabList);
        element.node.role == Role::Tab && lists.next().is_none_or(|list| list.index == tabs.element.index)
    };
    // A tab with no name beyond its role goes by the words inside it.
    let named = tabs.inside().iter().filter(is_own).map(|tab| match tabs.tree.branch(tab) {
        [_, words, ..] if matches!(tab.name(), "" | "Tab") => (words.name(), tab),
        _ => (tab.name(), tab),
    });
    let tab = tabs.beside(Offer::named(&tabs.mention(), "tab", named.collect()).pick(wanted)?);
    if !tab.node().is(States::SELECTED) {
        click_element(driver, &tab)?;
        await_selected(driver, &tab)?;
    }
    Ok(tab)
}

pub fn shows_choices(node: &Node) -> bool {
    use Role::{ComboBox, Group, List, ScrollArea, TabList, Table, Tree};
    node.details().opens_list
        || matches!(node.role, ComboBox | List | Table | Tree | TabList | Group | ScrollArea)
}

/// The radio buttons in a group, around one of them, or after the text that heads them.
pub fn radio_buttons(group: &Located) -> Vec<&Element> {
    let (tree, head) = (&*group.tree, &group.element);
    let is_radio = |element: &&Element| element.node.role == Role::RadioButton;
    let Some(parent) = tree.parent(head).filter(|_| matches!(head.node.role, Role::Text | Role::RadioButton))
    else {
        let of_role = |role| group.inside().iter().filter(move |it| it.node.role == role);
        // A group of nothing but checkboxes may be radio buttons that do not say so.
        let is_lookalike = head.node.role == Role::Group
            && group.inside().iter().all(|it| it.node.role == Role::Checkbox || !it.node.role.is_control());
        return of_role(if is_lookalike { Role::Checkbox } else { Role::RadioButton }).collect();
    };
    let siblings: Vec<&Element> = tree.branch(parent).iter().filter(|it| it.depth == head.depth).collect();
    let place = siblings.iter().position(|it| it.index == head.index).unwrap_or_default();
    if head.node.role == Role::RadioButton {
        let start = place - siblings[..place].iter().copied().rev().take_while(is_radio).count();
        return siblings[start..].iter().copied().take_while(is_radio).collect();
    }
    let following: Vec<&Element> = match siblings.get(place + 1) {
        Some(next) if next.node.role == Role::Group => tree.branch(next).iter().filter(is_radio).collect(),
        _ => siblings[place + 1..].iter().copied().take_while(is_radio).collect(),
    };
    // The tree's order need not be the layout's, so what follows a text may be the group above it.
    let Some(text) = head.node.frame else { return following };
    let is_above = |radio: &&Element| radio.node.frame.is_some_and(|it| it.y + it.height <= text.y);
    if !following.is_empty() && !following.iter().any(is_above) {
        return following;
    }
    let is_level = |frame: Rect| (frame.y..frame.y + frame.height).contains(&text.center().y);
    let is_beside = |radio: &&Element| radio.node.frame.is_some_and(|it| it.x > text.x && is_level(it));
    tree.branch(parent).iter().filter(is_radio).filter(is_beside).collect()
}
