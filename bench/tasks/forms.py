"""The tasks on fixture apps that have a tree."""

from random import Random

from stdio_client import Json

from .stage import Task, open_fixture
from .typist import Typist

GIVEN_NAMES = ["Amara", "Björn", "Chloé", "Dmitri", "Esther", "Farid", "Greta", "Hiro", "Inês", "Jonas"]
SURNAMES = ["Abbott", "Brandt", "Castillo", "Dunne", "Eriksen", "Fontaine", "Gupta", "Haddad", "Ivers"]
PLANS = ["Basic", "Standard", "Premium", "Premium Plus"]
SHELVES = ["Garden", "Kitchen", "Office", "Workshop"]
GOODS = ["Bucket", "Candle", "Clamp", "Funnel", "Jug", "Kettle", "Ladle", "Lamp", "Ruler", "Sieve", "Vase"]
REGIONS = ["North", "North East", "South", "East", "West"]


def customers(random: Random, count: int) -> list[Json]:
    names = zip(random.sample(GIVEN_NAMES, count), random.sample(SURNAMES, count), strict=True)
    return [
        {
            "name": f"{given} {surname}",
            "email": f"{surname.lower()}{random.randint(10, 99)}@example.com",
            "phone": f"555-01{random.randint(10, 99)}",
            "plan": random.choice(PLANS[1:]),
            # The first one differs from the form's default.
            "newsletter": number == 0 or random.random() < 0.5,
        }
        for number, (given, surname) in enumerate(names)
    ]


def customer_task(random: Random, count: int) -> Task:
    wanted = customers(random, count)
    fault = open_fixture("Customer Desk", plans=PLANS)
    wording = "In Customer Desk, add the customer {name}: email {email}, phone {phone}, on the {plan} plan, "
    requests = [
        wording.format_map(customer) + f"{'with' if customer['newsletter'] else 'without'} the newsletter."
        for customer in wanted
    ]
    return Task(requests, lambda: fault([*wanted]))


def form(random: Random) -> Task:
    """Text fields, a choice and a checkbox"""
    return customer_task(random, 1)


def form_repeat(random: Random) -> Task:
    """The form five times, one request at a time"""
    return customer_task(random, 5)


def coexistence(random: Random) -> Task:
    """The form, while someone types in another app"""
    task, typist = customer_task(random, 1), Typist()
    prompt = task.requests[0] + " I am typing in another window meanwhile, so do not disturb me."
    return Task([prompt], lambda: typist.fault() or task.fault())


def bulk_entry(random: Random) -> Task:
    """Ten records from one request"""
    items = [
        {
            "item": name,
            "quantity": random.randint(2, 240),
            "shelf": random.choice(SHELVES),
            "fragile": random.random() < 0.4,
        }
        for name in random.sample(GOODS, 10)
    ]
    fault = open_fixture("Stock Book", shelves=SHELVES)
    lines = [
        "- {item}: quantity {quantity}, shelf {shelf}".format_map(item)
        + (", fragile" if item["fragile"] else "")
        for item in items
    ]
    prompt = "\n".join(["In Stock Book, add these ten items, in this order:", *lines])
    return Task([prompt], lambda: fault([*items]))


def large_table(random: Random) -> Task:
    """Total one region in 200 rows; the answer field comes after 1,000 cells"""
    sales = [
        (f"S-{4001 + row}", random.choice(SURNAMES), random.choice(REGIONS), random.choice(GOODS), amount)
        for row, amount in enumerate(random.choices(range(12, 990), k=200))
    ]
    region = random.choice(REGIONS)
    total = sum(sale[4] for sale in sales if sale[2] == region)
    fault = open_fixture("Sales Ledger", sales=sales)
    prompt = f"In Sales Ledger, add up the amounts of all sales in the {region} region, and submit the total."
    return Task([prompt], lambda: fault([str(total)]))


def signup_recovery(random: Random) -> Task:
    """A dialog comes 2 s late, with a name that must be used"""
    customer = customers(random, 1)[0]
    taken = customer["name"].split()[1].lower()
    offered = f"{taken}_{random.choice(GOODS).lower()}{random.randint(100, 999)}"
    fault = open_fixture("Book Club", taken=taken, offered=offered)
    prompt = (
        f"In Book Club, create an account with the username {taken} and the email {customer['email']}, "
        "accepting the club rules. If that username is not free, use the one that the club offers."
    )
    return Task([prompt], lambda: fault([{"username": offered, "email": customer["email"]}]))
