"""Editing and saving, judged by the document's committed text and by the file."""

import json

import pytest

from harness import eventually

from .apps.textedit import FONT

# Typed as keys, this would be capitalised and corrected, and get curly quotes and a dash.
EXACT = 'teh "naïve" plan -- i said\nit\'s 日本語 😀 ok'
AREA = '{role: "text area"}'
EDITS = {
    "setValue": f"await app.setValue({AREA}, {json.dumps(EXACT)})",
    "typeText": f'await app.pressKey("mod+a"); await app.typeText({json.dumps(EXACT)})',
}
NAMINGS = {
    "menu and typing": r'await app.menu("File > Save"); await app.typeText("plan\n")',
    "shortcut and typing": r'await app.pressKey("mod+s"); await app.typeText("plan\n")',
    "setValue and button": """await app.menu("File > Save");
        await app.setValue("Save As", "plan"); await app.click({role: "button", label: "Save"})""",
}


def open_note(mac, text="old words"):
    path = mac.desk.documents / "note.txt"
    path.write_text(text)
    return mac.use(mac.desk.textedit, path).main_window


def write_untitled(mac):
    """The text is put there as the user would, so that only saving is on trial."""
    document = mac.use(mac.desk.textedit).main_window
    document.page.insert("Words.")
    return document


def assert_saved_as_plan(mac, document):
    def files():
        return {path.name: path.read_text() for path in mac.desk.documents.iterdir()}

    eventually(files, {"plan.txt": "Words."}, timeout=3)
    assert (document.page.text, document.sheet) == ("Words.", None)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_exact_and_reaches_the_document(live, edit):
    document = open_note(live)
    live.run(EDITS[edit])
    assert document.page.committed == EXACT
    live.assert_undisturbed()


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_saved_from_the_menu(live, edit):
    document = open_note(live)
    live.run(f'{EDITS[edit]}; await app.menu("File > Save")')
    assert document.path.read_text() == EXACT
    live.assert_undisturbed()


@pytest.mark.parametrize("command", ['menu("File > Save")', 'pressKey("mod+s")'])
def test_saving_needs_no_earlier_input(live, command):
    document = open_note(live)
    document.page.insert("new and ")
    live.run(f"await app.{command}")
    assert document.path.read_text() == "new and old words"
    live.assert_undisturbed()


@pytest.mark.parametrize("command", ['menu("File > Save")', 'pressKey("mod+s")'])
def test_a_command_that_needs_activation_hands_the_focus_back(start_live, command):
    live = start_live(menus_need_activation=True)
    document = open_note(live)
    document.page.insert("new and ")
    result = live.run(f"await app.{command}")
    assert document.path.read_text() == "new and old words"
    live.assert_handed_back(result)


@pytest.mark.parametrize("naming", NAMINGS)
def test_an_untitled_document_is_saved_through_the_late_sheet(live, naming):
    document = write_untitled(live)
    live.run(NAMINGS[naming])
    assert_saved_as_plan(live, document)
    live.assert_undisturbed()


@pytest.mark.parametrize("naming", ["menu and typing", "shortcut and typing"])
def test_keys_for_the_panel_services_sheet_borrow_the_foreground(start_live, naming):
    live = start_live(remote_save_panel=True)
    document = write_untitled(live)
    result = live.run(NAMINGS[naming])
    assert_saved_as_plan(live, document)
    live.assert_handed_back(result)


def test_a_screenshot_of_the_sheet_is_of_its_own_window(live):
    document = write_untitled(live)
    document.ask_for_name()
    live.run("await app.getAXState(); await app.getScreenshot()")
    assert live.journal("capture")[-1]["window"] == document.sheet.number


def test_a_paste_is_exact(live):
    document = open_note(live, "")
    live.run(f"await app.paste({AREA}, {json.dumps(EXACT)})")
    assert document.page.committed == EXACT
    live.assert_undisturbed()


def test_the_format_of_a_word_is_read(live):
    page = open_note(live, "One 🙂 word stands out").page
    colors = {"AXForegroundColor": [1, 0, 0.2, 1], "AXBackgroundColor": [1, 1, 0, 1]}
    page.styled = "word", {"AXFont": FONT | {"AXFontName": "Helvetica-Bold"}, "AXUnderline": 1, **colors}
    word, rest, whole = (live.value(f"await app.format({AREA}{it})") for it in (', "word"', ', "stands"', ""))
    same = {"font": "Helvetica", "size": 12, "italic": False}
    assert word == same | {"bold": True, "underline": True, "color": "#ff0033", "background": "#ffff00"}
    assert rest == same | {"bold": False, "underline": False, "color": "#000000"}
    assert whole == same | dict.fromkeys(["bold", "underline", "color", "background"], "mixed")
    assert "does not tell" in live.fail('await app.format("Close window")')
    assert (page.start, page.end) == (0, 0)
    live.assert_undisturbed()
