//! Picking and listing menu commands.

use api::{ActionOptions, ListedMenu, MenuPath, MenusOptions};
use desktop::{Result, Role, States};
use serde_json::{Value, json};
use tree::{Element, Pattern, Tree, quote};

use crate::driver::{Driver, Scene, Search};
use crate::output::printed;
use crate::widgets::drawn_menu;
use crate::widgets::menu_bar::{bar_titles, closed_level, disabled_items, menu_buttons, pick_from, top_menu};
use crate::widgets::menu_closing::close_earlier_menus;
use crate::widgets::menu_entries::has_submenu;
use crate::widgets::offer::title;
use crate::widgets::open_menu::{note_path, open_level, open_path, with_menus};
use crate::widgets::window_commands::run_command_for;

pub fn menu(driver: &mut Driver, MenuPath(path): MenuPath, options: ActionOptions) -> Result<()> {
    let search = driver.search_to_act(&options);
    note_path(driver, &path);
    let scene = driver.menu_scene(&search)?;
    close_earlier_menus(driver, &scene);
    if drawn_menu::is_needed(driver, &scene)? {
        return drawn_menu::pick(driver, &scene, &path);
    }
    if run_command_for(driver, &scene, &path)? {
        return Ok(());
    }
    let (top, rest) = top_menu(driver, &scene, &path)?;
    pick_from(driver, &top, rest)
}

pub fn menus(driver: &mut Driver, ListedMenu(path): ListedMenu, options: MenusOptions) -> Result<Value> {
    let (search, emit) = (Search::to_read(&options), options.emit);
    driver.settle_for_read()?;
    let scene = driver.menu_scene(&search)?;
    let items = match drawn_menu::is_needed(driver, &scene)? {
        false => list_from_tree(driver, &scene, &path, &search)?,
        true if path.is_empty() => drawn_menu::list_titles(driver, &scene)?,
        true => {
            let scene = begin_opening(driver, &path, &search)?;
            drawn_menu::list(driver, &scene, &path)?
        }
    };
    if emit {
        let lines: Vec<String> = items.as_array().into_iter().flatten().map(line).collect();
        driver.output.write_line(&lines.join("\n"));
        driver.check_flood()?;
    }
    Ok(printed(items, emit))
}

fn list_from_tree(driver: &mut Driver, scene: &Scene, path: &[Pattern], search: &Search) -> Result<Value> {
    let closed = match path.is_empty() {
        true => {
            let tree = driver.snapshot(scene)?.tree;
            describe(&tree, bar_titles(&tree))
        }
        false => {
            let (top, rest) = top_menu(driver, scene, path)?;
            let items = closed_level(&top, rest, disabled_items(driver))?;
            items.map(|items| describe(&top.tree, items)).unwrap_or_default()
        }
    };
    let is_behind = driver.has_app_menus() && !scene.permit.app().active;
    if is_behind && closed.iter().any(|item| item["disabled"] == true) {
        driver.output.notice(&format!(
            "Note: {} disables commands while it is in the background. menu() runs them if it can.",
            scene.app_name()
        ));
    }
    if closed.is_empty() { list_opened(driver, path, search) } else { Ok(closed.into()) }
}

/// A listing that has to open a menu is an action.
fn begin_opening(driver: &mut Driver, path: &[Pattern], search: &Search) -> Result<Scene> {
    driver.begin_action()?;
    note_path(driver, path);
    driver.menu_scene(&Search { to_act: true, ..search.clone() })
}

fn list_opened(driver: &mut Driver, path: &[Pattern], search: &Search) -> Result<Value> {
    let scene = begin_opening(driver, path, search)?;
    close_earlier_menus(driver, &scene);
    let (top, rest) = top_menu(driver, &scene, path)?;
    let mut items = with_menus(driver, &scene, |driver, visit| {
        visit.only_lists = true;
        let opened = open_level(driver, visit, &top);
        if visit.hides(driver, None) && rest.is_empty() {
            driver
                .output
                .notice("Note: the menu has more items than the app lists. menu() finds those by OCR.");
        } else {
            opened?;
        }
        open_path(driver, visit, rest)?;
        Ok(describe(&visit.tree, &visit.level))
    })?;
    if path.is_empty() {
        let others = menu_buttons(&top.tree).into_iter().filter(|it| it.index != top.element.index);
        items.extend(others.filter(|it| !it.name().is_empty()).map(|button| entry(button, true)));
    }
    Ok(items.into())
}

fn describe<'t>(tree: &Tree, items: impl IntoIterator<Item = &'t Element>) -> Vec<Value> {
    let in_bar = |item: &Element| tree.parent(item).is_some_and(|parent| parent.node.role == Role::MenuBar);
    items.into_iter().map(|item| entry(item, has_submenu(tree, item) || in_bar(item))).collect()
}

fn entry(item: &Element, submenu: bool) -> Value {
    let (disabled, checked) = (item.node.is(States::DISABLED), item.node.is(States::CHECKED));
    json!({ "label": title(item), "submenu": submenu, "disabled": disabled, "checked": checked })
}

fn line(item: &Value) -> String {
    let marks: Vec<&str> =
        ["submenu", "disabled", "checked"].into_iter().filter(|mark| item[mark] == true).collect();
    let label = quote(item["label"].as_str().unwrap_or_default(), 120);
    if marks.is_empty() { label } else { format!("{label} [{}]", marks.join(", ")) }
}
