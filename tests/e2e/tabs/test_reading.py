"""What a read of a tab shows, and what it leaves out."""

import json
import re

from harness import eventually

from .conftest import LOOPBACK_ONLY


def lines(text):
    """A read's rows, without their indices."""
    return [re.sub(r"^(\t*)\d+ ", r"\1", row) for row in text.splitlines() if re.match(r"\t*\d+ ", row)]


def test_roles_names_values_and_states(desktop, show):
    read = show("""<title>Order</title><h1>Your <em>order</em></h1>
        <p>Read <b>the</b>
           terms<br>first, <a href="/terms">here</a>.</p>
        <form>
          <label>Name <input name="id" value="Ada" required></label>
          <span id="w" hidden>When</span><input type="date" aria-labelledby="w" value="2026-03-04">
          <label><input type="checkbox" checked style="display: none">Gift</label>
          <select title="Size"><option>S<option selected>M</select>
          <select aria-label="Extras" multiple><option selected>Bow<option>Card</select>
          <label>Photo <input type="file" hidden></label>
          <input type="range" aria-label="Tip" value="30"><button disabled><img alt="Pay"></button>
        </form>
        <table><tr><th>Item<th>Price<tr><td>Tea<td>3</table>
        <table><tr><td>Only layout</table>
        <details><summary>More</summary>Folded away</details>
        <div contenteditable aria-label="Note">Hello</div>
        <ul style="height: 30px; overflow: auto"><li style="height: 90px">Near<li>Far</ul>
        <p hidden>No</p><p inert>No</p><p aria-hidden="true">No</p><p style="visibility: hidden">No</p>
        <div style="height: 0; overflow: hidden"><button>No</button></div>""")
    assert lines(read) == [
        'window "Order"',
        '\theading "Your order"',
        '\ttext "Read the terms\\nfirst,"',
        '\tlink "here"',
        '\ttext "."',
        "\tform",
        '\t\ttext field "Name" value="Ada" [required]',
        '\t\ttext field "When" value="2026-03-04"',
        '\t\tcheckbox "Gift" [checked]',
        '\t\tcombo box "Size" value="M"',
        '\t\tlist "Extras"',
        '\t\t\tlist item "Bow" [selected]',
        '\t\t\tlist item "Card"',
        '\t\tbutton "Photo"',
        '\t\tslider "Tip" value="30"',
        '\t\tbutton "Pay" [disabled]',
        "\ttable",
        "\t\trow",
        '\t\t\tcolumn header "Item"',
        '\t\t\tcolumn header "Price"',
        "\t\trow",
        '\t\t\tcell "Tea"',
        '\t\t\tcell "3"',
        '\ttext "Only layout"',
        '\tbutton "More" [collapsed]',
        '\ttext area "Note" value="Hello"',
        "\tlist [scrolled 0%]",
        '\t\tlist item "Near"',
        '\t\tlist item "Far" [off screen]',
    ]
    assert 'menu item "S"' in desktop.run("await tab.getAXState({menus: true})")
    assert "Tea" in desktop.run("await tab.table({role: 'table'})")


def test_replaced_text_keeps_its_index_and_a_modal_hides_the_rest(desktop, show):
    first = show("""<p>Count 0</p>
        <button onclick="document.querySelector('p').innerHTML = 'Count <b>1</b>'">Add</button>
        <button onclick="ask.showModal()">Ask</button><dialog id="ask"><button>Sure</button></dialog>""")
    index = re.search(r'(\d+) text "Count 0"', first)[1]
    diff = desktop.run("await tab.click('Add'); await tab.getAXState()")
    assert f'~\t{index} text "Count 1"' in diff and "removed" not in diff
    modal = desktop.run("await tab.click('Ask'); await tab.getAXState({disableDiffing: true})")
    assert 'button "Sure"' in modal and "Count" not in modal


def test_a_password_stays_in_the_page_even_when_revealed(desktop, show):
    said = show("""<label>Key <input id="a" type="password" value="hunter2"></label>
        <input id="b" type="password" aria-label="Pin" value="hunter3"><button aria-labelledby="a">Go</button>
        <button onclick="a.type = 'text'; b.outerHTML = `<input aria-label=Pin value=${b.value}>`"
          >Show</button>""")
    said += desktop.run("""await tab.click('Show'); await tab.getAXState({disableDiffing: true});
        console.log(JSON.stringify(await tab.nodes()), await tab.pageText())""")
    assert "hunter" not in said
    assert said.count('password field "Key"') == said.count('password field "Pin"') == 2


def test_clickable_elements_in_shadow_roots_and_frames(desktop, site, show):
    def widgets(name):
        return f"""<div id="heard">{name} heard</div><div id="host"><i>{name} slotted</i></div><script>
            heard.addEventListener("click", () => report("{name} heard"));
            const outer = host.attachShadow({{mode: "closed"}});
            outer.innerHTML = "<p><slot></slot></p><x-inner></x-inner>";
            const inner = outer.lastChild.attachShadow({{mode: "closed"}});
            inner.innerHTML = "<b>{name} deep</b>";
            inner.firstChild.addEventListener("click", () => report("{name} deep"));
            </script>"""

    def frame(url):
        return f'<iframe src="{url}" style="width: 80%; height: 250px; border: 9px solid"></iframe>'

    nested = site.page(widgets("nested"), "/nested", "third")
    cross = site.page(widgets("cross") + frame(nested), "/cross", "other")
    churn = "<script>setInterval(() => document.body.append(''), 20)</script>"
    show(widgets("top") + churn + frame(site.page(widgets("same"), "/same")) + frame(cross))
    names = ["top", "same", "cross", "nested"]
    targets = [f"{name} {kind}" for name in names for kind in ["heard", "deep"]]
    # The page is surveyed anew at each change, which a renderer has to survive.
    desktop.run("""await tab.waitFor('nested deep');
        for (let round = 0; round < 40; round++) {
          await tab.getAXState({emit: false});
        }""")
    read = desktop.run("await tab.getAXState({disableDiffing: true})")
    for target in targets:
        assert re.search(f'text "{target}".*clickable', read), read
    desktop.run(f"for (const target of {json.dumps(targets)}) await tab.click(target)")
    eventually(lambda: sorted(site.reports), sorted(targets))
    expected = [f"{name} {kind}" for name in names for kind in ["heard", "slotted", "deep"]]
    for call in ("pageText", "text"):
        assert desktop.value(f"await tab.{call}()").splitlines() == expected
    assert desktop.value("(await tab.find({css: 'b'}, {all: true})).map(it => it.label)") == targets[1::2]


def test_frames_that_are_not_approved_or_hang(desktop, site, configure, show):
    configure(
        approval="allowlist", allow=[site.origin(), site.origin("busy")], browser={"args": LOOPBACK_ONLY}
    )
    private = site.page("<button>Private</button>", "/private", "other")
    spin = "<script>onmessage = () => { navigator.sendBeacon('/spinning'); for (;;); }</script>"
    busy = site.page(f"<p>Busy</p>{spin}", "/busy", "busy")
    show(f"""<iframe src="{private}"></iframe><iframe src="{busy}"></iframe>
        <button onclick="frames[1].postMessage(0, '*')">Spin</button>""")
    said = desktop.run("""await tab.waitFor('Busy'); await tab.getAXState({disableDiffing: true});
        console.log(await tab.pageText(), await tab.find({css: 'button'}, {all: true}))""")
    assert f'frame "{site.origin("other")} (not approved)"' in said and "Private" not in said
    desktop.run("await tab.click('Spin')")
    read = eventually(
        lambda: desktop.run("await tab.getAXState({disableDiffing: true})"), lambda it: "out of time" in it
    )
    assert 'button "Spin"' in read


def test_css_queries(desktop, site, show):
    show("""<div class="card"><p>Alice</p><button onclick="report('alice')">Delete</button></div>
        <div class="card bob"><p>Bob</p><button onclick="report('bob')">Delete</button></div>
        <p>Total: <span class="sum">5</span> items</p><div class="blank" style="height: 40px"></div>
        <script>onclick = ({target}) => target.className === "blank" && report("blank")</script>""")
    assert desktop.value("[await tab.text({css: '.sum'}), await tab.text({css: '.bob p'})]") == ["5", "Bob"]
    assert "no change" in desktop.run("await tab.expect('Total: 5 items'); await tab.getAXState()")
    desktop.run("""await tab.click({label: 'Delete', within: {css: '.bob'}});
        await tab.click({css: '.card > *', role: 'button', nth: 0});
        await tab.click(await tab.find({css: '.blank'}))""")
    site.hears(["bob", "alice", "blank"])
    for query, complaint in [
        ("'.card > *'", "matches 4 elements"),
        ("'p:('", "is not a CSS selector"),
        ("7", "a CSS selector as a string"),
        ("'.none'", 'matches {css: ".none"}'),
    ]:
        assert complaint in desktop.fail(f"await tab.click({{css: {query}}}, {{timeout: 0}})")
