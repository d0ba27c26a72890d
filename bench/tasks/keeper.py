"""The process that lives on a task's desktop. It holds the answers, and the session behind `task js`."""

import json
import os
import random
import sys
import threading
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, Listener
from pathlib import Path

from stdio_client import Client, Json, connect

from . import meter
from .catalogue import TASKS
from .run import COMMAND, Run, TaskError
from .stage import output, wait_until

# An app may still be writing what the last call made it do.
GRACE_SECONDS = 3
# So that a forgotten task does not keep its desktop for ever.
LIFETIME_SECONDS = 4 * 3600


class Keeper:
    def __init__(self, run: Run, name: str, seed: int) -> None:
        self.run, self.name, self.seed = run, name, seed
        self.task = TASKS[name].set_up(random.Random(f"{name} {seed}"))
        self.given = 0
        self.session: Client | None = None
        self.session_lock = threading.Lock()
        self.held = ExitStack()

    def environment(self) -> dict[str, str]:
        return dict(os.environ)

    def current(self) -> Json:
        prompt, total = self.task.requests[self.given - 1], len(self.task.requests)
        return {"task": self.name, "seed": self.seed, "prompt": prompt, "request": self.given, "of": total}

    def next(self) -> Json:
        if self.given == len(self.task.requests):
            raise TaskError("There are no more requests.")
        self.given += 1
        meter.note(self.run.meter, event="request")
        return self.current()

    def mcp(self, method: str, params: Json) -> Json:
        with self.session_lock:
            if not self.session:
                proxy = [sys.executable, str(COMMAND), "mcp", "--run", str(self.run.folder)]
                self.session = self.held.enter_context(connect(proxy, {}))
            return self.session.request(method, **params)

    def export(self) -> str:
        """It goes past the meter, as it is no part of the task."""
        sessions = json.loads(output(os.environ["GLOVEBOX_BINARY"], "sessions", "--json") or "[]")
        if len(sessions) != 1:
            raise TaskError(f"A replay needs one session to export, and the task has {len(sessions)}.")
        return output(os.environ["GLOVEBOX_BINARY"], "export", "--session", sessions[0]["name"])

    def verdict(self) -> Json:
        wait_until(lambda: self.task.fault() is None, GRACE_SECONDS)
        fault = self.task.fault()
        return {"task": self.name, "seed": self.seed, "passed": fault is None, "reason": fault}

    def answer(self, client: Connection) -> None:
        with client, suppress(OSError, EOFError):
            method, arguments = client.recv()
            try:
                result = getattr(self, method)(*arguments)
            except TaskError as error:
                result = error
            except Exception as error:
                result = TaskError(f"{method} failed: {error!r}")
            client.send(result)

    def serve(self, listener: Listener) -> None:
        while True:
            threading.Thread(target=self.answer, args=[listener.accept()], daemon=True).start()


def main() -> None:
    folder, name, seed = json.loads(sys.argv[1])
    keeper = Keeper(Run(Path(folder)), name, seed)
    # The socket's name is the sign that the task is ready, so it gets that name once it listens.
    draft = Path(folder, "draft")
    listener = Listener(str(draft), backlog=16)
    draft.rename(keeper.run.socket)
    threading.Thread(target=keeper.serve, args=[listener], daemon=True).start()
    threading.Event().wait(LIFETIME_SECONDS)


if __name__ == "__main__":
    main()
