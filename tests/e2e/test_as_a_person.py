"""Steps on apps that act only on what a person does: a click, a key, or the focus leaving a field."""

import json

import pytest

from harness.pads import open_pad
from harness.user import User


@pytest.fixture(params=["5", "6"])
def settings(desktop, request):
    return open_pad(desktop, "qt_settings.py", request.param, title="Settings")


@pytest.fixture(params=["5", "6"])
def studio(desktop, request):
    return open_pad(desktop, "qt_studio.py", request.param, title="Studio")


@pytest.fixture
def notebook(desktop):
    return open_pad(desktop, "gtk_notebook.py", title="Notebook")


def test_a_qt_text_area_in_a_form_is_read_and_may_typeset_its_text(desktop, studio):
    assert "shows it as" in desktop.run('await app.fill({Formula: "x - 3"})')
    studio.shows("formula", "x \N{MINUS SIGN} 3")


def test_a_qt_split_button_is_scrolled_to_and_has_two_halves(desktop, studio):
    assert 'button "Add files" [off screen]' in desktop.run("await app.getAXState({disableDiffing: true})")
    desktop.run('await app.click("Add files"); await app.select("Add files", "Append")')
    desktop.run('await app.select("Back", "Append"); await app.click("Back")')
    studio.shows("ran", ["add", "append", "append", "back"])


def test_words_go_to_the_field_and_not_to_a_toggle_of_its_name(desktop, studio):
    desktop.run('await app.fill({Search: "lake"})')
    studio.shows("search", "lake")
    assert "matches 2" in desktop.fail('await app.fill({Search: "on"})')


def test_an_open_branch_of_a_qt_tree_is_not_called_collapsed(desktop, studio):
    desktop.run('await app.select({role: "tab list"}, "Tasks")')
    printed = desktop.run('await app.table({role: "tree"})')
    assert "Pack" in printed and "collapsed" not in printed


def test_the_index_of_a_qt_tab_list_outlasts_its_name(desktop, studio):
    desktop.run("""const {index} = await app.find({role: "tab list"});
        for (const tab of ["Integral", "Function"]) await app.select(index, tab)""")
    studio.shows("tabs", [1, 0])


def test_qt_rows_are_clicked_wherever_they_are(desktop, settings):
    for page in ("Page 2", "Page 47", "Page 20"):
        desktop.run(f'await app.select("Pages", "{page}")')
        settings.shows("page", page)
    assert "has no row" in desktop.fail('await app.select("Pages", "Page 1")')
    desktop.run('for (const tag of ["Red", "Blue", "Blue"]) await app.select("Tags", tag)')
    settings.shows("tags", ["Blue"])
    desktop.run('await app.select("Files", ["File 3", "File 120"])')
    settings.shows("files", ["File 120", "File 3"])
    desktop.run('await app.click({role: "cell", label: "File 60"}, {timeout: 0})')
    settings.shows("files", ["File 60"])
    desktop.run('await app.click("File 110", {timeout: 0})')
    settings.shows("files", ["File 110"])


def test_a_path_leads_through_a_qt_tree_of_one_column(desktop, settings):
    for path in (["Topic 35", "Drafts", "Notes"], ["Topic 35", "Notes"]):
        desktop.run(f'await app.select("Topics", {json.dumps(path)})')
        settings.shows("topic", path[-2])


def test_qt_items_are_ticked_and_renamed(desktop, settings):
    desktop.run('await app.fill({Spelling: true, Terminal: true}); await app.setValue("Spelling", "Words")')
    settings.shows("changes", [["Spelling", True], ["Terminal", True], ["Words", True]])
    assert "changed no tick" in desktop.fail('await app.fill({"Page 2": true})')
    desktop.run('await app.fill([0, 3].map(nth => [{role: "cell", within: "Cells", nth}, `No. ${nth}`]))')
    settings.shows("cell", [1, 1, "No. 3"])


def test_a_qt_menu_tells_its_caller_what_was_picked(desktop, settings):
    desktop.run("""await app.contextMenu("Sheet", "Close Sheet");
        await app.rightClick("Sheet");
        await app.click("Close Others");""")
    settings.shows("chosen", ["Close Sheet", "Close Others"])


def test_a_qt_form_hears_of_each_value(desktop, settings):
    printed = desktop.run("""await app.fill({
        Author: "Ada", Town: "Os", "Auto save": true, Interval: 30, Border: true
    })""")
    assert "Note:" not in printed
    wanted = {"author": "Ada", "edited": "Ada", "town": "Os", "saves": True, "interval": 30}
    for key, value in wanted.items():
        settings.shows(key, value)
    desktop.run('await app.setValue({role: "cell", within: "Cells", nth: 0}, "Name")')
    settings.shows("cell", [0, 0, "Name"])
    desktop.run('await app.setValue({help: "As on the cover"}, "")')
    settings.shows("author", "")
    code = "if x:\n  return\n"
    desktop.run(f'await app.setValue("Code", {json.dumps(code)})')
    settings.shows("code", code)


def test_gtk_rows_are_clicked_wherever_they_are(desktop, notebook):
    for step, note in [("select", "Note 2"), ("select", "Note 63"), ("click", "Note 8")]:
        target = '"Index", ' if step == "select" else ""
        desktop.run(f'await app.{step}({target}"{note}")')
        notebook.shows("note", note)
    desktop.run('await app.contextMenu("Note 40", "Rename…")')
    notebook.shows("chosen", ["Note 40"])
    desktop.run('await app.select("Files", ["File 3", "File 120"])')
    notebook.shows("files", ["File 3", "File 120"])
    refusal = desktop.fail('await app.select("Index", ["Note 3", "Note 60"])')
    assert "may hold only one choice" in refusal


def test_gtk_cells_are_set_out_of_view(desktop, notebook):
    desktop.run('await app.setValue({role: "checkbox", nth: 50}, true)')
    notebook.shows("plugin", ["Plugin 50", True])
    desktop.run("""await app.select("Plugins", "Plugin 4");
        await app.select("Plugins", "Plugin 4");
        await app.setValue("Plugin 30", "Spelling");""")
    notebook.shows("plugin", ["Spelling", False])
    assert "read-only" in desktop.fail('await app.setValue("File 1", "Other")')


def test_a_gtk_field_that_is_read_when_the_focus_leaves_is_taken(desktop, notebook):
    desktop.run('await app.fill({Author: "Ada", Title: "Notes"})')
    notebook.shows("author", "Ada")
    notebook.shows("title", "Notes")


def test_a_popover_s_item_that_hides_its_tick_is_not_taken_for_off(desktop, notebook):
    assert "may be checked]" in desktop.run('await app.click("Options"); await app.getAXState()')
    assert "may be on without saying so" in desktop.run("await app.fill({Wrap: false})")
    assert "is as it was" in desktop.fail("await app.fill({Wrap: true})")
    notebook.shows("wraps", [False, True])
    desktop.run('await app.pressKey("Escape"); await app.menu("Options > Wrap")')
    notebook.shows("wraps", [False, True, False])


def test_a_menu_is_picked_from_a_popover_that_is_open_or_fading(desktop, notebook):
    pauses = [None, 0, 40, 80, 120, 160]
    for pause in pauses:
        closing = "" if pause is None else f'await app.pressKey("Escape"); await sleep({pause});'
        desktop.run(f"""await app.click("Options"); await app.waitFor("Wrap");
            {closing} await app.menu("Options > Wrap")""")
    notebook.shows("wraps", [at % 2 == 1 for at in range(len(pauses))])


def test_a_row_is_dragged_by_its_words_and_dropped_under_the_user_s_window(desktop):
    folders = open_pad(desktop, "gtk_folders.py", title="Folders")
    User(desktop)
    for name in ("Inbox", "Drafts"):
        desktop.run(f'await app.drag("{name}", [200, 150])')
        folders.shows("last", name)


def test_the_text_of_a_canvas_points_to_ocr(desktop, notebook):
    assert "getText({region:" in desktop.run('await app.text("Result")')


def test_a_toolbar_s_field_is_noted_and_a_row_is_found_by_its_cell(desktop, settings):
    assert "only at Return" in desktop.run('await app.fill({"Page number": 7})')
    desktop.run('await app.click({role: "cell", within: {role: "row", text: "File 2", nth: 0}, nth: 0})')
    settings.shows("files", ["File 2"])


def test_a_page_that_a_gtk4_stack_has_left_is_gone(desktop):
    pad = open_pad(desktop, "gtk4_stack.py", title="Stack")
    for shown in ("Results", "Places"):
        desktop.run(f'await app.click("Go"); await app.waitFor("One of the {shown}")')
        assert desktop.value("(await app.table()).rows") == [[f"One of the {shown}"]]
    pad.shows("left", ["Places", "Results"])


def test_rows_whose_words_are_not_in_the_tree_are_not_complete(desktop):
    open_pad(desktop, "gtk4_chores.py", title="Chores")
    printed = desktop.run('console.log("complete:", (await app.table()).complete)')
    assert "complete: false" in printed and "no words for some of them" in printed


def test_keys_that_reach_a_list_and_no_field_are_noted(desktop, settings):
    printed = desktop.run('await app.select("Files", "File 3"); await app.typeText("File 7")')
    settings.shows("files", ["File 7"])
    assert "the keys went to a list, and no field" in printed


@pytest.mark.parametrize("step", ['chooseFile("PATH")', 'typeText("Files", "PATH\\n")'])
def test_a_gtk2_chooser_among_recent_files_gets_the_whole_path(desktop, step):
    song = desktop.home / "song.wav"
    song.touch()
    chooser = open_pad(desktop, "gtk2_files.py", title="Add Files")
    desktop.run("await app." + step.replace("PATH", str(song)))
    chooser.shows("chosen", str(song))


def test_a_qt_menu_that_is_made_anew_keeps_its_commands(desktop, settings):
    for command in ("Duplicate", "Compress", "Rename"):
        desktop.run(f'await app.contextMenu("Folder", "{command}")')
    settings.shows(
        "chosen", lambda chosen: [it for it in chosen if it] == ["Duplicate", "Compress", "Rename"]
    )


def test_a_gtk3_menu_that_goes_by_the_selection_gets_the_right_row(desktop, notebook):
    desktop.run('await app.select("Files", "File 1"); await app.contextMenu("File 4", "Remove")')
    notebook.shows("removed", ["File 4"])


def test_gtk_widgets_that_listen_to_raw_events_are_worked(desktop):
    pad = open_pad(desktop, "gtk_by_hand.py", title="By hand")
    User(desktop)
    desktop.run('await app.select({role: "tab list"}, "Two")')
    pad.shows("tab", 1)
    desktop.run('await app.fill({Person: "Ada"}); await app.click("Add")')
    pad.shows("person", "Ada")
    desktop.run('await app.fill({Page: "4"}); await app.pressKey("Return")')
    pad.shows("page", "4")
    desktop.run('await app.select("Pane", "Index")')
    pad.shows("pane", "Index")
    desktop.run('await app.click("Time"); await app.click("Set time")')
    pad.shows("has_time", True)


@pytest.mark.parametrize("naming", ["digits", "words"])
def test_a_qt_keypad_gets_each_key_before_it_is_read(desktop, naming):
    keypad = open_pad(desktop, "qt_keypad.py", naming, title="Keypad")
    assert '"#12110"' in desktop.run('await app.typeText("12110"); await app.getAXState()')
    assert keypad["shown"] == "#12110"


def test_a_blank_table_is_not_called_whole_and_its_indices_outlast_an_edit(desktop, settings):
    assert desktop.value('(await app.table("Cells")).complete') is False
    desktop.run("""const cells = await app.find({role: "cell", within: "Cells"}, {all: true});
        await app.fill([[cells[0].index, "Name"], [cells[1].index, "Count"]])""")
    settings.shows("cell", [0, 1, "Count"])


def test_an_index_that_only_an_error_gave_can_be_used(desktop, settings):
    get = f"var app = await gb.getApp({{pid: {settings.pid}}}, {{emit: false}})"
    script = f"""{get}; const miss = await app.click("Page 3x", {{timeout: 0}}).catch(String);
        await app.click(Number(/(\\d+) list item "Page 3"/.exec(miss)[1]))"""
    desktop.run(script, "-s", "unread")
    settings.shows("page", "Page 3")


def test_a_field_that_opens_over_the_next_cell_is_closed(desktop, settings):
    desktop.run('await app.setValue({role: "cell", within: "Cells", nth: 0}, "Onward")')
    settings.shows("is_editing", False)
    assert settings["cell"] == [0, 0, "Onward"]
