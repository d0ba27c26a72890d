//! Going through a menu as a person does, and closing it whatever happens.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use desktop::{Action, ElementAction, Error, Input, NamedKey, Node, Point, Result, Role, States};
use tree::{Element, Index, Pattern, Tree};

use super::menu_closing::{
    CLOSING_TIME, await_fewer, close_menus, close_popover_of, count_popovers, open_menus,
};
use super::menu_entries::{
    has_submenu, indices, items_under, menu_name, new_cells, new_entries, new_menu_entries,
};
use super::offer::{Offer, title};
use super::press::{click_at, click_element, click_with_pointer};
use crate::driver::{Driver, Located, Scene};

pub const OPENING_TIME: Duration = Duration::from_secs(3);
const USUAL_ITEM_POINTS: f64 = 26.0;

/// The menus that one step has opened.
pub struct Visit {
    scene: Scene,
    pub tree: Arc<Tree>,
    /// How errors name the innermost level.
    pub name: String,
    /// The entries of the innermost level.
    pub level: Vec<Element>,
    pub only_lists: bool,
    /// The innermost level took its parent's place.
    has_slid: bool,
    opened: HashSet<Index>,
    /// Entries that are listed and do not show, so that they are new when their submenu opens.
    slid_away: HashSet<Index>,
}

impl Visit {
    pub fn offer(&self) -> Offer<'_> {
        Offer::new(&self.name, "item", &self.level)
    }

    /// The open menu is far taller than its entries, and they lack the wanted one. Qt 5.15 loses a command to every
    /// menu once the first menu to hold it is deleted (seen here in Dolphin 22.12).
    pub fn hides(&self, driver: &Driver, wanted: Option<&Pattern>) -> bool {
        let has_wanted = wanted.is_some_and(|it| self.offer().find(it) != Ok(None));
        let height = |entry: &Element| entry.node.frame.map_or(USUAL_ITEM_POINTS, |frame| frame.height);
        let listed: f64 = self.level.iter().map(height).sum();
        let is_taller =
            |menu: &Element| menu.node.frame.is_some_and(|it| it.height > listed * 1.4 + USUAL_ITEM_POINTS);
        let can_read = driver.bound().abilities.is_on_desktop && !driver.has_app_menus();
        can_read && !has_wanted && open_menus(&self.tree).last().is_some_and(is_taller)
    }

    fn entry(&self, wanted: &Pattern, is_last: bool) -> Result<Located> {
        let offer = self.offer().preferring(wanted, |item| has_submenu(&self.tree, item) != is_last);
        Ok(Located::new(&self.scene, &self.tree, offer.pick(wanted)?))
    }

    fn still_open(&self, tree: &Tree) -> usize {
        let is_open = |element: &&Element| {
            let in_bar = tree.parent(element).is_some_and(|bar| bar.node.role == Role::MenuBar);
            self.opened.contains(&element.index) || in_bar && element.node.is(States::EXPANDED)
        };
        tree.elements().iter().filter(is_open).count()
    }
}

pub fn note_path(driver: &mut Driver, path: &[Pattern]) {
    let labels: Vec<&str> = path.iter().map(|label| tree::clip(label.source(), 80)).collect();
    driver.step.note("item", labels.join(" > "));
}

/// Runs `body`, and then closes whatever it opened that is still open.
pub fn with_menus<T>(
    driver: &mut Driver,
    scene: &Scene,
    body: impl FnOnce(&mut Driver, &mut Visit) -> Result<T>,
) -> Result<T> {
    let tree = driver.snapshot(scene)?.tree;
    let mut visit = Visit {
        scene: scene.clone(),
        tree,
        name: String::new(),
        level: Vec::new(),
        only_lists: false,
        has_slid: false,
        opened: HashSet::new(),
        slid_away: HashSet::new(),
    };
    let outcome = body(driver, &mut visit);
    if !visit.opened.is_empty() {
        close_menus(driver, scene, |tree| visit.still_open(tree));
    }
    outcome
}

/// Opens the level below a title, an item or a button.
pub fn open_level(driver: &mut Driver, visit: &mut Visit, opener: &Located) -> Result<()> {
    let (element, name) = (&opener.element, menu_name(&opener.element));
    let in_page = !driver.bound().abilities.is_on_desktop;
    if in_page && adopt_open_level(visit, opener) {
        return Ok(());
    }
    // In a page, the pointer's arrival may open a submenu, which a click would then close.
    let in_menu = opener.tree.lineage(element).skip(1).any(|above| above.node.role == Role::Menu);
    if in_page && in_menu {
        let at = driver.aim_at(opener)?;
        for at in [Point::new(at.x - 2.0, at.y), at] {
            driver.send(&opener.scene, &Input::Hover { at })?;
        }
        if await_level_for(driver, visit, Some(element), name.clone(), Duration::ZERO)? {
            return Ok(());
        }
    }
    let in_popover = opener.tree.lineage(element).any(|above| above.node.role == Role::Popover);
    let popovers = count_popovers(&visit.tree);
    if !in_page && !in_popover && popovers > 0 && element.node.role == Role::ToggleButton {
        close_popover_of(driver, opener, popovers)?;
        visit.tree = driver.snapshot(&visit.scene)?.tree;
    }
    click_to_open(driver, opener)?;
    if await_level(driver, visit, Some(element), name.clone())? {
        return Ok(());
    }
    // Its menu may open only as the mouse button goes down. If it has none, this toggles it back.
    if element.node.role == Role::ToggleButton && !in_page {
        click_with_pointer(driver, opener)?;
        if await_level(driver, visit, Some(element), name)? {
            return Ok(());
        }
    }
    Err(failed!("{opener} was clicked, and showed no items. Read the window."))
}

/// A click on a split button's middle would run its command.
fn click_to_open(driver: &mut Driver, opener: &Located) -> Result<()> {
    let show_menu = Action::Element(opener.node().key, ElementAction::Named("show menu".into()));
    if opener.node().details().has_menu_beside_command && driver.try_act(&opener.scene, &show_menu)? {
        return Ok(());
    }
    let Some(arrow) = opener.node().details().arrow_width else { return click_element(driver, opener) };
    let opener = &driver.within_reach(opener)?;
    let middle = driver.aim_at(opener)?;
    let frame = opener.node().frame.unwrap_or_default();
    click_at(driver, &opener.scene, Point::new(frame.x + frame.width - arrow / 2.0, middle.y))
}

/// Takes a level that is shown already as the innermost. False if there is none.
fn adopt_open_level(visit: &mut Visit, opener: &Located) -> bool {
    let (tree, controls) = (&opener.tree, opener.node().details().controls);
    let controlled = tree.elements().iter().find(|it| Some(it.node.key) == controls);
    // A menu follows its item where it is not inside it.
    let next = tree
        .elements()
        .iter()
        .skip_while(|it| it.index != opener.element.index)
        .nth(tree.branch(&opener.element).len());
    let beside = next.filter(|it| it.node.role == Role::Menu && !opener.node().is(States::COLLAPSED));
    let holders =
        [Some(&opener.element), controlled.filter(|_| !opener.node().is(States::COLLAPSED)), beside];
    let mut levels = holders.into_iter().flatten().map(|holder| items_under(tree, holder));
    let Some(level) = levels.find(|items| !items.is_empty()) else { return false };
    visit.level = level.into_iter().cloned().collect();
    (visit.tree, visit.name) = (tree.clone(), menu_name(&opener.element));
    true
}

pub fn open_path(driver: &mut Driver, visit: &mut Visit, path: &[Pattern]) -> Result<()> {
    for label in path {
        let entry = visit.entry(label, false)?;
        let refusal = not_a_submenu(&entry.element, &visit.name);
        let shows_submenus = entry.tree.elements().iter().any(|it| it.node.is(States::IN_CLOSED_MENU));
        match entry.node().role {
            _ if has_submenu(&entry.tree, &entry.element) => open_level(driver, visit, &entry)?,
            // Only pressing a popover's button tells whether it leads further, and a listing must run nothing.
            Role::Button if !visit.only_lists => open_level(driver, visit, &entry)?,
            Role::Button => {
                return Err(refused!(
                    "{entry} may be a command, so it was not pressed. If it is a submenu, click it and read the window."
                ));
            }
            Role::MenuItem if !shows_submenus => {
                if !open_unmarked(driver, visit, &entry)? {
                    return Err(invalid!(
                        "{entry} opened no submenu. If it is a command, end the path with it."
                    ));
                }
            }
            _ => return Err(refusal),
        }
    }
    Ok(())
}

/// For a menu that does not say which items have submenus. The Right key opens one, and runs no command.
fn open_unmarked(driver: &mut Driver, visit: &mut Visit, entry: &Located) -> Result<bool> {
    let at = driver.aim_at(entry)?;
    // Arriving is not enough: the pointer has to move on the item.
    for at in [Point::new(at.x - 2.0, at.y), at] {
        driver.send(&entry.scene, &Input::Hover { at })?;
    }
    let is_current =
        |now: &Located| now.tree.branch(&now.element).iter().any(|it| it.node.is(States::FOCUSED));
    driver.settle_for_read()?;
    let now = driver
        .await_element(entry, CLOSING_TIME, is_current)?
        .map_err(|_| failed!("{entry} could not be opened. Click it and read the window."))?;
    // A submenu that opens beside its parent needs only the pointer.
    if !has_submenu(&now.tree, &now.element) {
        driver.send(&entry.scene, &Input::Keys(vec![NamedKey::Right.into()]))?;
    }
    // On a command, the key goes on to the menu bar's next menu.
    Ok(await_level(driver, visit, Some(&entry.element), menu_name(&entry.element))?
        && (visit.has_slid || visit.tree.get(entry.element.index).is_some()))
}

pub fn pick_path(driver: &mut Driver, visit: &mut Visit, path: &[Pattern]) -> Result<()> {
    let Some((last, leading)) = path.split_last() else {
        return Err(is_a_submenu(&visit.offer(), &visit.name));
    };
    open_path(driver, visit, leading)?;
    let item = visit.entry(last, true)?;
    if has_submenu(&item.tree, &item.element) {
        open_level(driver, visit, &item)?;
        return Err(is_a_submenu(&visit.offer(), &visit.name));
    }
    driver.step.subject.get_or_insert(item.mention());
    click_element(driver, &item)?;
    // An Escape that raced the menu's own closing would reach the window, or the dialog that it opens.
    await_fewer(driver, &visit.scene, 1, |tree| visit.still_open(tree));
    let Some(tree) = driver.bound_mut().windows.memory(item.scene.window.id).tree.clone() else {
        return Ok(());
    };
    if item.node().role == Role::Cell && tree.get(item.element.index).is_some() {
        return Err(failed!(
            "{item} was clicked, and its table stayed, so it may be no choice. Read the window."
        ));
    }
    // An item that did not say that it has a submenu has now shown it, beside its parent or over it.
    let below = match new_entries(&tree, &indices(&visit.tree)).as_slice() {
        [back, below @ ..] if leads_back(&tree, back, &item.element) => below.to_vec(),
        _ => tree.get(item.element.index).map(|item| items_under(&tree, item)).unwrap_or_default(),
    };
    if below.is_empty() {
        return check_menu_closed(driver, &item, &tree);
    }
    visit.opened.extend(below.iter().map(|entry| entry.index));
    let name = menu_name(&item.element);
    Err(is_a_submenu(&Offer::new(&name, "item", below), &name))
}

/// A menu may stay open for a tick, and does for a command that had no place to be clicked at.
fn check_menu_closed(driver: &mut Driver, item: &Located, tree: &Tree) -> Result<()> {
    let is_command = |node: &Node| {
        node.role == Role::MenuItem
            && node.frame.is_some()
            && !node.is(States::CHECKED | States::IN_CLOSED_MENU)
    };
    let has_stayed = |tree: &Tree| {
        let now = tree
            .get(item.element.index)
            .filter(|now| is_command(&now.node) && now.name() == item.element.name());
        now.is_some_and(|now| tree.popup(now).is_some())
    };
    let is_suspect = driver.bound().abilities.is_on_desktop && is_command(item.node()) && has_stayed(tree);
    if is_suspect && !await_fewer(driver, &item.scene, 1, |tree| has_stayed(tree).into()) {
        return Err(failed!(
            "{item} was clicked, and its menu stayed open, so the command may not have run. Read the window."
        ));
    }
    Ok(())
}

/// False if nothing opened.
pub fn await_level(
    driver: &mut Driver,
    visit: &mut Visit,
    opener: Option<&Element>,
    name: String,
) -> Result<bool> {
    await_level_for(driver, visit, opener, name, OPENING_TIME)
}

fn await_level_for(
    driver: &mut Driver,
    visit: &mut Visit,
    opener: Option<&Element>,
    name: String,
    timeout: Duration,
) -> Result<bool> {
    let (scene, before) = (visit.scene.clone(), &indices(&visit.tree) - &visit.slid_away);
    let in_window = opener.is_some_and(|it| !matches!(it.node.role, Role::Menu | Role::MenuItem));
    driver.settle_for_read()?;
    let opened = driver.retry(timeout, |driver| {
        // Its closed submenu may be the only sign that an item has one.
        let tree = driver.snapshot_with_menus(&scene)?.tree;
        let mut level = new_menu_entries(&tree, &before);
        if level.is_empty() && in_window {
            level = new_entries(&tree, &before);
        }
        if level.is_empty() && in_window {
            level = new_cells(&tree, &before);
        }
        let level: Vec<Element> = level.into_iter().cloned().collect();
        Ok((!level.is_empty()).then_some((tree, level)))
    })?;
    let Some((tree, mut level)) = opened else {
        // A menu with no entries has to be closed too.
        let latest = driver.bound_mut().windows.memory(scene.window.id).tree.clone();
        if let Some(tree) = latest.filter(|_| visit.opened.is_empty()) {
            visit.opened.extend(open_menus(&tree).map(|menu| menu.index).filter(|it| !before.contains(it)));
            if !visit.opened.is_empty() {
                visit.tree = tree;
            }
        }
        return Ok(false);
    };
    visit.opened.extend(level.iter().map(|entry| entry.index));
    visit.has_slid = opener.is_some_and(|it| leads_back(&tree, &level[0], it));
    if visit.has_slid {
        level.remove(0);
    }
    // A submenu that has slid away may still be listed, headed by a second copy of its title.
    let repeats = |at: &usize| {
        let entry = &level[*at];
        level[..*at].iter().any(|it| title(it) == title(entry) && tree.parent(it) != tree.parent(entry))
    };
    let slid_away = level.split_off((0..level.len()).find(repeats).unwrap_or(level.len()));
    visit.slid_away = slid_away.iter().map(|entry| entry.index).collect();
    (visit.tree, visit.level, visit.name) = (tree, level, name);
    Ok(true)
}

/// A submenu that slides over its parent begins with the way back, which has the same title.
fn leads_back(tree: &Tree, first: &Element, opener: &Element) -> bool {
    let holder = |element: &Element| {
        tree.lineage(element)
            .skip(1)
            .find(|it| matches!(it.node.role, Role::Menu | Role::MenuBar))
            .map(|it| it.index)
    };
    title(first) == title(opener)
        && tree.get(opener.index).is_none_or(|opener| holder(opener) == holder(first))
}

pub fn not_a_submenu(item: &Element, level: &str) -> Error {
    invalid!(
        "{} in {level} is a command and has no submenu. End the path with it.",
        tree::quote(title(item), 60)
    )
}

pub fn is_a_submenu(below: &Offer, name: &str) -> Error {
    invalid!("The path ends at {name}. Add one of its items: {}.", below.names())
}
