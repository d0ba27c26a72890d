"""What a launched app inherits, and which desktop entry a running one has."""

import shutil
from pathlib import Path

import pytest

from harness import eventually
from harness.desktop import FIXTURES, SYSTEM_PYTHON


def write_entry(desktop, name, *lines):
    entry = desktop.home / f".local/share/applications/{name}.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    entry.write_text("\n".join(["[Desktop Entry]", "Type=Application", *lines]))


def test_a_launched_app_gets_the_sessions_variables_and_not_the_clients(desktop):
    clients = [
        "OPENAI_API_KEY",
        "GH_PAT",
        "ELECTRON_RUN_AS_NODE",
        "NODE_OPTIONS",
        "QT_LICENSE_KEY",
        "GTK_A11Y",
    ]
    sessions = {"LC_TIME": "C", "XCURSOR_SIZE": "48", "QT_SCALE_FACTOR": "1", "no_proxy": "localhost"}
    desktop.env |= dict.fromkeys(clients, "1") | sessions
    write_entry(
        desktop, "opener", "Name=Opener", f"Exec=env OWN=1 {SYSTEM_PYTHON} {FIXTURES}/opener.py Opener"
    )
    assert 'button "Ask"' in desktop.run('await gb.getApp("Opener")')
    pairs = Path(f"/proc/{desktop.window('Opener').pid}/environ").read_text().split("\0")[:-1]
    got = dict(pair.split("=", 1) for pair in pairs)
    assert [name for name in clients if name in got] == []
    assert (sessions | {"OWN": "1", "GNOME_ACCESSIBILITY": "1"}).items() <= got.items()
    # All that the private desktop sets for its apps arrives.
    missing = desktop.env.keys() - got.keys() - set(clients)
    assert missing <= {"GLOVEBOX_HOME", "PWD", "SHLVL", "_"}


@pytest.fixture
def install_snap(desktop):
    """A mock of snapd's layout: each launcher links to one command, which runs the snap's own file."""
    mounts = desktop.home / "snap"
    (mounts / "bin").mkdir(parents=True)
    command = desktop.home / "snap-command"
    command.write_text(f'#!/bin/sh\nname=${{0##*/}}\nexec "{mounts}/${{name%.*}}/current/${{name#*.}}"\n')
    command.chmod(0o755)

    def install(snap, app, *lines):
        folder = mounts / snap / "12"
        if not folder.exists():
            folder.mkdir(parents=True)
            (mounts / snap / "current").symlink_to("12")
        shutil.copy(shutil.which("galculator"), folder / app)
        launcher = mounts / "bin" / f"{snap}.{app}"
        launcher.symlink_to(command)
        command_line = f"Exec=env BAMF_DESKTOP_FILE_HINT=/none {launcher} %U"
        write_entry(desktop, f"{snap}_{app}", f"X-SnapInstanceName={snap}", command_line, *lines)
        return launcher

    return install


def test_a_running_snap_keeps_its_entry_and_its_block(desktop, install_snap):
    install_snap("kit", "sums", "Name=Sums")
    install_snap("other", "glow", "Name=Other")
    terminal = desktop.open(
        install_snap("kit", "glowing", "Name=Glow", "Categories=TerminalEmulator;"), title="galculator"
    )
    assert "Glow is blocked: it is a terminal" in desktop.fail(f"await gb.getApp({{pid: {terminal.pid}}})")
    assert desktop.value("(await gb.listApps({emit: false})).map(app => app.id)") == ["kit_glowing"]


def test_a_snap_is_started_once_and_allowed_by_its_programs_name(desktop, install_snap):
    install_snap("kit", "sums", "Name=Abacus")
    pids = [desktop.value('(await gb.getApp("Abacus", {emit: false})).pid') for _ in range(2)]
    assert pids == [app.pid for app in desktop.windows("galculator")] * 2
    desktop.configure(approval="allowlist", allow=["sums"])
    assert "button" in desktop.run(f"await gb.getApp({{pid: {pids[0]}}})", "-s", "other")


def test_a_launch_that_fails_gives_the_apps_reason(desktop):
    script = desktop.home / "broken"
    script.write_text("#!/bin/sh\nseq 100000 >&2\nprintf 'No licence\\033[2J' >&2\nexit 3\n")
    script.chmod(0o755)
    write_entry(desktop, "broken", "Name=Broken", f"Exec={script}")
    error = desktop.fail('await gb.getApp("Broken")')
    assert "100000\\nNo licence" in error
    assert "\033" not in error
    assert len(error) < 1000


def test_a_java_app_starts_with_a_tree_and_is_found_again(desktop):
    file = desktop.home / "notes.txt"
    file.write_text("old")
    desktop.run('const app = await gb.getApp("jEdit", {open: "~/notes.txt"})', "--timeout", "90000")
    [view] = desktop.windows("notes.txt")
    assert desktop.value('(await gb.getApp("jEdit", {emit: false})).pid') == view.pid
    assert desktop.value('(await app.find({role: "menu", label: "File"}, {window: /notes/})).label') == "File"
    assert desktop.windows("notes.txt") == [view]

    [helping] = eventually(lambda: desktop.windows("jEdit Help"))
    desktop.xdotool("windowactivate", "--sync", helping.window)
    desktop.run('await app.typeText("new ", {window: /notes/}); await app.pressKey("mod+s")')
    eventually(lambda: file.read_text().strip(), "new old")


def test_gimp_starts_with_a_tree_and_owns_its_plug_in_s_dialog(desktop):
    (desktop.home / "dots.pgm").write_text("P2 2 2 255 0 80 160 240\n")
    desktop.run('const app = await gb.getApp("gimp", {emit: false})', "--timeout", "90000")
    desktop.run('await app.menu("File > Open"); await app.chooseFile("~/dots.pgm")')
    eventually(lambda: desktop.windows("dots"))
    desktop.run("""
        await app.menu("File > Export As");
        await app.chooseFile("~/dots.jpg");
        await app.waitFor({role: "dialog", label: /JPEG/}, {timeout: 20000});
        await app.click("Export");""")
    picture = desktop.home / "dots.jpg"
    eventually(lambda: picture.exists() and picture.read_bytes()[:2] == b"\xff\xd8")
