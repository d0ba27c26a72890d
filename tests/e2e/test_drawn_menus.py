"""Menus in apps that have no tree, judged by the files that the apps save."""

import re

from harness import eventually
from harness.user import User

NO_BUS = ["env", "AT_SPI_BUS_ADDRESS=unix:path=/nowhere", "DBUS_SESSION_BUS_ADDRESS=unix:path=/nowhere"]
LONG = ("--timeout", "80000")


def bind_without_tree(desktop, app):
    desktop.run(f"const app = await gb.getApp({{windowId: {app.window}}}, {{emit: false}})")
    assert "no accessibility tree" in desktop.run("await app.getAXState()")
    has_bar = 'async () => (await app.menus({emit: false})).some(menu => menu.label === "Edit")'
    desktop.run(f"await app.waitFor({has_bar}, {{timeout: 60000}})", *LONG)


def test_gimp_flips_a_picture_through_a_submenu(desktop):
    picture = desktop.home / "dots.pgm"
    picture.write_text("P2 4 1 255 0 80 160 240\n")
    bind_without_tree(desktop, desktop.open("gimp", "--no-splash", picture, title="[dots]"))

    missing = desktop.fail('await app.menu("Image > Transform > Flip")', *LONG)
    assert '"Flip Horizontally", "Flip Vertically"' in missing and "open:" not in missing
    # This theme draws a disabled item as brightly as any other.
    assert "looks disabled" in desktop.fail('await app.menu("Select > None")', *LONG)

    desktop.run('await app.menu("Image > Transform > Flip Horizontally")', *LONG)
    desktop.run('await app.menu("File > Overwrite dots.pgm")', *LONG)
    eventually(lambda: list(picture.read_bytes()[-4:]), [240, 160, 80, 0])


def test_a_menu_is_pictured_and_clicked_outside_its_window_behind_the_user(desktop):
    file = desktop.home / "letter.txt"
    file.write_text("hello")
    app = desktop.open(*NO_BUS, "featherpad", file, title=file.name)
    desktop.xdotool("windowmove", app.window, 100, 100, "windowsize", "--sync", app.window, 600, 300)
    bind_without_tree(desktop, app)
    with User(desktop).typing():
        assert "open: a menu at [" in desktop.run(
            'await app.click({ocr: "Edit"}); await app.waitFor({ocr: "Paste Date and Time"})'
        )
        caption = desktop.run("await app.getScreenshot()")
        window, whole = map(int, re.search(r"image \d+x(\d+) — screenshot of a \d+x(\d+)", caption).groups())
        assert window < desktop.value('await app.center({ocr: "Paste Date and Time"})')[1] < whole
        desktop.run('await app.click({ocr: "Paste Date and Time"})')

        assert "looks disabled" in desktop.fail('await app.menu("Edit > Cut")', *LONG)
        assert "opened no submenu" in desktop.fail('await app.menu("Edit > Select All > Twice")', *LONG)
        # A menu bar that had kept the keyboard would swallow this.
        desktop.run('await app.typeText(" zzz "); await app.menu("File > Save")', *LONG)
        eventually(file.read_text, lambda text: re.fullmatch(r".*\d:\d\d.* zzz hello\n?", text))


def test_jedit_s_menus_are_used_although_it_draws_them_inside_its_window(desktop):
    file = desktop.home / "notes.txt"
    file.write_text("quiet words")
    app = desktop.open("jedit", "-nosplash", file, title=file.name)
    # Java gives keys to whichever of its windows has the focus.
    desktop.xdotool("windowactivate", "--sync", desktop.window("jEdit Help").window)
    bind_without_tree(desktop, app)

    desktop.run('await app.click({ocr: "Edit"}); await app.waitFor({ocr: "Select All"}, {timeout: 20000})')
    desktop.run('await app.menu("Edit > Select All"); await app.menu("Edit > Text > To Upper Case")', *LONG)
    missing = desktop.fail('await app.contextMenu([300, 200], "Shout")', *LONG)
    assert '"Paste Previous"' in missing and "may still be open" not in missing
    desktop.run('await app.click([300, 200]); await app.pressKey("mod+s")')
    eventually(lambda: file.read_text().strip(), "QUIET WORDS")
