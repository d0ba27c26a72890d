"""A compositor that has no adapter: headless Weston, with and without Xwayland.

- A native app is found on the accessibility bus, so one without accessibility is not listed. Its identity
  comes from the bus's credentials and /proc, and passes the same gate. The compositor is never listed.
- Reads, click, setValue, launch and waitForChange work in native GTK 3, GTK 4 and Qt 6 windows.
- Keys, pointer input, activation and screenshots of a native window fail, and name the way round.
- A native window's frame starts at 0, 0; GTK 3's takes in its shadow. Its id lasts as long as the host.
- A native dialog names no owner, so a modal one blocks all its app's windows. Qt does not say which dialogs
  are modal, so all count as modal.
- Xwayland apps go through X11, and a process that has an X window is listed by that alone.
  Weston publishes no list of X windows, so they are found inside its frames.
- Without DISPLAY, the host ends with the compositor.
"""

import json
import os
import signal

import pytest

from harness import eventually, is_running
from harness.desktop import SYSTEM_PYTHON, Workbench
from harness.wayland import FORM, WaylandDesktop

both = pytest.mark.parametrize("desktop", [False, True], ids=["alone", "xwayland"], indirect=True)
with_xwayland = pytest.mark.parametrize("desktop", [True], ids=["xwayland"], indirect=True)


@pytest.fixture
def desktop(tmp_path, request):
    desktop = WaylandDesktop(tmp_path)
    try:
        desktop.start_compositor(xwayland=getattr(request, "param", False))
        yield desktop
    finally:
        desktop.close()


def listed(desktop):
    return sorted(desktop.value("(await gb.listApps({emit: false})).map(app => app.pid)"))


@both
@pytest.mark.parametrize("toolkit", ["gtk3", "gtk4", "qt"])
def test_a_native_app_is_read_and_operated(desktop, toolkit):
    form = desktop.open_form(toolkit)
    assert listed(desktop) == [form.pid]
    assert 'button "Count"' in desktop.bind(form)
    [window] = desktop.value("await app.windows()")
    x, y, width, height = desktop.value('(await app.find("Count")).frame')
    assert window["title"] == "Form" and window["frame"][:2] == [0, 0]
    assert 0 <= x < x + width <= window["frame"][2] and 0 <= y < y + height < window["frame"][3] / 2

    desktop.run('await app.click("Count"); await app.setValue({role: "textfield"}, "Zoë 日本")')
    form.shows("pressed", 1)
    form.shows("name", "Zoë 日本")
    desktop.run('await app.click((await app.find({role: "tab"}, {all: true}))[1])')
    form.shows("page", 1)
    assert "Second page" in desktop.run("await app.getAXState({disableDiffing: true})")

    assert 'button "Confirm"' in desktop.run('await app.click("Ask"); await app.getAXState()')
    assert "modal dialog" in desktop.fail('await app.click("Count", {window: "Form"})')
    desktop.run('await app.click("Confirm"); await app.click("Count")')
    form.shows("confirmed", 1)
    form.shows("pressed", 2)


@both
def test_what_wayland_forbids_names_the_cause_and_the_way_round(desktop):
    form = desktop.open_form("gtk3")
    desktop.bind(form)
    for call, advice in [
        ('pressKey("a")', "send it keys"),
        ('typeText("a", {foreground: true})', "send it keys"),
        ("click([100, 75], {raw: true})", "pointer input"),
        ('hover("Count")', "pointer input"),
        ("activate()", "to the front"),
        ("window().close()", "raise or close it"),
        ("quit()", "ask it to quit"),
        ('paste("a")', "paste into it"),
        ("getScreenshot()", "screenshot of it"),
    ]:
        text = desktop.fail(f"await app.{call}")
        assert "native Wayland window" in text and advice in text and "under Xwayland" in text
        assert "adapters only for" in text and "getAXState(), and setValue and click" in text
    desktop.configure(approval="allow-all", input="background-only")
    assert "native Wayland window" in desktop.fail('await app.pressKey("a")')
    desktop.run('await app.click("Ask")')
    form.shows("asking", True)
    assert (form["pressed"], form["name"]) == (0, "")

    report = desktop.value("await gb.permissions()")
    assert report["accessibility"] and report["display"] and "native Wayland app" in report["notes"][0]
    assert (report["routes"] == ["accessibility"]) == ("DISPLAY" not in desktop.env)


@with_xwayland
def test_an_xwayland_app_goes_through_x11_and_is_listed_once(desktop):
    native, old = desktop.open_form("gtk3"), desktop.open_form("gtk3", native=False)
    assert listed(desktop) == sorted([native.pid, old.pid])
    assert len(desktop.value("await gb.listWindows()")) == 2
    desktop.bind(old)
    desktop.run('await app.click("Count")')
    old.shows("pressed", 1)
    assert desktop.value("(await app.getScreenshot({emit: false})).width") >= 400
    assert native["pressed"] == 0


@pytest.mark.parametrize(
    ("desktop", "xwayland", "is_native"),
    [(False, True, True), (True, True, False), (True, False, True)],
    indirect=["desktop"],
)
def test_launch_returns_the_app_with_its_window(desktop, xwayland, is_native):
    desktop.configure(approval="allow-all", linux={"xwayland": xwayland})
    record, folder = desktop.home / "launched.json", desktop.home / ".local/share/applications"
    folder.mkdir(parents=True)
    command = f"{SYSTEM_PYTHON} {FORM} qt {record}"
    (folder / "forms.desktop").write_text(f"[Desktop Entry]\nType=Application\nName=Forms\nExec={command}\n")
    desktop.run('const app = await gb.getApp("Forms"); await app.click("Count")')
    form = Workbench(desktop, desktop.value("app.pid"), "", record)
    form.shows("pressed", 1)
    assert (form["native"], form["pid"], desktop.value("app.id")) == (is_native, form.pid, "forms")
    assert json.loads(desktop.cli("dump", "Forms").text)["windows"][0]["title"] == "Form"
    os.kill(form.pid, signal.SIGTERM)
    eventually(lambda: listed(desktop), [])
    assert "no longer running" in desktop.fail("await app.getAXState()")


def test_a_change_in_a_native_window_ends_a_wait(desktop):
    form = desktop.open_form("gtk3")
    desktop.bind(form)
    assert not desktop.value("(await app.waitForChange({timeout: 200})).changed")
    finish = desktop.begin("run", "console.log((await app.waitForChange({timeout: 20000})).changed)")
    desktop.run(f'await (await gb.getApp({{pid: {form.pid}}})).click("Ask")', "-s", "other")
    assert "true" in finish().text


def test_a_frozen_app_delays_no_listing(desktop):
    frozen, other = desktop.open_form("gtk3"), desktop.open_form("qt")
    os.kill(frozen.pid, signal.SIGSTOP)
    # A wait for the frozen app in each round would take 30 s or more.
    desktop.run("for (let round = 0; round < 100; round++) await gb.listWindows()", "--timeout", "20000")
    assert listed(desktop) == sorted([frozen.pid, other.pid])
    desktop.run(f'await (await gb.getApp({{pid: {other.pid}}})).click("Count")')
    other.shows("pressed", 1)
    press = f'await (await gb.getApp({{pid: {frozen.pid}}}, {{emit: false}})).click("Count")'
    assert "busy or frozen" in desktop.fail(press)
    os.kill(frozen.pid, signal.SIGCONT)
    desktop.run(press)
    frozen.shows("pressed", 1)


def test_without_display_the_gate_refuses_and_names_the_command(desktop):
    form = desktop.open_form("gtk3")
    desktop.configure(approval="allowlist")
    press = f'await (await gb.getApp({{pid: {form.pid}}})).click("Count")'
    text = desktop.fail(press, "-s", "new")
    assert "glovebox allow wayland_form.py" in text
    assert desktop.cli("allow", "wayland_form.py").code == 0
    desktop.run(press, "-s", "new")
    form.shows("pressed", 1)
    assert desktop.cli("deny", "wayland_form.py").code == 0
    assert "blocked" in desktop.fail(press, "-s", "new")
    assert form["pressed"] == 1


def test_without_display_a_host_is_found_and_ends_with_the_compositor(desktop):
    host = desktop.spawn(os.environ["GLOVEBOX_BINARY"], "serve")
    eventually(lambda: list(desktop.state.glob("hosts/*.sock")))
    desktop.run("const kept = 7")
    name = desktop.env.pop("WAYLAND_DISPLAY")
    assert desktop.value("kept") == 7
    desktop.env["WAYLAND_DISPLAY"] = name
    assert is_running(host.pid)
    desktop.compositor.terminate()
    assert host.wait(timeout=20) == 0
    assert "Cannot reach the Wayland compositor" in desktop.fail("1")


@with_xwayland
def test_a_click_that_xwayland_would_drop_is_refused(desktop):
    desktop.configure(approval="allow-all", input="background-only")
    form = desktop.open_form("gtk3", native=False)
    desktop.bind(form)
    assert "Xwayland" in desktop.fail('await app.click({role: "textfield"}); await app.typeText(" ")')
    desktop.run('await app.setValue({role: "textfield"}, "hi")')
    form.shows("name", "hi")
    assert form["pressed"] == 0
