"""Every task by name. Each function sets its task up, and returns the requests and the check."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from . import drawn, forms, mail, media, office, page, real_apps
from .stage import Task


class Entry(NamedTuple):
    set_up: Callable[[Random], Task]
    packages: list[str]


WITNESS = ["wmctrl", "python3-gi gir1.2-atspi-2.0"]
FIXTURE = ["wmctrl", "python3-gi gir1.2-gtk-3.0"]
DRAWN = [*FIXTURE, "python3-gi-cairo", "tesseract-ocr"]
WRITER, CALC, IMPRESS = ([f"libreoffice-{app}", "libreoffice-gtk3"] for app in ("writer", "calc", "impress"))

TASKS = {
    "calculator": Entry(real_apps.calculator, [*WITNESS, "gnome-calculator"]),
    "edit": Entry(real_apps.edit, [*WITNESS, "mousepad"]),
    "rename": Entry(real_apps.rename, [*WITNESS, "thunar", "tesseract-ocr"]),
    "setting": Entry(real_apps.setting, [*WITNESS, "mousepad"]),
    "form": Entry(forms.form, FIXTURE),
    "canvas": Entry(drawn.canvas, DRAWN),
    "form-repeat": Entry(forms.form_repeat, FIXTURE),
    "bulk-entry": Entry(forms.bulk_entry, FIXTURE),
    "large-table": Entry(forms.large_table, FIXTURE),
    "remote-desktop": Entry(drawn.remote_desktop, DRAWN),
    "signup-recovery": Entry(forms.signup_recovery, FIXTURE),
    "coexistence": Entry(forms.coexistence, [*FIXTURE, "xdotool"]),
    "writer-terms": Entry(office.writer_terms, WRITER),
    "writer-format": Entry(office.writer_format, WRITER),
    "writer-table": Entry(office.writer_table, WRITER),
    "calc-summary": Entry(office.calc_summary, CALC),
    "calc-export": Entry(office.calc_export, CALC),
    "impress-slide": Entry(office.impress_slide, IMPRESS),
    "gimp-scale": Entry(media.gimp_scale, ["gimp", "libatk-adaptor", "libgail-common"]),
    "mail-draft": Entry(mail.mail_draft, ["thunderbird"]),
    "vlc-settings": Entry(media.vlc_settings, ["vlc"]),
    "calc-to-writer": Entry(office.calc_to_writer, [*CALC, "libreoffice-writer"]),
    "mail-to-calc": Entry(mail.mail_to_calc, [*CALC, "thunderbird"]),
    "page-to-calc": Entry(page.page_to_calc, [*CALC, "chromium"]),
}
