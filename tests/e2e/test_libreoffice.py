"""LibreOffice's own kinds of widget, judged by the saved file."""

import re
import shutil

from harness import eventually
from harness.desktop import FIXTURES
from harness.sheets import open_sheet


def paragraphs(file):
    body = file.read_text().partition("<office:body>")[2]
    return [re.sub("<[^>]*>", "", text) for text in re.findall(r"<text:p\b[^>]*(?<!/)>(.*?)</text:p>", body)]


def test_a_drop_down_and_a_split_button_are_picked_from(desktop):
    app, file = open_sheet(desktop, [["apples", 9], ["figs", 1], ["pears", 3]])
    desktop.bind(app)
    desktop.run('await app.menu("Data > Sort"); await app.waitFor("Sort Key 1", {timeout: 20000})')
    first_key = '{role: "combo box", label: "Column", within: "Sort Key 1"}'
    assert '"A", "B"' in desktop.fail(f'await app.select({first_key}, "Q")')
    desktop.run(f'await app.select({first_key}, "B"); await app.click("OK")')
    desktop.run('await app.select("Background Color", "Red"); await app.fill({"Font Size": "18 pt"})')
    desktop.run('await app.pressKey("mod+s")')
    eventually(lambda: paragraphs(file), ["figs", "1", "pears", "3", "apples", "9"])
    automatic = file.read_text().partition("<office:automatic-styles>")[2]
    assert re.findall(r'<style:table-cell-properties fo:background-color="(#\w+)"', automatic) == ["#ff0000"]
    assert 'fo:font-size="18pt"' in automatic


def test_impress_takes_several_lines(desktop):
    file = desktop.home / "talk.fodp"
    shutil.copy(FIXTURES / file.name, file)
    desktop.bind(
        desktop.open("soffice", "--norestore", "--nologo", file, title=file.name).wait_for("Old point")
    )
    desktop.run(r"""
        await app.focus({role: "text area", value: "Old point"}, {timeout: 20000});
        await app.fill([[{role: "text area", value: "Old point"}, "One\nTwo\nThree"]]);
        await app.fill([[{label: "Text Frame", nth: 0}, "New title\nSecond line"]]);
        await app.pressKey("mod+s");""")
    eventually(lambda: paragraphs(file), ["New title", "Second line", "One", "Two", "Three", "Other point"])

    # The title goes on claiming the focus after the points have taken it.
    desktop.run(r"""
        await app.pressKey("Escape");
        await app.menu("Slide > New Slide");
        await app.typeText({text: "Click to add Title"}, "North");
        await app.fill([[{text: "Click to add Text"}, "Vases\nSieves"]]);
        await app.typeText({role: "text area", value: "North"}, " outlook");
        await app.pressKey("mod+s");""")
    eventually(lambda: paragraphs(file)[6:], ["North outlook", "Vases", "Sieves"])


def test_a_cell_is_copied_without_its_range_and_the_sheet_is_exported(desktop):
    app, _ = open_sheet(desktop, [["apples", 9], ["figs", 1]])
    desktop.bind(app)
    desktop.run('await app.click("A1"); await app.pressKey("shift+Right shift+Down")')
    assert desktop.value("await app.copy()").split() == ["apples", "9", "figs", "1"]
    assert desktop.value('await app.copy("B2")').strip() == "1"

    export = 'await app.menu("File > Save As"); await app.chooseFile("~/fruit.csv");'
    assert re.search('not been written yet. Answer dialog .* "Export Text File"', desktop.run(export))
    finish = 'await app.click("OK"); await app.settle()'
    assert "not been written" not in desktop.run(f'await app.click("Cancel"); {export} {finish}')
    file = desktop.home / "fruit.csv"
    eventually(lambda: file.exists() and file.read_text().split(), ["apples,9", "figs,1"])
