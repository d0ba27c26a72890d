"""Numbers, which has small tables and no name box.

Reported, in OpenJDK's review of its own tables: a table in Numbers has columns that list no children.
Assumed: all else. The table lies in a layout area and lists every row and cell. A cell has its text as its
value, and says whether it is selected. Shift with an arrow extends the selection.
"""

from .element import Element
from .keys import SHIFT
from .sheet import Spreadsheet, address_of
from .window import Window

ROWS, COLUMNS, WIDTH, HEIGHT = 5, 4, 90, 20
STEPS = {"Down": (1, 0), "Right": (0, 1)}


class Cell(Element):
    def __init__(self, row, column):
        super().__init__("AXCell", (WIDTH * column, 0, WIDTH, HEIGHT))
        self.address = address_of((row, column))

    def AXValue(self):
        return self.app.sheet.shown(self.address)

    def AXSelected(self):
        return any(self.address in row for row in self.app.sheet.selection())

    def on_click(self, x, y, count):
        self.window.focus(self.window.grid)
        self.app.sheet.select(self.address)
        self.announce("AXSelectedCellsChanged")


class Table(Element):
    def __init__(self):
        def row(top):
            cells = [Cell(top, left) for left in range(COLUMNS)]
            return Element("AXRow", (0, HEIGHT * top, WIDTH * COLUMNS, HEIGHT), cells)

        parts = [*map(row, range(ROWS)), *(Element("AXColumn") for _ in range(COLUMNS))]
        super().__init__("AXTable", (20, 20, WIDTH * COLUMNS, HEIGHT * ROWS), parts, Description="Table 1")

    def on_key(self, key):
        sheet = self.app.sheet
        if key.name in STEPS and key.flags & SHIFT:
            (row, column), (down, right) = sheet.corner, STEPS[key.name]
            sheet.corner = min(row + down, ROWS - 1), min(column + right, COLUMNS - 1)
            self.announce("AXSelectedCellsChanged")


class Document(Window):
    def __init__(self):
        self.grid = Table()
        super().__init__(
            "Untitled", (100, 60, 600, 400), [Element("AXLayoutArea", (0, 52, 600, 348), [self.grid])]
        )
        self.focus(self.grid)


class Numbers(Spreadsheet):
    name, bundle_id = "Numbers", "com.apple.iWork.Numbers"

    def new_window(self):
        self.open_window(Document())
