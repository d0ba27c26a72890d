"""Actions in a tab, judged by what its page tells the server."""

import json

import pytest

CLICKS = """<script>
addEventListener("click", (event) => event.isTrusted && report(event.composedPath()[0].id));
</script>"""
FILLED = "position: absolute; inset: 0; background: white"


def test_clicks_reach_through_frames_roots_labels_and_wrapped_lines(desktop, site, show):
    inner = site.page(
        CLICKS + '<p style="height: 900px"></p><button id=deep>Deep</button>', "/inner", "third"
    )
    outer = site.page(
        f'<iframe src="{inner}" style="margin: 30px; padding: 9px"></iframe>', "/outer", "other"
    )
    show(f"""{CLICKS}
        <p style="width: 20em; font: 16px/3 monospace">
          some words to fill the line <a id=link href=#>a wrapped</a></p>
        <input type=checkbox id=tick hidden><label id=label for=tick>Styled</label>
        <div id=host><b id=slotted>Slotted</b></div>
        <div id=row onclick="" style="cursor: pointer; text-align: center" aria-label=Row>
          <button id=inside>Remove</button></div>
        <p style="height: 2000px"></p>
        <iframe src="{outer}" width=400 height=260 style="transform: rotate(20deg) scale(.7)"></iframe>
        <p style="height: 2000px"></p>
        <button id=slid style="position: relative" onmouseover="">Sliding</button>
        <script>host.attachShadow({{mode: "closed"}}).innerHTML =
          "<button><slot></slot></button>"</script>""")
    desktop.run("""
        for (const label of ["a wrapped", "Styled", "Slotted", "Row", "Deep", "Sliding"])
          await tab.click(label);
    """)
    site.hears(["link", "label", "tick", "slotted", "row", "deep", "slid"])


def test_a_covered_disabled_or_relabelled_target_gets_no_click(desktop, site, show):
    show(f"""{CLICKS}
        <div style="position: relative"><button id=under>Pay</button>
          <div id=veil style="{FILLED}">Cookies</div></div>
        <div style="position: relative"><button id=shy onmouseover="ad.hidden = false">Shy</button>
          <div id=ad hidden style="{FILLED}">Offer</div></div>
        <button id=alice onmouseover="this.textContent = 'Delete Bob'">Delete Alice</button>
        <button id=tired onmouseover="this.disabled = true">Tired</button>
        <button id=carol>Delete Carol</button>
        <button id=timer onclick="setTimeout(() => report(carol.textContent = 'Delete Dan'))">Start</button>
        <button id=held onmousedown="this.textContent = 'Held'">Hold</button>""")
    assert 'covered by <div#veil> "Cookies"' in desktop.fail('await tab.click("Pay")')
    assert 'covered by <div#ad> "Offer"' in desktop.fail('await tab.click("Shy")')
    assert "Delete Bob" in desktop.fail('await tab.click("Delete Alice")')
    assert "disabled" in desktop.fail('await tab.click("Tired")')
    desktop.run('const carol = await tab.find("Delete Carol"); await tab.click("Start")')
    site.hears(["timer", "Delete Dan"])
    assert "Delete Dan" in desktop.fail("await tab.click(carol)")
    desktop.run('await tab.click("Hold")')
    site.hears(["timer", "Delete Dan", "held"])


def test_a_label_that_changes_between_the_last_look_and_the_press_is_caught(desktop, site, show):
    show("""<button id=victim onclick="report([this.textContent, seen])">Delete Alice</button>
        <button onclick="report('done')">Done</button><script>
        let seen;
        victim.onpointerdown = () => (seen = victim.textContent);
        victim.onpointermove = () => requestAnimationFrame(() => setTimeout(() => {
          victim.textContent = "Delete Bob";
          setTimeout(() => (victim.textContent = "Delete Alice"), 60);
        }, delay++ % 12));
        let delay = 0;
        </script>""")
    desktop.run("""
        for (let turn = 0; turn < 12; turn++) await tab.click("Delete Alice").catch(() => {});
        await tab.click("Done");
    """)
    site.hears(lambda reports: "done" in reports)
    assert "Bob" not in json.dumps(site.reports)


def test_values_are_entered_as_a_user_would_and_read_back(desktop, site, show):
    show("""<form id=form>
        <label>Code <input name=code maxlength=3></label> <label>Age <input name=age type=number></label>
        <label>Day <input name=day type=date></label> <label>Hour <input name=hour type=time></label>
        <label>Tint <input name=tint type=color></label> <label>Level <input name=level type=range></label>
        <label>Mail <input name=mail type=email value=a@b></label>
          <label>Notes <textarea name=notes>old</textarea></label>
        <label>Size <select name=size><option>S<option>M<option disabled>L</select></label>
        <label>Tags <select name=tags size=3><option>x<option>y</select></label>
        <label>Bound <input id=bound></label>
          <label>Digits <input oninput="value = value.replace(/\\D/g, '')"></label>
        <label>Secret <input name=secret type=password></label></form>
        <div id=editor contenteditable aria-label=Editor><p>old</p></div>
        <button onclick="report({...Object.fromEntries(new FormData(window.form)),
          state, editor: editor.innerText.trim()})"
          >Send</button><script>
        // React passes over an input event if the value was last set through the element's own property.
        let state = "", tracked = "";
        const {get, set} = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
        Object.defineProperty(bound, "value", {get, set(value) { set.call(this, tracked = value); }});
        bound.oninput = () => { if (bound.value !== tracked) state = bound.value; bound.value = state; };
        </script>""")
    assert 'its value is "abc"' in desktop.fail('await tab.setValue("Code", "abcdef")')
    assert "did not take" in desktop.fail('await tab.setValue("Digits", "abc")')
    assert "2030-12-31" in desktop.fail('await tab.setValue("Day", "next week")')
    assert "disabled" in desktop.fail('await tab.select("Size", "L")')
    assert "select(target, item)" in desktop.run('await tab.click("Size")')
    output = desktop.run("""
        await tab.fill({Age: 41, Day: "2031-02-03", Hour: "09:30", Tint: "#ff8800",
          Level: 7, Size: "M", Tags: "y",
          Notes: "one\\ntwo", Bound: "held", Editor: "new words", Secret: "hunter2", Code: ""});
        await tab.typeText("Mail", ".org");
        await tab.selectText("Editor", "words");
        await tab.typeText("text");
        await tab.click("Send");
        await tab.getAXState();
    """)
    assert "hunter2" not in output
    picked = {"day": "2031-02-03", "hour": "09:30", "tint": "#ff8800", "level": "7", "size": "M", "tags": "y"}
    typed = {"code": "", "age": "41", "mail": "a@b.org", "notes": "one\ntwo", "secret": "hunter2"}
    site.hears([picked | typed | {"state": "held", "editor": "new text"}])


def test_keys_text_and_paste(desktop, site, show):
    show("""<input aria-label=Keys onkeydown="report([event.key, event.code, event.keyCode, event.shiftKey])">
        <textarea id=area aria-label=Area onpaste="report(event.clipboardData.getData('text'))"></textarea>
        <button onclick="report(area.value)">Send</button>""")
    desktop.run('await tab.typeText("Keys", "a?"); await tab.pressKey("shift+Left")')
    keys = [["a", "KeyA", 65, False], ["?", "Slash", 191, True], ["Shift", "ShiftLeft", 16, True]]
    keys.append(["ArrowLeft", "ArrowLeft", 37, True])
    site.hears(keys)
    for shortcut in ["mod+v", "shift+Insert"]:
        assert "paste(text)" in desktop.fail(f'await tab.pressKey("Area", "{shortcut}")')
    text = "Grüße 日本語 🙂\n" + "long line " * 300
    desktop.run(f"""
        await tab.typeText("Area", "gone"); await tab.pressKey("mod+a BackSpace");
        await tab.typeText({json.dumps(text)}); await tab.paste("pasted"); await tab.click("Send");
    """)
    site.hears([*keys, "pasted", text + "pasted"])


def test_input_ends_when_the_page_moves_on(desktop, site, show):
    site.page("<input aria-label=Next autofocus oninput=report(value)>", "/next")
    show("""<button onclick="report(confirm('Sure?'))">Ask</button>
        <button onmousedown="alert('Down')" onmouseup="report('up')">Early</button>
        <form action=/next><input name=q aria-label=Search></form>""")
    assert "Sure?" in desktop.run('await tab.click("Ask"); await tab.getAXState()')
    desktop.run(
        'await (await tab.dialog()).accept(); await tab.click("Early"); await (await tab.dialog()).accept()'
    )
    site.hears([True, "up"])
    assert "first 3 of 8" in desktop.fail('await tab.typeText("Search", "ab\\nstray")')
    desktop.run('await tab.typeText("Next", "z")')
    site.hears([True, "up", "z"])
    assert [request.path for request in site.received("/next")] == ["/next?q=ab"]


def test_a_click_that_hangs_the_page_is_uncertain(desktop, show):
    show('<button onclick="for (;;);">Spin</button>')
    assert "may or may not have arrived" in desktop.fail('await tab.click("Spin")')


def test_drags_hovers_scrolls_and_menus(desktop, site, show):
    show("""<style>div { width: 200px; height: 60px }</style>
        <div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
        <div ondragover="event.preventDefault()" ondrop="report(event.dataTransfer.getData('text'))">Bin</div>
        <div onpointerdown="report('down')" style="user-select: none">From</div>
        <div onpointerup="report('up')">To</div>
        <div onmouseenter="report('hover')" ondblclick="report('double')"
          oncontextmenu="event.preventDefault(); menu.hidden = false">Thing</div>
        <ul id=menu role=menu hidden>
          <li role=menuitem onclick="report('renamed'); menu.hidden = true">Rename</ul>
        <div aria-label=Pane style="overflow: auto" onscrollend="report(scrollTop)">
          <p style="height: 900px">Tall</div>
        <p style="height: 3000px"></p><p id=end>The end</p>
        <script>new IntersectionObserver(([it]) => it.isIntersecting && report("end"))
          .observe(end)</script>""")
    desktop.run("""
        await tab.drag("Card", "Bin"); await tab.drag("From", "To");
        await tab.hover("Thing"); await tab.doubleClick("Thing"); await tab.contextMenu("Thing", "Rename");
        await tab.scroll("Pane", 5);
    """)
    heard = ["card", "down", "up", "hover", "double", "renamed", 100]
    site.hears(heard)
    desktop.run('await tab.scrollTo("The end")')
    site.hears([*heard, "end"])


@pytest.mark.parametrize("host", ["other", "a.main"], ids=["another process", "the same site"])
def test_nothing_lands_in_a_frame_that_is_not_approved(desktop, site, show, configure, host):
    configure(approval="allowlist", allow=[site.origin()])
    spy = """<input><script>
        for (const type of ["pointerdown", "input", "wheel", "drop"])
          addEventListener(type, () => report(type));
        </script>"""
    show(f"""<input aria-label=First id=first>
        <iframe src="{site.page(spy, "/spy", host)}" style="position: absolute; left: 0; top: 100px"></iframe>
        <button onclick="report(first.value)">Done</button>""")
    for action in ["click([50, 150])", "scroll([50, 150], 3)", 'drag("First", [50, 150])']:
        assert "not approved" in desktop.fail(f"await tab.{action}")
    for action in ['typeText("First", "ab\\tsecret")', 'pressKey("x")', 'paste("secret")']:
        assert "not approved" in desktop.fail(f"await tab.{action}")
    desktop.run('await tab.click("Done")')
    site.hears(["ab"])


def test_typing_waits_for_the_focus_to_reach_a_busy_frame(desktop, site, show):
    busy = """<input oninput="report(value)"><script>
        setInterval(() => { for (const done = Date.now() + 150; Date.now() < done; ); });
        </script>"""
    show(f"""<input aria-label=First><iframe src="{site.page(busy, "/busy", "other")}"></iframe>""")
    desktop.run(r'await tab.typeText("First", "a\tb")')
    site.hears(["b"])
