import os

import pytest

from .live_mac import LiveMac
from .swift_host import HOST, Mac


def starting(kind, folder):
    if not os.access(HOST, os.X_OK):
        pytest.fail(
            "Set GLOVEBOX_SWIFT_HOST to what GloveboxHelper/build.sh prints, or run `make test-swift`."
        )
    started = []

    def start(**options):
        started.append(kind(folder / str(len(started)), **options))
        started[-1].wait_until_serving()
        return started[-1]

    yield start
    for mac in started:
        mac.close()


@pytest.fixture
def start(tmp_path):
    """Starts the app. Its arguments are `config`, the app's `arguments`, and the scenario's settings."""
    yield from starting(Mac, tmp_path)


@pytest.fixture
def start_live(tmp_path):
    """Starts the app among the live apps. Its arguments are their `Quirks`, and the `pasteboard`."""
    yield from starting(LiveMac, tmp_path)


@pytest.fixture
def live(start_live):
    return start_live()


@pytest.fixture
def mac(start):
    """The app, with Sums bound to `app` in the default session."""
    mac = start()
    mac.bind()
    return mac
