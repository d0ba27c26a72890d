"""Pasting, and what becomes of the user's clipboard."""

import json
import os
import random
import signal
import subprocess

import pytest

from harness import eventually
from harness.user import User
from test_window_controls import open_draft
from test_window_managers import open_pad

TEXT = "Grüße 日本語 🙂"


def clipboard(desktop, target="UTF8_STRING"):
    command = ["xclip", "-selection", "clipboard", "-o", "-t", target]
    done = subprocess.run(command, env=desktop.env, capture_output=True, timeout=30)
    return done.stdout if done.returncode == 0 else None


def copy(desktop, data, target="UTF8_STRING"):
    source = desktop.home / "copied"
    source.write_bytes(data)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    owner = desktop.spawn("xclip", "-quiet", "-selection", "clipboard", "-t", target, source, **quiet)
    eventually(lambda: clipboard(desktop, target) == data)
    return owner


def body(desktop):
    return (desktop.home / "draft.txt").read_text()


def test_the_text_arrives_and_the_clipboard_is_as_it_was(desktop):
    open_draft(desktop)
    with User(desktop).typing():
        desktop.run(f'await app.paste("Body", {json.dumps(TEXT)})')
        assert (body(desktop), clipboard(desktop, "TARGETS")) == (TEXT, None)

        picture = random.Random(1).randbytes(5_000_000)
        copy(desktop, picture, "image/png")
        desktop.run('await app.paste("\\n"); await app.paste("a line of text\\n".repeat(20000))')
        eventually(lambda: body(desktop) == TEXT + "\n" + "a line of text\n" * 20000)
        assert clipboard(desktop, "image/png") == picture
        assert clipboard(desktop) is None
    assert "line of text" not in (desktop.state / "actions.log").read_text()


def test_every_format_of_an_apps_copy_is_kept(desktop):
    open_draft(desktop)
    desktop.run('await app.setValue("Body", "mine"); await app.pressKey("Body", "ctrl+a ctrl+c End")')
    targets = eventually(lambda: clipboard(desktop, "TARGETS")).decode().split()
    formats = {it: clipboard(desktop, it) for it in targets if "/" in it or "TEXT" in it or "STRING" in it}
    assert len(formats) > 4
    desktop.run('await app.paste(" and yours")')
    assert body(desktop) == "mine and yours"
    assert {target: clipboard(desktop, target) for target in formats} == formats


def test_a_paste_that_fails_or_is_stopped_leaves_the_clipboard(desktop):
    open_draft(desktop)
    owner = copy(desktop, b"the user's")
    os.kill(owner.pid, signal.SIGSTOP)
    assert "does not answer" in desktop.fail('await app.paste("Body", "x")')
    os.kill(owner.pid, signal.SIGCONT)

    owner = copy(desktop, b"the user's next")
    finish = desktop.begin("run", 'await app.paste("Fixed", "x")')
    owner.wait(30)
    assert clipboard(desktop) == b"the user's next", "only the app is given the text"
    desktop.cli("stop")
    assert finish().code == 1
    assert clipboard(desktop) == b"the user's next"

    owner = copy(desktop, b"older")
    finish = desktop.begin("run", 'await app.paste("Fixed", "x")')
    owner.wait(30)
    copy(desktop, b"copied meanwhile")
    assert "did not take the text" in finish().text
    assert clipboard(desktop) == b"copied meanwhile"

    desktop.configure(approval="allow-all", typeIntoPasswords=False)
    assert "typeIntoPasswords" in desktop.fail('await app.paste("Secret", "x")')
    assert body(desktop) == ""


def test_an_app_that_wakes_late_does_not_paste_the_users_clipboard(desktop):
    open_draft(desktop)
    copy(desktop, b"private")
    desktop.run('await app.setValue("Body", "slow")')
    desktop.fail('await app.paste("Body", "x")', "--timeout", 3000)
    (desktop.home / "draft.wake").touch()
    desktop.run('await app.typeText("!")')
    eventually(lambda: body(desktop), "slow!")
    assert clipboard(desktop) == b"private"


@pytest.mark.parametrize("toolkit", ["gtk4", "qt6"])
def test_other_toolkits_get_each_text(desktop, toolkit):
    pad = open_pad(desktop, toolkit)
    copy(desktop, b"the user's")
    desktop.bind(pad)
    with User(desktop).typing():
        desktop.run(f'await app.paste("Town", {json.dumps(TEXT)}); await app.paste(" two")')
    pad.shows("town", TEXT + " two")
    assert clipboard(desktop) == b"the user's"


@pytest.mark.parametrize("toolkit", ["gtk3", "gtk4", "qt5", "qt6"])
def test_a_copy_gives_the_selection_and_leaves_the_users_clipboard(desktop, toolkit):
    desktop.bind(open_pad(desktop, toolkit))
    copy(desktop, b"the user's own")
    assert "No text was copied" in desktop.fail('await app.copy("Name")')
    desktop.run(f'await app.fill({{Name: {json.dumps(TEXT)}}}); await app.pressKey("Name", "mod+a")')
    assert desktop.value("await app.copy()") == TEXT
    assert clipboard(desktop) == b"the user's own"


def test_the_users_clipboard_is_read_and_written_once_it_is_approved(desktop):
    assert desktop.value("await gb.readClipboard()") is None
    copy(desktop, TEXT.encode())
    assert desktop.value("await gb.readClipboard()") == TEXT
    desktop.run('await gb.writeClipboard("für dich")')
    assert clipboard(desktop) == "für dich".encode()
    assert b"passwordManagerHint" not in clipboard(desktop, "TARGETS")

    copy(desktop, b"secret", "x-kde-passwordManagerHint")
    assert "marked as secret" in desktop.fail("await gb.readClipboard()")

    copy(desktop, b"private")
    desktop.cli("deny", "clipboard")
    for call in ["readClipboard()", 'writeClipboard("lost")']:
        assert "clipboard is blocked" in desktop.fail(f"await gb.{call}")
    assert clipboard(desktop) == b"private"
    log = (desktop.state / "actions.log").read_text()
    assert "readClipboard" in log and "für dich" not in log
