"""The system around the apps: which is in front, the order of their windows, and where events go."""

import plistlib
import struct
import threading
from dataclasses import dataclass

from .calculator import Calculator
from .chrome import Chrome
from .excel import Excel
from .file_panels import PanelService
from .finder import Finder
from .form import Form
from .iwork import Numbers
from .mail import Mail
from .pasteboard import Pasteboard
from .textedit import TextEdit
from .window import Pane

FOCUS_RECORD, MOUSE_DOWN_RECORD, GAIN = 0x0D, 0x01, 0x01


@dataclass
class Quirks:
    """Where the reports differ, or leave it open."""

    # The gain record does not enable a window's menu commands. Only real activation does.
    menus_need_activation: bool = False
    # The save sheet's window is the panel service's, and takes only foreground input.
    remote_save_panel: bool = False
    # A panel's own shortcuts, which are in no menu, work while its app is in the background.
    panel_hears_background_shortcuts: bool = False
    # Go to Folder closes, and the panel does not move.
    panel_stays_put: bool = False
    # A wheel event that comes by both routes counts twice.
    wheel_doubles: bool = False
    # Calculator activates itself not as it starts, but just after its first key.
    calculator_activates_late: bool = False


class Desk:
    """The user works in Mail. Finder runs with no window, and the other apps are only installed."""

    def __init__(self, home, quirks):
        self.home = home
        self.quirks = quirks
        self.documents = home / "Documents"
        self.documents.mkdir(parents=True)
        self.lock = threading.RLock()
        self.listeners = []
        self.timers = []
        self.pasteboard = Pasteboard([])
        # What is on the screen, from front to back.
        self.surfaces = []
        # The name of each app that has come to the front.
        self.activations = []
        self.apps = {}
        self.mail = self.front = self.install(Mail)
        self.finder = self.install(Finder)
        self.calculator = self.install(Calculator)
        self.textedit = self.install(TextEdit)
        self.chrome = self.install(Chrome)
        self.form = self.install(Form)
        self.panel_service = self.install(PanelService)
        self.excel = self.install(Excel)
        self.numbers = self.install(Numbers)
        self.finder.is_running = self.panel_service.is_running = True
        self.mail.launch()

    def install(self, kind):
        # Above any pid of Linux, or the host might have the same one and take the app for itself.
        app = kind(self, 5_000_100 + len(self.apps))
        self.apps[app.pid] = app
        contents = self.bundle(app) / "Contents"
        contents.mkdir(parents=True, exist_ok=True)
        (contents / "Info.plist").write_bytes(plistlib.dumps({"CFBundleIdentifier": app.bundle_id}))
        return app

    def bundle(self, app):
        """Finder and the panel service are not in a folder of applications."""
        folder = "CoreServices" if isinstance(app, Finder | PanelService) else "Applications"
        return self.home / folder / f"{app.name}.app"

    def announce(self, event, **fields):
        for listener in self.listeners:
            listener.put({"event": event, **fields})

    def after(self, seconds, action):
        def run():
            with self.lock:
                if not timer.finished.is_set():
                    action()

        timer = threading.Timer(seconds, run)
        self.timers.append(timer)
        timer.start()
        return timer

    def show(self, surface):
        self.surfaces = [surface, *(other for other in self.surfaces if other is not surface)]
        self.restack()

    def hide(self, surface):
        self.surfaces.remove(surface)

    def restack(self):
        self.surfaces.sort(key=lambda surface: (-surface.layer, surface.app is not self.front))

    def activate(self, app):
        if app is self.front:
            return
        self.front.close_menu()
        self.front.on_lose()
        self.front = app
        self.activations.append(app.name)
        self.restack()
        self.announce("activated", pid=app.pid)

    def window_list(self):
        hidden = [listing for app in self.apps.values() for listing in app.hidden_windows()]
        return [surface.listing() for surface in self.surfaces] + hidden

    def on_record(self, app, record):
        window = app.window_numbered(struct.unpack_from("<I", record, 0x3C)[0])
        if not window:
            return
        if record[8] == MOUSE_DOWN_RECORD:
            app.on_make_key(window)
        elif record[8] == FOCUS_RECORD and record[0x8A] == GAIN:
            app.on_gain()
        elif record[8] == FOCUS_RECORD:
            app.on_lose()

    def on_event(self, event):
        """An event with no pid goes where the user's own would."""
        app = self.apps[event["pid"]] if "pid" in event else self.front
        if event["type"] == "keyDown":
            return app.on_key_event(event)
        if event["type"] in ("keyUp", "flagsChanged"):
            return
        under = next((it for it in self.surfaces if it.frame().contains(*event["location"])), None)
        if under and "pid" not in event:
            app = under.app
            if isinstance(under, Pane) and event["type"] == "leftMouseDown":
                self.activate(app)
        app.pointer.on_event(event)
