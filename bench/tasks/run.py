"""A task that is up, as other processes see it: a folder, and the socket of its keeper."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parents[1]
COMMAND = BENCH / "task"
FIXTURES = BENCH.parent / "tests/fixtures"
# The one that has the system's GObject bindings.
SYSTEM_PYTHON = "/usr/bin/python3"


class TaskError(Exception):
    """Something that the person at the command line can mend."""


def runs_folder() -> Path:
    folder = Path(tempfile.gettempdir(), f"glovebox-tasks-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise TaskError(f"{folder} is shared or another user's. Remove it, or set TMPDIR.")
    return folder


def find_glovebox() -> str:
    found = shutil.which(os.environ.get("GLOVEBOX_BINARY") or "glovebox")
    if not found:
        raise TaskError("glovebox was not found. Put it on the PATH, or set GLOVEBOX_BINARY to its path.")
    return os.path.abspath(found)


@dataclass(frozen=True)
class Run:
    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def socket(self) -> Path:
        return self.folder / "socket"

    @property
    def meter(self) -> Path:
        return self.folder / "meter.jsonl"

    @staticmethod
    def all() -> list["Run"]:
        return [Run(socket.parent) for socket in sorted(runs_folder().glob("*/socket"))]

    @staticmethod
    def find(wanted: str | None) -> "Run":
        """Takes an id, or a folder for clients that do not pass TMPDIR on."""
        if wanted and os.path.isabs(wanted) and Run(Path(wanted)).socket.exists():
            return Run(Path(wanted))
        runs = Run.all()
        matches = [run for run in runs if wanted in (None, run.id)]
        if len(matches) == 1:
            return matches[0]
        if not runs:
            raise TaskError("No task is up. Start one with `bench/task start NAME`.")
        raise TaskError(f"Give --run one of the tasks that are up: {', '.join(run.id for run in runs)}.")

    @staticmethod
    def start(name: str, seed: int) -> "Run":
        binary = find_glovebox()
        run = Run(Path(tempfile.mkdtemp(prefix=f"{name}-", dir=runs_folder())))
        home, log = run.folder / "home", run.folder / "log"
        shutil.copytree(FIXTURES / "config", home / ".config")
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LC_ALL": "C.UTF-8",
            "GSETTINGS_BACKEND": "keyfile",
            "GLOVEBOX_APPROVAL": "allow-all",
            "GLOVEBOX_BINARY": binary,
            "PYTHONPATH": str(BENCH),
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        keeper = [sys.executable, "-m", "tasks.keeper", json.dumps([str(run.folder), name, seed])]
        with log.open("w") as output:
            desktop = subprocess.Popen(
                [binary, "desktop", "--", *keeper],
                env=env,
                cwd=home,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        (run.folder / "pid").write_text(str(desktop.pid))
        try:
            while not run.socket.exists():
                if desktop.poll() is not None:
                    raise TaskError(f"{name} could not be set up:\n{log.read_text()}")
                time.sleep(0.05)
        except BaseException:
            desktop.terminate()
            desktop.wait()
            shutil.rmtree(run.folder)
            raise
        return run

    def ask(self, method: str, *arguments: object) -> Any:
        """Calls a method of the keeper."""
        try:
            with Client(str(self.socket)) as keeper:
                keeper.send((method, arguments))
                answer = keeper.recv()
        except (OSError, EOFError):
            advice = f"See {self.folder / 'log'}, then run `bench/task stop --run {self.id}`."
            raise TaskError(f"The desktop of {self.id} has ended. {advice}") from None
        if isinstance(answer, TaskError):
            raise answer
        return answer

    def stop(self) -> None:
        pid = int((self.folder / "pid").read_text())
        if self.is_desktop(pid):
            os.kill(pid, signal.SIGTERM)
        while self.is_desktop(pid):
            time.sleep(0.05)
        shutil.rmtree(self.folder, ignore_errors=True)

    def is_desktop(self, pid: int) -> bool:
        """The pid may have gone to another process since."""
        try:
            return self.id.encode() in Path(f"/proc/{pid}/cmdline").read_bytes()
        except OSError:
            return False
