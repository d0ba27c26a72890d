"""The harder tasks in LibreOffice. Each starts with files on disk, and no app running."""

import csv
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path
from random import Random
from xml.etree import ElementTree

from . import opendocument as odf
from .forms import GOODS, REGIONS, SURNAMES
from .opendocument import Cell
from .real_apps import documents
from .run import FIXTURES
from .stage import Task, difference, rows_difference

CLAUSES = ["delivery", "storage", "insurance", "inspection", "payment", "packaging", "transport", "returns"]


def text_file(name: str, body: str) -> Path:
    return documents({name: odf.document("text", body)}) / name


def sheet_file(name: str, sheet: str, rows: Sequence[Sequence[Cell]]) -> Path:
    return documents({name: odf.document("spreadsheet", odf.table(sheet, rows))}) / name


def sales(random: Random, count: int) -> list[list[Cell]]:
    def sale(number: int) -> list[Cell]:
        return [f"{number:05}", random.choice(REGIONS), random.choice(GOODS), random.randint(5, 990)]

    return [["Order", "Region", "Item", "Amount"], *map(sale, range(1, count + 1))]


def total(rows: list[list[Cell]], region: str) -> int:
    return sum(int(row[3] or 0) for row in rows if row[1] == region)


def writer_terms(random: Random) -> Task:
    """Find a figure deep in a 30-page contract, and add it at the end"""
    lines = [
        f"{number}. The supplier answers for {random.choice(CLAUSES)} as agreed." for number in range(1, 1601)
    ]
    first, days = random.randrange(500, 900), random.sample(range(20, 90), 2)
    lines[first] = f"{first + 1}. The notice period is {days[0]} days."
    lines[first + 500] = (
        f"{first + 501}. In place of clause {first + 1}, the notice period is {days[1]} days."
    )
    file = text_file("contract.fodt", odf.paragraphs(lines))
    prompt = (
        "Open ~/Documents/contract.fodt in LibreOffice Writer. Find the notice period that finally applies, "
        'add a last paragraph "Notice: N days" with that number, and save.'
    )
    wanted = [*lines, f"Notice: {days[1]} days"]
    return Task([prompt], lambda: rows_difference("Paragraph", odf.saved_lines(file), wanted))


def writer_format(random: Random) -> Task:
    """Make one word bold, and a line a heading"""
    good, other = (it.lower() for it in random.sample(GOODS, 2))
    lines = [
        "Spring range",
        f"The {other} sold well last year.",
        "What is new",
        f"This year a {good} joins it.",
    ]
    file = text_file("news.fodt", odf.paragraphs(lines))

    def fault() -> str | None:
        root, blocks = odf.load(file), odf.saved_blocks(file)
        bold = {
            odf.attribute(style, "name")
            for style in root.findall("{*}automatic-styles/{*}style")
            if any(odf.attribute(part, "font-weight") == "bold" for part in style)
        }
        parts = [part for block in blocks for part in block.iter()]
        words = [odf.spelt(it) for it in parts if odf.attribute(it, "style-name") in bold]
        headings = [(odf.spelt(it), level) for it in blocks if (level := odf.attribute(it, "outline-level"))]
        return (
            rows_difference("Paragraph", odf.saved_lines(file), lines)
            or difference("What is bold", words, [good])
            or difference("The headings and their levels", headings, [(lines[2], "2")])
        )

    prompt = (
        f'Open ~/Documents/news.fodt in LibreOffice Writer. Make the word "{good}" bold, give the line '
        f'"{lines[2]}" the style Heading 2, and save.'
    )
    return Task([prompt], fault)


def writer_table(random: Random) -> Task:
    """Total a table in a document, and save a copy for Word"""
    costs = {good: random.randint(11, 480) for good in random.sample(GOODS, 6)}
    rows = [["Item", "Cost"], *([good, str(cost)] for good, cost in costs.items())]
    body = (
        odf.paragraphs(["Quote"])
        + odf.table("Costs", [*rows, ["Total", ""]])
        + odf.paragraphs(["Thank you."])
    )
    copy = text_file("quote.fodt", body).with_suffix(".docx")
    wanted = [
        "Quote",
        *(cell for row in rows for cell in row),
        "Total",
        str(sum(costs.values())),
        "Thank you.",
    ]

    def fault() -> str | None:
        if not zipfile.is_zipfile(copy):
            return f"{copy.name} is missing, or is no Word document."
        root = ElementTree.fromstring(zipfile.ZipFile(copy).read("word/document.xml"))
        lines = ["".join(it.text or "" for it in line.findall(".//{*}t")) for line in root.findall(".//{*}p")]
        return rows_difference("Paragraph", lines, wanted)

    prompt = (
        "Open ~/Documents/quote.fodt in LibreOffice Writer. Put the sum of the costs in the table's empty "
        "cell, and save the result in Word format as ~/Documents/quote.docx."
    )
    return Task([prompt], fault)


def calc_summary(random: Random) -> Task:
    """Add a sheet of formulas over 2,000 rows"""
    rows = sales(random, 2000)
    file = sheet_file("sales.fods", "Sales", rows)
    wanted = [["Region", "Total"], *([region, total(rows, region)] for region in sorted(REGIONS))]

    def fault() -> str | None:
        if "Summary" not in (sheets := odf.saved_sheets(file)):
            return "There is no sheet named Summary."
        formulas = [it for it in sheets["Summary"].iter() if "Sales" in (odf.attribute(it, "formula") or "")]
        return (
            rows_difference("Summary's row", odf.saved_cells(file, "Summary"), wanted)
            or difference("The formulas over Sales", len(formulas), len(REGIONS))
            or rows_difference("Sales' row", odf.saved_cells(file, "Sales"), rows)
        )

    prompt = (
        "Open ~/Documents/sales.fods in LibreOffice Calc. Add a sheet named Summary with the headers Region "
        "and Total, and below them each region in alphabetical order, with a formula for its total "
        "amount. Save."
    )
    return Task([prompt], fault)


def calc_export(random: Random) -> Task:
    """Mend codes that lost their zeros, and export CSV"""
    codes = random.sample(range(1, 99_999), 300)
    counts = [random.randint(1, 60) for _ in codes]
    rows: list[tuple[Cell, Cell]] = [("Code", "Count"), *zip(codes, counts, strict=True)]
    export = sheet_file("stock.fods", "Stock", rows).with_suffix(".csv")
    wanted = [
        ["Code", "Count"],
        *([f"{code:06}", str(count)] for code, count in zip(codes, counts, strict=True)),
    ]

    def fault() -> str | None:
        lines = export.read_text(errors="replace").splitlines() if export.exists() else []
        return rows_difference(f"{export.name}'s line", list(csv.reader(lines)), wanted)

    prompt = (
        "Open ~/Documents/stock.fods in LibreOffice Calc. The codes have lost their leading zeros: each "
        "should have six digits. Mend them, and save the sheet with commas as ~/Documents/stock.csv."
    )
    return Task([prompt], fault)


def impress_slide(random: Random) -> Task:
    """Add a slide with a title and three points"""
    file = Path(shutil.copy(FIXTURES / "talk.fodp", documents({})))
    title, points = (
        f"{random.choice(REGIONS)} outlook",
        [f"More {it.lower()}s" for it in random.sample(GOODS, 3)],
    )

    def slides() -> list[list[str]]:
        pages = odf.load(file).findall("{*}body//{*}page")
        frames = ([it for it in page if odf.local_name(it) == "frame"] for page in pages)
        return [
            [odf.spelt(it) for frame in slide for it in odf.blocks(frame) if odf.spelt(it)]
            for slide in frames
        ]

    wanted = [*slides(), [title, *points]]
    prompt = (
        "Open ~/Documents/talk.fodp in LibreOffice Impress. Add a slide at the end, with the title "
        f'"{title}" and these three points: {"; ".join(points)}. Save.'
    )
    return Task([prompt], lambda: rows_difference("Slide", slides(), wanted))


def calc_to_writer(random: Random) -> Task:
    """Put figures from a sheet into a letter"""
    rows, region = sales(random, 600), random.choice(REGIONS)
    sheet_file("sales.fods", "Sales", rows)
    lines = [
        f"Dear Ms {random.choice(SURNAMES)},",
        f"The {region} region had [COUNT] orders, worth [TOTAL].",
        "Regards",
    ]
    file = text_file("letter.fodt", odf.paragraphs(lines))
    count = sum(row[1] == region for row in rows)
    wanted = [it.replace("[COUNT]", str(count)).replace("[TOTAL]", str(total(rows, region))) for it in lines]
    prompt = (
        "~/Documents/letter.fodt has two gaps in square brackets. Fill them in LibreOffice Writer with plain "
        "numbers from ~/Documents/sales.fods, which opens in LibreOffice Calc. Save the letter."
    )
    return Task([prompt], lambda: rows_difference("Paragraph", odf.saved_lines(file), wanted))
