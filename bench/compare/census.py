"""What an app shows, asked over the bare bus: to check a read against, and to time the least a read costs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from jeepney import Message

from .bare_bus import Object, Wire, call, get, open_bus, root_of

SHOWING, VISIBLE = 1 << 25, 1 << 30
# AT-SPI's role numbers, with the words that a read's line has for them.
COMBO_BOX, LABEL, SCROLL_BAR = 11, 29, 48
FIELDS = {61: "text (?:field|area)", 79: "text (?:field|area)", 52: "stepper"}
RANGES = {42: "progress bar", 103: "progress bar", 51: "slider", 52: "stepper"}
BUTTONS = dict.fromkeys((43, 62), "(?:toggle |menu )?button")
CONTROLS = {**FIELDS, **RANGES, **BUTTONS, 7: "checkbox", 11: "combo box", 37: "tab", 44: "radio button"}
CONTROLS |= {33: "menu", 57: "column header"}
# A read cuts longer texts.
COMPARED_CHARACTERS = 40


@dataclass
class Shown:
    at: Object
    role: int
    name: str
    interfaces: list[str]
    # It is a part of a control, such as the button in a combo box.
    is_part: bool
    text: str = ""
    actions: int = 0

    def has(self, interface: str) -> bool:
        return f"org.a11y.atspi.{interface}" in self.interfaces


def take(pid: int) -> list[Shown]:
    bus = open_bus()
    with closing(bus.socket):
        return list(walk(bus, root_of(bus, pid)))


def walk(bus: Wire, root: Object) -> Iterator[Shown]:
    # GTK 4.8 calls only the window showing, and leaves what is hidden without a size.
    is_gtk4 = bus.ask([get(root, "Application", "Version")])[0][1].startswith("4")
    level = [(child, False) for child in bus.ask([call(root, "Accessible", "GetChildren")])[0]]
    while level:
        at, is_part = level.pop()
        questions = ("GetState", "GetRole", "GetInterfaces", "GetChildren")
        state, role, interfaces, children = bus.ask([call(at, "Accessible", each) for each in questions])
        [extents] = bus.ask([call(at, "Component", "GetExtents", "u", 1)])
        if not (state[0] & SHOWING or is_gtk4 and state[0] & VISIBLE and extents and extents[2] > 0):
            continue
        [(_, name)] = bus.ask([get(at, "Accessible", "Name")])
        # GTK 4.8 says a button's label twice, and names a nameless widget after its class.
        name = re.sub(r"^(.+) \1$|^(Gtk|Adw|Math)[A-Z]\w+$", r"\1", name) if is_gtk4 else name
        shown = Shown(at, role, name, interfaces, is_part)
        if shown.has("Text"):
            [(_, length)] = bus.ask([get(at, "Text", "CharacterCount")])
            shown.text = bus.ask([call(at, "Text", "GetText", "ii", 0, length)])[0]
        if shown.has("Action"):
            shown.actions = bus.ask([get(at, "Action", "NActions")])[0][1]
        yield shown
        level += [(child, is_part or role in CONTROLS) for child in children]


def missing_from(reply: str, census: list[Shown]) -> list[str]:
    """The controls and texts that a read by Glovebox has fewer of than the app shows."""
    wanted: Counter[str] = Counter()
    for shown in census:
        is_control = shown.role in CONTROLS and not shown.is_part
        if is_control:
            wanted[rf"\d+ {CONTROLS[shown.role]}\b"] += 1
        # GTK 3 names a combo box after a column of its model, which need not be one that is drawn.
        words = shown.text.strip() or shown.name.strip() * (is_control and shown.role != COMBO_BOX)
        start = words.split("\n")[0][:COMPARED_CHARACTERS]
        if words:
            wanted[re.escape(f'"{words}"' if start == words else f'"{start}')] = 1
    return [pattern for pattern, count in wanted.items() if len(re.findall(pattern, reply)) < count]


def field_calls(shown: Shown) -> Iterator[Message]:
    """One call for each field of a read that the bulk answer lacks."""
    at = shown.at
    yield call(at, "Component", "GetExtents", "u", 0)
    if shown.has("Text") and (shown.role == LABEL or shown.role in FIELDS or not shown.name):
        yield call(at, "Text", "GetText", "ii", 0, len(shown.text))
    if shown.has("Value") and (shown.role in RANGES or shown.role == SCROLL_BAR):
        yield from (get(at, "Value", f"{which}Value") for which in ("Minimum", "Maximum", "Current"))
    if shown.role in CONTROLS:
        yield get(at, "Accessible", "AccessibleId")
        if shown.actions:
            yield call(at, "Action", "GetName", "i", 0)
        if not shown.name:
            yield call(at, "Accessible", "GetRelationSet")
        if shown.role in FIELDS:
            yield call(at, "Accessible", "GetAttributes")


@contextmanager
def floor(pid: int, census: list[Shown]) -> Iterator[Callable[[], float]]:
    """Gives a timer for the bulk call and then all fields at once, by the app's direct socket if any."""
    bus = wire = open_bus()
    with closing(bus.socket):
        root = root_of(bus, pid)
        if address := bus.ask([call(root, "Application", "GetApplicationBusAddress")])[0]:
            wire = Wire(address)
        with closing(wire.socket):
            bulk = [call((root[0], "/org/a11y/atspi/cache"), "Cache", "GetItems")]
            if not wire.ask(bulk)[0]:
                raise RuntimeError("The app's bulk answer is empty, so there is no floor to time.")
            fields = [each for shown in census for each in field_calls(shown)]
            yield lambda: wire.exchange(bulk)[0] + wire.exchange(fields)[0]
