"""What `chooseFile` must do with the dialogs of any toolkit."""

from .waiting import eventually


def check_file_dialogs(desktop, pad, with_folder=True):
    """The pad's buttons Load, Keep and Folder each open a dialog, and it records what they give."""
    folder = desktop.home / "deep down"
    folder.mkdir()
    old, new = folder / "notes.txt", folder / "new.txt"
    for file in (old, folder / "notes.txt.bak"):
        file.touch()
    chosen = []

    def choose(button, path, script):
        desktop.run(script)
        chosen.append([button, str(path)])
        pad.shows("chosen", chosen)

    choose("Load", old, f'await app.click("Load"); await app.chooseFile("{old}")')
    choose("Keep", new, f'await app.click("Keep"); await app.chooseFile("{new}")')
    assert "replace: true" in desktop.fail(f'await app.click("Keep"); await app.chooseFile("{old}")')
    assert pad["chosen"] == chosen
    choose("Keep", old, f'await app.chooseFile("{old}", {{replace: true}})')
    if with_folder:
        choose("Folder", folder, f'await app.click("Folder"); await app.chooseFile("{folder}")')


def own_system_bus(desktop):
    """A setting for `env`. The portal and KDE would look for services on the machine's system bus."""
    return f"DBUS_SYSTEM_BUS_ADDRESS={desktop.env['DBUS_SESSION_BUS_ADDRESS']}"


def start_portal(desktop):
    """The private desktop starts no portal of its own accord."""
    parts = {"xdg-desktop-portal-gtk": "impl.portal.desktop.gtk", "xdg-desktop-portal": "portal.Desktop"}
    ask = ["dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/"]
    for program, name in parts.items():
        desktop.spawn("env", "XDG_CURRENT_DESKTOP=GNOME", own_system_bus(desktop), f"/usr/libexec/{program}")
        question = [*ask, "org.freedesktop.DBus.NameHasOwner", f"string:org.freedesktop.{name}"]
        eventually(lambda question=question: "true" in desktop.tool(*question))
