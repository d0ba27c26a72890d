"""Runs the tree crate's `growth` example, which times printing and diffing trees of any size."""

import re
import subprocess
import tempfile
from pathlib import Path

from .samples import Samples

REPEATS = {1_000: 201, 10_000: 21, 100_000: 5}
WORKS = ["Print a tree", "Diff it with 1% changed", "Diff it with its rows shuffled"]
INSTRUCTIONS = "Instructions for each node, all three"


def nodes(size: int) -> str:
    return f"{size:,} nodes"


def time_trees(samples: Samples, example: Path) -> None:
    for size, repeats in REPEATS.items():
        for line in subprocess.check_output([example, str(size), str(repeats)], text=True).splitlines():
            for work, milliseconds in zip(WORKS, line.split(), strict=True):
                samples.add(work, nodes(size), float(milliseconds))
        once = count_instructions(example, size, 1) - count_instructions(example, size, 0)
        samples.add(INSTRUCTIONS, nodes(size), once // size)


def count_instructions(example: Path, size: int, repeats: int) -> int:
    """Unlike a time, this does not grow when the tree outgrows the processor's caches."""
    with tempfile.NamedTemporaryFile() as profile:
        counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={profile.name}"]
        subprocess.run([*counter, example, str(size), str(repeats)], capture_output=True, check=True)
        [count] = re.findall(r"^summary: (\d+)", Path(profile.name).read_text(), re.MULTILINE)
    return int(count)
