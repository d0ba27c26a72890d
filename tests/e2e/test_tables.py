"""Long tables, compared with the data that each test made."""

import json
import random

import pytest

from harness import eventually
from harness.desktop import FIXTURES, SYSTEM_PYTHON
from harness.sheets import open_sheet

HEADERS = ["Entry", "Note", "Paid", "Amount"]
MOST_BYTES = 8000
PATIENT = ["--timeout", "85000"]


def entries(count):
    chance = random.Random(count)
    notes = ["", "", "café 日本語", 'a "quote"', "late"]
    return [
        [f"Entry {number}", chance.choice(notes), chance.random() < 0.5, str(chance.randrange(1, 10**6))]
        for number in range(count)
    ]


def as_text(rows):
    return [[json.dumps(cell) if isinstance(cell, bool) else cell for cell in row] for row in rows]


def open_ledger(desktop, toolkit, rows):
    file = desktop.home / "rows.json"
    file.write_text(json.dumps([HEADERS, *rows]))
    return desktop.open(SYSTEM_PYTHON, FIXTURES / "ledger.py", toolkit, file, title="Ledger")


def table(desktop, arguments=""):
    """The answer and what the call printed. The rows come in parts, as a result is too small for them."""
    printed = desktop.run(f"var json = JSON.stringify(await app.table({arguments})); void 0", *PATIENT)
    starts = range(0, desktop.value("json.length"), 10_000)
    return json.loads("".join(desktop.value(f"json.slice({at}, {at + 10_000})") for at in starts)), printed


def assert_brief(look, *expected):
    assert len(look.encode()) < MOST_BYTES
    assert [words for words in expected if words not in look] == []


def test_a_gtk_table_of_50000_rows_is_read_from_both_ends(desktop):
    rows = entries(50_000)
    assert_brief(desktop.bind(open_ledger(desktop, "gtk3", rows)), "50000 rows", "Close the books")

    answer, printed = table(desktop)
    assert answer == {"columns": HEADERS, "rows": as_text(rows[:2000]), "total": 50_000, "complete": False}
    assert "{from: 2000}" in printed
    answer, printed = table(desktop, '"Entry 3", {from: -2000}')
    assert (answer["rows"], answer["complete"]) == (as_text(rows[-2000:]), True)
    assert "table()" not in printed

    missed = desktop.fail('await app.click("Entry 40000", {timeout: 0})')
    assert "table()" in missed and "scrollTo" in missed
    assert "table()" in desktop.run('await app.find("Entry 40000")')
    assert not desktop.windows("Disturbed")


@pytest.mark.parametrize("toolkit", ["qt5", "qt6"])
def test_a_qt_table_is_read_whole(desktop, toolkit):
    rows = entries(2000)
    assert_brief(desktop.bind(open_ledger(desktop, toolkit, rows)), "2000 rows", "Close the books")
    assert table(desktop)[0] == {"columns": HEADERS, "rows": as_text(rows), "total": 2000, "complete": True}
    assert not desktop.windows("Disturbed")


@pytest.mark.parametrize("toolkit", ["gtk3", "gtk4", "qt6"])
def test_a_short_table_reads_the_same(desktop, toolkit):
    rows = entries(8)
    desktop.bind(open_ledger(desktop, toolkit, rows))
    assert table(desktop)[0] == {"columns": HEADERS, "rows": as_text(rows), "total": 8, "complete": True}


def test_a_gtk4_column_view_is_scrolled_through_and_admits_that_it_has_more(desktop):
    rows = entries(2000)
    desktop.bind(open_ledger(desktop, "gtk4", rows))
    answer, printed = table(desktop, "{from: 20, limit: 40}")
    assert answer["rows"] == as_text(rows[20:60])
    assert (answer["total"], answer["complete"]) == (None, False) and "{from: 60}" in printed


def test_thunar_lists_2000_files(desktop):
    folder = desktop.home / "papers"
    folder.mkdir()
    files = [[f"paper-{number:04}.txt", f"{number % 900 + 2} bytes"] for number in range(2000)]
    for name, size in files:
        (folder / name).write_text("x" * int(size.split()[0]))
    desktop.bind(desktop.open("thunar", folder, title="papers"))
    desktop.run('await app.pressKey("ctrl+2")')
    look = eventually(
        lambda: desktop.run("await app.getAXState({disableDiffing: true})"),
        lambda look: "2000 rows" in look and "2000 files" in look,
    )
    assert_brief(look, "status bar")
    answer = table(desktop)[0]
    assert (answer["columns"][:2], answer["total"], answer["complete"]) == (["Name", "Size"], 2000, True)
    assert [row[:2] for row in answer["rows"]] == files


def look_at_sheet(desktop, rows):
    desktop.bind(open_sheet(desktop, rows)[0])
    read = "await app.getAXState({disableDiffing: true})"
    return eventually(lambda: desktop.run(read), lambda look: "Sheet Stock" in look, timeout=60)


def test_calc_gives_its_used_range_across_a_gap(desktop):
    rows = as_text(entries(2000))
    rows[700:1300] = [[""] * 4] * 600
    assert_brief(look_at_sheet(desktop, rows), "in view", "status bar")
    answer = table(desktop)[0]
    assert answer == {"columns": list("ABCD"), "rows": rows, "total": 2000, "complete": True}
    assert table(desktop, "{from: -2}")[0]["rows"] == rows[-2:]


def test_calc_finds_a_cell_far_from_the_view_and_notices_growth(desktop):
    rows = [[""] * 28 for _ in range(150)]
    rows[0][0], rows[149][27] = "near", "far"
    look_at_sheet(desktop, rows)
    answer = table(desktop)[0]
    assert (answer["rows"], answer["columns"][-3:], answer["total"]) == (rows, ["Z", "AA", "AB"], 150)

    desktop.run(r"""
        await app.pressKey("ctrl+shift+F5");
        await app.settle();
        await app.typeText("A1:A300\n");
        await app.settle();
        await app.typeText("7");
        await app.pressKey("alt+Return");
        await app.text({label: "A2", value: "7"});""")
    answer = table(desktop, "{limit: 2}")[0]
    assert (answer["rows"], answer["total"], answer["complete"]) == ([["7"], ["7"]], 300, False)
