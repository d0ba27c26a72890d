"""Ranges of a sheet in Calc, judged by the saved file."""

import json
import random

from harness import eventually
from harness.sheets import open_sheet
from harness.user import User
from tasks.opendocument import saved_cells
from test_paste import clipboard, copy

AWKWARD = [
    *["007", "Pencil", "Pen", "=B1*2", "a\tb", "one\ntwo", "1/2", "TRUE", "'quoted", "  wide  "],
    *['"', '";"', 'say "hi";;', "Grüße 日本語 🙂", "teh (c)", "2026-01-02", "-", "<b>&amp;", "1e3"],
]


def save(desktop, file, is_new):
    desktop.run('await app.pressKey("mod+s")')
    return eventually(lambda: saved_cells(file, "Stock"), lambda cells: cells and is_new(cells), timeout=30)


def test_a_thousand_cells_are_written_exactly(desktop):
    app, file = open_sheet(desktop, [["old"] * 12] * 102)
    desktop.bind(app)
    chance = random.Random(1)
    values = [*AWKWARD, None, 0, -7, 1.5e-7, 0.1 + 0.2, 123456789012]
    rows = [[chance.choice(values) for _ in range(10)] for _ in range(100)]
    rows[0][:3] = ["Pencil", "Pen", "007"]
    copy(desktop, b"the user's")
    with User(desktop).typing():
        assert "Note" not in desktop.run(f'await app.setRange("B2", {json.dumps(rows)})')
        assert len(desktop.value('(await app.table("A1:AZ102")).rows.map((row) => row[10])')) == 102
        desktop.run('await app.setValue("A1", "new")')
    assert clipboard(desktop) == b"the user's"

    cells = save(desktop, file, lambda cells: cells[1][1] == "Pencil")
    rounded = [[round(it, 12) if isinstance(it, float) else it for it in row] for row in rows]
    assert cells == [["new", *["old"] * 11], *(["old", *row, "old"] for row in rounded), ["old"] * 12]
    assert "does not save a tab" in desktop.fail(r'await app.setRange("A1", [["a\tb\nc"]])')


def test_typed_cells_are_not_completed_and_a_step_follows_a_new_sheet(desktop):
    app, file = open_sheet(desktop, [["Pencil", "Inkwell"], ["old", "kept"]])
    desktop.bind(app)
    with User(desktop).typing():
        desktop.run(r'await app.click("A2"); await app.typeText("Pen\t\t7\nInk\tInk\n")')
    wanted = [["Pencil", "Inkwell"], ["Pen", "kept", 7], ["Ink", "Ink"]]
    assert save(desktop, file, lambda cells: len(cells) == 3) == wanted

    desktop.run("""await app.menu("Sheet > Insert Sheet");
        await app.fill({Name: "Totals"}); await app.click("OK");
        await app.setValue("A1", "Sum"); await app.pressKey("mod+s");""")
    eventually(lambda: saved_cells(file, "Totals"), [["Sum"]], timeout=30)


def test_formulas_are_written_and_read_whole(desktop):
    app, file = open_sheet(desktop, [["Pen", 2, 3], ["Ink", 5, 7]])
    desktop.bind(app)
    formulas = [["=B1*C1", '=IF(B1>1,"a,b;c","")'], ["=SUM(B1:C2)", "=SUM($B$1:B2,10)"]]
    block = [[{"formula": it} for it in row] for row in formulas]
    desktop.run(f'await app.setRange("D1:E2", {json.dumps(block)})')
    assert [row[3:] for row in save(desktop, file, lambda cells: len(cells[0]) == 5)] == [
        [6, "a,b;c"],
        [17, 17],
    ]

    read = desktop.value('await app.table("C1:F3", {formulas: true})')
    assert read["rows"] == [["3", *formulas[0], ""], ["7", *formulas[1], ""], [""] * 4]
    assert (read["columns"], read["complete"]) == (list("CDEF"), True)
    assert desktop.value('(await app.table("D2:E2")).rows') == [["17", "17"]]
    desktop.run('await app.fill({A4: "=B4*3", B4: 2})')
    assert save(desktop, file, lambda cells: len(cells) == 4)[3] == [6, 2]
    assert 'F1 has "#NAME?"' in desktop.run('await app.setRange("F1", [[{formula: "=NOSUCH(1)"}]])')


def test_a_range_is_selected_and_a_long_read_leaves_it_so(desktop):
    rows = [[f"Row\n{number}", number] for number in range(400)]
    app, file = open_sheet(desktop, rows)
    desktop.bind(app)
    copy(desktop, b"the user's")
    desktop.run('await app.click("A300:B301"); await app.getAXState()')
    in_view = "(await app.find({role: 'cell'})).label"
    first = desktop.value(in_view)
    assert desktop.value("(await app.table()).rows") == [[text, str(number)] for text, number in rows]
    assert (desktop.value(in_view), clipboard(desktop)) == (first, b"the user's")
    desktop.run('await app.pressKey("Delete")')
    cells = save(desktop, file, lambda cells: cells[299] == [])
    assert cells == rows[:299] + [[], []] + rows[301:]


def test_a_sheet_with_no_name_box_is_written_by_keys(desktop):
    app, file = open_sheet(desktop, [["a", "b", "c"]] * 3)
    desktop.bind(app)
    desktop.run("""
        await app.menu("View > Formula Bar");
        await app.waitFor("Formula Tool Bar", {gone: true});
        await app.setRange("B2", [["007", 1], [null, 2]]);""")
    assert save(desktop, file, lambda cells: "007" in cells[1]) == [
        ["a", "b", "c"],
        ["a", "007", 1],
        ["a", None, 2],
    ]
    assert "no name box" in desktop.fail('await app.setRange("A900", [[1]])')


def test_what_cannot_be_written_is_an_error_and_changes_nothing(desktop):
    app, file = open_sheet(desktop, [["kept", 1]], protected=True)
    desktop.bind(app)
    for call, words in [
        ('"A1", [[1, 2], [3]]', "rows[1] has 1 cells"),
        ('"A1:C1", [[1, 2]]', "fill A1:B1"),
        ('"Total", [[1]]', "an address"),
        ('"A1", [[{a: 1}]]', "rows[0][0] is an object"),
        ('"A1048576", [[1], [2]]', "past the last row"),
        ('"A1", [["lost", 1]]', "Protected cells"),
    ]:
        assert words in desktop.fail(f"await app.setRange({call})")
    desktop.run('while (await app.click("OK", {optional: true, timeout: 1500}));')
    assert [node["text"] for node in desktop.witness(app.pid) if node["text"] == "lost"] == []
    assert desktop.value("(await app.table()).rows") == [["kept", "1"]]
