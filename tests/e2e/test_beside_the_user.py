"""A script works in a covered app while a person types in the window on top. Neither disturbs the other."""

import json
import re

import pytest

from harness import eventually
from harness.browsers import BROWSERS, browse
from harness.desktop import FIXTURES, SYSTEM_PYTHON, Workbench
from harness.user import User

NATIVE = ["gtk3", "gtk4", "qt5", "qt6"]
TEXT = "Grüße from the AGENT, 日本語 (100%)"

SHEET = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Stock"/></office:spreadsheet></office:body>
</office:document>
"""


@pytest.fixture
def pad(request, desktop):
    """The same small app in each toolkit, bound to `app`."""
    toolkit = request.param
    if toolkit in BROWSERS:
        with browse(desktop, toolkit, "Pad") as page:
            yield page
        return
    record = desktop.home / "pad.json"
    app = desktop.open(
        SYSTEM_PYTHON, FIXTURES / f"pads/{toolkit[:-1]}_pad.py", toolkit[-1], record, title="Pad"
    )
    eventually(record.exists)
    yield Workbench(desktop, app.pid, app.window, record)


def cover(app):
    user = User(app.desktop)
    app.desktop.configure(approval="allow-all", input="background-only")
    app.desktop.bind(app)
    return user


@pytest.mark.parametrize("pad", NATIVE + BROWSERS, indirect=True)
def test_keys_and_pointer_reach_a_covered_app(desktop, pad):
    with cover(pad).typing():
        desktop.run(f"""
            await app.waitFor("Surface", {{timeout: 30000}});
            await app.typeText("Town", {json.dumps(TEXT)});
            await app.pressKey("ctrl+b");
            await app.focus("Name");
            await app.typeText("second");
            const [x, y] = await app.center("Surface");
            await app.click([x - 100, y]);
            await app.drag([x, y], [x + 80, y + 30]);
            await app.scroll([x, y + 150], 5);""")
        pad.shows("scrolled", True)
    assert (pad["town"], pad["name"], pad["chords"]) == (TEXT, "second", ["ctrl+b"])
    assert pad["strokes"] == [[0, 0], [80, 30]]


@pytest.mark.parametrize("pad", NATIVE, indirect=True)
def test_a_covered_app_s_context_menu_is_used(desktop, pad):
    with cover(pad).typing():
        desktop.run('await app.rightClick("Surface"); await app.click("Stamp")')
        pad.shows("chosen", ["Stamp"])


def test_covered_calc_is_filled_in_and_saved(desktop):
    file = desktop.home / "stock.fods"
    file.write_text(SHEET)
    app = desktop.open("soffice", "--norestore", "--nologo", file, title=file.name)
    app.wait_for("Sheet Stock")
    with cover(app).typing():
        # Alt+Return puts what was typed into each cell that the drag selected.
        desktop.run(f"""
            const cell = (label) => app.center({{role: "cell", label}});
            const [a1, b2, b4] = [await cell("A1"), await cell("B2"), await cell("B4")];
            await app.drag(b2, b4);
            await app.typeText("7");
            await app.pressKey("alt+Return");
            await app.click(a1);
            await app.typeText({json.dumps(TEXT)} + "\\n");
            await app.scroll(b2, 5);
            await app.pressKey("mod+s");""")

        def saved_cells():
            return re.findall(r"<text:p>([^<]*)</text:p>", file.read_text().partition("<office:body>")[2])

        eventually(saved_cells, [TEXT, "7", "7", "7"])
    assert int(re.search(r'"PositionBottom"[^>]*>(\d+)', file.read_text())[1]) > 0


def test_covered_thunar_renames_a_file_and_the_focus_returns(desktop):
    folder = desktop.home / "papers"
    folder.mkdir()
    (folder / "old.txt").write_text("kept")
    user = cover(desktop.open("thunar", folder, title="papers").wait_for("1 file"))
    desktop.run("""
        await app.pressKey("mod+a F2");
        await app.setValue({role: "text field", value: "old.txt"}, "new.txt", {timeout: 20000});
        await app.click({role: "button", label: "Rename"});""")
    eventually((folder / "new.txt").exists)
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"new.txt": "kept"}
    user.assert_back_in_place()
