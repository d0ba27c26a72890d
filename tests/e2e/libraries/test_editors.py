"""CodeMirror 6, Monaco and Quill, whose text is not the value of any field."""

import json

import pytest

EDITOR = '{role: "text area"}'
CODE_EDITORS = ["codemirror", "monaco"]

# It has blank lines, indented lines and lines that repeat.
LONG_CODE = "\n".join(f"function step{n}() {{\n  run({n});\n  tidy();\n\n}}" for n in range(400))
# Typed key by key, it would gain indentation and closing brackets.
CODE = """function total(rows) {
    const sums = [0, {label: "(none"}];
    for (const row of rows) {
      if (row) { sums[0] += row; }

\t}
  return sums; // [
}
"""
LETTER = "Dear Jo,\n\nThe mace came today.\n1. Grind it\nThanks"


@pytest.mark.parametrize("library", CODE_EDITORS)
def test_text_gives_all_of_a_long_document(show, library):
    page = show(library, text=LONG_CODE)
    lines = page.value(f"await tab.text({EDITOR})").split("\n")
    assert len(lines) == 2000
    assert lines == page.state().split("\n")
    page.holds(LONG_CODE)


@pytest.mark.parametrize("library", CODE_EDITORS)
def test_fill_leaves_exactly_the_code(show, library):
    page = show(library, text=LONG_CODE)
    page.run(f"await tab.fill([[{EDITOR}, {json.dumps(CODE)}]])")
    page.holds(CODE)


def test_text_gives_quills_paragraphs(show):
    page = show("quill", text=LETTER)
    assert page.value(f"await tab.text({EDITOR})") == page.state() == LETTER


def test_fill_leaves_exactly_the_paragraphs(show):
    page = show("quill", text="An old draft\nof two lines")
    page.run(f"await tab.fill([[{EDITOR}, {json.dumps(LETTER)}]])")
    page.holds(LETTER)


@pytest.mark.parametrize("library", [*CODE_EDITORS, "quill"])
def test_many_typed_lines_arrive_exactly(show, library):
    page = show(library, text="")
    text = "\n".join(f"Line {number} of 30" for number in range(30))
    page.run(f"await tab.typeText({EDITOR}, {json.dumps(text)})")
    page.holds(text)
