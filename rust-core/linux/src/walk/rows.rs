//! The text of a range of a table's rows, in as few calls as a cell allows.

use std::ops::Range;

use desktop::{Context, ErrorKind, Grid, Node, Result, Role, RowRequest, Snapshot, States};

use crate::atspi::{Bus, Call, Locator, Object, Peer, Reply, State, TABLE, Toolkit};
use crate::{act, roles};

/// Rows are finished about this many cells at a time, so that a read that runs out of time keeps whole ones.
const PORTION: usize = 1_000;
/// How far cells are followed into the cells inside them.
const DEEPEST: usize = 2;
const STOPPED_SHORT: &str = "The app did not give the next row: read the table again.";

struct Reader<'a> {
    context: &'a Context,
    bus: &'a Bus,
    toolkit: Toolkit,
    table: Object,
}

pub fn snapshot(context: &Context, peer: &Peer, request: &RowRequest) -> Result<Snapshot> {
    let element = peer.elements.lock().get(request.table).ok_or_else(act::gone)?;
    let Locator::Object(table) = element.locator else { return Err(act::gone()) };
    let reader = Reader { context, bus: &*peer.reading_bus(context)?, toolkit: peer.toolkit, table };
    let grid = reader.grid()?;
    let mut root = Node { key: request.table, role: element.role, grid: Some(grid), ..Node::default() };
    let width = if grid.is_sheet() { grid.columns.min(request.sheet_columns) } else { grid.columns } as i32;
    if !grid.is_sheet() {
        root.children = reader.headers(width)?;
    }
    let (end, step) = (request.rows.end.min(grid.rows), (PORTION / width.max(1) as usize).max(1));
    for start in (request.rows.start..end).step_by(step) {
        let rows = start as i32..end.min(start + step as u64) as i32;
        match reader.rows(rows, width, grid.is_sheet()) {
            Ok(Some(rows)) => root.children.extend(rows),
            Ok(None) => return Ok(Snapshot { root, note: Some(STOPPED_SHORT.into()) }),
            Err(error) if error.kind == ErrorKind::Timeout && start > request.rows.start => {
                return Ok(Snapshot { root, note: None });
            }
            Err(error) => return Err(error),
        }
    }
    root.grid = Some(reader.grid()?);
    Ok(Snapshot { root, note: None })
}

impl Reader<'_> {
    fn ask<T>(&self, about: &[T], call: impl Fn(&T) -> Call) -> Result<Vec<Reply>> {
        self.bus.batch(self.context, about.iter().map(call))
    }

    fn grid(&self) -> Result<Grid> {
        let counts =
            self.bus.calls(self.context, ["NRows", "NColumns"].map(|it| self.table.get(TABLE, it)))?;
        let [rows, columns] = counts.map(|count| count.property::<i32>().map(|count| count.max(0) as u64));
        rows.zip(columns).map(|(rows, columns)| Grid { rows, columns }).ok_or_else(act::gone)
    }

    fn headers(&self, width: i32) -> Result<Vec<Node>> {
        let columns: Vec<i32> = (0..width).collect();
        let headers = self.ask(&columns, |column| self.table.call(TABLE, "GetColumnHeader", column))?;
        let names = self.ask(&headers, |header| header.object()?.name())?;
        Ok(names.iter().map(|name| named(Role::ColumnHeader, name.property().unwrap_or_default())).collect())
    }

    /// `None` if a cell did not answer, which must not pass for an empty one.
    fn rows(&self, rows: Range<i32>, width: i32, is_sheet: bool) -> Result<Option<Vec<Node>>> {
        let places: Vec<_> =
            rows.clone().flat_map(|row| (0..width).map(move |column| (row, column))).collect();
        let found = self.ask(&places, |&(row, column)| self.table.cell(row, column))?;
        let Some(objects) = found.iter().map(Reply::object).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let cells = if is_sheet { self.sheet_cells(&objects)? } else { self.cells(&objects, 0)? };
        Ok(cells.map(|cells| {
            let mut cells = cells.into_iter();
            let row = |_| Node {
                role: Role::Row,
                children: cells.by_ref().take(width as usize).collect(),
                ..Node::default()
            };
            rows.map(row).collect()
        }))
    }

    fn sheet_cells(&self, objects: &[Object]) -> Result<Option<Vec<Node>>> {
        let cell =
            |text: &Reply| Some(Node { role: Role::Cell, value: Some(text.get()?), ..Node::default() });
        Ok(self.ask(objects, |cell| cell.text(-1))?.iter().map(cell).collect())
    }

    /// A cell's name is its text. Only a nameless one is asked whether it is a checkbox or holds other cells.
    fn cells(&self, objects: &[Object], depth: usize) -> Result<Option<Vec<Node>>> {
        let names = self.ask(objects, Object::name)?;
        let cells: Option<Vec<Node>> =
            names.iter().map(|name| Some(named(Role::Cell, name.property()?))).collect();
        let Some(mut cells) = cells else { return Ok(None) };
        let (mut nameless, objects): (Vec<&mut Node>, Vec<&Object>) =
            cells.iter_mut().zip(objects).filter(|(cell, _)| cell.label.is_empty()).unzip();
        let is_gtk = self.toolkit != Toolkit::Qt;
        let actions = self.ask(&objects, |cell| is_gtk.then(|| cell.action_name(0))?)?;
        let toggles: Vec<bool> =
            actions.iter().map(|name| name.get::<String>().as_deref() == Some("toggle")).collect();
        let asked: Vec<_> = objects.iter().zip(&toggles).collect();
        let states =
            self.ask(&asked, |(cell, toggles)| (**toggles || !is_gtk).then(|| cell.ask("GetState"))?)?;
        let has_parts = is_gtk && depth < DEEPEST;
        let parts = self
            .ask(&asked, |(cell, toggles)| (has_parts && !**toggles).then(|| cell.ask("GetChildren"))?)?;
        let parts: Vec<Vec<Object>> = parts.iter().map(Reply::objects).collect();
        let inner = if has_parts { self.cells(&parts.concat(), depth + 1)? } else { Some(Vec::new()) };
        let Some(mut inner) = inner.map(Vec::into_iter) else { return Ok(None) };
        for (at, cell) in nameless.iter_mut().enumerate() {
            let state = states[at].state().unwrap_or_default();
            if toggles[at] || state.contains(State::CHECKABLE) {
                cell.role = Role::Checkbox;
            }
            cell.states = roles::states(state, cell.role, self.toolkit) & (States::CHECKED | States::MIXED);
            cell.children = inner.by_ref().take(parts[at].len()).collect();
        }
        Ok(Some(cells))
    }
}

fn named(role: Role, label: String) -> Node {
    Node { role, label, ..Node::default() }
}
