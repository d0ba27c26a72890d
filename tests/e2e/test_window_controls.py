"""Arranging and closing windows, quitting, and the notices about them."""

import re

import pytest

from harness import Desktop, eventually, is_running
from harness.desktop import FIXTURES, SYSTEM_PYTHON
from harness.user import User


def open_draft(desktop):
    app = desktop.open(SYSTEM_PYTHON, FIXTURES / "draft.py", desktop.home / "draft.txt", title="Draft")
    desktop.window("Palette")
    desktop.bind(app)
    desktop.run('await app.getAXState({window: "Draft"}); const draft = await app.window()')
    return app


def frame(app):
    facts = app.desktop.tool("xwininfo", "-id", app.window)
    names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
    return [int(re.search(rf"{name}: +(-?\d+)", facts)[1]) for name in names]


def is_iconic(app):
    return "Iconic" in app.desktop.tool("xprop", "-id", app.window, "WM_STATE")


@pytest.fixture
def managed(request, tmp_path):
    desktop = Desktop(tmp_path, "--window-manager", request.param)
    yield desktop
    desktop.close()


@pytest.mark.parametrize("managed", ["openbox", "xfwm4", "metacity", "mutter", "kwin_x11"], indirect=True)
def test_a_window_is_arranged_and_the_user_keeps_the_focus(managed):
    app = open_draft(managed)
    user = User(managed)
    with user.typing():
        managed.run("await draft.move(150, 170); await draft.resize(500, 350)")
        assert frame(app) == [150, 170, 500, 350]
        assert "is 300x200, not 50x50" in managed.fail("await draft.resize(50, 50)")
        assert frame(app)[2:] == [300, 200]
        managed.run("await draft.minimize()")
        assert is_iconic(app)
        assert "restore() first" in managed.fail("await draft.move(0, 0)")
    managed.run("await draft.restore()")
    assert not is_iconic(app)
    eventually(lambda: user.surroundings()["focus"], user.before["focus"])
    stays_below = "keeps the focused window above" in managed.run("await draft.raise()")
    assert stays_below == ("Xfwm4" in managed.tool("wmctrl", "-m"))
    assert user.surroundings() == user.before | {"top": user.window if stays_below else app.window}


def test_closing_and_quitting_say_what_stayed(desktop):
    app = open_draft(desktop)
    for call in ['move("1", 2)', "resize(0, 10)", "move(1e9, 0)", "resize(300)"]:
        assert "takes two numbers" in desktop.fail(f"await draft.{call}")
    assert re.fullmatch(r'closed: window \d "Palette"\s*', desktop.run('await app.window("Palette").close()'))
    assert desktop.windows("Palette") == []

    desktop.run('await app.setValue("Body", "unsaved")')
    assert 'stayed open, and dialog 2 "Save changes?" came up' in desktop.fail("await draft.close()")
    assert "cannot close while dialog 2" in desktop.fail("await draft.close()")
    assert 'did not quit: dialog 2 "Save changes?"' in desktop.run("await app.quit()")
    assert desktop.run('await app.click("Cancel")').strip() == 'closed: dialog 2 "Save changes?"'
    assert desktop.value("await app.quit()") is False
    assert desktop.windows("Draft") and desktop.windows("Save changes?")

    desktop.run('await app.click("Cancel"); await app.setValue("Body", "")')
    assert re.fullmatch(r"true\nquit: .+\s*", desktop.run("await app.quit()"))
    assert not is_running(app.pid)
    assert desktop.run("await app.quit()").strip() == "true"
    assert '"action":"closeWindow"' in (desktop.state / "actions.log").read_text()


def test_a_question_that_quitting_raises_is_answered_although_the_script_s_window_has_closed(desktop):
    app = open_draft(desktop)
    desktop.run('await app.setValue("Body", "unsaved"); await app.getAXState({window: "Palette"})')
    # A window that closes within 3 s of an action is taken for that action's doing.
    desktop.run("await sleep(3000)")
    desktop.tool("wmctrl", "-c", "Palette")
    eventually(lambda: desktop.windows("Palette"), [])
    desktop.run('await app.quit(); await app.click("Discard")')
    eventually(lambda: not is_running(app.pid))
