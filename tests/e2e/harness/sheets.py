"""Spreadsheets for LibreOffice Calc."""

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


def open_sheet(desktop, rows):
    """Opens the rows in Calc, and gives the app and the file."""
    file = desktop.home / "stock.fods"
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    file.write_text(SHEET.format(body))
    app = desktop.open("soffice", "--norestore", "--nologo", file, title=file.name)
    app.wait_for("Sheet Stock")
    return app, file
