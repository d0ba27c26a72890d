"""Windows and sheets."""

import itertools

from .controls import Button
from .element import Element, Rect

numbers = itertools.count(100)


class Surface(Element):
    """An element with an entry of its own in the window server's list. Its `rect` is on the screen."""

    layer = 0

    def __init__(self, *arguments, **fixed):
        self.number = next(numbers)
        super().__init__(*arguments, **fixed)

    def frame(self):
        return self.rect

    def owner(self):
        return self.app

    def listing(self):
        place = {"layer": self.layer, "bounds": self.frame(), "alpha": 1, "onScreen": True}
        return {"id": self.number, "pid": self.owner().pid, **place}

    def window_id(self):
        return self.number


class Pane(Surface):
    """What windows and sheets share: one element inside has the keys."""

    responder = None
    sheet = None

    @property
    def window(self):
        return self

    def layers(self):
        """This pane and the sheets on it, the last of which has the keys."""
        return [self, *(self.sheet.layers() if self.sheet else [])]

    def on_shortcut(self, key):
        pass

    def focus(self, element):
        earlier, self.responder = self.responder, element
        if earlier is element:
            return
        if earlier:
            earlier.on_blur()
        if element:
            element.on_focus()
        self.announce("AXFocusedUIElementChanged")

    def on_key(self, key):
        stops = [element for element in self.descendants() if element.takes_focus]
        if key.name == "Tab" and stops:
            position = stops.index(self.responder) + 1 if self.responder in stops else 0
            # The edit ends even where Tab comes back to the same field.
            self.focus(None)
            self.focus(stops[position % len(stops)])


class Window(Pane):
    def __init__(self, title, rect, children=(), **fixed):
        self.title = title
        self.close_button = Button("", (8, 6, 14, 16), self.close, Subrole="AXCloseButton")
        fixed |= {"Subrole": "AXStandardWindow", "CloseButton": self.close_button}
        super().__init__("AXWindow", rect, [*children, self.close_button], **fixed)

    def close(self):
        self.app.close_window(self)

    def AXTitle(self):
        return self.title

    def AXMain(self):
        return self.app.main_window is self

    def set_AXMain(self, _):
        self.app.make_main(self)

    def do_AXRaise(self):
        self.app.make_main(self)


class Sheet(Pane):
    """Its element gives its parent's window id, although the window server lists it apart."""

    def __init__(self, size, children, **fixed):
        super().__init__("AXSheet", (0, 0, *size), children, **fixed)

    def frame(self):
        outer, (width, height) = self.parent.frame(), self.rect[2:]
        return Rect(outer.x + (outer.width - width) / 2, outer.y + 28, width, height)

    def window_id(self):
        return self.parent.number

    def begin(self, window):
        window.add(self)
        window.sheet = self
        self.app.desk.show(self)
        self.announce("AXSheetCreated")

    def end(self):
        if self.sheet:
            self.sheet.end()
        window = self.parent
        self.app.desk.hide(self)
        window.sheet = None
        window.remove(self)
        window.announce("AXFocusedWindowChanged")
