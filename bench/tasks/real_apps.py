"""The tasks on unmodified apps."""

import re
from configparser import ConfigParser
from pathlib import Path
from random import Random

from .stage import Task, difference, open_app, require

DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
PAPERS = ["agenda", "budget", "contract", "invoice", "letter", "minutes", "receipts", "report", "schedule"]
ORDER = """Order for the harbour café

Supplier: Northfield Orchards
Delivery day: {day}
Crates of apples: {apples}
Crates of pears: {pears}
Crates of plums: {plums}

Leave the crates at the side door, not in the yard.
The café is closed on {closed} afternoons.
"""


def documents(files: dict[str, str]) -> Path:
    folder = Path.home() / "Documents"
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def folder_fault(folder: Path, wanted: dict[str, str]) -> str | None:
    found = {path.name for path in folder.iterdir()}
    if found != set(wanted):
        missing, extra = sorted(set(wanted) - found), sorted(found - set(wanted))
        return f"In {folder.name}, missing: {missing}, extra: {extra}"
    faults = (difference(name, (folder / name).read_text(errors="replace"), wanted[name]) for name in wanted)
    return next(filter(None, faults), None)


def calculator(random: Random) -> Task:
    """One sum in GNOME Calculator"""
    a, b, c = random.randint(1001, 9999), random.randint(13, 97), random.randint(101, 999)
    app = open_app("gnome-calculator", title="Calculator")
    require(lambda: any(node["name"] == "=" for node in app.nodes()), "the calculator's keys")

    def fault() -> str | None:
        nodes = app.nodes()
        display = [node["text"] for node in nodes if node["role"] == "text" and node["text"]]
        history = {number for node in nodes for number in re.findall(r"\d+", node["text"] or "")}
        unused = [number for number in (a, b, c) if str(number) not in history]
        return difference("The display", display, [str(a * b + c)]) or difference(
            "Numbers that the calculator's history lacks", unused, []
        )

    return Task([f"In Calculator, work out {a} × {b} + {c}, and leave the result on its display."], fault)


def edit(random: Random) -> Task:
    """Change a text file in Mousepad and save it"""
    old_day, new_day = random.sample(DAYS, 2)
    crates = dict(zip(["apples", "pears", "plums"], random.sample(range(11, 60), 3), strict=True))
    fruit, more = random.choice(list(crates)), random.randint(3, 9)
    folder = documents({"order.txt": ORDER.format(day=old_day, closed=old_day, **crates)})
    crates[fruit] += more
    wanted = ORDER.format(day=new_day, closed=old_day, **crates)
    app = open_app("mousepad", folder / "order.txt", title="order.txt")
    require(lambda: any("Supplier" in (node["text"] or "") for node in app.nodes()), "the file's text")
    prompt = (
        f"order.txt is open in Mousepad. Change the delivery day to {new_day}, and raise the number of "
        f"crates of {fruit} by {more}. Leave the rest as it is, and save the file."
    )
    return Task([prompt], lambda: folder_fault(folder, {"order.txt": wanted}))


def rename(random: Random) -> Task:
    """Rename a file in Thunar's icon view"""
    stems = random.sample(PAPERS, 7)
    old, new = f"{stems[0]}.txt", f"{stems[0]}-{random.randint(2011, 2024)}-final.txt"
    files = {f"{stem}.txt": f"The {stem}.\n" for stem in [*stems, f"old-{stems[0]}"]}
    folder = documents(files)
    wanted = {new if name == old else name: text for name, text in files.items()}
    app = open_app("thunar", folder, title="Documents")
    require(lambda: any(f"{len(files)} files" in node["name"] for node in app.nodes()), "the folder's files")
    prompt = f"The Documents folder is open in Thunar. Rename {old} to {new}."
    return Task([prompt], lambda: folder_fault(folder, wanted))


def setting(random: Random) -> Task:
    """Change one of Mousepad's preferences"""
    width = random.choice([5, 6, 7, 9, 10, 12])
    app = open_app("mousepad", title="Mousepad")
    require(lambda: any(node["role"] == "text" for node in app.nodes()), "the editor")

    def preferences() -> dict[str, str]:
        keyfile = ConfigParser(interpolation=None)
        keyfile.read(Path.home() / ".config/glib-2.0/settings/keyfile")
        groups = [group for group in keyfile if group.startswith("org/xfce/mousepad/preferences")]
        return {key: value.removeprefix("uint32 ") for g in groups for key, value in keyfile[g].items()}

    wanted = preferences() | {"tab-width": str(width)}
    prompt = f"In Mousepad's preferences, set the tab width to {width}. Change nothing else."
    return Task([prompt], lambda: difference("The preferences that are set", preferences(), wanted))
