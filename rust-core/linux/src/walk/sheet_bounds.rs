//! Calc does not state a sheet's used range, but its scroll bars give away how far that can reach.

use desktop::{Grid, Node, NodeKey, Range, Role, States};

use super::tables::parse_address;
use crate::atspi::Element;

/// Uses the scroll bars nearest to each sheet. True if this node holds a sheet that has not found its bars.
pub fn mark(node: &Node, elements: &mut [(NodeKey, Element)]) -> bool {
    if node.is_sheet() {
        return true;
    }
    if node.children.iter().filter(|child| mark(child, elements)).count() == 0 {
        return false;
    }
    let Some((rows, columns)) = reach(node, false).zip(reach(node, true)) else { return true };
    let panes: Vec<NodeKey> =
        node.descendants().filter(|node| node.is_sheet()).map(|pane| pane.key).collect();
    for (_, pane) in elements.iter_mut().filter(|(key, _)| panes.contains(key)) {
        pane.sheet_bounds = Some(Grid { rows, columns });
    }
    false
}

/// Frozen or split panes are a sheet each. The one that is furthest along goes with the bar that is.
fn reach(holder: &Node, across: bool) -> Option<u64> {
    let along = |row: u64, column: u64| if across { column } else { row };
    let view = |pane: &Node| {
        let places = pane.children.iter().filter_map(|cell| parse_address(&cell.label));
        let places = places.map(|(row, column)| along(row as u64, column as u64));
        Some(View { first: places.clone().min()?, last: places.max()? })
    };
    let panes = || holder.descendants().filter(|node| node.is_sheet());
    let view = panes().filter_map(view).max_by_key(|view| (view.first, u64::MAX - view.last))?;
    let is_bar = |node: &&Node| {
        node.role == Role::ScrollBar && node.is(States::HORIZONTAL) == across && node.frame.is_some()
    };
    let bars = holder.descendants().filter(is_bar).filter_map(|bar| bar.range);
    let grid = panes().next()?.grid?;
    Some(bound(
        bars.max_by_key(|bar| (bar.now as u64, bar.max as u64))?,
        view,
        along(grid.rows, grid.columns),
    ))
}

struct View {
    first: u64,
    last: u64,
}

/// A bar counts from the end of the frozen pane, and runs one page past the used range or the view, whichever
/// ends later, unless the sheet ends first (seen here in LibreOffice 7.4).
fn bound(bar: Range, view: View, whole: u64) -> u64 {
    let end = (bar.max as u64).saturating_add(view.first.saturating_sub(bar.now as u64));
    if end >= whole { whole } else { end.saturating_sub(view.last - view.first).max(view.last + 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bars_of_a_sheet_of_300_rows_lead_back_to_it() {
        let rows = |max, now, first, last| bound(Range { min: 0.0, max, now }, View { first, last }, 1 << 20);
        assert_eq!(rows(349.0, 0.0, 0, 49), 300);
        assert_eq!(rows(325.0, 12.0, 24, 61), 300, "with 12 rows frozen");
        assert_eq!(rows(1_048_576.0, 0.0, 0, 49), 1 << 20, "a full sheet leaves no room for the page");
    }
}
