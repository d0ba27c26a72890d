"""Chrome, showing an order form. Its roles are those of Chromium's own accessibility tests."""

from .application import Application
from .controls import Button
from .element import NOT_IMPLEMENTED, Element
from .menus import PopUpButton
from .pointer import Pointer
from .text import Text
from .window import Window

TREE_DELAY = 2.0


class Input(Text):
    """It echoes a written AXValue or AXSelectedText that the page never sees (reported by Cua)."""

    echo = None

    def on_edit(self):
        self.echo = None
        super().on_edit()

    def AXValue(self):
        return self.text if self.echo is None else self.echo

    def set_AXValue(self, value):
        self.echo = value if isinstance(value, str) else f"{value:g}"
        self.announce()

    def set_AXSelectedText(self, text):
        self.set_AXValue(self.text[: self.start] + text + self.text[self.end :])

    def set_AXFocused(self, value):
        """The page's focus does not move in the background."""
        if self.app.is_front:
            super().set_AXFocused(value)


class NumberInput(Input):
    def __init__(self, rect, text, **fixed):
        super().__init__("AXIncrementor", rect, text, **fixed)

    def type(self, text):
        if text in "0123456789.-":
            self.insert(text)


class DatePart(Element):
    """Digits replace what it holds, and the focus moves on once it is full."""

    takes_focus = True

    def __init__(self, position, name, length, highest):
        rect = (36 * position, 0, 36, 22)
        super().__init__("AXIncrementor", rect, Description=name, MinValue=1, MaxValue=highest)
        self.length = length
        self.digits = self.typed = ""

    def on_focus(self):
        self.typed = ""

    def on_click(self, x, y, count):
        self.window.focus(self)

    def on_key(self, key):
        parts = self.parent.children
        step = {"Left": -1, "Right": 1}.get(key.name, 0)
        if key.text.isdigit():
            self.digits = self.typed = (self.typed + key.text)[-self.length :]
            step = 1 if len(self.typed) == self.length else 0
            self.announce()
        elif not step:
            return super().on_key(key)
        self.window.focus(parts[max(0, min(parts.index(self) + step, len(parts) - 1))])

    def AXValue(self):
        return int(self.digits or 0)


class DateInput(Element):
    """In the order and the words of a German locale."""

    echo = None

    def __init__(self, rect, **fixed):
        parts = [DatePart(0, "Tag", 2, 31), DatePart(1, "Monat", 2, 12), DatePart(2, "Jahr", 4, 275760)]
        super().__init__("AXDateField", rect, parts, **fixed)

    @property
    def committed(self):
        day, month, year = (part.AXValue() for part in self.children)
        return f"{year:04}-{month:02}-{day:02}" if 1 <= month <= 12 and 1 <= day <= 31 and year else ""

    def on_click(self, x, y, count):
        self.window.focus(self.children[0])

    def AXValue(self):
        return self.echo or self.committed

    def set_AXValue(self, text):
        self.echo = text


class Select(PopUpButton):
    """Closed, it has one child: the present choice, with its words in AXValue alone."""

    def __init__(self, rect, choices, **fixed):
        super().__init__(rect, choices, **fixed)
        self.option = Button("", (0, 0, 0, 0), lambda: None, role="AXMenuItem", Value=self.chosen)
        self.add(self.option)

    def choose(self, choice):
        self.option.fixed["AXValue"] = choice
        super().choose(choice)

    def do_AXPress(self):
        """The open list is a menu of AppKit's, outside the page."""
        return self.menu().open(self.app, *self.frame()[:2])


class Contents(Element):
    def AXChildren(self):
        return self.children if self.app.shows_page else []


class ChromePointer(Pointer):
    """A background click must come through SkyLight, after one that is at no place (reported by Cua)."""

    is_primed = False

    def on_down(self, event, surface, element, x, y):
        if "pid" in event:
            self.is_primed |= element is None
            if event["route"] != "skyLight" or not self.is_primed:
                return
        super().on_down(event, surface, element, x, y)


class Chrome(Application):
    name, bundle_id = "Google Chrome", "com.google.Chrome"

    def __init__(self, desk, pid):
        super().__init__(desk, pid)
        self.pointer = ChromePointer(self)
        self.shows_page = self.is_enhanced = False
        self.countdown = None

    def new_window(self):
        self.customer = Input("AXTextField", (20, 20, 200, 22), "Nobody", Title="Customer")
        self.quantity = NumberInput((20, 60, 80, 22), "1", Title="Quantity")
        self.delivery = DateInput((20, 100, 140, 22), Title="Delivery")
        self.country = Select((20, 140, 140, 22), ["Denmark", "Norway", "Sweden"], Title="Country")
        fields = [self.customer, self.quantity, self.delivery, self.country]
        self.page = Element(
            "AXWebArea", (0, 0, 800, 520), fields, Title="Order", URL="https://shop.test/order"
        )
        address = Element(
            "AXTextField", (90, 44, 600, 24), Description="Address and search bar", Value="shop.test"
        )
        contents = Contents("AXGroup", (0, 80, 800, 520), [self.page])
        self.open_window(Window("Order - Google Chrome", (60, 50, 800, 600), [address, contents]))

    def AXEnhancedUserInterface(self):
        return self.is_enhanced

    def set_AXEnhancedUserInterface(self, is_wanted):
        """Each request starts the wait again, and is answered with an error although it works."""
        self.is_enhanced = is_wanted
        if self.countdown:
            self.countdown.cancel()
        if is_wanted:
            self.countdown = self.desk.after(TREE_DELAY, self.show_page)
        else:
            self.shows_page = False
        return NOT_IMPLEMENTED

    def show_page(self):
        self.shows_page = True
        self.announce("AXLayoutChanged")
