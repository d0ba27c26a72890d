"""Ranges in Excel and Numbers, judged by the committed cells and the selection."""

import json

import pytest

from .apps.sheet import Formula
from .test_control import USERS

BLOCK = [["007", "=B1*2", 4], ["a\tb", 'one\n"two"', {"formula": "=D2*2"}], [None, "<b>&amp; 日本語", 1.2345]]
WRITTEN = {
    **{"B2": "007", "C2": "=B1*2", "D2": 4},
    **{"B3": "a\tb", "C3": 'one\n"two"', "D3": Formula("=D2*2")},
    **{"C4": "<b>&amp; 日本語", "D4": 1.2345},
}
SHOWN = [["007", "=B1*2", "4"], ["a\tb", 'one\n"two"', "8"], ["", "<b>&amp; 日本語", "1.23"]]
WRITE = f'await app.setRange("B2", {json.dumps(BLOCK)})'


@pytest.fixture
def live(start_live):
    """Whatever a test does, the user keeps their pasteboard and their focus."""
    live = start_live(pasteboard=USERS)
    yield live
    assert [it["items"] for it in live.journal("pasteboardWritten")][-1:] in ([], [USERS])
    live.assert_undisturbed()


def open_sheet(live, name, cells):
    app = getattr(live.desk, name)
    app.sheet.cells = dict(cells)
    return live.use(app).sheet


@pytest.mark.parametrize("name", ["excel", "numbers"])
def test_a_block_is_written_exactly_and_read_back(live, name):
    sheet = open_sheet(live, name, {"A1": "kept", "B4": "old", "B5": "below"})
    live.run(WRITE)
    assert sheet.cells == {"A1": "kept", "B5": "below"} | WRITTEN

    live.run('await app.click("A4:B5")')
    assert sheet.selection() == [["A4", "B4"], ["A5", "B5"]]
    result = live.run('const {rows} = await app.table("B2:D4")')
    assert live.value("rows") == SHOWN
    if name == "excel":
        assert (sheet.selection(), "only the active cell" in result) == ([["A4"]], True)
    else:
        assert sheet.selection() == [["A4", "B4"], ["A5", "B5"]]


def test_excel_gives_its_formulas_its_used_range_and_a_far_cell(live):
    sheet = open_sheet(live, "excel", {"B2": 4, "C2": Formula("=B2*2")})
    live.run('await app.click("Z500")')
    assert sheet.selection() == [["Z500"]]
    assert live.value('(await app.table("B2:C2", {formulas: true})).rows') == [["4", "=B2*2"]]
    used = live.value("await app.table()")
    assert (used["rows"], used["complete"]) == ([["", "", ""], ["", "4", "8"]], True)
    assert sheet.selection() == [["Z500"]]


def test_a_paste_that_shows_no_change_is_judged_by_the_formula_bar(live):
    cells = {"A1": 2, "B1": Formula("=A1*2")}
    sheet = open_sheet(live, "excel", cells)
    live.run('await app.setRange("B1", [[{formula: "=A1*2"}]])')
    sheet.is_protected = True
    error = live.fail('await app.setRange("A1", [[2.2, {formula: "=A1*3"}]])')
    assert 'A1 has "2", B1 has "=A1*2"' in error
    assert sheet.cells == cells


def test_an_edit_in_excel_is_left_alone(live):
    sheet = open_sheet(live, "excel", {})
    window = live.desk.excel.main_window
    for begin in (lambda: window.focus(window.formula_bar), window.begin_edit):
        begin()
        editor = window.responder
        assert "being edited" in live.fail(WRITE)
        assert (window.responder, sheet.cells) == (editor, {})


def test_numbers_refuses_what_its_table_cannot_do(live):
    sheet = open_sheet(live, "numbers", {"A1": 1})
    assert "has no cell D6" in live.fail('await app.setRange("D5", [[1], [2]])')
    assert "Leave formulas out" in live.fail('await app.table("A1:B2", {formulas: true})')
    assert (sheet.cells, sheet.selection()) == ({"A1": 1}, [["A1"]])
