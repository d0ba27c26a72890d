"""Working beside the user under each window manager."""

import json
import statistics
import subprocess
import threading
import time

import pytest

from harness import BINARY, Desktop, clean_environment, eventually, is_running
from harness.desktop import FIXTURES, SYSTEM_PYTHON, Workbench
from harness.user import User

MANAGERS = {
    "openbox": "Openbox",
    "xfwm4": "Xfwm4",
    "metacity": "Metacity",
    "mutter": "Mutter",
    "kwin_x11": "KWin",
}
TEXT = "Grüße, AGENT"


@pytest.fixture
def desktop(request, tmp_path):
    desktop = Desktop(tmp_path, "--window-manager", request.param)
    try:
        assert MANAGERS[request.param] in desktop.tool("wmctrl", "-m")
        yield desktop
    finally:
        desktop.close()


def open_pad(desktop, toolkit):
    record = desktop.home / f"{toolkit}.json"
    child = desktop.spawn(SYSTEM_PYTHON, FIXTURES / f"pads/{toolkit[:-1]}_pad.py", toolkit[-1], record)
    (app,) = eventually(lambda: [app for app in desktop.windows("Pad") if app.pid == child.pid])
    eventually(record.exists)
    return Workbench(desktop, app.pid, app.window, record)


@pytest.mark.parametrize("desktop", MANAGERS, indirect=True)
def test_covered_apps_get_input_while_the_user_types(desktop):
    # All are running when the seat is made, which is when a toolkit might crash.
    pads = [open_pad(desktop, toolkit) for toolkit in ("gtk3", "gtk4", "qt6")]
    desktop.configure(approval="allow-all", input="background-only")
    with User(desktop).typing():
        for pad in pads:
            desktop.bind(pad)
            desktop.run(f"""
                await app.typeText("Town", {json.dumps(TEXT)});
                await app.pressKey("ctrl+b");
                const [x, y] = await app.center("Surface");
                await app.click([x - 100, y]);
                await app.drag([x, y], [x + 80, y + 30]);
                await app.scroll([x, y + 150], 5);""")
            pad.shows("scrolled", True)
            assert (pad["town"], pad["chords"], pad["strokes"]) == (TEXT, ["ctrl+b"], [[0, 0], [80, 30]])
    assert all(is_running(pad.pid) for pad in pads)
    assert "Glovebox pointer" in desktop.tool("xinput", "list")


@pytest.mark.parametrize("desktop", ["metacity"], indirect=True)
def test_an_untested_manager_gets_no_seat_and_the_other_routes(desktop):
    manager = desktop.tool("xprop", "-root", "_NET_SUPPORTING_WM_CHECK").split()[-1]
    desktop.tool(
        "xprop", "-id", manager, "-f", "_NET_WM_NAME", "8u", "-set", "_NET_WM_NAME", "Metacity (Marco)"
    )
    gtk3, gtk4 = open_pad(desktop, "gtk3"), open_pad(desktop, "gtk4")
    assert "not tested under Metacity (Marco)" in json.dumps(desktop.value("await gb.permissions()"))
    with User(desktop).typing():
        desktop.bind(gtk3)
        desktop.run('await app.pressKey("ctrl+b")')
        gtk3.shows("chords", ["ctrl+b"])
    desktop.bind(gtk4)
    assert "by the foreground route" in desktop.run('await app.pressKey("ctrl+b")')
    gtk4.shows("chords", ["ctrl+b"])
    assert "Glovebox" not in desktop.tool("xinput", "list")


def time_absences(user):
    """A list that gets the milliseconds of each absence of the focus from the user's window."""
    command = ["xev", "-id", user.window, "-event", "focus"]
    xev = user.desktop.spawn("stdbuf", "-oL", *command, stdout=subprocess.PIPE, text=True)
    gaps = []

    def follow():
        left = None
        for line in xev.stdout:
            # The next line says where it went: a window's own child does not count.
            if line.startswith("FocusOut") and "NotifyNonlinear" in next(xev.stdout):
                left = left or time.monotonic()
            elif line.startswith("FocusIn") and left:
                gaps.append(round(1000 * (time.monotonic() - left)))
                left = None

    threading.Thread(target=follow, daemon=True).start()
    return gaps


def leave_and_return(user, app):
    eventually(lambda: user.ask_for_focus(app.window), False)
    eventually(user.ask_for_focus, True)


@pytest.mark.parametrize("desktop", MANAGERS, indirect=True)
def test_a_dialog_hands_the_focus_back(desktop):
    app = desktop.open(SYSTEM_PYTHON, FIXTURES / "opener.py", "Opener", title="Opener")
    user = User(desktop)
    gaps = time_absences(user)
    # An absence of the test's own making shows that xev is listening. It may take a few, as xev starts.
    eventually(lambda: leave_and_return(user, app) or gaps)
    user.assert_back_in_place()
    desktop.bind(app)
    gaps.clear()
    losses_before = user.received()["focus_losses"]
    printed = ""
    for _ in range(3):
        printed += desktop.run('await app.click("Ask")')
        desktop.window("Question")
        user.assert_back_in_place()
        printed += desktop.run('await app.click("Done")')
        eventually(lambda: desktop.windows("Question"), [])
        user.assert_back_in_place()
    assert "given the focus back" in printed
    losses = user.received()["focus_losses"] - losses_before
    print(f"Focus gaps in ms: {gaps}; losses that the user's window counted: {losses}")
    # A dialog that is put behind before it gets the focus leaves no gap, and the window counts no loss.
    if gaps or losses:
        assert gaps, "the user's window lost the focus, and no gap was timed"
        assert statistics.median(gaps) < 1000


def test_an_unknown_window_manager_is_refused(tmp_path):
    command = [BINARY, "desktop", "--window-manager", "twm", "--", "true"]
    done = subprocess.run(command, env=clean_environment(tmp_path), capture_output=True, text=True)
    assert done.returncode != 0
    assert "Use one of: openbox, xfwm4" in done.stderr


@pytest.mark.parametrize("desktop", ["openbox", "mutter"], indirect=True)
def test_each_choice_of_a_gtk4_drop_down_is_hit_with_or_without_a_shadow(desktop):
    record = desktop.home / "order.json"
    app = desktop.open(SYSTEM_PYTHON, FIXTURES / "pads/gtk_order.py", "4", record, title="Order")
    eventually(record.exists)
    desktop.bind(app)
    order = Workbench(desktop, app.pid, app.window, record)
    for place, country in [(2, "North Macedonia"), (0, "Chile"), (1, "Norway")]:
        desktop.run(f'await app.select("Country", "{country}")')
        order.shows("country", place)
