"""The benchmark's tasks, through `bench/task` as an agent meets them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from harness import eventually
from tasks.catalogue import TASKS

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
HARDER = """writer-terms writer-format writer-table calc-summary calc-export impress-slide gimp-scale
    mail-draft vlc-settings calc-to-writer mail-to-calc page-to-calc""".split()  # noqa: SIM905


def command(*arguments, stdin="", **options):
    done = subprocess.run(
        [sys.executable, COMMAND, *arguments],
        input=stdin,
        capture_output=True,
        text=True,
        timeout=240,
        **options,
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


def test_every_task_is_listed():
    assert re.findall(r"(?m)^([a-z-]+) ", command("list").stdout) == [*LIMITS, *HARDER]


def test_a_reader_that_has_gone_is_no_crash():
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "w") as pipe:
        done = subprocess.run([sys.executable, COMMAND, "list"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_missing_package_is_named(tmp_path):
    refusal = command("start", "mail-to-calc", env={"PATH": str(tmp_path)})
    assert (refusal.returncode, refusal.stderr.split(": ")[-1]) == (1, "apt install thunderbird\n")


@pytest.mark.parametrize("name", HARDER)
def test_a_harder_task_starts_undone(name, tmp_path, monkeypatch):
    (tmp_path / "home/.config").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    # No app is started, so VLC's refusal of root does not matter.
    monkeypatch.setattr("os.geteuid", lambda: 1)
    task = TASKS[name].set_up(Random(1))
    assert len(task.requests) == 1 and task.fault()


@pytest.mark.parametrize("task", ["calc-to-writer"], indirect=True)
def test_a_task_across_two_apps_passes_and_replays(task):
    script = r"""
        const sheet = await gb.getApp("LibreOffice Calc", {open: "~/Documents/sales.fods", emit: false});
        const {rows} = await sheet.table({timeout: 20000});
        const letter = await gb.getApp("LibreOffice Writer", {open: "~/Documents/letter.fodt", emit: false});
        const line = await letter.waitFor({text: "[COUNT]"}, {timeout: 20000});
        const orders = rows.filter((row) => line.value.startsWith(`The ${row[1]} region`));
        const total = orders.reduce((sum, it) => sum + +it[3], 0);
        for (const [gap, figure] of [["[COUNT]", orders.length], ["[TOTAL]", total]]) {
            await letter.selectText({role: "document"}, gap);
            await letter.typeText(`${figure}`);
        }
        await letter.pressKey("mod+s");"""
    assert task("js", "--timeout", "100000", stdin=script).returncode == 0
    eventually(task.verdict, lambda report: report["passed"])
    assert task("replay").returncode == 0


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
