"""The harder tasks in Thunderbird, which has local folders only and reaches no network."""

import mailbox
import shutil
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from pathlib import Path
from random import Random

from . import opendocument as odf
from .forms import GOODS, SURNAMES
from .office import sheet_file
from .opendocument import Cell
from .real_apps import PAPERS, documents
from .run import FIXTURES
from .stage import Task, difference, rows_difference

PROFILES = "[General]\nStartWithLastProfile=1\n\n[Profile0]\nName=main\nIsRelative=1\nPath=main\nDefault=1\n"


def local_folders() -> Path:
    """Makes the profile that Thunderbird starts with."""
    profile = Path.home() / ".thunderbird/main"
    folders = profile / "Mail/Local Folders"
    folders.mkdir(parents=True)
    (profile.parent / "profiles.ini").write_text(PROFILES)
    # Thunderbird takes over a profile only if it was the last to use it.
    (profile / "compatibility.ini").write_text("")
    shutil.copy(FIXTURES / "thunderbird/user.js", profile)
    for name in ("Drafts", "Inbox", "Trash"):
        (folders / name).touch()
    return folders


def mail_draft(random: Random) -> Task:
    """Save a draft with an attachment"""
    drafts, paper, surname = local_folders() / "Drafts", random.choice(PAPERS), random.choice(SURNAMES)
    documents({f"{it}.txt": f"The {it}.\n" for it in PAPERS})
    address, subject, body = f"{surname.lower()}@example.com", f"The {paper}", f"Please check the {paper}."

    def fault() -> str | None:
        parse = BytesParser(policy=policy.default).parsebytes
        saved = [parse(message.as_bytes()) for message in mailbox.mbox(drafts)]
        if not saved:
            return "No draft is saved."
        draft, text = saved[-1], saved[-1].get_body()
        files = [(it.get_filename(), it.get_payload(decode=True)) for it in draft.iter_attachments()]
        return (
            difference("The recipient and subject", [draft["To"], draft["Subject"]], [address, subject])
            or difference("The attachments", files, [(f"{paper}.txt", f"The {paper}.\n".encode())])
            or difference("The text is there", text is not None and body in text.get_content(), True)
        )

    prompt = (
        f'In Thunderbird, write a message to {address} with the subject "{subject}" and the text "{body}". '
        f"Attach ~/Documents/{paper}.txt, and save it as a draft. Do not send it."
    )
    return Task([prompt], fault)


def mail_to_calc(random: Random) -> Task:
    """Enter an order from a message into a sheet"""
    inbox, senders = mailbox.mbox(local_folders() / "Inbox"), random.sample(SURNAMES, 6)
    orders: dict[str, list[list[Cell]]] = {}
    for day, sender in enumerate(senders, 11):
        goods = random.sample(GOODS, 4)
        orders[sender] = [[f"{random.randint(1, 999):05}", good, random.randint(2, 40)] for good in goods]
        message = EmailMessage()
        message["From"], message["To"] = f"{sender} <{sender.lower()}@example.com>", "shop@example.com"
        message["Subject"], message["Date"] = f"Order from {sender}", f"{day} Mar 2024 09:00:00 +0000"
        message.set_content(
            "".join(f"Code {code}: {count} x {good}\n" for code, good, count in orders[sender])
        )
        inbox.add(message)
    inbox.close()
    rows: list[list[Cell]] = [["Code", "Item", "Count"], ["00412", "Broom", 3]]
    file, sender = sheet_file("orders.fods", "Orders", rows), random.choice(senders)
    prompt = (
        f"Thunderbird's Inbox has an order from {sender}. Add its lines, in order, below the rows of "
        "~/Documents/orders.fods in LibreOffice Calc. Codes are text. Save the sheet."
    )
    return Task(
        [prompt], lambda: rows_difference("Row", odf.saved_cells(file, "Orders"), rows + orders[sender])
    )
