"""Each tool's own way to do the same work, through MCP."""

import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stdio_client import Client, Json, connect, text_of

from .stage import LOOPBACK_ONLY, Window

GLOVEBOX, CUA_DRIVER, PLAYWRIGHT = "Glovebox", "cua-driver", "Playwright MCP"
# Its default wait after an action is 500 ms, and ours 80.
HASTY_PLAYWRIGHT = "Playwright MCP, waiting 80 ms"


class Glovebox:
    name = GLOVEBOX

    def __init__(self, program: Path) -> None:
        self.program = program

    @contextmanager
    def started(self) -> Iterator[Client]:
        with tempfile.TemporaryDirectory() as home:
            browser = {"path": shutil.which("chromium"), "args": [LOOPBACK_ONLY]}
            Path(home, "config.json").write_text(json.dumps({"approval": "allow-all", "browser": browser}))
            variables = {"GLOVEBOX_HOME": home}
            try:
                with connect([str(self.program), "mcp"], variables) as self.client:
                    yield self.client
            finally:
                environment = os.environ | variables
                subprocess.run([self.program, "quit"], env=environment, capture_output=True, check=False)

    def js(self, code: str) -> str:
        return self.client.call("js", code=code)

    def first_read(self, window: Window) -> str:
        return self.js(f"const app = await gb.getApp({{pid: {window.pid}}})")

    def read(self, window: Window) -> str:
        return self.js("await app.getAXState({disableDiffing: true})")

    def read_every_row(self, window: Window) -> str:
        return self.js("await app.getAXState({disableDiffing: true}); await app.table()")

    def press(self, window: Window, labels: list[str]) -> str:
        return self.js(
            f"for (const key of {json.dumps(labels)}) await app.click(key); await app.getAXState()"
        )

    def screenshot(self, window: Window) -> Json:
        return self.client.result("js", code="await app.getScreenshot()")

    def open_page(self, url: str) -> None:
        self.js(f"const tab = await gb.openTab({json.dumps(url)})")

    def reload(self, url: str) -> None:
        self.js("await tab.reload()")

    def read_page(self) -> str:
        return self.js("await tab.getAXState({disableDiffing: true})")

    def click_button(self, label: str) -> str:
        return self.js(f"await tab.click({json.dumps(label)}); await tab.getAXState()")

    def evaluate(self, expression: str) -> str:
        return self.js(f"await tab.evaluate({json.dumps(expression)})")


class CuaDriver:
    name = CUA_DRIVER
    program = Path(sysconfig.get_path("platlib"), "cua_driver/bin/cua-driver")
    WHOLE = {"include_screenshot": False, "max_elements": 5000, "timeout_ms": 20000}
    OFFLINE = {
        "DO_NOT_TRACK": "1",
        "CUA_DRIVER_RS_TELEMETRY_ENABLED": "false",
        "CUA_DRIVER_RS_UPDATE_CHECK": "false",
    }

    @contextmanager
    def started(self) -> Iterator[Client]:
        with connect([str(self.program), "mcp", "--no-overlay"], self.OFFLINE, quiet=True) as self.client:
            yield self.client

    def call(self, tool: str, window: Window, **arguments: object) -> Json:
        return self.client.result(tool, pid=window.pid, window_id=window.id, **arguments)

    def read(self, window: Window) -> str:
        return text_of(self.call("get_window_state", window, **self.WHOLE))

    first_read = read_every_row = read

    def press(self, window: Window, labels: list[str]) -> str:
        steps = [{"click": {"name": label}} for label in labels]
        return text_of(self.call("run_steps", window, steps=steps, observe={}))

    def screenshot(self, window: Window) -> Json:
        return self.call("get_window_state", window, include_accessibility_tree=False)


class Playwright:
    def __init__(self, program: Path, name: str = PLAYWRIGHT, *options: str) -> None:
        self.program, self.name, self.options = program, name, options

    @contextmanager
    def started(self) -> Iterator[Client]:
        launch = {
            "executablePath": shutil.which("chromium"),
            "headless": True,
            "chromiumSandbox": os.geteuid() != 0,
            "args": [LOOPBACK_ONLY],
        }
        browser = {"browserName": "chromium", "isolated": True, "launchOptions": launch}
        with tempfile.TemporaryDirectory() as home:
            self.output, config = Path(home, "output"), Path(home, "config.json")
            config.write_text(json.dumps({"browser": browser, "outputDir": str(self.output)}))
            command = [str(self.program), "--config", str(config), *self.options]
            with connect(command, {"DO_NOT_TRACK": "1"}) as self.client:
                yield self.client
                self.client.call("browser_close")

    def open_page(self, url: str) -> None:
        self.client.call("browser_navigate", url=url)

    reload = open_page

    def read_page(self) -> str:
        return self.client.call("browser_snapshot")

    def click_button(self, label: str) -> str:
        """It saves the page's new state to a file, which an agent would need another call to read."""
        reply = self.client.call("browser_click", target=f'role=button[name="{label}"]')
        return reply + max(self.output.glob("page-*.yml")).read_text()

    def evaluate(self, expression: str) -> str:
        return self.client.call("browser_evaluate", function=f"() => {expression}")
