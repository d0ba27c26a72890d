"""What every app does with its windows, its menu bar, and the input that reaches it."""

from .element import ROOT_ID, Element, Rect
from .keys import COMMAND, Key
from .menus import Item, menu_bar
from .pointer import Pointer


class Application(Element):
    """In the background it takes keys only for a window that has had the gain record and then a click."""

    name = bundle_id = ""
    policy = 0

    def __init__(self, desk, pid):
        super().__init__("AXApplication", Title=self.name)
        self.id = ROOT_ID
        self.desk = desk
        self.pid = pid
        self.is_running = False
        # From front to back.
        self.windows = []
        self.open_menu = None
        self.has_gained = False
        self.has_key_window = False
        self.pointer = Pointer(self)
        self.bar = menu_bar({self.name: [Item(f"Quit {self.name}", self.quit, "q")]} | self.menus())
        self.add(self.bar)

    @property
    def app(self):
        return self

    @property
    def is_front(self):
        return self.desk.front is self

    @property
    def main_window(self):
        return self.windows[0] if self.windows else None

    @property
    def key_pane(self):
        return self.main_window and self.main_window.layers()[-1]

    def frame(self):
        return Rect(0, 0, 0, 0)

    def launch(self, paths=()):
        """Also what reopening a running app does."""
        self.is_running = True
        for path in paths:
            self.open_path(path)
        if not self.windows:
            self.new_window()

    def new_window(self):
        pass

    def quit(self):
        for window in list(self.windows):
            self.close_window(window)
        self.is_running = False

    def hidden_windows(self):
        return []

    def open_window(self, window):
        self.add(window)
        self.make_main(window)
        window.announce("AXWindowCreated")
        return window

    def close_window(self, window):
        window.announce("AXUIElementDestroyed")
        if window.sheet:
            window.sheet.end()
        self.desk.hide(window)
        self.windows.remove(window)
        self.remove(window)

    def make_main(self, window):
        self.windows = [window, *(other for other in self.windows if other is not window)]
        for surface in window.layers():
            self.desk.show(surface)
        self.announce("AXFocusedWindowChanged")

    def window_numbered(self, number):
        """A sheet's number stands for its parent."""
        for window in self.windows:
            if any(pane.number == number for pane in window.layers()):
                return window
        return None

    def menus(self):
        return {
            "File": [self.command("Close", lambda: self.main_window.close(), "w")],
            "Edit": self.edit_menu(),
        }

    def edit_menu(self):
        def paste():
            self.AXFocusedUIElement().insert(self.desk.pasteboard.read())

        def select_all():
            self.AXFocusedUIElement().select_all()

        def responds_to(method):
            return lambda: hasattr(self.AXFocusedUIElement(), method)

        return [
            self.command("Paste", paste, "v", responds_to("insert")),
            self.command("Select All", select_all, "a", responds_to("select_all")),
        ]

    def command(self, title, action, key=None, applies=lambda: True):
        """An item for a window or its document, which an inactive app disables (reported by Cua)."""

        def validate():
            is_active = self.is_front or (self.has_gained and not self.desk.quirks.menus_need_activation)
            return is_active and self.main_window and applies()

        return Item(title, action, key, validate)

    def close_menu(self):
        if self.open_menu:
            self.open_menu.close()

    def on_gain(self):
        self.has_gained = True

    def on_lose(self):
        self.has_gained = self.has_key_window = False

    def on_make_key(self, window):
        if self.has_gained or self.is_front:
            self.make_main(window)
            self.has_key_window = True

    def on_key_event(self, event):
        key = Key.of(event)
        is_foreground = "pid" not in event
        pane = self.key_pane
        if self.open_menu:
            self.open_menu.on_key(key)
        elif pane and pane.owner() is not self and not is_foreground:
            # The keys would have to reach the process that draws the panel.
            return
        elif key.flags & COMMAND:
            if pane and (self.is_front or self.desk.quirks.panel_hears_background_shortcuts):
                pane.on_shortcut(key)
            if self.is_front:
                self.run_shortcut(key)
        elif pane and (self.is_front or self.has_key_window):
            self.AXFocusedUIElement().on_key(key)

    def run_shortcut(self, key):
        for item in self.bar.descendants():
            is_match = isinstance(item, Item) and (item.key, COMMAND) == (key.name, key.flags)
            if is_match and item.validate():
                return item.action()

    def ignore(self, *_):
        """The end of the line for input that nothing handles."""

    on_key = on_click = on_right_click = on_drag = on_hover = on_wheel = ignore

    def AXWindows(self):
        return self.windows

    def AXMainWindow(self):
        return self.main_window

    def AXFocusedWindow(self):
        """An inactive app names one too."""
        return self.key_pane

    def AXFocusedUIElement(self):
        pane = self.key_pane
        return pane and (pane.responder or pane)

    def AXMenuBar(self):
        return self.bar

    def AXFrontmost(self):
        return self.is_front

    def set_AXFrontmost(self, _):
        self.desk.activate(self)
