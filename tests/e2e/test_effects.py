"""A read shows what the action before it did, although a browser's tree trails its page."""

import subprocess

import pytest

from harness.browsers import BROWSERS, command
from harness.desktop import FIXTURES


@pytest.mark.parametrize("browser", BROWSERS)
def test_a_read_waits_for_a_batched_change_and_for_a_busy_page(desktop, browser):
    profile = desktop.home / browser
    profile.mkdir()
    desktop.spawn(
        *command(browser, profile), (FIXTURES / "pages/echo.html").as_uri(), stderr=subprocess.DEVNULL
    )
    desktop.bind(desktop.window("Echo"))
    desktop.run('await app.waitFor("Soon", {timeout: 30000}); await app.settle({stableFor: 1000})')
    for number, (button, word) in enumerate([("Soon", "followed"), ("Work", "worked")] * 2, 1):
        assert f'"{number}: {word}"' in desktop.run(f'await app.click("{button}"); await app.getAXState()')
