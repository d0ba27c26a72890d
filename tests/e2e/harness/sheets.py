"""Spreadsheets for LibreOffice Calc."""

from tasks.opendocument import document, table


def open_sheet(desktop, rows, protected=False):
    """Opens the rows in Calc, and gives the app and the file."""
    file = desktop.home / "stock.fods"
    file.write_text(
        document("spreadsheet", table("Stock", rows, f'table:protected="{str(protected).lower()}"'))
    )
    app = desktop.open("soffice", "--norestore", "--nologo", file, title=file.name)
    app.wait_for("Sheet Stock")
    return app, file
