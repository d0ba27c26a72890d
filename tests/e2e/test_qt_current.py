"""The steps on the Qt that users have today, which is years newer than Debian's."""

import re
import sys

import pytest

from harness.file_dialogs import check_file_dialogs
from harness.pads import open_pad


@pytest.fixture
def order(desktop):
    return open_pad(desktop, "qt_order.py", "current", title="Order", python=sys.executable)


def test_a_form_is_filled_and_shows_only_ids_that_the_app_gave(desktop, order):
    printed = desktop.run("await app.getAXState({disableDiffing: true})")
    assert re.findall(' id="(.*?)"', printed) == ["QApplication.QMainWindow.QWidget.town"]
    desktop.run("""await app.fill({
        Country: "Norway", Town: "Oslo", Password: "hunter2", Copies: 3, Gift: true, Note: "hi", Size: "Large"
    })""")
    wanted = {"country": 1, "town": "Oslo", "password": "hunter2", "copies": 3, "note": "hi", "size": "Large"}
    assert {key: order[key] for key in wanted} == wanted


def test_choices_menus_and_a_long_list(desktop, order):
    assert '"Chile", "Norway", "North Macedonia"' in desktop.fail('await app.select("Country", "Peru")')
    desktop.run("""
        await app.select("Country", /mace/i);
        await app.select({role: "tab list"}, "Courier");
        await app.select("Parts", "Part 310");
        await app.menu("File > Export > As PDF");
        await app.select("More", ["Share", "By Mail"]);""")
    order.shows("chosen", ["As PDF…", "By Mail"])
    assert (order["country"], order["tab"], order["part"]) == (2, 1, "Part 310")
    table = desktop.value('await app.table("Parts")')
    assert table["rows"] == [[f"Part {number}"] for number in range(400)] and table["complete"]


def test_file_dialogs_are_finished(desktop):
    pad = open_pad(desktop, "qt_files.py", "current", title="Files", python=sys.executable)
    check_file_dialogs(desktop, pad)
