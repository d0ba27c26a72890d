import json

import pytest

from .site import Site

LOOPBACK_ONLY = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost, EXCLUDE 127.0.0.1",
    "--disable-gpu",
]


@pytest.fixture
def site():
    with Site() as site:
        yield site
        site.shutdown()


@pytest.fixture
def configure(desktop):
    """Replaces the config, keeping the browser to loopback."""

    def configure(**config):
        desktop.configure(**{"approval": "allow-all", "browser": {"args": LOOPBACK_ONLY}} | config)

    configure()
    return configure


@pytest.fixture
def show(desktop, site, configure):
    """Opens the HTML as `tab` in the default session, and returns the first look."""
    return lambda html: desktop.run(f"const tab = await gb.openTab({json.dumps(site.page(html))})")
