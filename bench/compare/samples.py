"""Raw measurements, by piece of work and by who did it."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field


class WorkNotDone(Exception):
    """A tool answered without having done the work, so its time means nothing."""


def require(holds: object, what: str, reply: str) -> None:
    if not holds:
        raise WorkNotDone(f"{what}. The reply began:\n{reply[:3000]}")


@dataclass
class Samples:
    values: dict[str, dict[str, list[float]]] = field(default_factory=dict)

    def add(self, work: str, who: str, value: float) -> None:
        self.values.setdefault(work, {}).setdefault(who, []).append(round(value, 3))

    def time(self, work: str, who: str, do: Callable[[], str]) -> str:
        """Adds the milliseconds that `do` takes, and the bytes of its reply."""
        started = time.perf_counter()
        reply = do()
        self.add(work, who, (time.perf_counter() - started) * 1000)
        self.add(size_of(work), who, len(reply.encode()))
        return reply

    def median(self, work: str, who: str) -> float:
        return statistics.median(self.values[work][who])


def size_of(work: str) -> str:
    return f"{work}, bytes"


def first(work: str) -> str:
    return f"{work}, first time"
