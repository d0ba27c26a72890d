"""Errors as data, in a script and from `glovebox run --json`."""

import json

import pytest


def reply(desktop, code, *options):
    return json.loads(desktop.cli("run", "--json", code, *options).text)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        ('click({role: "button", label: row.action})', "label is undefined"),
        ('typeText("Name", row.name)', "text is undefined"),
        ("fill({Name: row.name})", "got undefined"),
    ],
)
def test_a_missing_variable_sends_nothing(desktop, bench, call, named):
    error = reply(desktop, f"const row = {{}}; await app.{call}")["error"]
    assert (error["kind"], error["sent"]) == ("invalid", "no") and named in error["message"]
    bench.assert_untouched()


def test_an_undefined_option_is_its_default(desktop, bench):
    desktop.run(
        'await app.click("Count", {count: undefined, window: undefined}); await app.click("Count", undefined)'
    )
    bench.shows("pressed", ["Count", "Count"])


def test_every_way_for_a_call_to_fail_has_a_kind(desktop, bench):
    calls = [
        'app.click("Nothing", {timeout: 0})',
        "app.click([NaN, 1])",
        "app.waitFor(() => false, {timeout: 0})",
        'gb.save("f", 1)',
        'app.pressKey("alt+Tab")',
    ]
    caught = ", ".join(f"await {call}.catch((error) => `${{error.kind}} ${{error.sent}}`)" for call in calls)
    assert reply(desktop, f"[{caught}]")["value"] == [
        "notFound no",
        "invalid no",
        "timeout no",
        "invalid no",
        "refused no",
    ]


def test_a_system_shortcut_is_refused_before_any_key_is_sent(desktop, bench):
    for options in ("{}", "{foreground: true}"):
        error = desktop.fail(f'await app.pressKey("a super+r", {options})')
        assert "Key 2 of these is a system-wide shortcut" in error
    bench.assert_untouched()


def test_a_wait_does_not_repeat_an_action_after_a_refusal(desktop, bench):
    error = desktop.fail(
        'await app.waitFor(async () => { await app.click("Count"); await app.pressKey("alt+Tab") })'
    )
    assert "system-wide shortcut" in error
    bench.shows("pressed", ["Count"])


def test_json_has_the_value_or_the_error_of_the_whole_script(desktop, bench):
    done = reply(desktop, '({total: 6 * 7, seen: new Set(["a"])})')
    assert (done["value"], done["error"]) == ({"total": 42, "seen": ["a"]}, None)
    cycle = reply(desktop, "const loop = {}; loop.loop = loop; loop")
    assert (cycle["isError"], cycle["value"]) == (False, None) and "left out" in cycle["text"]
    own = reply(desktop, 'await app.click("Count"); null.field')["error"]
    assert (own["kind"], own["sent"]) == ("script", "yes")
    late = reply(desktop, "await sleep(60000)", "--timeout", "200")["error"]
    assert (late["kind"], late["sent"]) == ("timeout", "no")


def test_a_miss_names_the_other_window_that_has_it(desktop, bench):
    desktop.run('await app.click("Open Notes"); await app.waitFor("Note")')
    assert 'It is in window 0 "Workbench": add {window: 0}' in desktop.fail(
        'await app.click("Count", {timeout: 0})'
    )
    back = 'await app.getAXState({window: 0}); await app.click("Note", {timeout: 0})'
    assert "add {window: 1}" in desktop.fail(back)
    assert bench["pressed"] == ["Open Notes"]
