//! A range of a table's rows, each walked as it would be in view.

use std::collections::HashSet;

use desktop::{ErrorKind, Grid, Node, NodeKey, Result, Role, RowRequest, Scope, Snapshot};

use super::item::{Item, LENGTHS};
use super::{Walk, build};
use crate::attributes::{Attributes, names};
use crate::ax::Ax;
use crate::native::{Handle, Read, Slice};
use crate::native_records::AX_INVALID_ELEMENT;
use crate::roles;

/// Rows are finished this many at a time, so that a read that runs out of time keeps whole ones.
const PORTION: usize = 200;
const STOPPED_SHORT: &str = "The app did not give the next row: read the table again.";

/// `None` for a sheet, where one row alone is thousands of elements, or as in Excel none.
pub fn snapshot(ax: &Ax, scope: &Scope, request: &RowRequest) -> Result<Option<Snapshot>> {
    let element = request.table.0;
    let seen = ax.app.handles.lock().get(element).ok_or_else(|| ax.error(AX_INVALID_ELEMENT))?;
    let table = measure(ax, element)?;
    let grid = build::grid(&table);
    if grid.is_sheet() || table.role() == "AXLayoutArea" {
        return Ok(None);
    }
    let attribute = if table.count("AXRows") > 0 { "AXRows" } else { "AXChildren" };
    let asked = request.among(grid.rows);
    let slice = Some(Slice { attribute: attribute.into(), max: asked.end });
    let listed = ax.read_one(Read { element, slice, ..Read::default() })?.slice;
    let rows = listed.get(asked.start as usize..).unwrap_or_default();

    let role = roles::role(&table, Role::ScrollArea);
    let branches = |elements: &[Handle]| whole_branches(ax, scope, role, seen.in_web, elements);
    let mut root = Node { key: NodeKey(element), role, grid: Some(grid), ..Node::default() };
    root.children = branches(table.elements("AXHeader"))?.unwrap_or_default();
    let mut is_short = (listed.len() as u64) < asked.end;
    for portion in rows.chunks(PORTION) {
        match branches(portion)? {
            Some(nodes) => root.children.extend(nodes),
            None => {
                is_short = !ax.context.remaining().is_zero();
                break;
            }
        }
    }
    root.grid = Some(present_grid(ax, element)?.unwrap_or(grid));
    Ok(Some(Snapshot { root, note: is_short.then(|| STOPPED_SHORT.into()) }))
}

fn measure(ax: &Ax, table: Handle) -> Result<Attributes> {
    let counts = names(&[LENGTHS, &["AXChildren"]].concat());
    ax.read_one(Read { counts, ..Read::of(table, &["AXRole", "AXSubrole", "AXHeader"]) })
}

/// `None` if there is no time left to ask.
fn present_grid(ax: &Ax, table: Handle) -> Result<Option<Grid>> {
    match measure(ax, table) {
        Err(error) if error.kind == ErrorKind::Timeout => Ok(None),
        table => Ok(Some(build::grid(&table?))),
    }
}

/// A node for each element, or `None` if one of them has gone or was not read to its end.
fn whole_branches(
    ax: &Ax,
    scope: &Scope,
    holder: Role,
    in_web: bool,
    elements: &[Handle],
) -> Result<Option<Vec<Node>>> {
    let items = vec![Item { role: holder, in_web, is_kept: true, ..Item::default() }];
    let mut walk = Walk { ax, scope, items, visited: HashSet::from([ax.root]), jobs: Vec::new() };
    walk.add_all(0, elements);
    walk.finish()?;
    let root = build::branch(&walk.items);
    let is_whole = root.children.len() == elements.len() && root.descendants().all(|node| node.cut.is_none());
    Ok(is_whole.then_some(root.children))
}
