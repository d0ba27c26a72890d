"""The open and save dialogs of current GTK."""

from harness.desktop import FIXTURES
from harness.file_dialogs import check_file_dialogs
from harness.pads import open_recording

from .conftest import CACHE_HOME, PYTHONS, WITHOUT_OPENGL


def test_each_dialog_is_finished(desktop, gtk):
    # conda-forge's 4.22 comes with its schemas uncompiled, and the dialog aborts without them.
    schemas = CACHE_HOME / "glovebox/gtk-4.22/share/glib-2.0/schemas"
    desktop.tool(schemas.parents[2] / "bin/glib-compile-schemas", "--targetdir", desktop.home, schemas)
    command = [
        *WITHOUT_OPENGL,
        f"GSETTINGS_SCHEMA_DIR={desktop.home}",
        *PYTHONS[gtk],
        FIXTURES / "pads/gtk4_files.py",
    ]
    check_file_dialogs(desktop, open_recording(desktop, *command, title="Files"))
