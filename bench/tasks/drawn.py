"""The tasks on fixture apps that draw everything and have no tree."""

from random import Random

from .forms import GOODS, SURNAMES
from .stage import Task, open_fixture

TOWNS = ["Bergen", "Cork", "Genoa", "Hamburg", "Lisbon", "Malaga", "Nantes", "Riga"]
COLUMNS = ["Customer", "Goods", "Origin", "Destination", "Weight", "Pallets", "Booking", "Seal", "Gate code"]


def canvas(random: Random) -> Task:
    """Click drawn tiles that have no tree"""
    numbers = random.sample(range(100, 1000), 12)
    fault = open_fixture("Tile Board", numbers=numbers)
    prompt = "In Tile Board, click the three tiles with the highest numbers, highest first, and no others."
    return Task([prompt], lambda: fault([*sorted(numbers, reverse=True)[:3]]))


def remote_desktop(random: Random) -> Task:
    """One node, small text, sideways scrolling, a 2 s load"""
    rows = [
        [
            customer,
            random.choice(GOODS),
            *random.sample(TOWNS, 2),
            f"{random.randint(120, 980)} kg",
            str(random.randint(10, 40)),
            *map(str, random.sample(range(10_000, 100_000), 3)),
        ]
        for customer in random.sample(SURNAMES, len(SURNAMES))
    ]
    row = random.choice(rows)
    fault = open_fixture("Remote Viewer", columns=COLUMNS, rows=rows)
    prompt = (
        f"Remote Viewer shows the warehouse's computer. Open Shipments there, look up the gate code of the "
        f"customer {row[0]}, enter it in the box under the list, and press Release."
    )
    return Task([prompt], lambda: fault([row[-1]]))
