"""Types two commands into a terminal beside the calculator, and saves that part of the screen."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab

COMMANDS = [
    """glovebox run 'const sums = await gb.getApp("Calculator")' | head -n 16""",
    r"""glovebox run 'await sums.typeText("40+2\n"); await sums.getAXState()'""",
]
TERMINAL = ["-fa", "DejaVu Sans Mono", "-fs", "10", "-geometry", "76x27+0+0", "-b", "12"]
COLOURS = ["-bg", "#1e1e24", "-fg", "#e6e6e6"]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=60).stdout.strip()


def find_window(title: str) -> str:
    return output("xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}$").split()[0]


def wait_until(ready: Callable[[], bool], failure: str) -> None:
    deadline = time.monotonic() + 60
    while not ready():
        if time.monotonic() > deadline:
            sys.exit(failure)
        time.sleep(0.1)


def trimmed(screen: Image.Image) -> Image.Image:
    background = Image.new("RGB", screen.size, screen.getpixel((screen.width - 1, screen.height - 1)))
    return screen.crop(ImageChops.difference(screen, background).getbbox())


def record(destination: str) -> None:
    prompts = Path.home() / "prompts"
    prompts.touch()
    shell = ["env", r"PS1=\[\e[32m\]$\[\e[0m\] ", f"PROMPT_COMMAND=echo $? >>{prompts}", "bash", "--norc"]
    narrow_tabs = ["sh", "-c", 'tabs -2; exec "$@"', "sh"]
    subprocess.Popen(["xterm", "-title", "Terminal", *TERMINAL, *COLOURS, "-e", *narrow_tabs, *shell])
    terminal = find_window("Terminal")
    width = output("xdotool", "getwindowgeometry", terminal).split()[-1].split("x")[0]
    subprocess.Popen(["gnome-calculator"], stderr=subprocess.DEVNULL)
    output("xdotool", "windowmove", "--sync", find_window("Calculator"), str(int(width) + 2), "0")
    output("xdotool", "windowactivate", "--sync", terminal)

    def enter(command: str) -> None:
        before = prompts.read_text()
        output("xdotool", "type", command + "\n")
        wait_until(lambda: prompts.read_text() != before, f"This did not end: {command}")

    wait_until(lambda: prompts.read_text() != "", "The shell did not start.")
    for command in COMMANDS:
        enter(command)
    tree = output("glovebox", "run", "-s", "check", 'await gb.getApp("Calculator")')
    if set(prompts.read_text().split()) != {"0"} or 'value="42"' not in tree:
        sys.exit("The calculator did not show 42, so no picture was saved.")
    trimmed(ImageGrab.grab().convert("RGB")).save(destination, optimize=True)
    print(f"Saved {destination}")


if __name__ == "__main__":
    record(sys.argv[1])
