"""Every task by name. Each function opens its apps, and returns the requests and the check."""

from collections.abc import Callable
from random import Random

from . import drawn, forms, real_apps
from .stage import Task

TASKS: dict[str, Callable[[Random], Task]] = {
    "calculator": real_apps.calculator,
    "edit": real_apps.edit,
    "rename": real_apps.rename,
    "setting": real_apps.setting,
    "form": forms.form,
    "canvas": drawn.canvas,
    "form-repeat": forms.form_repeat,
    "bulk-entry": forms.bulk_entry,
    "large-table": forms.large_table,
    "remote-desktop": drawn.remote_desktop,
    "signup-recovery": forms.signup_recovery,
    "coexistence": forms.coexistence,
}
