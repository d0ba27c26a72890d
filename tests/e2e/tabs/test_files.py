"""Downloads, local files, and what a page might open on the desktop."""

import json
from pathlib import Path

import pytest

from harness import eventually


def attachment(site, path, name, host="main", **headers):
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return site.serve(path, lambda _: (200, disposition | headers, "content"), host)


def await_notices(desktop, reply, words, times=1):
    """A notice comes with whichever reply is next."""
    replies = [reply]

    def count():
        replies.append(desktop.run("1"))
        return "".join(replies).count(words)

    eventually(count, times)


@pytest.mark.parametrize("profile", [None, "kept"])
def test_downloads_stay_in_their_folder(desktop, site, configure, profile):
    folder, precious = desktop.state / "downloads", desktop.home / "precious"
    folder.mkdir(exist_ok=True)
    (folder / "a.txt").symlink_to(precious)
    names = ["a.txt", "a.txt", "..%2F..%2Fconfig.json", ".hidden", "line%0Abreak", "x" * 400 + ".csv"]
    desktop.run(f"const tab = await gb.openTab('{site.page('Home')}', {json.dumps({'profile': profile})})")
    for number, name in enumerate(names):
        reply = desktop.run(f"""await tab.goto('{attachment(site, f"/{number}", name)}')
            await tab.downloads({{timeout: 30000}})""")
        assert f'downloaded "{folder}/' in reply
        assert "could not be loaded" not in reply
    downloads = desktop.value("await tab.downloads({timeout: 0})")
    assert [it["name"] for it in downloads[:2]] == ["a (2).txt", "a (3).txt"]
    assert [(it["state"], it["bytes"]) for it in downloads] == [("complete", 7)] * len(names)
    for path in (Path(it["path"]) for it in downloads):
        assert (path.parent, path.read_text()) == (folder, "content")
        assert path.name.isprintable()
        assert not path.name.startswith(".")
    assert not precious.exists()


def test_downloads_from_popups_scripts_strangers_and_broken_servers(desktop, site, show, configure):
    configure(approval="allowlist", allow=[site.origin()])
    show("Home")
    download = """await tab.evaluate((link) => Object.assign(document.createElement("a"), link).click(), {})
        await tab.downloads({{timeout: {}}})"""
    desktop.run(download.format({"href": attachment(site, "/popup", "popup.txt"), "target": "_blank"}, 30000))
    desktop.run(download.format({"href": "data:,made", "download": "made.txt"}, 30000))
    broken = attachment(site, "/broken", "broken.txt", **{"Content-Length": 99})
    assert '"broken.txt" failed' in desktop.run(download.format({"href": broken}, 30000))

    theirs = attachment(site, "/theirs", "theirs.txt", "other")
    await_notices(desktop, desktop.run(download.format({"href": theirs}, 0)), "was cancelled")
    folder = desktop.state / "downloads"
    eventually(lambda: sorted(it.name for it in folder.rglob("*") if it.is_file()), ["made.txt", "popup.txt"])
    assert [it["state"] for it in desktop.value("await tab.downloads()")] == [
        "complete",
        "complete",
        "failed",
    ]


def test_a_local_page_loads_only_allowed_files(desktop, configure):
    shared, private = desktop.home / "shared", desktop.home / "private"
    for folder in [shared, private]:
        folder.mkdir()
        (folder / "code.js").write_text(f"loaded.push('{folder.name} script')")
        (folder / "frame.html").write_text(f"<script>parent.postMessage('{folder.name} frame', '*')</script>")
        (folder / "picture.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    (shared / "link").symlink_to(private)
    parts = """<script src="{0}/code.js"></script><iframe src="{0}/frame.html"></iframe>
        <img src="{0}/picture.svg" onload="loaded.push('{0} picture')">"""
    (shared / "page.html").write_text(
        "<script>const loaded = []; onmessage = (event) => loaded.push(event.data)</script>"
        + "".join(map(parts.format, ["../private", "link", "."]))
    )
    configure(files={"allow": [str(shared)]})
    assert "local file was not loaded" in desktop.run(
        f"const tab = await gb.openTab('file://{shared}/page.html')"
    )
    eventually(
        lambda: desktop.value("await tab.evaluate('loaded.sort()')"),
        [". picture", "shared frame", "shared script"],
    )
    await_notices(
        desktop, desktop.run("await tab.evaluate(() => { location = '../private/' })"), "not loaded"
    )
    assert (
        "code.js" not in desktop.cli("run", "console.log(await tab.evaluate('document.body.innerText'))").text
    )


def test_a_page_opens_nothing_on_the_desktop(desktop, site, configure):
    opened, browser = desktop.home / "opened", desktop.home / "browser"
    for opener in ["xdg-open", "xdg-email"]:
        (desktop.home / opener).write_text(f'#!/bin/sh\necho "$@" >> {opened}\n')
        (desktop.home / opener).chmod(0o700)
    browser.write_text(f'#!/bin/sh\nPATH={desktop.home}:$PATH exec chromium "$@"\n')
    browser.chmod(0o700)
    config = json.loads((desktop.state / "config.json").read_text())
    configure(browser=config["browser"] | {"path": str(browser)})
    site.serve("/away", lambda _: (302, {"Location": "mailto:redirected@example.com"}, ""))
    page = site.page("<a href='mailto:link@example.com'>Write</a>")
    reply = desktop.run(f"""const tab = await gb.openTab('{page}')
        await tab.evaluate(() => print())
        await tab.evaluate(() => document.links[0].click())
        await tab.evaluate(() => {{ location = "tel:1" }})
        await tab.evaluate(async () => report(await Notification.requestPermission()))""")
    site.hears(["denied"])
    assert all(words in reply for words in ["tried to print", '"mailto:" link', '"tel:" link'])
    replies = desktop.run("await tab.evaluate(() => void open('mailto:popup@example.com'))")
    replies += desktop.run("await tab.evaluate(() => { location = '/away' })")
    await_notices(desktop, replies, "ERR_BLOCKED_BY_ADMINISTRATOR", 2)
    assert not opened.exists()
