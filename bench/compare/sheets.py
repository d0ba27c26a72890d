"""Calc: a range written beside the same cells typed, and a long read beside the first release's."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tasks import opendocument as odf
from tasks.opendocument import Cell
from tasks.stage import wait_until

from .contenders import GLOVEBOX, Glovebox
from .samples import Samples, require
from .stage import FIXTURES, opened

FIRST_RELEASE, TYPING = "Glovebox 0.1.0", "typeText"
WRITE, READ = "Write 1,000 cells in Calc", "Read 2,000 rows of Calc"
REPEATS = 3
# Typing the cells takes about two minutes.
PATIENCE_MS = 300_000


@contextmanager
def sheet(tool: Glovebox, rows: list[list[Cell]]) -> Iterator[Path]:
    """Opens the rows in a Calc of their own, as `app`."""
    with tempfile.TemporaryDirectory() as folder, tool.started():
        file = Path(folder, "stock.fods")
        file.write_text(odf.document("spreadsheet", odf.table("Stock", rows)))
        profile = shutil.copytree(FIXTURES / "config/libreoffice/4", Path(folder, "profile"))
        command = [
            "soffice",
            f"-env:UserInstallation={profile.as_uri()}",
            "--norestore",
            "--nologo",
            str(file),
        ]
        with opened(command, "^stock.fods") as window:
            tool.js(f"""const app = await gb.getApp({{windowId: {window.id}}}, {{emit: false}});
                await app.waitFor("Sheet Stock", {{timeout: 20000}})""")
            yield file


def patiently(tool: Glovebox, code: str) -> str:
    return tool.client.call("js", code=code, timeout_ms=PATIENCE_MS)


def time_reads(samples: Samples, name: str, tool: Glovebox) -> None:
    rows: list[list[Cell]] = [[f"Item {it}", it, it * 7 % 1000, "Oslo", f"Note {it}"] for it in range(2000)]
    wanted = json.dumps([[str(cell) for cell in row] for row in rows], separators=(",", ":"))
    with sheet(tool, rows):
        tool.js(f"const wanted = {json.dumps(wanted)}")
        for _ in range(REPEATS):
            code = "JSON.stringify((await app.table()).rows) === wanted"
            reply = samples.time(READ, name, partial(patiently, tool, code))
            require(reply.strip() == "true", f"{name} did not read the sheet", reply)


def time_writes(samples: Samples, tool: Glovebox) -> None:
    # No text is the start of another, so that typing is not autocompleted into something else.
    rows: list[list[Cell]] = [
        [f"c{row:02}{column}" if column % 2 else row for column in range(10)] for row in range(100)
    ]
    typed = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    ways = [
        (TYPING, f"typeText({json.dumps(typed)})"),
        *[(GLOVEBOX, f'setRange("A1", {json.dumps(rows)})')] * REPEATS,
    ]
    for name, call in ways:
        with sheet(tool, [["empty"]]) as file:
            reply = samples.time(WRITE, name, partial(patiently, tool, f"await app.{call}"))
            tool.js('await app.pressKey("mod+s")')
            is_saved = wait_until(lambda: odf.saved_cells(file, "Stock") == rows, 20)
            require(is_saved, f"{name} did not write the cells", reply)


def measure(samples: Samples, glovebox: Glovebox, first_release: Glovebox) -> None:
    time_reads(samples, GLOVEBOX, glovebox)
    time_reads(samples, FIRST_RELEASE, first_release)
    time_writes(samples, glovebox)
