"""Flat OpenDocument files: making them, and reading what an app has saved."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

Cell = str | float | None
PREFIXES = ["office", "table", "text"]
# A saved sheet may repeat an empty row or column to the format's limit.
MOST_REPEATS = 1000


def document(kind: str, body: str) -> str:
    """`kind` is "text" or "spreadsheet"."""
    names = " ".join(f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"' for it in PREFIXES)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {names} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.{kind}">
<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>
"""


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<text:p>{escape(text)}</text:p>" for text in texts)


def table(name: str, rows: Sequence[Sequence[Cell]], attributes: str = "") -> str:
    def cell(value: Cell) -> str:
        if value in ("", None):
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        lines = paragraphs(str(value).split("\n"))
        return f"<table:table-cell office:value-type={kind}>{lines}</table:table-cell>"

    columns = f'<table:table-column table:number-columns-repeated="{len(rows[0])}"/>'
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return f'<table:table table:name="{name}" {attributes}>{columns}{body}</table:table>'


def load(file: Path) -> Element:
    """Empty while the file is missing or half written."""
    try:
        return ElementTree.parse(file).getroot()
    except (ElementTree.ParseError, FileNotFoundError):
        return Element("nothing")


def attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def spelt(element: Element) -> str:
    marks = {"s": " " * int(attribute(element, "c") or 1), "tab": "\t", "line-break": "\n"}
    own = marks.get(local_name(element), element.text or "")
    return own + "".join(spelt(child) + (child.tail or "") for child in element)


def blocks(holder: Element) -> list[Element]:
    """The paragraphs and headings in it, those of its tables included."""
    return [it for it in holder.iter() if local_name(it) in ("p", "h")]


def saved_blocks(file: Path) -> list[Element]:
    return [block for body in load(file).findall("{*}body") for block in blocks(body)]


def saved_lines(file: Path) -> list[str]:
    return [spelt(block) for block in saved_blocks(file)]


def saved_sheets(file: Path) -> dict[str, Element]:
    return {attribute(it, "name") or "": it for it in load(file).findall(".//{*}table")}


def saved_cells(file: Path, sheet: str) -> list[list[Cell]]:
    """The rows without their empty ends. A formula gives its result."""
    rows: list[list[Cell]] = []
    for row in saved_sheets(file).get(sheet, Element("nothing")).findall(".//{*}table-row"):
        cells = [value for cell in row for value in [cell_value(cell)] * repeats(cell, "columns")]
        while cells and cells[-1] is None:
            cells.pop()
        rows += [cells] * repeats(row, "rows")
    while rows and not rows[-1]:
        rows.pop()
    return rows


def repeats(element: Element, direction: str) -> int:
    return min(int(attribute(element, f"number-{direction}-repeated") or 1), MOST_REPEATS)


def cell_value(cell: Element) -> Cell:
    if (number := attribute(cell, "value")) is not None:
        return round(float(number), 12)
    return attribute(cell, "string-value") or "\n".join(map(spelt, blocks(cell))) or None
