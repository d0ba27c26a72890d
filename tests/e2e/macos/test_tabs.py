import subprocess
from urllib.request import Request, urlopen

from harness.browsers import command
from tabs.conftest import LOOPBACK_ONLY
from tabs.site import Site


def test_the_app_opens_a_tab_and_clicks_in_it(start):
    mac = start(config={"browser": {"args": LOOPBACK_ONLY}})
    with Site() as site:
        url = site.page("<button onclick=\"report('pressed')\">Press</button>")
        mac.run(f'await (await gb.openTab("{url}")).click("Press")')
        site.hears(["pressed"])
        site.shutdown()


def test_the_app_attaches_and_keeps_to_approved_sites(start):
    with Site() as site:
        mac = start(config={"approval": "allowlist", "allow": ["user-browser", site.origin()]})
        folder = mac.home / "Library/Application Support/Chromium"
        folder.mkdir(parents=True)
        url = site.page("""<title>Mail</title><button onclick="report('pressed')">Press</button>""")
        secret = site.page("<title>hush</title><script>report('loaded')</script>", "/hush", "bank")
        # With no display there is nobody for the browser to ask, so its port is opened by a flag.
        line = [
            *command("chromium", folder),
            *LOOPBACK_ONLY,
            "--headless",
            "--remote-debugging-port=0",
            secret,
        ]
        mac.spawn(*line, stderr=subprocess.DEVNULL)
        site.hears(["loaded"])
        port = (folder / "DevToolsActivePort").read_text().split()[0]
        urlopen(Request(f"http://127.0.0.1:{port}/json/new?{url}", method="PUT")).close()
        told = mac.run("await gb.attachBrowser()")
        told += mac.run('await (await gb.getTab({title: "Mail"})).click("Press")')
        site.hears(["loaded", "pressed"])
        told += mac.fail(f'await gb.getTab({{url: "{site.origin("bank")}"}})')
        assert f"(not approved) — {site.origin('bank')}" in told and "hush" not in told
        site.shutdown()
