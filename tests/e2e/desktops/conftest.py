"""GNOME, KDE and sway, headless. `make test-desktops` runs these inside the Debian 13 root."""

import os
import signal
from contextlib import suppress

import pytest

from harness import eventually, is_running
from harness.login import COMPOSITORS, Login
from harness.wayland_user import Keyboard

# Each desktop's tests share one login, and so one worker.
DESKTOPS = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in COMPOSITORS]


def set_up(login):
    assert login.cli("setup", "--yes", "--client", "codex").code == 0


@pytest.fixture(scope="session", params=DESKTOPS)
def name(request):
    return request.param


@pytest.fixture(scope="session")
def login(name, tmp_path_factory):
    login = Login(name, tmp_path_factory.mktemp(name), set_up)
    try:
        login.keyboard = Keyboard(login)
        yield login
    finally:
        login.close()


@pytest.fixture
def desktop(login):
    """The login with no host and no app."""
    earlier = len(login.children)
    login.configure(approval="allow-all")
    yield login
    launched = login.value("(await gb.listApps({emit: false})).map(app => app.pid)")
    login.cli("quit")
    for pid in [*launched, *(child.pid for child in login.children[earlier:] if child.poll() is None)]:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
        eventually(lambda pid=pid: is_running(pid), False)


@pytest.fixture
def fresh_login(name, tmp_path):
    """Starts a login for one test alone."""
    logins = []

    def start(has_adapter=True, scale=1):
        logins.append(Login(name, tmp_path, set_up if has_adapter else lambda _: None, scale))
        logins[0].keyboard = Keyboard(logins[0])
        return logins[0]

    yield start
    for login in logins:
        login.close()
