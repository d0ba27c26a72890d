"""Thunderbird with local folders only, which reaches no network."""

import shutil

from .desktop import FIXTURES

FOLDERS = ["Drafts", "Trash", "Work", "Work.sbd/Invoices"]


def make_profile(home):
    """Gives the profile's folder."""
    profile = home / "thunderbird"
    for name in FOLDERS:
        mailbox = profile / "Mail/Local Folders" / name
        mailbox.parent.mkdir(parents=True, exist_ok=True)
        mailbox.touch()
    shutil.copy(FIXTURES / "thunderbird/user.js", profile)
    return profile
