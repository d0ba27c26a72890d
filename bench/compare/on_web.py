"""The work that Glovebox and Playwright MCP both do."""

import time
from functools import partial
from pathlib import Path

from .contenders import Glovebox, Playwright
from .samples import Samples, first, require
from .stage import FIXTURES, REST_SECONDS, served

Tool = Glovebox | Playwright
CLICKS = 5


def time_clicks(samples: Samples, tool: Tool) -> None:
    with served(FIXTURES / "pages") as site, tool.started():
        tool.open_page(f"{site}/echo.html")
        time.sleep(REST_SECONDS)
        for number in range(1, CLICKS + 1):
            reply = samples.time("Click on a form and read", tool.name, partial(tool.click_button, "Count"))
            require(f"{number}: counted" in reply, f"{tool.name} did not show the click's effect", reply)
        state = tool.evaluate("document.querySelector('output').value")
        require(f"{CLICKS}: counted" in state, f"The page did not count {tool.name}'s clicks", state)


def time_long_page(samples: Samples, tool: Tool, docs: Path) -> None:
    with served(docs) as site, tool.started():
        url = f"{site}/std/vec/struct.Vec.html"
        tool.open_page(url)
        # Opening a page reads it, so it is loaded again.
        tool.reload(url)
        time.sleep(2 * REST_SECONDS)
        for work in (first("Read the Vec page"), "Read the Vec page"):
            reply = samples.time(work, tool.name, tool.read_page)
            require("A contiguous growable array type" in reply, f"{tool.name} did not read the page", reply)
