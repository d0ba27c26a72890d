//! Tables that make their cells on demand: all of a small one, and what is in view of a large one.

use std::collections::{BTreeSet, HashMap, HashSet};

use desktop::{CellRange, Grid, Rect, Result};

use super::Walk;
use super::item::Item;
use crate::atspi::{COMPONENT, Interfaces, Locator, Object, Reply, State, TABLE, Toolkit, key_of};
use crate::roles;

const SMALL_ROWS: i32 = 100;
const SMALL_CELLS: i64 = 400;
/// Above this, columns too are read only where they are in view.
const FEW_COLUMNS: i32 = 32;
/// The distance between the points at which a table is asked what it shows.
const STEP: usize = 16;

pub fn makes_cells(item: &Item, toolkit: Toolkit) -> bool {
    item.interfaces.contains(Interfaces::TABLE)
        && (toolkit == Toolkit::Qt || item.is(State::MANAGES_DESCENDANTS) && !toolkit.is_browser())
}

impl Walk<'_> {
    pub fn table(&mut self, index: usize) -> Result<()> {
        let table = self.items[index].object.clone();
        let questions =
            [table.get(TABLE, "NRows"), table.get(TABLE, "NColumns"), table.extents(self.peer.toolkit)];
        let [height, width, extents] = self.bus.calls(&self.context, questions)?;
        let [height, width] = [height, width].map(|count| count.property::<i32>().unwrap_or(0).max(0));
        let parent = self.items[index].parent.map(|parent| self.items[parent].role_number);
        let is_sheet = parent == Some(roles::DOCUMENT_SPREADSHEET);
        let (rows, columns) = if height <= SMALL_ROWS && i64::from(height) * i64::from(width) <= SMALL_CELLS {
            ((0..height).collect(), (0..width).collect())
        } else {
            self.items[index].grid = Some(Grid { rows: height as u64, columns: width as u64 });
            if is_sheet && self.scope.skips_sheet_cells {
                return Ok(());
            }
            self.in_view(&table, extents.extents().unwrap_or_default(), (height, width), is_sheet)?
        };
        if !is_sheet {
            let headers = columns.iter().map(|column| table.call(TABLE, "GetColumnHeader", column));
            for (column, reply) in columns.iter().zip(self.bus.batch(&self.context, headers)?) {
                let header = reply.object().and_then(|header| self.adopt(Some(index), header, None));
                // Qt 5.15 makes a new object each time that it is asked for a header (seen here).
                if let Some(header) = header.filter(|_| self.peer.toolkit == Toolkit::Qt) {
                    self.items[header].key = Some(key_of((&table, column)));
                }
            }
        }
        let places = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
        let mut cells =
            self.bus.batch(&self.context, places.map(|(row, column)| table.cell(row, column)))?.into_iter();
        for &row in &rows {
            // A list's items need no row around them.
            let parent = if is_sheet || self.peer.toolkit == Toolkit::Qt && width == 1 {
                Some(index)
            } else {
                self.adopt(Some(index), Object::default(), Some(Locator::Row { table: table.clone(), row }))
            };
            for (&column, reply) in columns.iter().zip(cells.by_ref()) {
                let place = Locator::Cell { table: table.clone(), row, column, steps: Vec::new() };
                let cell = reply.object().and_then(|cell| self.adopt(parent, cell, Some(place)));
                if let Some(cell) = cell.filter(|_| is_sheet) {
                    let cell = &mut self.items[cell];
                    (cell.in_sheet, cell.described, cell.child_count) = (true, true, 0);
                    (cell.name, cell.interfaces) = (address(row, column), Interfaces::TEXT);
                }
            }
        }
        Ok(())
    }

    /// GTK 3 makes all of a column's cells from the same renderers, so they have one role and one set of actions.
    pub fn choose_models(&mut self, indices: &[usize]) {
        let mut firsts = HashMap::new();
        // In GTK 2, a cell's actions depend on its row.
        let is_gtk3 = self.peer.toolkit == Toolkit::Gtk3 && self.peer.toolkit_version.starts_with('3');
        for &index in indices.iter().filter(|_| is_gtk3) {
            if let Some(Locator::Cell { table, column, steps, .. }) = self.items[index].place.clone() {
                let first = *firsts.entry((table, column, steps)).or_insert(index);
                self.items[index].model = (first != index).then_some(first);
            }
        }
    }

    /// The cells whose model went away before it answered. They are left to answer for themselves.
    pub fn orphans(&mut self, indices: &[usize]) -> Vec<usize> {
        let is_orphan =
            |&index: &usize| self.items[index].model.is_some_and(|model| self.items[model].role_number == 0);
        let orphans: Vec<usize> = indices.iter().copied().filter(is_orphan).collect();
        orphans.iter().for_each(|&index| self.items[index].model = None);
        orphans
    }

    pub fn copy_from_models(&mut self, indices: &[usize], copy: fn(&mut Item, &Item)) {
        for &index in indices {
            let (earlier, rest) = self.items.split_at_mut(index);
            if let Some(model) = rest[0].model {
                copy(&mut rest[0], &earlier[model]);
            }
        }
    }

    /// The rows and columns on screen. They need not be consecutive: a sheet can have frozen panes.
    fn in_view(
        &self,
        table: &Object,
        area: Rect,
        (height, width): (i32, i32),
        is_sheet: bool,
    ) -> Result<(Vec<i32>, Vec<i32>)> {
        let (left, top) = (area.x as i32, area.y as i32);
        let along = |length: f64| (2..length.min(4096.0) as i32).step_by(STEP).chain([length as i32 - 2]);
        let mut points: Vec<_> = along(area.height).map(|y| (left + 8, top + y)).collect();
        if width > FEW_COLUMNS {
            points.extend(along(area.width).map(|x| (left + x, top + 40.min(area.height as i32 / 2))));
        }
        let coordinates = self.peer.toolkit.coordinates();
        let probes =
            points.iter().map(|&(x, y)| table.call(COMPONENT, "GetAccessibleAtPoint", &(x, y, coordinates)));
        let hits: HashSet<Object> =
            self.bus.batch(&self.context, probes)?.iter().filter_map(Reply::object).collect();
        let places: Vec<(i32, i32)> = if is_sheet {
            // A sheet's child indices overflow, but each cell is named by its address.
            let names = self.bus.batch(&self.context, hits.iter().map(Object::name))?;
            names.iter().filter_map(|name| parse_address(&name.property::<String>()?)).collect()
        } else {
            let indices =
                self.bus.batch(&self.context, hits.iter().map(|cell| cell.ask("GetIndexInParent")))?;
            let lookups = |index: i32| {
                let column = (width > FEW_COLUMNS).then(|| table.call(TABLE, "GetColumnAtIndex", &index));
                [table.call(TABLE, "GetRowAtIndex", &index), column.flatten()]
            };
            let found =
                self.bus.batch(&self.context, indices.iter().filter_map(Reply::get).flat_map(lookups))?;
            found.chunks(2).filter_map(|pair| Some((pair[0].get()?, pair[1].get().unwrap_or(-1)))).collect()
        };
        let mut rows = fill(places.iter().map(|place| place.0), height);
        if places.is_empty() && !is_sheet {
            rows =
                Some(self.rows_by_extents(table, area, height)?).filter(|it| !it.is_empty()).unwrap_or(rows);
        }
        Ok((
            rows,
            if width > FEW_COLUMNS {
                fill(places.iter().map(|place| place.1), width)
            } else {
                (0..width).collect()
            },
        ))
    }

    /// For a table that does not say what is at a point, as in Dolphin 22.12. Empty if its cells have no places.
    fn rows_by_extents(&self, table: &Object, area: Rect, height: i32) -> Result<Vec<i32>> {
        let first_below = |line: f64| -> Result<Option<i32>> {
            let (mut low, mut high) = (0, height);
            while low < high {
                let middle = low.midpoint(high);
                let cell = self.bus.call(&self.context, table.cell(middle, 0))?.object();
                let extents =
                    self.bus.call(&self.context, cell.and_then(|it| it.extents(self.peer.toolkit)))?;
                let Some(frame) = extents.extents().filter(|it| !it.is_empty()) else { return Ok(None) };
                if frame.y + frame.height > line { high = middle } else { low = middle + 1 }
            }
            Ok(Some(low))
        };
        let ends = first_below(area.y)?.zip(first_below(area.y + area.height)?);
        Ok(ends
            .map(|(first, last)| (first..height.min(last + 1)).take(SMALL_ROWS as usize).collect())
            .unwrap_or_default())
    }
}

/// The numbers found, and those in the small gaps that thin rows leave. With none found, the first few.
fn fill(found: impl Iterator<Item = i32>, count: i32) -> Vec<i32> {
    let found: Vec<i32> =
        found.filter(|at| (0..count).contains(at)).collect::<BTreeSet<_>>().into_iter().collect();
    let Some(&last) = found.last() else { return (0..count.min(FEW_COLUMNS)).collect() };
    let runs =
        found.windows(2).flat_map(|pair| pair[0]..if pair[1] - pair[0] <= 4 { pair[1] } else { pair[0] + 1 });
    runs.chain([last]).collect()
}

fn address(row: i32, column: i32) -> String {
    CellRange { top: row as u64, left: column as u64, rows: 1, columns: 1 }.to_string()
}

/// The row and the column in a name such as "Cell B2".
pub fn parse_address(name: &str) -> Option<(i32, i32)> {
    name.split_whitespace().find_map(CellRange::parse).map(|cell| (cell.top as i32, cell.left as i32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_round_trip() {
        for (name, place) in
            [("A1", (0, 0)), ("Z9", (8, 25)), ("AA10", (9, 26)), ("XFD1048576", (1_048_575, 16_383))]
        {
            assert_eq!(address(place.0, place.1), name);
            assert_eq!(parse_address(&format!("Cell {name}")), Some(place));
        }
    }

    #[test]
    fn small_gaps_are_filled_and_a_frozen_pane_s_is_not() {
        assert_eq!(fill([0, 900, 902, 903, -1].into_iter(), 1000), [0, 900, 901, 902, 903]);
    }
}
