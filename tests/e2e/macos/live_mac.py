"""The Swift host among the live apps."""

import json

from harness import eventually

from .apps.desk import Desk, Quirks
from .apps.mail import DRAFT
from .apps.server import Server
from .swift_host import Mac


class LiveMac(Mac):
    def __init__(self, home, pasteboard=(), **quirks):
        self.desk = Desk(home, Quirks(**quirks))
        self.server = Server(home / "apps.sock", self.desk)
        super().__init__(home, liveApps=self.server.server_address, pasteboard=pasteboard)

    def close(self):
        super().close()
        self.server.close()
        assert not self.server.faults, "\n".join(self.server.faults)

    def use(self, app, *paths):
        """Starts the app behind the user's, binds it to `app` in the session, and returns it."""
        with self.desk.lock:
            app.launch(paths)
        self.run(f"const app = await gb.getApp({json.dumps(app.name)})")
        return app

    def assert_undisturbed(self):
        assert self.desk.activations == []
        self.assert_user_can_go_on()

    def assert_handed_back(self, result):
        """Another app came to the front, and the script's result says so."""
        assert self.desk.activations
        eventually(lambda: self.desk.front.name, "Mail", timeout=5)
        assert any(word in result for word in ("foreground", "front", "handed back")), result
        self.assert_user_can_go_on()

    def assert_user_can_go_on(self):
        assert self.desk.mail.draft.text == DRAFT
        # An open menu would take the user's keys.
        assert [app.name for app in self.desk.apps.values() if app.open_menu] == []
