//! Opening a tree's branches, and selecting an item by its path.

use std::time::{Duration, Instant};

use desktop::{
    Action, Button, ElementAction, Error, ErrorKind, Input, Modifiers, Platform, Result, Role, States,
};
use tree::{Element, Pattern, Tree};

use super::focus::focus_element;
use super::indented_rows::{find_item_below, rows_indented_below, runs_out_of_view};
use super::offer::Offer;
use super::press::click_with_pointer;
use super::rows::{find_row, hides_rows, mark_row, title_of_row};
use super::value::send_keys;
use crate::driver::{Driver, Located, closed_branch_advice, is_closed_branch};

const TOGGLE: &str = "expand or contract";
const UNFOLDING_TIME: Duration = Duration::from_millis(500);
/// How long a tree may slide a branch open (seen here in Qt 5.15).
const SLIDING_TIME: Duration = Duration::from_millis(350);
/// A branch may fetch its items once it is open.
const LOADING_TIME: Duration = Duration::from_secs(3);
const MOST_OPENED: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Fold {
    Open,
    Closed,
}

#[derive(Clone, Copy)]
enum Route {
    Action,
    Key,
    Twisty,
    Click,
    KeyAfterClick,
    DoubleClick,
}

pub fn select_path(driver: &mut Driver, list: &Located, path: &[Pattern]) -> Result<Located> {
    let Some((first, rest)) = path.split_first() else { return Ok(list.clone()) };
    let is_top = |item: &&Element| is_step(&list.tree, item) && level_of(&list.tree, item) <= 1;
    let tops = offer(&list.tree, &list.mention(), list.inside().iter().filter(is_top));
    let mut item = match tops.find(first)? {
        Some(top) => list.beside(top),
        None => find_row(driver, list, first)?,
    };
    for label in rest {
        let before = item.tree.clone();
        let branch = set_fold(driver, &item, Fold::Open)?;
        let has_it = |now: &Located| items_of(now, &before).find(label).is_ok_and(|found| found.is_some());
        let is_loaded = |now: &Located| has_it(now) || runs_out_of_view(now);
        let now = driver.await_element(&branch, LOADING_TIME, is_loaded)?;
        let now = now.or_else(|last| last.map(|last| *last).ok_or_else(|| gone(&branch)))?;
        item = match !has_it(&now) && runs_out_of_view(&now) {
            true => find_item_below(driver, &now, label)?,
            false => now.beside(items_of(&now, &before).pick(label)?),
        };
    }
    mark_row(driver, &item).map(|()| item)
}

/// Selects an item by its words alone. A tree's only collapsed branch is the one place left to look, so it is opened.
pub fn select_item(driver: &mut Driver, list: &Located, wanted: &Pattern) -> Result<Located> {
    let mut list = list.clone();
    let mut opened = Vec::new();
    loop {
        let lacks = match find_row(driver, &list, wanted) {
            Err(error) if error.kind == ErrorKind::Gone && opened.is_empty() => error,
            Err(error) if error.kind == ErrorKind::Gone => gone!("{error} Left open: {}.", opened.join(", ")),
            found => return found.and_then(|row| mark_row(driver, &row).map(|()| row)),
        };
        let closed: Vec<&Element> = list.inside().iter().filter(|it| is_closed_branch(it)).collect();
        let branch = match closed[..] {
            [] => return Err(lacks),
            [only] if opened.len() < MOST_OPENED && !hides_rows(list.node()) => list.beside(only),
            [first, ..] => return Err(gone!("{lacks}{}", closed_branch_advice(&list.element, first))),
        };
        let size = list.inside().len();
        // A click might select the branch or go to it, which nobody has asked for.
        match fold_by(driver, &branch, Fold::Open, &[Route::Action, Route::Key, Route::Twisty]) {
            Err(error) if error.kind == ErrorKind::Failed => {
                return Err(gone!("{lacks}{}", closed_branch_advice(&list.element, &branch.element)));
            }
            outcome => outcome?,
        };
        let now = driver.await_element(&list, LOADING_TIME, |now| now.inside().len() > size)?;
        list = now.or_else(|now| now.map(|now| *now).ok_or_else(|| gone(&branch)))?;
        opened.push(branch.mention());
    }
}

/// Tries each way that a person has, from the one that changes least else.
pub fn set_fold(driver: &mut Driver, item: &Located, fold: Fold) -> Result<Located> {
    let routes =
        [Route::Action, Route::Key, Route::Twisty, Route::Click, Route::KeyAfterClick, Route::DoubleClick];
    fold_by(driver, item, fold, &routes)
}

fn fold_by(driver: &mut Driver, item: &Located, fold: Fold, routes: &[Route]) -> Result<Located> {
    // A tree that is a table has the state in a cell.
    let folds =
        |it: &&Element| it.node.role == Role::Cell && it.node.is(States::EXPANDED | States::COLLAPSED);
    let is_plain_row = item.node().role == Role::Row && !item.node().is(States::EXPANDED | States::COLLAPSED);
    if let Some(cell) = item.inside().iter().filter(|_| is_plain_row).find(folds) {
        let cell = fold_by(driver, &item.beside(cell), fold, routes)?;
        return cell.tree.get(item.element.index).map(|row| cell.beside(row)).ok_or_else(|| gone(item));
    }
    let is_done = |now: &Located| now.node().is(States::EXPANDED) == (fold == Fold::Open);
    let key = if fold == Fold::Open { "Right" } else { "Left" };
    if !item.node().is(States::EXPANDED | States::COLLAPSED) {
        return Err(invalid!("{item} has nothing below it. End the path with it."));
    }
    let is_row = is_item(&item.element) || item.node().role == Role::Cell;
    let mut now = item.clone();
    for route in routes.iter().filter(|route| is_row || matches!(route, Route::Action | Route::Click)) {
        if is_done(&now) {
            break;
        }
        let was_tried = match route {
            Route::Action => try_action(driver, &now)?,
            Route::Key => match focus_element(driver, &now) {
                Err(error) if error.kind == ErrorKind::Unsupported => false,
                focused => focused.and_then(|()| send_keys(driver, &now, key)).map(|()| true)?,
            },
            Route::Twisty => match twisty_of(&now) {
                Some(twisty) => click_with_pointer(driver, &twisty).map(|()| true)?,
                None => driver.page_of(&now.scene).is_some() && act(driver, &now, TOGGLE)?,
            },
            Route::Click => click_with_pointer(driver, &now).map(|()| true)?,
            Route::KeyAfterClick => send_keys(driver, &now, key).map(|()| true)?,
            Route::DoubleClick => {
                let (at, modifiers) = (driver.aim_at(&now)?, Modifiers::empty());
                driver
                    .send(&now.scene, &Input::Click { at, button: Button::Left, count: 2, modifiers })
                    .map(|()| true)?
            }
        };
        if was_tried {
            let sent = Instant::now();
            driver.settle_for_read()?;
            if may_slide(driver, &now) {
                driver.context.pause(SLIDING_TIME.saturating_sub(sent.elapsed()))?;
            }
            let seen = driver.await_element(&now, UNFOLDING_TIME, is_done)?;
            now = seen.or_else(|now| now.map(|now| *now).ok_or_else(|| gone(item)))?;
        }
    }
    let verb = if fold == Fold::Open { "open" } else { "close" };
    is_done(&now).then_some(now).ok_or_else(|| failed!("{item} did not {verb}. Read the window."))
}

/// Only the Linux backend tells which views do.
fn may_slide(driver: &Driver, item: &Located) -> bool {
    let cannot_tell = driver.bound().abilities.is_on_desktop && driver.platform() != Platform::Linux;
    cannot_tell || item.tree.lineage(&item.element).any(|view| view.node.details().slides_branches)
}

fn try_action(driver: &mut Driver, item: &Located) -> Result<bool> {
    let toggles = |name: &&String| ["expand", "collapse", TOGGLE].contains(&name.as_str());
    item.node().actions.iter().find(toggles).map_or(Ok(false), |name| act(driver, item, name))
}

fn act(driver: &mut Driver, item: &Located, name: &str) -> Result<bool> {
    driver.try_act(&item.scene, &Action::Element(item.node().key, ElementAction::Named(name.into())))
}

/// The small arrow that comes before an item's words.
fn twisty_of(item: &Located) -> Option<Located> {
    let first = item
        .inside()
        .first()
        .filter(|part| matches!(part.node.role, Role::Button | Role::Image | Role::Group))?;
    first.node.frame.filter(|frame| frame.width <= 48.0).map(|_| item.beside(first))
}

fn gone(item: &Located) -> Error {
    failed!("{item} went away while it was opened. Read the window.")
}

fn is_item(element: &Element) -> bool {
    matches!(element.node.role, Role::TreeItem | Role::Row | Role::ListItem)
}

/// An item with no words of its own that only holds others is no step of a path, as in Thunderbird's folders.
fn is_step(tree: &Tree, element: &Element) -> bool {
    let only_holds = element.node.label.is_empty()
        && element.node.role == Role::TreeItem
        && tree.branch(element).get(1).is_some_and(|first| first.node.role == Role::TreeItem);
    is_item(element) && !only_holds
}

/// From 1, as the app states it or as the items are nested.
fn level_of(tree: &Tree, item: &Element) -> u64 {
    item.node
        .details()
        .level
        .unwrap_or_else(|| tree.lineage(item).filter(|above| is_step(tree, above)).count() as u64)
}

/// An item also goes by the words that it shows, as its name may add a count or its parent's name.
fn offer<'t>(tree: &'t Tree, owner: &str, items: impl Iterator<Item = &'t Element>) -> Offer<'t> {
    let names = |item: &'t Element| {
        let title = title_of_row(tree, item);
        let mut parts = tree.branch(item)[1..].iter().take_while(|it| !is_item(it));
        let shown =
            parts.find(|it| matches!(it.node.role, Role::Text | Role::Group) && !it.name().is_empty());
        let shown = shown.map(Element::name).filter(|words| *words != title && title.contains(words));
        [Some(title), shown].into_iter().flatten().map(move |name| (name, item))
    };
    Offer::named(owner, "item", items.flat_map(names).collect())
}

/// The items one level below a branch. Where a tree is a flat list with no levels, they are those that opening added.
fn items_of<'t>(branch: &'t Located, closed: &Tree) -> Offer<'t> {
    let (tree, own) = (&*branch.tree, level_of(&branch.tree, &branch.element));
    // In a tree of one column, a cell may stand for its row.
    let is_cell = branch.node().role == Role::Cell;
    let view = tree.lineage(&branch.element).find(|above| above.node.role.is_table()).unwrap_or(tree.root());
    let following = || {
        tree.branch(view)
            .iter()
            .skip_while(|it| it.index != branch.element.index)
            .skip(1)
            .filter(|it| is_item(it) || is_cell && it.node.role == Role::Cell)
    };
    let below = following().take_while(|it| level_of(tree, it) > own);
    let mut items: Vec<&Element> = below.filter(|it| level_of(tree, it) == own + 1).collect();
    let is_plain_row = branch.node().role == Role::Row && !branch.node().is(States::EXPANDED);
    if is_cell || items.is_empty() && is_plain_row {
        let table = tree.parent(&branch.element);
        items = rows_indented_below(
            tree,
            &branch.element,
            following().take_while(|row| tree.parent(row) == table),
        );
    } else if items.is_empty() {
        let indent = |item: &Element| {
            tree.branch(item)
                .iter()
                .rfind(|it| !it.name().is_empty())
                .and_then(|it| it.node.frame)
                .map(|it| it.x)
        };
        let is_below = |it: &&Element| {
            closed.get(it.index).is_none() || indent(it) > indent(&branch.element).map(|x| x + 2.0)
        };
        items = following().take_while(is_below).collect();
    }
    offer(tree, &branch.mention(), items.into_iter())
}
