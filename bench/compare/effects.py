"""Counts the reads that return before the app has reacted."""

import os
import sys
from functools import partial
from pathlib import Path

from .contenders import Glovebox
from .samples import Samples
from .stage import FIXTURES, LOOPBACK_ONLY, SYSTEM_PYTHON, opened, served

ROUNDS = 4
# Each action, and the word that the app answers it with. The app numbers its answers.
STEPS = [
    ('click("Count")', "counted"),
    ('click("Count", {raw: true})', "counted"),
    ('pressKey("space")', "counted"),
    ('pressKey("alt+c")', "counted"),
    ('click("Extra")', "toggled"),
    ('setValue("Name", `Step ${step}.`)', "edited"),
    ('typeText("Name", "!")', "edited"),
    ('pressKey("Name", "Return")', "entered"),
    ('click("Soon")', "followed"),
    ('click("Work")', "worked"),
    ('click("Work", {raw: true})', "worked"),
    ('click("Open")', "opened"),
    ('click("Dismiss")', "dismissed"),
    ('click("Open")', "opened"),
    ('click("Relay")', "dismissed"),
]
TOOLKITS = {"GTK 3": ("gtk", "3"), "GTK 4": ("gtk", "4"), "Qt 5": ("qt", "5"), "Qt 6": ("qt", "6")}


def act_and_read(samples: Samples, tool: Glovebox, where: str) -> None:
    for number, (action, word) in enumerate(STEPS * ROUNDS, 1):
        code = f"const step = {number}; await app.{action}; await app.getAXState()"
        reply = samples.time("Act and read", where, partial(tool.js, code))
        is_missed = f'"{number}: {word}"' not in reply
        samples.add("Missed effects", where, is_missed)
        if is_missed:
            print(f"{where} missed the effect of step {number}, {action}:\n{reply}", file=sys.stderr)


def chromium(url: str) -> list[str]:
    quiet = [
        "--no-first-run",
        "--disable-gpu",
        "--disable-background-networking",
        "--test-type",
        LOOPBACK_ONLY,
    ]
    as_root = ["--no-sandbox"] * (os.geteuid() == 0)
    return [
        "chromium",
        f"--user-data-dir={Path.home() / 'chromium'}",
        "--force-renderer-accessibility",
        *quiet,
        *as_root,
        url,
    ]


def count_misses(samples: Samples, tool: Glovebox) -> None:
    with served(FIXTURES / "pages") as site, tool.started():
        commands: dict[str, list[str]] = {
            where: [SYSTEM_PYTHON, f"{FIXTURES}/pads/{family}_echo.py", version]
            for where, (family, version) in TOOLKITS.items()
        }
        commands["Chromium's window"] = chromium(f"{site}/echo.html")
        for where, command in commands.items():
            with opened(command, "^Echo") as window:
                tool.first_read(window)
                act_and_read(samples, tool, where)
        tool.js(f'const app = await gb.openTab("{site}/echo.html")')
        act_and_read(samples, tool, "A Chromium tab")
