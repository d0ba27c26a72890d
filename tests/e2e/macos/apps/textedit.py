"""TextEdit, which corrects what is typed and asks late where to save."""

import re

from .application import Application
from .file_panels import OpenPanel, SavePanel
from .menus import Item, PopUpButton
from .scrolling import ScrollArea
from .text import TextArea
from .window import Window

SHEET_DELAY = 1.2
CORRECTIONS = {"teh": "the", "recieve": "receive", "i": "I"}
QUOTES = {'"': "“”", "'": "‘’"}
FONT = {"AXFontName": "Helvetica", "AXFontFamily": "Helvetica", "AXFontSize": 12}
# A colour is grey and alpha, or red, green, blue and alpha.
PLAIN = {"AXFont": FONT, "AXForegroundColor": [0, 1]}


class Page(TextArea):
    """Only typed keys are corrected. Pasted text and a write of AXSelectedText arrive as they are."""

    # The letters typed since the caret last moved by other means.
    word = ""
    # A word that stands out, and the attributes that it has beyond the plain ones.
    styled = ("\0", {})

    def AXAttributedStringForRange(self):
        """The keys are Apple's. That only a font's name tells its weight is assumed, as other projects do."""
        word, attributes = self.styled
        runs = zip(self.text.partition(word), [PLAIN, PLAIN | attributes, PLAIN], strict=True)
        return {"runs": [{"text": text, "attributes": attributes} for text, attributes in runs if text]}

    def select(self, start, end):
        super().select(start, end)
        self.word = ""

    def type(self, text):
        if text.isalpha():
            self.word += text
            return self.insert(text)
        self.correct_word()
        before = self.text[: self.start]
        if text in QUOTES:
            opening, closing = QUOTES[text]
            text = closing if before[-1:].strip() else opening
        elif text == "-" and before.endswith("-"):
            self.start, text = self.start - 1, "—"
        self.insert(text)

    def correct_word(self):
        word, self.word = CORRECTIONS.get(self.word, self.word), self.word
        self.start -= len(self.word)
        if re.search(r"(\A|\n|[.!?] )\Z", self.text[: self.start]):
            word = word[:1].upper() + word[1:]
        self.word = ""
        self.insert(word)

    def on_edit(self):
        super().on_edit()
        self.window.close_button.fixed["AXEdited"] = True


class Document(Window):
    def __init__(self, path, position):
        text = path.read_text() if path else ""
        controls = []
        # Rich text has a format bar. Only the words of its source are kept here.
        if path and path.suffix == ".rtf":
            text = re.sub(r"\{\\fonttbl.*?\}|\\\w+ ?|[{}]", "", text)
            self.style = PopUpButton((130, 30, 90, 20), ["Regular", "Oblique", "Bold"], Description="style")
            controls = [
                PopUpButton((10, 30, 110, 20), ["Helvetica", "Times"], Description="typeface"),
                self.style,
            ]
        self.page = Page((0, 0, 585, 400), text, Identifier="First Text View")
        self.scroller = ScrollArea((0, 52, 600, 400), self.page)
        rect = (80 + 24 * position, 60 + 24 * position, 600, 452)
        super().__init__(path.name if path else "Untitled", rect, [*controls, self.scroller])
        self.path = path
        self.is_asking = False
        self.close_button.fixed["AXEdited"] = False
        self.focus(self.page)

    def save(self):
        if self.path:
            self.save_as(self.path)
        elif not self.is_asking:
            self.is_asking = True
            self.app.desk.after(SHEET_DELAY, self.ask_for_name)

    def ask_for_name(self):
        self.is_asking = False
        SavePanel(self.app.desk.documents, self.save_as).begin(self)

    def save_as(self, path):
        self.path = path if path.suffix else path.with_suffix(".txt")
        self.path.write_text(self.page.committed)
        self.title = self.path.name
        self.close_button.fixed["AXEdited"] = False
        self.announce("AXTitleChanged")

    def AXDocument(self):
        return self.path and self.path.as_uri()


class TextEdit(Application):
    name, bundle_id = "TextEdit", "com.apple.TextEdit"

    def new_window(self):
        self.open_path(None)

    def open_path(self, path):
        return self.open_window(Document(path, len(self.windows)))

    def menus(self):
        def save_title():
            return "Save" if self.main_window and self.main_window.path else "Save…"

        save = self.command(
            save_title, lambda: self.main_window.save(), "s", lambda: not self.main_window.sheet
        )
        ask = Item("Open…", lambda: self.open_window(OpenPanel(self.desk.documents)), "o")
        menus = super().menus()
        return menus | {"File": [Item("New", self.new_window, "n"), ask, *menus["File"], save]}
