"""Times the first read of the Rust docs' Vec page through MCP, for Glovebox and for Playwright MCP.

Usage: page_read.py GLOVEBOX PLAYWRIGHT_MCP DOCS, where DOCS is the folder that holds std/vec/struct.Vec.html.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from read_speed import Timing
from stdio_client import connect

ROUNDS = 3
LEAST_SPEED_UP = 5
MOST_BYTES = 8000
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# The page's own scripts go on working for a moment after it has loaded.
REST_SECONDS = 2


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def measure(load: Callable[[], object], read: Callable[[], str]) -> Timing:
    """Each read is the first of a freshly loaded page."""
    times = []
    for _ in range(ROUNDS):
        load()
        time.sleep(REST_SECONDS)
        started = time.perf_counter()
        text = read()
        times.append((time.perf_counter() - started) * 1000)
        if "A contiguous growable array type" not in text:
            sys.exit(f"A read lacks the page's first sentence:\n{text[:2000]}")
    return Timing(statistics.median(times), len(text.encode()))


def time_glovebox(binary: str, chromium: str, url: str, home: Path) -> Timing:
    config = {"approval": "allow-all", "browser": {"path": chromium, "args": [LOOPBACK_ONLY]}}
    (home / "config.json").write_text(json.dumps(config))
    variables = {"GLOVEBOX_HOME": str(home)}
    # Opening a tab reads it, so the page is loaded again.
    load = "await tab.reload()"
    try:
        with connect([binary, "mcp"], variables) as client:
            client.call("js", code=f"const tab = await gb.openTab({json.dumps(url)})")
            return measure(
                lambda: client.call("js", code=load),
                lambda: client.call("js", code="await tab.getAXState({disableDiffing: true})"),
            )
    finally:
        subprocess.run([binary, "quit"], env=os.environ | variables, stdout=subprocess.DEVNULL, check=False)


def time_playwright(server: str, chromium: str, url: str, home: Path) -> Timing:
    launch = {
        "executablePath": chromium,
        "headless": True,
        "chromiumSandbox": os.geteuid() != 0,
        "args": [LOOPBACK_ONLY],
    }
    browser = {"browserName": "chromium", "isolated": True, "launchOptions": launch}
    config = home / "playwright.json"
    config.write_text(json.dumps({"browser": browser, "outputDir": str(home / "playwright")}))
    with connect([server, "--config", str(config)], {}) as client:
        timing = measure(
            lambda: client.call("browser_navigate", url=url), lambda: client.call("browser_snapshot")
        )
        client.call("browser_close")
        return timing


def main() -> None:
    chromium = shutil.which("chromium")
    if len(sys.argv) != 4 or not chromium or os.environ.get("GLOVEBOX_PRIVATE_DESKTOP") != "1":
        sys.exit(f"{__doc__}Run it under `glovebox desktop --`, with chromium on the PATH.")
    binary, playwright, docs = sys.argv[1:]
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=docs)) as site,
        tempfile.TemporaryDirectory() as home,
    ):
        threading.Thread(target=site.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{site.server_port}/std/vec/struct.Vec.html"
        ours = time_glovebox(binary, chromium, url, Path(home))
        theirs = time_playwright(playwright, chromium, url, Path(home))
        site.shutdown()
    speed_up = theirs.milliseconds / ours.milliseconds
    print(f"Medians of {ROUNDS} first reads on {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    print("| First read of | Glovebox | Playwright MCP | Times as fast | Target |\n|---|---|---|---|---|")
    cells = " | ".join(f"{timing.milliseconds:.0f} ms, {timing.size:,} B" for timing in (ours, theirs))
    print(f"| Vec | {cells} | {speed_up:.1f} | {LEAST_SPEED_UP}, under {MOST_BYTES:,} B |")
    if speed_up < LEAST_SPEED_UP or ours.size >= MOST_BYTES:
        sys.exit("Glovebox missed its target.")


if __name__ == "__main__":
    main()
