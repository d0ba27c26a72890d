"""What the fixture apps share. Each is given a folder that holds its data and takes its record."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

__all__ = ["GLib", "Gdk", "Gtk"]

FOLDER = Path(sys.argv[1])
DATA: dict[str, Any] = json.loads((FOLDER / "data.json").read_text())


def record(entry: object) -> None:
    with (FOLDER / "record.jsonl").open("a") as file:
        file.write(json.dumps(entry) + "\n")


def run(title: str, *parts: Gtk.Widget, margin: int = 14) -> None:
    GLib.set_prgname(title)
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=10, margin=margin)
    for part in parts:
        column.add(part)
    window = Gtk.Window(title=title)
    window.add(column)
    window.connect("destroy", Gtk.main_quit)
    window.show_all()
    Gtk.main()


def fields(linked: dict[str, Gtk.Widget], beside: dict[str, Gtk.Widget]) -> Gtk.Grid:
    """The labels of `beside` only stand next to their fields, as in many real apps."""
    grid = Gtk.Grid(row_spacing=8, column_spacing=12)
    for row, (text, field) in enumerate((linked | beside).items()):
        label = Gtk.Label(label=f"{text}:", xalign=0)
        if text in linked:
            label.set_mnemonic_widget(field)
        field.set_hexpand(True)
        grid.attach(label, 0, row, 1, 1)
        grid.attach(field, 1, row, 1, 1)
    return grid


def choice(items: Sequence[str]) -> Gtk.ComboBoxText:
    box = Gtk.ComboBoxText()
    for item in items:
        box.append_text(item)
    box.set_active(0)
    return box


def button(label: str, act: Callable[[], object]) -> Gtk.Button:
    made = Gtk.Button(label=label, halign=Gtk.Align.END)
    made.connect("clicked", lambda _: act())
    return made


def table(columns: Sequence[str], height: int) -> tuple[Gtk.ScrolledWindow, Gtk.ListStore]:
    rows = Gtk.ListStore(*[str] * len(columns))
    view = Gtk.TreeView(model=rows)
    for number, title in enumerate(columns):
        view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=number))
    pane = Gtk.ScrolledWindow(min_content_height=height, min_content_width=480, vexpand=True)
    pane.add(view)
    return pane, rows
