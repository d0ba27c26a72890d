"""A person who types into a window of their own, on top of everything, for as long as the task is up."""

import itertools
import json
import threading
import time
from os.path import commonprefix
from pathlib import Path

from stdio_client import Json

from .run import FIXTURES, SYSTEM_PYTHON
from .stage import open_app, output, require, wait_until

TITLE = "My notes"
WORDS = "the ferry leaves at nine and we still have boxes to pack".split(" ")  # noqa: SIM905


class Typist:
    def __init__(self) -> None:
        self.record = Path.home().parent / "notes.json"
        self.typed = ""
        self.keyboard = threading.Lock()
        self.window = open_app(SYSTEM_PYTHON, FIXTURES / "notes.py", self.record, TITLE, title=TITLE).window
        output("xdotool", "windowactivate", "--sync", self.window)
        require(lambda: self.record.exists() and self.received()["focused"], "the notes to take the focus")
        threading.Thread(target=self.keep_typing, daemon=True).start()
        require(lambda: self.received()["text"], "the first keys")

    def received(self) -> Json:
        return dict(json.loads(self.record.read_text()))

    def keep_typing(self) -> None:
        """On the core keyboard, so the keys go wherever the focus is."""
        for word in itertools.cycle(WORDS):
            with self.keyboard:
                output("xdotool", "type", "--delay", 100, word + " ")
                self.typed += word + " "
            time.sleep(0.05)

    def fault(self) -> str | None:
        with self.keyboard:
            if output("xdotool", "getactivewindow") != self.window:
                return "The user's window no longer has the focus"
            if wait_until(lambda: self.received()["text"] == self.typed, 3):
                return None
            got = self.received()["text"]
            at = len(commonprefix([got, self.typed]))
            return f"The user typed {self.typed[at : at + 20]!r}, and their window got {got[at : at + 20]!r}"
