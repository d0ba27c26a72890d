"""Excel 16.

Reported, by xmux for 16.111 and in other projects' tests: the roles, identifiers and descriptions below; that
the sheet lists no cells; and that the formula bar has no value.
Assumed: the name box takes the focus, goes to an address at Return, and shows only the active cell.
"""

import re

from .element import Element
from .sheet import Spreadsheet, address_of, place_of
from .text import TextArea, TextField
from .window import Window


class ContentArea(Element):
    takes_focus = True

    def __init__(self):
        tab = Element("AXButton", (40, 380, 60, 20), Title="Sheet1", Identifier="Sheet1")
        super().__init__("AXLayoutArea", (0, 80, 700, 400), [tab], Title="Content Area")

    def AXDescription(self):
        rows, columns = zip(*map(place_of, self.app.sheet.cells or ["A1"]), strict=True)
        first, last = (address_of((end(rows), end(columns))) for end in (min, max))
        return f"Workbook area, Used range: {first} to {last}"


class NameBox(TextField):
    def __init__(self):
        super().__init__((4, 54, 90, 22), Role="AXComboBox", Description="name box", Identifier="NameBox")

    def on_focus(self):
        self.text = address_of(self.app.sheet.active)
        super().on_focus()

    def on_key(self, key):
        if key.name != "Return":
            super().on_key(key)
        elif re.fullmatch(r"(?i)[a-z]\d+(:[a-z]\d+)?", self.text):
            self.app.sheet.select(self.text)
            self.window.focus(self.window.grid)

    def AXValue(self):
        return self.text if self.AXFocused() else address_of(self.app.sheet.active)


class FormulaBar(Element):
    def AXDescription(self):
        address = address_of(self.app.sheet.active)
        return f"Formula Bar. {address[0]},{address[1:]} {self.app.sheet.source(address)}"


class Workbook(Window):
    def __init__(self):
        self.grid = ContentArea()
        self.formula_bar = FormulaBar("AXTextArea", (160, 54, 530, 22), Identifier="XLFormulaEditor")
        super().__init__("Book1", (100, 60, 700, 480), [self.grid, NameBox(), self.formula_bar])
        self.focus(self.grid)

    def begin_edit(self):
        editor = TextArea((30, 100, 64, 16), "=", Identifier="XLIncellEditor")
        self.add(editor)
        self.focus(editor)


class Excel(Spreadsheet):
    name, bundle_id = "Microsoft Excel", "com.microsoft.Excel"

    def new_window(self):
        self.open_window(Workbook())
