"""The harder task between a page and an app."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random

from . import opendocument as odf
from .forms import GOODS
from .office import sheet_file
from .opendocument import Cell
from .stage import Task, rows_difference


def serve(page: str) -> str:
    """Gives its address. It is served on loopback for as long as the task is up."""
    folder = Path.home().parent / "site"
    folder.mkdir()
    (folder / "index.html").write_text(page)
    site = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=site.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{site.server_port}/"


def page_to_calc(random: Random) -> Task:
    """Update a sheet's prices from a web page"""
    codes = [f"{number:04}" for number in random.sample(range(1, 2000), 120)]
    prices = {code: random.randint(100, 9999) / 100 for code in codes}
    lines = "".join(f"<tr><td>{code}<td>{price:.2f}" for code, price in sorted(prices.items())[:100])
    address = serve(f"<!doctype html><title>Price list</title><table><tr><th>Code<th>Price{lines}</table>")
    listed = sorted(prices)[:100]
    header: list[Cell] = ["Code", "Item", "Price"]
    old: list[list[Cell]] = [
        [code, random.choice(GOODS), random.randint(100, 9999) / 100] for code in codes[:40]
    ]
    wanted = [[code, item, prices[str(code)] if code in listed else price] for code, item, price in old]
    file = sheet_file("prices.fods", "Prices", [header, *old])
    prompt = (
        f"The supplier's prices are at {address}. In LibreOffice Calc, bring those of "
        "~/Documents/prices.fods up to date. Leave a price as it is if the page lacks its code. Save."
    )
    return Task([prompt], lambda: rows_difference("Row", odf.saved_cells(file, "Prices"), [header, *wanted]))
