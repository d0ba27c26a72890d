use std::ops::Range;

use conformance::{Driver, context};
use desktop::{CellRange, ErrorKind, Grid, Role, RowRequest, Scope, Snapshot};
use glovebox_macos::native::Value;

use crate::sim::{World, text};
use crate::with_app;

fn read_rows(driver: &Driver, rows: Range<u64>) -> Snapshot {
    let request =
        RowRequest { table: driver.find("Rows").key, from: rows.start as i64, limit: rows.end - rows.start };
    let scope = Scope { rows: Some(request), ..Scope::default() };
    driver.backend.snapshot(&context(), driver.surface(), &scope).unwrap()
}

fn labels(snapshot: &Snapshot, role: Role) -> Vec<String> {
    snapshot.root.descendants().filter(|node| node.role == role).map(|node| node.label.clone()).collect()
}

fn numbered(rows: Range<u64>) -> Vec<String> {
    rows.map(|number| format!("Row {number}")).collect()
}

#[test]
fn rows_out_of_view_are_read_without_touching_the_app() {
    let arrange = |world: &mut World| {
        let table = world.named("Rows");
        let header = world.add(table, "AXGroup", "", [300.0, 180.0, 185.0, 20.0]);
        let title = world.add(header, "AXButton", "Entry", [300.0, 180.0, 185.0, 20.0]);
        world.put(title, "AXSubrole", text("AXSortButton")).put(table, "AXHeader", Value::Element(header));
    };
    with_app(arrange, |sim, driver| {
        let end = read_rows(driver, 3000..6000);
        assert_eq!(labels(&end, Role::Row), numbered(3000..5000));
        assert_eq!(labels(&end, Role::ColumnHeader), ["Entry"]);
        assert_eq!((end.root.grid, end.note), (Some(Grid { rows: 5000, columns: 1 }), None));
        let world = sim.world();
        assert!(world.done.is_empty() && world.posted.is_empty());
        assert!(world.held.len() < 2100, "the rows' handles were kept");
    });
}

#[test]
fn cells_by_address_are_unsupported() {
    with_app(
        |_| {},
        |_, driver| {
            let scope = Scope { cells: Some((driver.find("Rows").key, CellRange::A1)), ..Scope::default() };
            let read = driver.backend.snapshot(&context(), driver.surface(), &scope);
            assert_eq!(read.err().map(|error| error.kind), Some(ErrorKind::Unsupported));
        },
    );
}

#[test]
fn a_row_that_has_gone_ends_the_read_and_is_not_skipped() {
    let arrange = |world: &mut World| {
        let row = world.list(world.named("Rows"), "AXRows")[450];
        world.elements.remove(&row);
    };
    with_app(arrange, |_, driver| {
        let read = read_rows(driver, 0..1000);
        assert_eq!(labels(&read, Role::Row), numbered(0..400));
        assert!(read.note.is_some());
    });
}
