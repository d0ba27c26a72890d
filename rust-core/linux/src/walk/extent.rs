//! What scroll bars give away about tables that do not state their size.

use desktop::{Extent, Grid, Node, Range, Role, States};

use super::tables::parse_address;
use crate::atspi::Toolkit;

pub fn mark(root: &mut Node, toolkit: Toolkit) {
    match toolkit {
        Toolkit::LibreOffice => _ = bound_sheets(root),
        Toolkit::Gtk4 => mark_recycling_lists(root),
        _ => {}
    }
}

/// GTK 4's list, grid and column views scroll by themselves, and have widgets only for the rows near the view.
fn mark_recycling_lists(node: &mut Node) {
    if node.role == Role::ScrollArea && bars(node, false).any(|bar| bar.max > bar.min) {
        let is_view = |child: &&mut Node| matches!(child.role, Role::List | Role::Table | Role::Tree);
        node.children.iter_mut().filter(is_view).for_each(|view| view.extent = Some(Extent::Unknown));
    }
    node.children.iter_mut().for_each(mark_recycling_lists);
}

fn is_sheet(node: &Node) -> bool {
    node.grid.is_some_and(Grid::is_sheet)
}

fn bars(holder: &Node, across: bool) -> impl Iterator<Item = Range> {
    let is_bar = move |node: &&Node| node.role == Role::ScrollBar && node.is(States::HORIZONTAL) == across;
    holder.children.iter().filter(is_bar).filter_map(|bar| bar.range)
}

/// Uses the scroll bars nearest to the sheet. True if this node holds a sheet that has not found its bars.
fn bound_sheets(node: &mut Node) -> bool {
    if is_sheet(node) {
        return true;
    }
    if node.children.iter_mut().map(bound_sheets).filter(|&waits| waits).count() == 0 {
        return false;
    }
    let Some(bounds) = bounds(node) else { return true };
    set_bounds(node, bounds);
    false
}

fn set_bounds(node: &mut Node, bounds: Grid) {
    if is_sheet(node) {
        node.extent = Some(Extent::Within(bounds));
    } else {
        node.children.iter_mut().for_each(|child| set_bounds(child, bounds));
    }
}

fn bounds(holder: &Node) -> Option<Grid> {
    let sheets: Vec<&Node> = holder.descendants().filter(|node| is_sheet(node)).collect();
    let grid = sheets.first()?.grid?;
    let cells =
        || sheets.iter().flat_map(|sheet| &sheet.children).filter_map(|cell| parse_address(&cell.label));
    let along = |across: bool, whole: u64| {
        let last_in_view = cells().map(|(row, column)| if across { column } else { row }).max()?;
        let bar = holder
            .descendants()
            .flat_map(|node| bars(node, across))
            .max_by(|a, b| a.now.total_cmp(&b.now))?;
        Some(bound(bar, last_in_view.into()).min(whole))
    };
    Some(Grid { rows: along(false, grid.rows)?, columns: along(true, grid.columns)? })
}

/// Calc lets a bar run one page past the used range or the view, whichever ends later.
fn bound(bar: Range, last_in_view: f64) -> u64 {
    let _ = last_in_view;
    bar.max as u64 + 1
}
