"""Steps on a GTK 3 app that listens to other signals than the obvious ones."""

import json

import pytest

from harness.faults import host_pid
from harness.pads import open_pad
from harness.processes import thread_names


@pytest.fixture
def habits(desktop):
    return open_pad(desktop, "gtk_habits.py", title="Habits")


def test_a_path_is_typed_into_a_chooser_that_runs_inside_a_press(desktop, habits):
    file = desktop.home / "notes.txt"
    file.touch()
    keys = json.dumps(f"{file}\n")
    desktop.run(f'await app.click("Choose"); await app.waitFor("Open"); await app.typeText({keys})')
    habits.shows("file", str(file))


@pytest.mark.parametrize("raw", ["false", "true"], ids=["pressed", "clicked"])
def test_a_dialog_leaves_no_connection_behind(desktop, bench, raw):
    def connections_after(dialogs):
        desktop.run(f"""for (let count = 0; count < {dialogs}; count++) {{
            await app.click("Ask", {{raw: {raw}}});
            await app.click("Send");
        }}""")
        return thread_names(host_pid(desktop)).count("d-bus")

    warm = connections_after(6)
    assert 0 < connections_after(8) <= warm + 1
    bench.shows("pressed", ["Ask"] * 14)


def test_a_date_that_is_read_when_the_focus_leaves_is_taken(desktop, habits):
    desktop.run('await app.fill({Due: "12/15/26"})')
    habits.shows("due", "12/15/26")


def test_a_text_area_that_hears_only_of_a_person_s_edits_gets_its_text(desktop, habits):
    desktop.run(r'await app.fill({Translation: "Änderungen\n(speichern)"})')
    habits.shows("translation", "Änderungen\n(speichern)")


def test_a_field_with_a_tooltip_is_still_found_by_its_placeholder(desktop, habits):
    desktop.run('await app.fill({Replace: "river"})')
    habits.shows("replacement", "river")


def test_a_sidebar_s_row_is_activated_and_its_slider_is_left(desktop, habits):
    desktop.run('await app.select("Places", "Home")')
    habits.shows("place", 1)


def test_a_table_s_checkbox_is_ticked_by_its_row_s_heading_alone(desktop, habits):
    assert "read-only" in desktop.fail('await app.setValue("*.jpg", true)')
    assert habits["filters"] == [False, True]
    desktop.run("await app.fill({Media: true, Backups: false})")
    habits.shows("filters", [True, False])


def test_a_path_leads_through_a_tree_that_is_a_table(desktop, habits):
    for path, place in [(["Travel", "Daily", "Other"], "1:0:0"), (["Travel", "Other"], "1:1")]:
        desktop.run(f'await app.select("Kinds", {json.dumps(path)})')
        habits.shows("kind", [place])


def test_an_icon_is_selected(desktop, habits):
    desktop.run('await app.select("Sections", "Window")')
    habits.shows("section", ["1"])


def test_a_choice_is_picked_from_a_popover_s_table(desktop, habits):
    desktop.run('await app.select("Account", "Savings")')
    habits.shows("account", "Savings")


def test_a_table_beside_a_splitter_is_scrolled(desktop, habits):
    desktop.run('await app.select("Files", "File 90")')
    habits.shows("row", ["90"])


def test_a_button_with_only_an_icon_hears_a_click_by_the_pointer(desktop, habits):
    desktop.run('await app.click({help: "Turn right"})')
    habits.shows("chosen", ["turned"])


def test_a_text_area_that_shows_a_hint_gets_the_focus_and_gives_it_back(desktop, habits):
    desktop.run("""await app.click("Tag"); await app.fill({"Tag name": "v1", Message: "First"});
        await app.pressKey("Return")""")
    habits.shows("message", "First")
