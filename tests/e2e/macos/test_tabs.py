from tabs.conftest import LOOPBACK_ONLY
from tabs.site import Site


def test_the_app_opens_a_tab_and_clicks_in_it(start):
    mac = start(config={"browser": {"args": LOOPBACK_ONLY}})
    with Site() as site:
        url = site.page("<button onclick=\"report('pressed')\">Press</button>")
        mac.run(f'await (await gb.openTab("{url}")).click("Press")')
        site.hears(["pressed"])
        site.shutdown()
