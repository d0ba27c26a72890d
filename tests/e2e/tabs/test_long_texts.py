"""Typing many lines, of which the page must hear each Return as it would a person's."""

import json
import re

import pytest

LINES = [f"Line {number} of a long text" for number in range(1000)]
AREA = "<textarea id=a aria-label=Text></textarea><input id=b aria-label=Other>"


def type_lines(lines):
    return f'await tab.typeText("Text", {json.dumps(chr(10).join(lines))})'


def with_handler(body):
    """`returns` counts the real presses of Return."""
    return f"""{AREA}<script>var returns = 0;
        a.onkeydown = event => {{ if (event.key == "Enter" && event.isTrusted) {{ returns++; {body} }} }}
    </script>"""


@pytest.mark.alone
def test_a_thousand_lines_do_not_wait_for_each_other(desktop, show, page_value):
    """A key that was sent before the page had the one before it shows that, whatever the machine's speed."""
    show(with_handler("window.isQueued ||= event.timeStamp < window.heard; window.heard = performance.now()"))
    desktop.run(type_lines(LINES))
    whole = json.dumps("\n".join(LINES))
    assert page_value(f"[a.value == {whole}, returns, isQueued]") == [True, 999, True]


def test_an_editable_element_gets_its_paragraphs(desktop, show, page_value):
    show("<div id=a contenteditable role=textbox aria-label=Text></div>")
    lines = [*LINES[:50], "", "", "Grüße 🙂", *LINES[50:100]]
    desktop.run(type_lines(lines))
    assert page_value("[...a.childNodes].map(line => line.textContent)") == lines


@pytest.mark.parametrize("when", ["(work => work())", "setTimeout", "requestAnimationFrame"])
def test_a_handler_that_wakes_late_in_the_text_is_waited_for(desktop, show, page_value, when):
    bullet = 'a.setRangeText("\\n- ", a.textLength, a.textLength, "end")'
    show(with_handler(f"if (returns % 30 == 0) {{ event.preventDefault(); {when}(() => {bullet}) }}"))
    desktop.run(type_lines(LINES[:100]))
    wanted = [f"- {line}" if number in (30, 60, 90) else line for number, line in enumerate(LINES[:100])]
    assert page_value("a.value").split("\n") == wanted


def test_a_return_that_moves_the_focus_takes_the_rest_along(desktop, show, page_value):
    show(with_handler("if (returns == 40) { event.preventDefault(); b.focus() }"))
    desktop.run(type_lines(LINES[:45]))
    assert page_value("[a.value, b.value]") == ["\n".join(LINES[:40]), "".join(LINES[40:45])]


def test_typing_stops_at_the_character_where_the_page_takes_the_focus(desktop, show, page_value):
    show(AREA + "<script>a.oninput = () => a.value.endsWith('Line 40 of a long text') && b.focus()</script>")
    kept = "\n".join(LINES[:41])
    assert f"first {len(kept)} of" in desktop.fail(type_lines(LINES[:100]))
    assert page_value("[a.value, b.value]") == [kept, ""]


def test_no_keys_follow_a_dialog(desktop, show, page_value):
    show(with_handler("if (returns == 40) alert('Enough')"))
    error = desktop.fail(type_lines(LINES[:100]))
    desktop.run("await (await tab.dialog()).accept()")
    kept = "\n".join(LINES[:40]) + "\n"
    bounds = [int(number) for number in re.findall(r"\d+", re.search(r"dialog\. (.*) of \d+", error)[1])]
    assert bounds[0] <= len(kept) <= bounds[-1]
    desktop.run('await tab.typeText("more")')
    assert page_value("a.value") == kept + "more"


def test_a_text_that_outlasts_the_script_says_how_far_it_got(desktop, show, page_value):
    show(with_handler("setTimeout(() => {}, 50)"))
    error = desktop.fail(type_lines(LINES), "--timeout", "3000")
    sent = int(re.search(r"first (\d+) of", error)[1])
    assert "endless loop" not in error
    assert abs(page_value("a.textLength") - sent) <= len(LINES[-1])
