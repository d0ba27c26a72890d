import json
import re

from harness.pictures import box_of, screenshot

from .scenario import EDITOR_PID, PASSWORD, PID, RED, WINDOW, editor, element, sums


def test_a_read_prints_the_window_and_stays_off_the_main_thread(start):
    mac = start()
    tree = mac.bind()
    assert 'Sums — window 0 "Sums" — image 480x400' in tree
    assert 'text field "Display" value="0"' in tree
    assert 'button "Seven"' in tree
    assert not any(read["onMain"] for read in mac.journal("read"))
    assert [(it["systemWide"], it["seconds"]) for it in mac.journal("messagingTimeout")] == [(True, 1)]


def test_a_repeated_read_makes_fewer_calls(start):
    mac = start()
    mac.bind()
    first = len(mac.journal("asked"))
    assert 'button "Seven"' in mac.run("await app.getAXState({disableDiffing: true})")
    assert (first, len(mac.journal("asked")) - first) == (36, 23)


def test_a_diff_has_only_the_changed_line_under_its_old_index(mac):
    index = mac.value('(await app.find({label: "Display"})).index')
    lines = mac.run('await app.click("Seven"); await app.getAXState()').splitlines()
    assert [line.split()[:2] for line in lines[1:]] == [["~", str(index)]]
    assert 'value="7"' in lines[1]
    assert "no change" in mac.run("await app.getAXState()")


def test_a_read_waits_for_an_observer_to_report_a_late_change(mac):
    assert 'value="late"' in mac.run('await app.click("Late"); await app.getAXState()')
    assert [(it["pid"], it["name"]) for it in mac.journal("notified")] == [(PID, "AXValueChanged")]
    assert len(mac.journal("observe")) == 1


def test_odd_values_neither_trap_nor_spoil_the_read(start):
    odd = [{"styled": "Styled"}, {"url": "https://example.com/a"}, {"null": 0}, {"number": "nan"}]
    fields = [
        element(30 + n, "AXTextField", [220, 70 + 24 * n, 90, 20], Title=f"Odd {n}", Value=value)
        for n, value in enumerate(odd)
    ]
    nowhere = element(40, "AXButton", ["nan", 1e308, 90, 20], Title='Nul\0 "😀"')
    mac = start(apps=[sums(*fields, nowhere), editor()])
    mac.bind()
    values = {node.get("label"): node.get("value") for node in mac.value("await app.nodes()")}
    assert [values[f"Odd {n}"] or None for n in range(4)] == ["Styled", "https://example.com/a", None, None]
    assert values["Display"] == "0"


def test_a_password_is_never_asked_for(mac):
    assert "hunter2" not in mac.run("await app.getAXState({disableDiffing: true})")
    reads = [read["attributes"] for read in mac.journal("read") if read["element"] == PASSWORD]
    assert reads
    assert not any("AXValue" in names for names in reads)


def test_a_screenshot_is_in_click_space(mac):
    picture = screenshot(mac)
    assert (picture.size, box_of(picture, RED)) == ((480, 400), (40, 60, 120, 80))
    [capture] = mac.journal("capture")
    assert (capture["window"], capture["size"], capture["scalesToFit"]) == (WINDOW, [480, 400], True)
    assert not (capture["cursor"] or capture["shadow"] or capture["children"])


def test_a_capture_that_never_answers_times_out_and_the_next_works(mac):
    mac.command("set", capture="hang")
    assert "did not deliver the screenshot in time" in mac.fail("await app.getScreenshot()")
    mac.command("set", capture="")
    assert screenshot(mac).size == (480, 400)


def test_a_missing_grant_is_named(mac):
    mac.command("set", screenRecording=False)
    assert "Screen Recording" in mac.fail("await app.getScreenshot()")
    mac.command("set", accessibility=False)
    assert "Accessibility" in mac.fail("await app.getAXState()")


def test_apps_are_listed_with_the_front_one(mac):
    apps = {
        app["pid"]: (app["bundleId"], app["active"]) for app in mac.value("await gb.listApps({emit: false})")
    }
    assert apps == {PID: ("org.example.sums", False), EDITOR_PID: ("org.example.editor", True)}


def test_a_dump_replays_as_the_same_tree(start):
    recorded = start()
    reply = recorded.cli("dump", "Sums")
    assert reply.code == 0
    assert "hunter2" not in reply.text
    replayed = start(apps=[json.loads(re.search(r"\{.*\}", reply.text, re.S)[0]), editor()])
    assert replayed.bind() == recorded.bind()
