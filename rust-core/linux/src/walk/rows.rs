//! The text of a range of a table's rows, in as few calls as a cell allows.

use std::ops::Range;

use desktop::{
    CellRange, Context, ErrorKind, Grid, Node, NodeKey, Result, Role, RowRequest, Snapshot, States,
};

use super::details::formula_in;
use super::{qt_checkboxes, used_range};
use crate::atspi::{Bus, Call, Element, Locator, Object, Peer, Reply, State, TABLE, Toolkit};
use crate::{act, roles};

/// Rows are finished about this many cells at a time, so that a read that runs out of time keeps whole ones.
const PORTION: usize = 1_000;
/// How far cells are followed into the cells inside them.
const DEEPEST: usize = 2;
const STOPPED_SHORT: &str = "The app did not give the next row: read the table again.";

pub(super) struct Reader<'a> {
    context: &'a Context,
    bus: &'a Bus,
    toolkit: Toolkit,
    table: Object,
    first_column: i32,
}

pub fn snapshot(
    context: &Context,
    peer: &Peer,
    request: &RowRequest,
    most_sheet_rows: Option<u64>,
) -> Result<Snapshot> {
    let (element, table) = find_table(peer, request.table)?;
    let bus = &*peer.reading_bus(context)?;
    let reader = Reader { context, bus, toolkit: peer.toolkit, table, first_column: 0 };
    let grid = reader.grid()?;
    let mut root = Node { key: request.table, role: element.role, grid: Some(grid), ..Node::default() };
    if grid.is_sheet() {
        return used_range::snapshot(&reader, root, grid, element.sheet_bounds, *request, most_sheet_rows);
    }
    root.children = reader.headers(grid.columns as i32)?;
    let asked = request.among(grid.rows);
    let Rows { rows, note } = reader.read(asked.clone(), grid.columns, Reader::table_cells)?;
    let is_whole = asked.start + rows.len() as u64 == asked.end;
    root.children.extend(rows);
    if peer.toolkit == Toolkit::Qt {
        qt_checkboxes::mark(&mut root);
    }
    if is_whole {
        root.grid = Some(reader.grid()?);
    }
    Ok(Snapshot { root, note: note.map(String::from) })
}

/// `None` if the table is no sheet.
pub fn cells_of_sheet(
    context: &Context,
    peer: &Peer,
    key: NodeKey,
    range: CellRange,
    formulas: bool,
) -> Result<Option<Snapshot>> {
    let (element, table) = find_table(peer, key)?;
    let bus = &*peer.reading_bus(context)?;
    let reader = Reader { context, bus, toolkit: peer.toolkit, table, first_column: range.left as i32 };
    if !reader.grid().is_ok_and(|grid| grid.is_sheet() && range.fits(grid)) {
        return Ok(None);
    }
    let cells = if formulas { Reader::formula_cells } else { Reader::sheet_cells };
    let Rows { rows, note } = reader.read(range.top..range.top + range.rows, range.columns, cells)?;
    let root = Node { key, role: element.role, children: rows, ..Node::default() };
    Ok(Some(Snapshot { root, note: note.map(String::from) }))
}

fn find_table(peer: &Peer, key: NodeKey) -> Result<(Element, Object)> {
    let element = peer.elements.lock().get(key).ok_or_else(act::gone)?;
    let Locator::Object(table) = element.locator.clone() else { return Err(act::gone()) };
    Ok((element, table))
}

/// Fewer than were asked for if the time ran out, or with a note if the app stopped short.
pub(super) struct Rows {
    pub rows: Vec<Node>,
    pub note: Option<&'static str>,
}

/// `None` if a cell did not answer, which must not pass for an empty one.
type ReadCells<'a> = fn(&Reader<'a>, &[Object]) -> Result<Option<Vec<Node>>>;

impl<'a> Reader<'a> {
    pub fn read(&self, range: Range<u64>, width: u64, cells: ReadCells<'a>) -> Result<Rows> {
        let (mut rows, step) = (Vec::new(), (PORTION / width.max(1) as usize).max(1));
        for start in range.clone().step_by(step) {
            match self.portion(start as i32..range.end.min(start + step as u64) as i32, width as i32, cells) {
                Ok(Some(portion)) => rows.extend(portion),
                Ok(None) => return Ok(Rows { rows, note: Some(STOPPED_SHORT) }),
                Err(error) if error.kind == ErrorKind::Timeout && start > range.start => break,
                Err(error) => return Err(error),
            }
        }
        Ok(Rows { rows, note: None })
    }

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

    fn portion(&self, rows: Range<i32>, width: i32, cells: ReadCells<'a>) -> Result<Option<Vec<Node>>> {
        let places: Vec<_> =
            rows.clone().flat_map(|row| (0..width).map(move |column| (row, column))).collect();
        let found = self.ask(&places, |&(row, column)| self.table.cell(row, self.first_column + column))?;
        let Some(objects) = found.iter().map(Reply::object).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        Ok(cells(self, &objects)?.map(|cells| {
            let mut cells = cells.into_iter();
            let row = |_| Node {
                role: Role::Row,
                children: cells.by_ref().take(width as usize).collect(),
                ..Node::default()
            };
            rows.map(row).collect()
        }))
    }

    fn table_cells(&self, objects: &[Object]) -> Result<Option<Vec<Node>>> {
        self.cells(objects, 0)
    }

    pub fn sheet_cells(&self, objects: &[Object]) -> Result<Option<Vec<Node>>> {
        let cell =
            |text: &Reply| Some(Node { role: Role::Cell, value: Some(text.get()?), ..Node::default() });
        Ok(self.ask(objects, |cell| cell.text(-1))?.iter().map(cell).collect())
    }

    fn formula_cells(&self, objects: &[Object]) -> Result<Option<Vec<Node>>> {
        let cell = |attributes: &Reply| Node {
            role: Role::Cell,
            formula: formula_in(attributes),
            ..Node::default()
        };
        Ok(Some(self.ask(objects, |cell| cell.ask("GetAttributes"))?.iter().map(cell).collect()))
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

pub(super) fn named(role: Role, label: String) -> Node {
    Node { role, label, ..Node::default() }
}
