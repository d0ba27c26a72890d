"""What tasks are made of: ways to open apps on the private desktop, and to look at them without Glovebox."""

import json
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from stdio_client import Json

from .run import FIXTURES, SYSTEM_PYTHON

START_SECONDS = 90


@dataclass(frozen=True)
class Task:
    requests: list[str]
    # Why the task is not done, or None if it is.
    fault: Callable[[], str | None]


def wait_until(holds: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def require(holds: Callable[[], object], what: str) -> None:
    if not wait_until(holds, START_SECONDS):
        raise SystemExit(f"Waited {START_SECONDS} s in vain for {what}.")


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=60).stdout.strip()


def difference(what: str, found: object, wanted: object) -> str | None:
    return None if found == wanted else f"{what}: found {found!r}, wanted {wanted!r}"


def rows_difference(noun: str, found: Sequence[object], wanted: Sequence[object]) -> str | None:
    """The first difference. `noun` is what one of them is called."""
    for number, pair in enumerate(zip(found, wanted, strict=False), 1):
        if wrong := difference(f"{noun} {number}", *pair):
            return wrong
    return difference(f"{noun} count", len(found), len(wanted))


@dataclass(frozen=True)
class App:
    pid: int
    window: str

    def nodes(self) -> list[Json]:
        """What libatspi sees."""
        return list(json.loads(output(SYSTEM_PYTHON, FIXTURES / "witness.py", self.pid) or "[]"))


def open_app(*command: object, title: str) -> App:
    pid = subprocess.Popen(list(map(str, command))).pid

    def windows() -> list[str]:
        return [line.split()[0] for line in output("wmctrl", "-l").splitlines() if title in line]

    require(windows, f"the window {title!r}")
    return App(pid, str(int(windows()[0], 16)))


def open_fixture(name: str, **data: object) -> Callable[[list[object]], str | None]:
    """Installs and opens one of `apps/`. Returns a check that it has recorded exactly the given entries."""
    stem = name.lower().replace(" ", "_")
    folder = Path.home().parent / stem
    folder.mkdir()
    (folder / "data.json").write_text(json.dumps(data))
    record = folder / "record.jsonl"
    record.touch()
    command = [SYSTEM_PYTHON, Path(__file__).parent / f"apps/{stem}.py", folder]
    entry = Path.home() / f".local/share/applications/{stem}.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    line = " ".join(f'"{word}"' for word in command)
    entry.write_text(f"[Desktop Entry]\nType=Application\nName={name}\nExec={line}\n")
    open_app(*command, title=name)

    def fault(wanted: list[object]) -> str | None:
        found = [json.loads(line) for line in record.read_text().splitlines()]
        return rows_difference(f"{name}'s entry", found, wanted)

    return fault
