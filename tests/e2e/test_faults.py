"""Something dies or freezes in the middle of a script."""

import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

from harness import eventually, is_running
from harness.faults import (
    BUS,
    REGISTRY,
    accessibility_pid,
    ask_accessibility,
    frozen,
    host_pid,
    kill,
    open_workbenches,
    workers,
)

ENDLESS = 'for (;;) { await app.click("Count"); await app.getAXState({emit: false}) }'


@contextmanager
def in_mid_script(desktop, bench):
    """Runs the body while a script acts and reads, and then gives the text that the script failed with."""
    finish, ended = desktop.begin("run", ENDLESS), SimpleNamespace()
    bench.shows("pressed", lambda pressed: len(pressed) >= 2)
    started = time.monotonic()
    yield ended
    reply = finish()
    assert reply.code == 1 and time.monotonic() - started < 15
    ended.text = reply.text


@contextmanager
def bystander(desktop):
    """Another session's script is under way on another app all through the body, and must not notice."""
    [other] = open_workbenches(desktop, "bystander")
    script = f"""const app = await gb.getApp({{pid: {other.pid}}}); const kept = 7
        for (let n = 0; (await app.windows())[0].title != "Enough"; n++)
            await app.setValue("Volume", 1 + n % 100)"""
    finish = desktop.begin("run", script, "-s", "bystander")
    other.shows("volume", bool)
    yield
    volume = other["volume"]
    other.shows("volume", lambda now: now != volume)
    desktop.xdotool("set_window", "--name", "Enough", other.window)
    assert finish().code == 0
    desktop.run('await app.setValue("Name", `kept ${kept}`)', "-s", "bystander")
    other.shows("name", "kept 7")


def assert_works(desktop, bench):
    desktop.run(
        'await app.setValue("Name", "back"); await app.pressKey("Name", "End"); await app.typeText("!")'
    )
    bench.shows("name", "back!")
    assert 'value="back!"' in desktop.run("await app.getAXState()")


def test_a_killed_worker_costs_only_its_own_bindings(desktop, bench):
    [worker] = workers(desktop)
    with bystander(desktop), in_mid_script(desktop, bench) as ended:
        kill(worker)
    assert "bindings are lost" in ended.text
    assert f"{len(bench['pressed'])} actions" in ended.text
    desktop.bind(bench)
    assert_works(desktop, bench)


def test_a_killed_host_is_replaced_and_leaves_no_worker(desktop, bench):
    [worker] = workers(desktop)
    with in_mid_script(desktop, bench) as ended:
        kill(host_pid(desktop))
    assert "may have" in ended.text
    eventually(lambda: is_running(worker), False)
    assert "are lost" in desktop.bind(bench)
    pressed = bench["pressed"]
    assert_works(desktop, bench)
    assert bench["pressed"] == pressed


def test_a_killed_app_is_named_and_its_handle_never_reaches_another_copy(desktop, bench):
    with bystander(desktop), in_mid_script(desktop, bench) as ended:
        kill(bench.pid)
    assert "getApp" in ended.text and "no longer running" in ended.text
    [again] = open_workbenches(desktop, "again")
    assert "no longer running" in desktop.fail('await app.click("Count")')
    desktop.bind(again)
    assert_works(desktop, again)
    assert again["pressed"] == []


def test_a_frozen_app_fails_its_own_script_and_works_once_it_thaws(desktop, bench):
    with bystander(desktop), ExitStack() as until_the_script_ends, in_mid_script(desktop, bench) as ended:
        until_the_script_ends.enter_context(frozen(bench.pid))
    assert "busy or frozen" in ended.text
    assert_works(desktop, bench)


def test_after_the_bus_dies_old_apps_must_restart_and_new_ones_work(desktop, bench):
    bus = accessibility_pid(desktop, BUS)
    with in_mid_script(desktop, bench) as ended:
        kill(bus)
    assert "accessibility bus" in ended.text and "restart" in ended.text.lower()
    for call in ("app.getAXState()", 'app.click("Count")'):
        text = desktop.cli("run", f"await {call}").text
        assert "accessibility bus" in text and "restart" in text.lower() and "removed:" not in text
    desktop.run("await app.getScreenshot()")
    [again] = open_workbenches(desktop, "again")
    desktop.bind(again)
    assert_works(desktop, again)


def test_a_frozen_bus_is_not_blamed_on_the_app(desktop, bench):
    bus = accessibility_pid(desktop, BUS)
    with ExitStack() as until_the_script_ends, in_mid_script(desktop, bench) as ended:
        until_the_script_ends.enter_context(frozen(bus))
    assert "accessibility bus" in ended.text
    assert_works(desktop, bench)


def test_a_new_registry_still_brings_events(desktop, bench):
    kill(accessibility_pid(desktop, REGISTRY))
    [again] = open_workbenches(desktop, "again")
    desktop.bind(again)
    assert_works(desktop, again)
    wanted = ask_accessibility(
        desktop, REGISTRY, "/org/a11y/atspi/registry", f"{REGISTRY}.GetRegisteredEvents"
    )
    assert "Object:ChildrenChanged" in wanted


def test_an_idle_host_does_not_wake_after_reads_and_input(desktop, bench):
    assert_works(desktop, bench)
    desktop.run('await app.click("Count", {raw: true}); await app.getScreenshot()')
    bench.shows("pressed", ["Count"])
    pids = [host_pid(desktop), *workers(desktop)]

    def switches():
        threads = (thread for pid in pids for thread in Path(f"/proc/{pid}/task").iterdir())
        lines = ((thread.name, line) for thread in threads for line in status_lines(thread))
        return {(thread, line) for thread, line in lines if "ctxt_switches" in line}

    def wakers():
        before = switches()
        # The person goes on working elsewhere.
        for step in range(10):
            desktop.xdotool("mousemove", 5 + step, 5, "sleep", 0.3)
        return switches() - before

    eventually(wakers, set())


def status_lines(thread):
    try:
        return (thread / "status").read_text().splitlines()
    except OSError:
        return ["ctxt_switches of a thread that has just ended"]


def test_an_app_that_is_busy_with_a_step_is_waited_for(desktop, bench):
    finish = desktop.begin("run", 'await app.click("Count"); await sleep(1500); await app.click("Count")')
    bench.shows("pressed", ["Count"])
    with frozen(bench.pid):
        # This is longer than a silent app is otherwise given.
        time.sleep(7)
    assert finish().code == 0
    bench.shows("pressed", ["Count", "Count"])
