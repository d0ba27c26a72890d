"""Windows that take the focus because of the agent give it back. Those that the user picks keep it."""

import json

import pytest

from harness import eventually
from harness.desktop import FIXTURES, SYSTEM_PYTHON
from harness.processes import thread_names
from harness.user import User
from test_beside_the_user import SHEET

NOTE = "given the focus back"


@pytest.fixture
def opener(desktop):
    app = desktop.open(SYSTEM_PYTHON, FIXTURES / "opener.py", "Opener", title="Opener")
    desktop.bind(app)
    return app


def press(desktop, name):
    return desktop.run(f'await app.click({{role: "button", name: "{name}"}})')


def active(desktop):
    return desktop.tool("xdotool", "getactivewindow", check=False).strip()


def assert_handed_back(user, printed):
    if NOTE not in printed:
        eventually(lambda: user.desktop.run("0"), lambda later: NOTE in later)
    user.assert_back_in_place()


def assert_keeps_focus(desktop, window):
    """A script that waits gives the guard time to do wrong, and would carry its note."""
    eventually(lambda: active(desktop), window)
    assert NOTE not in desktop.run("await new Promise(done => setTimeout(done, 400))")
    assert active(desktop) == window


def test_a_launch_leaves_the_user_in_front(desktop):
    user = User(desktop)
    assert NOTE in desktop.run('await gb.getApp("galculator")')
    assert user.surroundings() == user.before
    user.assert_back_in_place()


def test_a_late_dialog_hands_back_and_so_does_its_closing(desktop, opener):
    user = User(desktop)
    press(desktop, "Ask later")
    desktop.window("Question")
    assert_handed_back(user, "")
    press(desktop, "Done")
    eventually(lambda: desktop.windows("Question"), [])
    user.assert_back_in_place()


def test_an_app_that_raises_itself_or_starts_another_hands_back(desktop, opener):
    user = User(desktop)
    assert_handed_back(user, press(desktop, "Come forward"))
    printed = press(desktop, "Start other")
    desktop.window("Other")
    assert_handed_back(user, printed)


def test_the_user_may_pick_the_window_in_any_way(desktop, opener):
    user = User(desktop)
    desktop.tool("wmctrl", "-ir", user.window, "-b", "remove,maximized_vert,maximized_horz,fullscreen")
    desktop.xdotool("windowsize", user.window, 200, 100, "windowmove", user.window, 0, 900)
    # Openbox can miss a shortcut that is the first key of all, which makes the server announce a new keymap.
    desktop.xdotool("key", "shift")
    for choice in (
        ["windowactivate", opener.window],
        ["mousemove", "--window", opener.window, 10, 10, "click", 1],
        ["keydown", "alt", "key", "Tab", "sleep", 0.2, "keyup", "alt"],
    ):
        desktop.xdotool("mousemove", 0, 0, "windowactivate", "--sync", user.window)
        press(desktop, "Nothing")
        desktop.xdotool(*choice)
        assert_keeps_focus(desktop, opener.window)


def test_a_window_that_the_agent_did_not_cause_keeps_the_focus(desktop, opener):
    User(desktop)
    press(desktop, "Nothing")
    own = desktop.open(SYSTEM_PYTHON, FIXTURES / "opener.py", "Own", title="Own")
    assert_keeps_focus(desktop, own.window)


def test_activating_is_not_undone_nor_is_a_dialog_of_the_window_in_front(desktop, opener):
    User(desktop)
    press(desktop, "Nothing")
    desktop.run("await app.activate()")
    assert_keeps_focus(desktop, opener.window)
    assert NOTE not in press(desktop, "Ask")
    assert_keeps_focus(desktop, desktop.window("Question").window)


def test_the_user_s_sheet_gets_their_typing_after_another_has_opened(desktop):
    entry = desktop.home / ".local/share/applications/blank.desktop"
    entry.parent.mkdir(parents=True)
    entry.write_text("[Desktop Entry]\nType=Application\nName=Blank\nExec=libreoffice --calc\n")
    file = desktop.home / "stock.fods"
    file.write_text(SHEET)
    sheet = desktop.open("soffice", "--norestore", "--nologo", file, title=file.name)
    sheet.wait_for("Stock")
    assert NOTE in desktop.run('await gb.getApp("Blank")')

    # Until the reminders end, keys can land in the new document, where Ctrl-S would open a modal dialog.
    host = json.loads(desktop.cli("sessions", "--json").text)[0]["hostPid"]
    eventually(lambda: "focus-replay" not in thread_names(host), timeout=40)
    desktop.xdotool("type", "--delay", 100, "typed slowly\n")
    desktop.xdotool("key", "ctrl+s")
    eventually(lambda: "yped slowly<" in file.read_text())
