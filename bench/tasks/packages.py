"""Which of the packages that a task needs this machine lacks."""

import shutil
import subprocess
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from .run import SYSTEM_PYTHON


def imports(namespace: str, version: str, then: str = "") -> bool:
    code = f"import gi; gi.require_version({namespace!r}, {version!r}); {then}"
    return subprocess.run([SYSTEM_PYTHON, "-c", code], capture_output=True).returncode == 0


def has_library(pattern: str) -> bool:
    return any(any(Path(folder).glob(f"{within}{pattern}")) for folder in LIBRARIES for within in ("", "*/"))


LIBRARIES = ["/usr/lib", "/usr/lib64"]
# By Debian's names. Any other package is known by a program of its own name.
PROBES: dict[str, Callable[[], object]] = {
    "python3-gi gir1.2-atspi-2.0": partial(imports, "Atspi", "2.0"),
    "python3-gi gir1.2-gtk-3.0": partial(imports, "Gtk", "3.0"),
    "python3-gi-cairo": partial(imports, "Gtk", "3.0", "gi.require_foreign('cairo')"),
    "tesseract-ocr": partial(shutil.which, "tesseract"),
    "libreoffice-writer": partial(has_library, "libreoffice/program/libswlo.so"),
    "libreoffice-calc": partial(has_library, "libreoffice/program/libsclo.so"),
    "libreoffice-impress": partial(has_library, "libreoffice/program/libsdlo.so"),
    "libreoffice-gtk3": partial(has_library, "libreoffice/program/libvclplug_gtk3lo.so"),
    "libatk-adaptor": partial(has_library, "gtk-2.0/modules/libatk-bridge.so"),
    "libgail-common": partial(has_library, "gtk-2.0/modules/libgail.so"),
}


def missing(packages: Iterable[str]) -> list[str]:
    return [it for it in packages if not PROBES.get(it, partial(shutil.which, it))()]
