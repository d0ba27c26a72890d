"""How text looks, judged by the page's own styles."""

PAGE = """<body style="font: 16px 'DejaVu Sans', serif; color: #102030">
<div style="background: #ffee00"><p><u>One 🙂<br>two <b>heavy</b></u>   and <i style="color: red">leaning</i>
  <a href="/next">onward</a> <b>later</b></p></div>
<h1 style="font-size: 30px">Plain <a href="/top">linked</a></h1>
<pre>a     b <b>kept</b> c</pre>
<p style="background: rgb(0 0 0 / 20%); color: oklch(1 0 0)">Veiled</p>
<p><u>Ruled <span style="display: inline-block">boxed</span></u></p>
<table><tr><th>Item<th>Cost<tr><td>Blue <b>ink</b><td>4</table>
<button aria-label="Send it"><i>Go</i></button>
<input aria-label="Name" value="Ada" style="font: italic 700 20px monospace; background: #00ff00">
<textarea aria-label="Notes" style="text-decoration: underline"></textarea>
<div contenteditable aria-label="Editor"><p>first</p><p>then <b>strong</b> end</p></div>
<input aria-label="Secret" type="password" value="hunter2">"""
RUN = '{text: "heavy"}'
PLAIN = {"font": "DejaVu Sans", "size": 16, "bold": False, "italic": False, "underline": False}
LOOKS = {
    f'{RUN}, "and"': PLAIN | {"color": "#102030", "background": "#ffee00"},
    f'{RUN}, "two"': {"bold": False, "underline": True},
    f'{RUN}, "heavy"': {"bold": True, "underline": True},
    f'{RUN}, "leaning"': {"italic": True, "underline": False, "color": "#ff0000"},
    RUN: {"bold": "mixed", "color": "mixed", "size": 16},
    '{role: "heading"}': {"size": 30, "bold": True, "underline": "mixed", "background": None},
    '{text: "kept"}, "kept"': {"bold": True},
    '"Veiled"': {"color": "#ffffff", "background": "#cccccc"},
    '{text: "boxed"}, "boxed"': {"underline": False},
    '{role: "table"}, "ink"': {"bold": True},
    '"Blue ink"': {"bold": "mixed"},
    '"Send it"': {"italic": True},
    '"Name", "da"': {"font": "monospace", "size": 20, "bold": True, "italic": True, "background": "#00ff00"},
    '"Notes"': {"underline": True},
    '"Editor", "strong"': {"bold": True},
    '"Editor", "end"': {"bold": False},
}


def test_the_format_of_runs_fields_and_editors_is_read(desktop, show, page_value):
    show(PAGE)
    formats = desktop.value(f"[{', '.join(f'await tab.format({it})' for it in LOOKS)}]")
    read = {it: {name: got.get(name) for name in LOOKS[it]} for it, got in zip(LOOKS, formats, strict=True)}
    assert read == LOOKS
    assert page_value("[document.activeElement.localName, getSelection().rangeCount]") == ["body", 0]
    assert "never read" in desktop.fail('await tab.format("Secret")')
    assert "does not tell" in desktop.fail('await tab.format("Send it", "it")')
    assert "only in a spreadsheet" in desktop.fail('await tab.table("A1:B2")')

    desktop.run(f'await tab.selectText({RUN}, "heavy")')
    assert page_value("getSelection().toString()") == "heavy"
