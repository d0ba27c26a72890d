"""The gate, by origin."""

import json

from harness import eventually
from harness.dialog import Dialog

PRIVATE = "<title>Private title</title><button onclick='report(1)'>Private button</button>"


def test_only_the_exact_origin_is_allowed_and_nothing_is_requested_first(desktop, site, configure):
    configure(approval="allowlist", allow=["main.localhost", "Chromium"])
    url = site.page(PRIVATE)
    assert f"glovebox allow {site.origin()}\n" in desktop.fail(f"await gb.openTab('{url}')")
    desktop.cli("allow", url.upper() + "some/path?q")
    assert json.loads((desktop.state / "config.json").read_text())["allow"][-1] == site.origin()
    assert site.requests == []

    desktop.run(f"const tab = await gb.openTab('{url}')")
    near = [
        site.origin("sub.main"),
        url.replace("http", "https"),
        "http://main.localhost:1",
        "data:text/html,x",
    ]
    for other in near:
        assert "is not approved" in desktop.fail(f"await tab.goto('{other}')")
    assert len(site.received("/")) == 1

    desktop.cli("revoke", url)
    for call in [
        "getAXState()",
        "click('Private button')",
        "title()",
        "url()",
        "reload()",
        "getScreenshot()",
    ]:
        assert "is not approved" in desktop.fail(f"await tab.{call}")
    desktop.run("await tab.goto('about:blank'); await tab.getAXState()")

    for entry in ["MAIN.localhost", f"main.localhost:{site.server_port}", url]:
        configure(deny=[entry])
        for spelling in [url, url.replace("localhost", "localhost.")]:
            assert "deny list" in desktop.fail(f"await tab.goto('{spelling}')")
    configure(allow=["chrome://version"])
    for internal in ["chrome://version", "about:version", f"view-source:{url}", "javascript:report(1)"]:
        assert "is blocked" in desktop.fail(f"await tab.goto('{internal}')")
    assert (len(site.received("/")), site.reports) == (1, [])


def test_redirects_and_popups_are_judged_where_they_end(desktop, site, configure, show):
    configure(approval="allowlist", allow=[site.origin()])
    private = site.page(PRIVATE, "/private-path", host="other")
    away = site.serve("/away", lambda _: (302, {"Location": private}, ""))
    show("<a href='/away' target=_blank>Open</a>")
    said = desktop.run("await tab.click('Open')")
    eventually(lambda: site.received("/private-path"))
    said += desktop.run(f"await tab.goto('{away}')")
    assert f"Tab 1: now at {site.origin('other')} (not approved)" in said
    for handle in ["tab", "(await gb.getTab(2))"]:
        said += (refusal := desktop.fail(f"await {handle}.click(/button/)"))
        assert f"glovebox allow {site.origin('other')}" in refusal
    said += desktop.run("console.log(await gb.listTabs(), await gb.getState())")
    said += desktop.fail("await gb.getTab({url: /path/})")
    said += desktop.run(f"await gb.openTab('{away}')")
    assert "private" not in said.lower() and site.reports == []
    desktop.run("await (await gb.getTab(2)).close(); await tab.back(); await tab.expect('Open')")


def test_a_file_needs_its_real_folder_allowed(desktop, configure):
    shared, secret = desktop.home / "shared", desktop.home / "secret.html"
    shared.mkdir()
    secret.write_text("<p>Classified</p>")
    (shared / "link.html").symlink_to(secret)
    (shared / "a page.html").write_text(
        "<a href='../secret.html'>Up</a><iframe src='../secret.html'></iframe>"
    )
    page = (shared / "a page.html").as_uri()
    assert "files.allow" in desktop.fail(f"await gb.openTab('{page}')")

    configure(files={"allow": ["~/shared"]})
    first = desktop.run(f"const tab = await gb.openTab('{page}')")
    assert 'link "Up"' in first and "Classified" not in first
    for path in ["link.html", "../secret.html", "%2e%2e/secret.html", "../missing.html"]:
        assert "files.allow" in desktop.fail(f"await tab.goto('{shared.as_uri()}/{path}')")
    assert "files.allow" in desktop.fail("await tab.goto('file://')")
    refusal = desktop.fail("await tab.click('Up'); await tab.getAXState()")
    assert "files.allow" in refusal and "Classified" not in refusal

    configure(files={"allow": ["~"]})
    assert "Classified" in desktop.run("await tab.reload(); await tab.getAXState()")
    assert "own state" in desktop.fail(f"await tab.goto('{desktop.state.as_uri()}/config.json')")


def test_a_frame_is_refused_however_it_is_reached(desktop, site, configure, show):
    configure(approval="allowlist", allow=[site.origin()])
    inner = site.page("<input autofocus onkeydown='report(2)'>" + PRIVATE, "/inner", host="other")
    first = show(f"<iframe src='{inner}'></iframe><button onclick='frames[0].focus()'>Hand over</button>")
    assert site.origin("other") in first and "Private" not in first
    assert "add within: " in desktop.fail("await tab.click('Private button', {timeout: 0})")
    for script in [
        "tab.click({role: 'frame'})",
        "tab.click({role: 'button', within: {role: 'frame'}})",
        "tab.find({role: 'button', within: {role: 'frame'}})",
        "tab.getAXState({root: {role: 'frame'}})",
        "tab.click([60, 30])",
        "tab.click('Hand over'); await tab.typeText('x')",
    ]:
        assert f"glovebox allow {site.origin('other')}" in desktop.fail(f"await {script}")
    assert site.reports == []


def test_the_user_is_asked_about_a_frame_only_when_it_is_reached(desktop, site, configure, show):
    del desktop.env["GLOVEBOX_PRIVATE_DESKTOP"]
    configure(approval="ask", allow=[site.origin()])
    show(f"<iframe src='{site.page(PRIVATE, '/inner', host='other')}'></iframe>")
    desktop.run("const frame = await tab.find({role: 'frame'})")
    finish = desktop.begin("run", "await tab.click({label: 'Private button', within: frame.index})")
    dialog = Dialog(desktop)
    assert f"the site {site.origin('other')}" in dialog.text
    dialog.click("Allow for This Session")
    assert finish().code == 0
    site.hears([1])
    desktop.cli("revoke", site.origin("other") + "/")
    assert "Private" not in desktop.run("await tab.getAXState({disableDiffing: true})")


def test_the_visible_browser_is_no_app(desktop, site, configure):
    desktop.run(f"const tab = await gb.openTab('{site.page(PRIVATE)}', {{headless: false}})")
    pid = desktop.window("Private title").pid
    assert "never operates itself" in desktop.fail(f"await gb.getApp({{pid: {pid}}})")
    assert desktop.value("await gb.listWindows()") == []
