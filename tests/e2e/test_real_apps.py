"""Unmodified apps, judged by their own state or by the files that they write."""

import json
import re

import pytest

from harness import eventually
from harness.sheets import open_sheet

GREETING = "Grüße café 日本語 🙂"


def displays(app, text):
    eventually(app.texts, lambda texts: text in texts)


def test_galculator_multiplies(desktop):
    app = desktop.open("galculator", title="galculator")
    printed = desktop.run("""
        const app = await gb.getApp("galculator");
        for (const key of "6*7=") await app.click(key);
        await app.getAXState();""")
    displays(app, "42")
    assert '"42"' in printed


def test_galculator_takes_the_same_button_twice(desktop):
    app = desktop.open("galculator", title="galculator")
    desktop.bind(app)
    desktop.run('await app.click("7"); await app.click("7")')
    displays(app, "77")


def test_galculator_takes_the_same_key_twice(desktop):
    app = desktop.open("galculator", title="galculator")
    desktop.bind(app)
    desktop.run(
        'await app.typeText("123+4177"); await app.pressKey("7", {repeat: 2}); await app.typeText("=")'
    )
    displays(app, "417900")


def test_gnome_calculator_is_started_and_runs_the_example(desktop):
    assert '"Calculator"' in desktop.run('const sums = await gb.getApp("Calculator");')
    desktop.run(r'await sums.typeText("40+2\n");')
    changes = desktop.run("await sums.getAXState();")
    displays(desktop.window("Calculator"), "42")
    assert '"42"' in changes and "changes since last read" in changes


@pytest.mark.parametrize(("keys", "shown"), [("6×7=", "42"), ("77", "77")])
def test_gnome_calculator_buttons(desktop, keys, shown):
    app = desktop.open("gnome-calculator", title="Calculator")
    desktop.bind(app)
    desktop.run(f'for (const label of "{keys}") await app.click({{role: "button", label}})')
    displays(app, shown)


@pytest.mark.parametrize("editor", ["mousepad", "featherpad"])
def test_an_editor_saves_text_in_any_script(desktop, editor):
    file = desktop.home / "letter.txt"
    file.write_text("first draft")
    desktop.open(editor, file, title=file.name)
    assert "first draft" in desktop.run(f'const app = await gb.getApp("{editor}")')
    desktop.run(f"""
        await app.pressKey("mod+a");
        await app.typeText({json.dumps(GREETING)});
        await app.pressKey("mod+s");""")
    eventually(lambda: file.read_text(encoding="utf-8").rstrip("\n"), GREETING)


def test_thunar_renames_a_file(desktop):
    folder = desktop.home / "papers"
    folder.mkdir()
    (folder / "old.txt").write_text("kept")
    app = desktop.open("thunar", folder, title="papers")
    app.wait_for("1 file")
    desktop.bind(app)
    desktop.run('await app.pressKey("mod+a F2")')
    desktop.window("Rename")
    assert "Enter the new name" in desktop.run("await app.getAXState()")
    desktop.run("""
        await app.setValue({role: "text field", value: "old.txt"}, "new.txt");
        await app.click({role: "button", label: "Rename"});""")
    eventually((folder / "new.txt").exists)
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"new.txt": "kept"}


def test_calc_reads_and_sets_cells(desktop):
    _, file = open_sheet(desktop, [["pears", 17]])
    first_look = desktop.run('const app = await gb.getApp("LibreOffice Calc")')
    assert 'cell "A1" value="pears"' in first_look and 'cell "B1" value="17"' in first_look
    desktop.run("""
        await app.setValue({role: "cell", label: "B1"}, "4217");
        await app.setValue({role: "cell", label: "A2"}, "quinces");
        await app.setValue({role: "cell", label: "A3"}, "quince");
        await app.pressKey("mod+s");""")

    def saved_cells():
        return re.findall(r"<text:p>([^<]*)</text:p>", file.read_text().partition("<office:body>")[2])

    eventually(saved_cells, ["pears", "4217", "quinces", "quince"])


def test_calc_reads_a_formula_back_and_not_its_result(desktop):
    app, file = open_sheet(desktop, [[2, 3, 99]])
    desktop.bind(app)
    desktop.run("""
        await app.setValue("A2", "=sum(a1:b1)");
        await app.setValue("B2", "=if(A1 > 1; 7; 8)");
        await app.pressKey("mod+s");""")
    saved = ["of:=SUM([.A1:.B1])", "of:=IF([.A1] &gt; 1; 7; 8)"]
    eventually(lambda: re.findall(r'table:formula="([^"]*)"', file.read_text()), saved)
    # Calc asks how to mend this one, and meanwhile the cell shows its old value.
    assert "did not take the formula" in desktop.fail('await app.setValue("C1", "=A1**2")')


def test_a_qt_combo_box_is_set_and_a_control_is_scrolled_to(desktop):
    desktop.bind(desktop.open("featherpad", title="Untitled"))
    desktop.run("""
        await app.click({role: "menu item", label: "Preferences"});
        await app.setValue({role: "combo box", value: "North"}, "South", {timeout: 20000});
        await app.click("Always open in separate windows", {raw: true});
        await app.click({role: "button", label: "Close"});""")
    settings = desktop.home / ".config/featherpad/fp.conf"
    saved = eventually(
        lambda: settings.exists() and settings.read_text(), lambda text: text and "openInWindows=true" in text
    )
    assert "tabPosition=1" in saved
