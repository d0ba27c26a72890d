"""Spreadsheets for LibreOffice Calc."""

from xml.etree import ElementTree

SHEET = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Stock">{}</table:table>
</office:spreadsheet></office:body></office:document>
"""


def cell(value):
    if value == "":
        return "<table:table-cell/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def open_sheet(desktop, rows, protected=False):
    """Opens the rows in Calc, and gives the app and the file."""
    file = desktop.home / "stock.fods"
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    file.write_text(
        SHEET.format(body).replace('"Stock"', f'"Stock" table:protected="{str(protected).lower()}"')
    )
    app = desktop.open("soffice", "--norestore", "--nologo", file, title=file.name)
    app.wait_for("Sheet Stock")
    return app, file


def saved_cells(file):
    """The rows without their empty ends. A half-written file gives None."""
    try:
        sheet = ElementTree.parse(file).find(".//{*}table")
    except (ElementTree.ParseError, FileNotFoundError):
        return None
    rows = []
    for row in sheet.findall(".//{*}table-row"):
        cells = [value for cell in row for value in [cell_value(cell)] * repeats(cell, "columns")]
        while cells and cells[-1] is None:
            cells.pop()
        rows += [cells] * repeats(row, "rows")
    while rows and not rows[-1]:
        rows.pop()
    return rows


def attribute(element, name):
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def repeats(element, direction):
    return min(int(attribute(element, f"number-{direction}-repeated") or 1), 1000)


def cell_value(cell):
    if attribute(cell, "value-type") == "float":
        return round(float(attribute(cell, "value")), 12)
    if attribute(cell, "string-value") is not None:
        return attribute(cell, "string-value")
    return "\n".join(map(spelt, cell.findall("{*}p"))) or None


def spelt(element):
    marks = {"s": " " * int(attribute(element, "c") or 1), "tab": "\t", "line-break": "\n"}
    own = marks.get(element.tag.rpartition("}")[2], element.text or "")
    return own + "".join(spelt(child) + (child.tail or "") for child in element)
