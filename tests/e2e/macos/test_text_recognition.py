"""From a script to Vision and back. Sums' picture is 480 by 400, and Vision counts from the bottom left."""

import pytest

WORDS = {
    "Total": [0.5, 0.875, 0.125, 0.05],
    "42": [0.65, 0.875, 0.05, 0.05],
    "Pay": [0.85, 0.875, 0.1, 0.05],
}
LINES = [
    {"text": "Total 42 Pay", "confidence": 0.5, "bounds": [0.5, 0.875, 0.45, 0.05], "words": WORDS},
    {"text": "go on", "confidence": 1.0, "bounds": [0.5, 0.5, 0.25, 0.05]},
    # Over the password field.
    {"text": "hunter2", "confidence": 1.0, "bounds": [0.05, 0.15, 0.25, 0.05]},
]


@pytest.mark.parametrize("languages", [[], ["de-DE", "en-US"]])
def test_visions_lines_become_runs_in_click_space(start, languages):
    mac = start(recognized=LINES)
    mac.bind()
    printed = mac.run(f"await app.getText({{languages: {languages}}})").strip().splitlines()
    assert printed[1:] == ['"Total 42" @288,40', '"Pay" @432,40', '"go on" @300,190']
    assert mac.value('await app.frame({ocr: "42"})') == [312, 30, 24, 20]
    assert mac.value('await app.frame({ocr: "on"})') == [312, 180, 48, 20]
    [request] = mac.journal("recognize")
    assert (request["size"], request["pixels"][3::4]) == ([480, 400], [255, 255])
    assert (request["level"], request["correction"], request["languages"]) == ("accurate", False, languages)


def test_a_failure_has_visions_words(mac):
    assert "no model" in mac.fail("await app.getText()")
