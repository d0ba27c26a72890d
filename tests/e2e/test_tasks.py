"""The benchmark's tasks, through `bench/task` as an agent meets them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from harness import eventually

COMMAND = Path(__file__).parents[2] / "bench/task"

# The most calls that a reference solution may take for each request.
LIMITS = {
    "calculator": [2],
    "edit": [2],
    "rename": [2],
    "setting": [2],
    "form": [2],
    "canvas": [2],
    "form-repeat": [2, 1, 1, 1, 1],
    "bulk-entry": [2],
    "large-table": [2],
    "remote-desktop": [2],
    "signup-recovery": [3],
    "coexistence": [2],
}


def command(*arguments, stdin=""):
    done = subprocess.run(
        [sys.executable, COMMAND, *arguments], input=stdin, capture_output=True, text=True, timeout=240
    )
    print(done.stdout, done.stderr)
    return done


class Task:
    def __init__(self, name):
        self.started = json.loads(command("start", name, "--seed", "1", "--json").stdout)

    def __call__(self, verb, *arguments, **options):
        return command(verb, "--run", self.started["run"], *arguments, **options)

    def verdict(self):
        return json.loads(self("judge", "--keep", "--json").stdout)


@pytest.fixture
def task(request):
    task = Task(request.param)
    yield task
    task("stop")


def test_every_task_has_a_limit():
    assert re.findall(r"(?m)^([a-z-]+) ", command("list").stdout) == list(LIMITS)


@pytest.mark.parametrize("task", LIMITS, indirect=True)
def test_doing_nothing_fails_and_the_reference_solution_passes(task):
    idle = task.verdict()
    assert (idle["passed"], idle["calls"]) == (False, 0)
    assert task("solve").returncode == 0
    report = eventually(task.verdict, lambda report: report["passed"])
    for calls, limit in zip(report["calls_per_request"], LIMITS[report["task"]], strict=True):
        assert 0 < calls <= limit


@pytest.mark.parametrize("task", ["form"], indirect=True)
def test_calls_are_metered_and_an_extra_record_fails(task):
    assert task("solve").returncode == 0
    before = eventually(task.verdict, lambda report: report["passed"])
    assert task("js", stdin='console.log("é".repeat(50))').stdout.strip() == "é" * 50
    after = task.verdict()
    assert (after["calls"] - before["calls"], after["text_bytes"] - before["text_bytes"]) == (1, 100)

    shots = task("js", 'await app.getScreenshot(); await app.getScreenshot({format: "jpeg"})').stdout
    pictures = [Image.open(path) for path in re.findall(r"Picture: (.+)", shots)]
    assert [picture.format for picture in pictures] == ["PNG", "JPEG"]
    assert task("js", "throw new Error()").returncode == 1
    task("js", 'await app.setValue("Full name", "One Too Many"); await app.click("Add customer")')

    judged = task("judge", "--json")
    report = json.loads(judged.stdout)
    assert judged.returncode == 1 and "found 2, wanted 1" in report["reason"]
    assert report["image_pixels"] == sum(picture.width * picture.height for picture in pictures)
    assert report["failed_calls"] == 1
    assert not Path(task.started["mcp"][-1]).exists()


@pytest.mark.parametrize("task", ["coexistence"], indirect=True)
def test_another_server_that_takes_the_users_keys_fails(task):
    def raise_window(title):
        assert task("mcp", "--", "wmctrl", "-a", title).returncode == 0

    raise_window("Customer Desk")
    eventually(task.verdict, lambda report: "no longer has the focus" in report["reason"])
    raise_window("My notes")
    eventually(task.verdict, lambda report: "The user typed" in report["reason"])
