"""The open and save panels, and the process that may own their windows."""

from pathlib import Path

from .application import Application
from .controls import Button
from .element import Element, label
from .keys import COMMAND, SHIFT
from .menus import PopUpButton
from .text import TextField
from .window import Sheet, Window

# A sheet slides in.
SLIDING_TIME = 0.3


class PanelService(Application):
    name, bundle_id = "Open and Save Panel Service", "com.apple.appkit.xpc.openAndSavePanelService"
    policy = 1


class Served:
    """A part of a panel, which Return accepts and Escape ends."""

    def owner(self):
        desk = self.app.desk
        return desk.panel_service if desk.quirks.remote_save_panel else self.app

    def on_key(self, key):
        if key.name == "Return":
            self.accept()
        elif key.name == "Escape":
            self.end()
        else:
            super().on_key(key)


class GoToSheet(Served, Sheet):
    """It opens with an earlier path in its field, and stays open if the path leads nowhere."""

    def __init__(self):
        self.field = TextField((20, 20, 300, 22), "/an/earlier/path", Identifier="PathTextField")
        super().__init__((340, 100), [self.field], Identifier="GoToWindow")
        self.focus(self.field)

    def on_key(self, key):
        if key.name == "Tab":
            self.field.select(len(self.field.text), len(self.field.text))
            self.field.insert("-completed")
        else:
            super().on_key(key)

    def accept(self):
        panel, place = self.parent, Path(self.field.committed)
        if panel.can_go_to(place):
            self.end()
            panel.app.desk.after(SLIDING_TIME, lambda: panel.go_to(place))


class ReplaceQuestion(Served, Sheet):
    def __init__(self, name, replace):
        words = label(f"“{name}” already exists. Do you want to replace it?", (20, 20, 220, 40))
        buttons = [
            Button("Cancel", (20, 100, 100, 24), self.end),
            Button("Replace", (130, 100, 100, 24), replace),
        ]
        super().__init__((260, 140), [words, *buttons], Description="alert")

    def accept(self):
        self.end()


class FolderButton(PopUpButton):
    def AXValue(self):
        return self.window.folder.name


class Panel(Served):
    """What both panels do, whether as a sheet or as a window."""

    def controls(self, folder, verb):
        self.folder = folder
        where = label("Where:", (20, 60, 70, 22))
        folders = FolderButton(
            (100, 60, 260, 22), [folder.name], TitleUIElement=where, Identifier="where popup"
        )
        cancel = Button("Cancel", (200, 120, 75, 24), self.end, Identifier="CancelButton")
        self.ok = Button(verb, (285, 120, 75, 24), self.accept, Identifier="OKButton")
        return [where, folders, cancel, self.ok]

    def on_shortcut(self, key):
        if (key.name, key.flags) == ("g", COMMAND | SHIFT):
            self.app.desk.after(SLIDING_TIME, lambda: self.sheet or GoToSheet().begin(self))

    def go_to(self, place):
        if not self.app.desk.quirks.panel_stays_put:
            self.show(place)
            self.announce("AXLayoutChanged")


class SavePanel(Panel, Sheet):
    def __init__(self, folder, save_as):
        self.save_as = save_as
        title = label("Save As:", (20, 20, 70, 22))
        self.name = TextField(
            (100, 20, 260, 22), "Untitled", Identifier="saveAsNameTextField", TitleUIElement=title
        )
        controls = [title, self.name, *self.controls(folder, "Save")]
        super().__init__((380, 160), controls, Identifier="save-panel", Description="save")
        self.focus(self.name)

    def can_go_to(self, place):
        return place.is_dir()

    def show(self, place):
        self.folder = place

    def accept(self):
        self.focus(None)
        # A slash is part of the name, and the disk has a colon for it.
        path = self.folder / self.name.committed.replace("/", ":")
        if path.exists():
            ReplaceQuestion(path.name, lambda: self.save(path)).begin(self)
        else:
            self.save(path)

    def save(self, path):
        self.end()
        self.save_as(path)


class OpenPanel(Panel, Window):
    """A window, for text files only. Its button is in German, as nothing may depend on its words."""

    def __init__(self, folder):
        self.chosen = None
        files = Element("AXBrowser", (20, 24, 340, 30), Identifier="ColumnView")
        controls = [files, *self.controls(folder, "Öffnen")]
        super().__init__("Open", (300, 200, 380, 160), controls, Identifier="open-panel")
        self.ok.fixed["AXEnabled"] = False

    def can_go_to(self, place):
        return place.exists()

    def show(self, place):
        self.folder = place if place.is_dir() else place.parent
        self.chosen = place if place.suffix == ".txt" else None
        self.ok.fixed["AXEnabled"] = bool(self.chosen)

    def end(self):
        self.close()

    def accept(self):
        if self.chosen:
            app = self.app
            self.end()
            app.open_path(self.chosen)
