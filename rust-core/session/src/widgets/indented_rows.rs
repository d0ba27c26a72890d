//! Trees that are tables. They know their rows by number, so only the indent of the words tells how rows are nested.

use desktop::{Result, Role};
use tree::{Element, Pattern, Tree};

use super::offer::Offer;
use super::rows::title_of_row;
use super::sweep::{Wheel, turn};
use crate::driver::{Driver, Located, wheel_point};

/// Few enough that the last row in view is still in view afterwards.
const WHEEL_LINES: i32 = 2;

/// The rows one level below a branch.
pub fn rows_indented_below<'t>(
    tree: &'t Tree,
    branch: &Element,
    following: impl Iterator<Item = &'t Element>,
) -> Vec<&'t Element> {
    let below: Vec<&Element> = following.take_while(|row| indent(tree, row) > indent(tree, branch)).collect();
    let least = below.iter().map(|row| indent(tree, row)).min().flatten();
    below.into_iter().filter(|row| indent(tree, row) == least).collect()
}

/// Whether an open branch of a long table may have items past the last row in view.
pub fn runs_out_of_view(branch: &Located) -> bool {
    let tree = &*branch.tree;
    let rows = rows_after(tree, &branch.element);
    tree.parent(&branch.element).is_some_and(|table| table.node.grid.is_some())
        && !rows.is_empty()
        && rows.iter().all(|row| indent(tree, row) > indent(tree, &branch.element))
}

/// Scrolls down through a branch that runs out of view, until the item shows or the branch ends.
pub fn find_item_below(driver: &mut Driver, branch: &Located, wanted: &Pattern) -> Result<Located> {
    let (scene, owner) = (&branch.scene, branch.mention());
    let lost = || failed!("The items of {owner} could not be followed out of view. Use select(list, item).");
    let table = branch.tree.parent(&branch.element).ok_or_else(lost)?;
    let at = wheel_point(&branch.tree, table, scene.window.frame.local()).ok_or_else(lost)?;
    let rows = rows_after(&branch.tree, &branch.element);
    let depth = rows.first().and_then(|first| indent(&branch.tree, first));
    let mut last = rows.last().ok_or_else(lost)?.index;
    loop {
        turn(driver, scene, Wheel { at, sideways: false }, WHEEL_LINES)?;
        let tree = driver.snapshot(scene)?.tree;
        let rows = rows_after(&tree, tree.get(last).ok_or_else(lost)?);
        let inside: Vec<&Element> =
            rows.iter().copied().take_while(|row| indent(&tree, row) >= depth).collect();
        let items = inside.iter().filter(|row| indent(&tree, row) == depth);
        let offer = Offer::named(&owner, "item", items.map(|&row| (title_of_row(&tree, row), row)).collect());
        if let Some(item) = offer.find(wanted)? {
            return Ok(Located::new(scene, &tree, item));
        }
        match rows.last().filter(|_| inside.len() == rows.len()) {
            Some(row) => last = row.index,
            None => {
                return Err(gone!("{owner} has no item {wanted}, in view or below. table() reads the rows."));
            }
        }
    }
}

fn rows_after<'t>(tree: &'t Tree, row: &Element) -> Vec<&'t Element> {
    let Some(table) = tree.parent(row) else { return Vec::new() };
    let later = tree.branch(table).iter().skip_while(|it| it.index != row.index).skip(1);
    let is_row = |it: &&Element| it.node.role == row.node.role && tree.parent(it) == Some(table);
    later.filter(is_row).filter(|it| indent(tree, it).is_some()).collect()
}

fn indent(tree: &Tree, row: &Element) -> Option<i64> {
    let words = tree.branch(row).iter().find(|it| it.node.role != Role::Row && !it.name().is_empty());
    words.and_then(|it| it.node.frame).map(|frame| frame.x as i64)
}
