"""The user's tabs in a browser that has no DevTools for us, found and driven by accessibility."""

import subprocess

import pytest

from harness import eventually
from harness.browsers import command
from harness.pictures import BLUE, GREEN, box_of, screenshot
from harness.user import User

from .users_browser import UsersBrowser, WatchedPage

FORM = """<title>Sign up</title><label>Name <input id=who></label><label>
    <input type=checkbox id=news> News</label>
  <button onclick="report([who.value, news.checked])">Send</button><iframe src="{frame}"></iframe>"""


def check_input_stays_in_page(desktop):
    told = ""
    for call in [
        'pressKey("ctrl+Tab")',
        'pressKey("ctrl+l")',
        "click([100, 12])",
        "drag([300, 400], [100, 12])",
    ]:
        told += (error := desktop.fail(f"await tab.{call}"))
        assert "approved only the tabs" in error
    return told


def test_a_firefox_tab_is_found_by_its_title_and_filled(desktop, site, configure):
    secret = WatchedPage(site, "/hush", "<title>hush</title>hush", "bank")
    till = """<title>hush</title>hush<button onclick="report('till')">Send</button>
        <script>onkeydown = () => report("key")</script>"""
    popup = WatchedPage(site, "/till", till, "bank")
    pay = f"""<button onclick="open('{popup.url}', '', 'popup,width=400,height=300')">Pay</button>"""
    pay += """<button onclick="answer = confirm('Sure?')">Delete</button><script>var answer</script>"""
    form = WatchedPage(site, "/form", pay + FORM.format(frame=site.page("<p>hush", "/frame", "bank")))
    profile = desktop.home / "firefox"
    profile.mkdir()
    line = command("firefox", profile)
    with (profile / "user.js").open("a") as preferences:
        preferences.write('user_pref("network.dns.disabled", false);\nuser_pref("network.proxy.type", 1);\n')
        preferences.write(
            'user_pref("network.proxy.socks", "127.0.0.1");\nuser_pref("network.proxy.socks_port", 1);\n'
        )
        preferences.write('user_pref("network.proxy.socks5_remote_dns", true);\n')
    desktop.spawn(*line, secret.url, form.url, stderr=subprocess.DEVNULL)
    assert [page.value("document.visibilityState") for page in (secret, form)] == ["visible", "hidden"]
    firefox = desktop.window("hush")

    configure(approval="allowlist", allow=[site.origin()])
    assert "glovebox allow user-browser" in desktop.run("await gb.listTabs({all: true})")
    configure(approval="ask")
    assert "gb.listTabs({all: true}) asks" in desktop.fail('await gb.getTab({title: "Sign up"})')
    configure(approval="allowlist", allow=["firefox-esr", site.origin()])
    told = eventually(lambda: desktop.run("await gb.listTabs({all: true})"), lambda it: "Sign up" in it)
    assert f"(not approved) — {site.origin('bank')}" in told
    assert "Send" not in desktop.run(f"await gb.getApp({{pid: {firefox.pid}}})", "-s", "as-an-app")
    configure(approval="allowlist", allow=["user-browser", site.origin()])
    told += desktop.fail(f"await gb.getApp({{pid: {firefox.pid}}})")
    told += desktop.run("await gb.listWindows(); await gb.getState()")
    told += desktop.fail(f'await gb.getTab({{url: "{site.origin("bank")}"}})')
    assert "The user is working in another tab" in desktop.fail('await gb.getTab({title: "Sign up"})')

    with User(desktop).typing():
        told += desktop.run("""var tab = await gb.getTab({title: "Sign up"});
            await tab.fill({Name: "Zoë", News: true}); await tab.click("Send"); await tab.getAXState()""")
        site.hears([["Zoë", True]])
    assert desktop.value("[await tab.url(), await tab.title()]") == [form.url, "Sign up"]
    assert desktop.value(f'(await gb.openTab("{form.url}", {{reuse: true, emit: false}})).id == tab.id')
    for call in ["evaluate('1')", "quit()", "close()"]:
        assert "is driven through" in desktop.fail(f"await tab.{call}")
    assert len(site.received("/form")) == 1 and len(desktop.value("await gb.listTabs({all: true})")) == 2

    told += desktop.run('await tab.click("Delete"); await tab.click("OK")')
    eventually(lambda: form.value("answer"), True)

    told += check_input_stays_in_page(desktop)
    assert form.value("document.visibilityState") == "visible"
    assert "could leave the page unseen" in desktop.fail('await tab.pressKey("Name", "shift+Tab")')

    # The page opens a window at a site that is not approved.
    news = desktop.run('await tab.click("Pay")')
    popup.value("0")
    news += desktop.run('await tab.getAXState(); await tab.click("Send"); await tab.windows()')
    site.hears([["Zoë", True]] * 2)
    assert "opened: a window of" in news and desktop.value("(await tab.windows()).length") == 1
    assert "is for one tab" in desktop.fail("await tab.getAXState({window: 1})")
    told += news + desktop.fail("await tab.getAXState({window: /^h.sh/})")
    told += desktop.run('await tab.typeText("Name", "!"); await tab.click("Send")')
    assert "!" in site.hears(lambda reports: len(reports) == 3)[2][0]
    popup.tell("close()")
    told += eventually(lambda: desktop.run("await tab.title()"), lambda it: "closed: a window of" in it)

    # The user turns back to their other tab.
    desktop.xdotool("windowactivate", "--sync", firefox.window, "key", "alt+1")
    eventually(lambda: secret.value("document.visibilityState"), "visible")
    for call in ["getAXState()", "getScreenshot()", 'pressKey("x")']:
        told += eventually(
            lambda call=call: desktop.fail(f"await tab.{call}"), lambda it: "no longer the one" in it
        )
    assert "hush" not in told

    # Nothing tells which site has written a blank page.
    secret.tell("location = 'about:blank'")
    first = "(await gb.listTabs({all: true, emit: false}))[0]"
    assert eventually(lambda: desktop.value(first), lambda it: it["url"] == "about:blank")["title"] is None
    assert "any site may have written" in desktop.fail(f"await gb.getTab({first}.id)")


@pytest.mark.parametrize("approved", ["chromium", "user-browser"])
def test_chromium_tells_the_url_only_of_its_front_tab(desktop, site, configure, approved):
    notes_showing = "<script>var shown; document.onvisibilitychange = () => shown = true</script>"
    secret = WatchedPage(site, "/hush", f"<title>hush</title>{notes_showing}", "bank")
    framed = f"""<body style="background: rgb{BLUE}" onclick="report('framed')"><p>hush"""
    green = f'<body style="background: rgb{GREEN}">'
    form = WatchedPage(site, "/form", green + FORM.format(frame=site.page(framed, "/frame", "bank")))
    browser = UsersBrowser(desktop, form.url, secret.url, debugging=False)
    secret.value("0")
    configure(approval="allowlist", allow=[approved, site.origin()])
    listing = "await gb.listTabs({all: true, emit: false})"
    eventually(
        lambda: [(tab["title"], tab["url"]) for tab in desktop.value(listing)],
        [("Sign up", form.url), (None, "")],
    )
    desktop.run(
        'var tab = await gb.getTab({title: "sign"}); await tab.fill({Name: "Ada"}); await tab.click("Send")'
    )
    site.hears([["Ada", False]])

    if approved == "user-browser":
        assert "hush" not in check_input_stays_in_page(desktop)
        assert "browser's own bar" in desktop.fail('await tab.pressKey("Name", "shift+Tab", {repeat: 8})')
        desktop.run('await tab.click("Name")')
        configure(approval="allowlist", allow=[approved, site.origin()], deny=["chromium"])
        assert "deny list" in desktop.fail("await tab.getAXState()")
        configure(approval="allowlist", allow=[site.origin()], deny=[])
        assert "glovebox allow user-browser" in desktop.fail("await tab.getAXState()")
        configure(approval="allowlist", allow=[approved, site.origin()])

    desktop.run("var app = tab")
    picture = screenshot(desktop)
    _, top, *_ = box_of(picture, GREEN)
    assert top > 0 and len(picture.crop((0, 0, picture.width, top - 2)).getcolors()) == 1
    assert BLUE not in [colour for _, colour in picture.getcolors(1 << 24)]
    assert "not approved" in desktop.fail("await tab.click(await tab.center(/not approved/))")
    with User(desktop).typing():
        assert "not approved" in desktop.fail(f"await gb.getTab(({listing})[1].id)")
    eventually(browser.front_title, "Sign up")
    assert site.reports == [["Ada", False]]

    assert secret.value("shown")
    form.tell(f'location = "{secret.url}"')
    desktop.window("hush")
    assert "hush" not in eventually(
        lambda: desktop.fail("await tab.getAXState()"), lambda it: "not approved" in it
    )


def test_no_title_of_another_site_shows_behind_a_dialog_or_in_a_wait(desktop, site, configure):
    secret = WatchedPage(site, "/hush", "<title>hush</title>hush", "bank")
    leave = f"""<button onclick="setTimeout(() => location = '{secret.url}', 1200)">Leave</button>"""
    shop = WatchedPage(
        site, "/shop", f"""<title>Shop</title>{leave}<button onclick="alert('Sure?')">Ask</button>"""
    )
    browser = UsersBrowser(desktop, shop.url, secret.url, debugging=False)
    secret.value("0")
    configure(approval="allowlist", allow=["user-browser", site.origin()])
    listing = "await gb.listTabs({all: true, emit: false})"
    eventually(lambda: [tab["title"] for tab in desktop.value(listing)], ["Shop", None])
    User(desktop)
    told = desktop.run(
        'var tab = await gb.getTab({title: "Shop"}); await tab.click("Ask"); await tab.waitFor("OK")'
    )
    assert 'button "Ask"' in told and 'button "Tab search"' not in told
    told += desktop.fail(f"await (await gb.getTab(({listing})[1].id, {{emit: false}})).title()")
    told += desktop.run('tab = await gb.getTab(tab.id); await tab.click("OK", {optional: true})')
    told += desktop.fail('await tab.click("Leave"); await tab.waitFor("x", {window: "none", timeout: 4000})')
    eventually(browser.front_title, "hush")
    assert "hush" not in told


def test_a_dialog_of_another_site_is_not_read_although_its_title_begins_alike(desktop, site, configure):
    bank = site.page("""<title>Sign in hush</title><body onload="alert('hush')">""", "/hush", "bank")
    leave = f"""<button onclick="setTimeout(() => location = '{bank}', 1200)">Go</button>"""
    shop = WatchedPage(site, "/shop", f"<title>Sign in</title>{leave}")
    browser = UsersBrowser(desktop, shop.url, debugging=False)
    shop.value("0")
    configure(approval="allowlist", allow=["user-browser", site.origin()])
    User(desktop)
    told = desktop.run('var tab = await gb.getTab({title: "Sign in"})')
    told += desktop.fail('await tab.click("Go"); await tab.waitFor({text: /h.sh/}, {timeout: 4000})')
    eventually(lambda: "OK" in [node["name"] for node in desktop.witness(browser.process.pid)])
    for call in ["getAXState()", 'click("OK")', "windows()"]:
        told += desktop.fail(f"await tab.{call}")
    assert "hush" not in told
