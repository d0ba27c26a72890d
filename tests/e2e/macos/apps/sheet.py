"""What Excel and Numbers share: cells, a selection, and Edit > Copy and Paste.

All of it is assumed, from how the apps are commonly described: we found no report of a test on a Mac.
"""

import re
from contextlib import suppress
from html.parser import HTMLParser
from typing import NamedTuple

from .application import Application
from .pasteboard import HTML


class Formula(NamedTuple):
    source: str


def place_of(address):
    """The row and the column, from 0. Columns end at Z."""
    return int(address[1:]) - 1, ord(address[0].upper()) - ord("A")


def address_of(place):
    return f"{chr(ord('A') + place[1])}{place[0] + 1}"


def as_typed(text):
    with suppress(ValueError):
        return float(text)
    return Formula(text) if text.startswith("=") else text


class PastedTable(HTMLParser):
    """A cell is taken as if it were typed, unless its style says that it is text."""

    def __init__(self, html):
        super().__init__()
        self.rows = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag == "tr":
            self.rows.append([])
        elif tag == "td":
            self.text, self.style = "", dict(attrs).get("style", "")
        elif tag == "br":
            self.text += "\n"

    def handle_data(self, data):
        self.text += data if "pre-wrap" in self.style else " ".join(data.split())

    def handle_endtag(self, tag):
        if tag == "td":
            self.rows[-1].append(
                self.text if r"mso-number-format:'\@'" in self.style else as_typed(self.text)
            )


class Sheet:
    def __init__(self):
        # The committed cells, by address.
        self.cells = {}
        # The active cell, and the corner of the selection that is opposite to it.
        self.active = self.corner = (0, 0)
        self.is_protected = False

    def select(self, text):
        first, _, last = text.partition(":")
        self.active, self.corner = place_of(first), place_of(last or first)

    def selection(self):
        """Its addresses, row by row."""
        rows, columns = (range(min(it), max(it) + 1) for it in zip(self.active, self.corner, strict=True))
        return [[address_of((row, column)) for column in columns] for row in rows]

    def value(self, address):
        """The only formula that it knows is a product."""
        held = self.cells.get(address, "")
        if not isinstance(held, Formula):
            return held
        product = re.fullmatch(r"=([A-Z]\d+)\*(\d+)", held.source)
        return self.value(product[1]) * int(product[2]) if product else "#NAME?"

    def shown(self, address):
        value = self.value(address)
        return value if isinstance(value, str) else f"{round(value, 2):g}"

    def source(self, address):
        held = self.cells.get(address, "")
        return held.source if isinstance(held, Formula) else str(held).removesuffix(".0")

    def copy(self):
        def field(address):
            text = self.shown(address)
            return '"' + text.replace('"', '""') + '"' if re.search("[\t\n]", text) else text

        return "\r\n".join("\t".join(map(field, row)) for row in self.selection())

    def paste(self, html):
        top, left = place_of(self.selection()[0][0])
        for row, values in enumerate([] if self.is_protected else PastedTable(html).rows, top):
            self.cells |= {address_of((row, column)): value for column, value in enumerate(values, left)}
        self.cells = {address: value for address, value in self.cells.items() if value != ""}


class Spreadsheet(Application):
    """Its window has the `grid`, which is the element that shows `sheet`."""

    def __init__(self, desk, pid):
        super().__init__(desk, pid)
        self.sheet = Sheet()

    def edit_menu(self):
        def paste():
            self.sheet.paste(self.desk.pasteboard.read(HTML))
            self.announce()

        def is_in_grid():
            return self.AXFocusedUIElement() is self.main_window.grid

        return [
            self.command("Copy", lambda: self.desk.pasteboard.write(self.sheet.copy()), "c", is_in_grid),
            self.command("Paste", paste, "v", is_in_grid),
        ]
