from base64 import b64encode

from .scenario import NOTE, PID, SEVEN, editor, element, sums

WINDOW, SHEET, CLOSE, BAR, EDIT, MENU, PASTE = 2, *range(30, 36)
USERS = [{"public.png": "AAEC", "public.html": "PGI+"}, {"public.file-url": "Zg=="}]


def changes(button, target, attribute, value):
    change = {"element": target, "attribute": attribute, "value": value}
    return {"element": button, "action": "AXPress", "set": [change]}


def editable_sums():
    """Its window can be moved, closing it brings up a sheet, and Edit > Paste fills the note."""
    app = sums()
    root, window = app["elements"][:2]
    window["settable"] += ["AXPosition", "AXMinimized"]
    window["attributes"]["AXCloseButton"] = {"element": CLOSE}
    root["attributes"] |= {"AXMenuBar": {"element": BAR}, "AXFocusedUIElement": {"element": NOTE}}
    shortcut = {"MenuItemCmdChar": "V", "MenuItemCmdModifiers": 0.0}
    app["elements"] += [
        element(SHEET, "AXSheet", [110, 80, 220, 120], Title="Save?", Parent=WINDOW),
        element(CLOSE, "AXButton", actions=["AXPress"]),
        element(BAR, "AXMenuBar", Children=[EDIT + 10, EDIT]),
        element(EDIT + 10, "AXMenuBarItem", Title="Apple"),
        element(EDIT, "AXMenuBarItem", Title="Edit", Children=[MENU]),
        element(MENU, "AXMenu", Children=[PASTE]),
        element(PASTE, "AXMenuItem", actions=["AXPress"], Title="Paste", **shortcut),
    ]
    app["reactions"] += [
        changes(CLOSE, WINDOW, "AXChildren", {"elements": [SEVEN, SHEET]}),
        changes(PASTE, NOTE, "AXValue", {"text": "naïve"}),
    ]
    return app


def test_a_window_is_moved_and_a_sheet_keeps_it_open(start):
    mac = start(apps=[editable_sums(), editor()])
    mac.bind()
    mac.run("await app.window().move(30, 40); await app.window().minimize(); await app.window().restore()")
    assert "does not let that window be resized" in mac.fail("await app.window().resize(300, 300)")
    assert [(it["attribute"], it["value"]) for it in mac.journal("set")] == [
        ("AXPosition", {"point": [30, 40]}),
        ("AXMinimized", {"flag": True}),
        ("AXMinimized", {"flag": False}),
    ]
    printed = mac.fail("await app.window().close()")
    assert 'stayed open, and dialog 1 "Save?" came up' in printed
    assert [it["element"] for it in mac.journal("perform", "activated")] == [CLOSE]


def test_an_app_is_asked_to_quit_and_may_stay(start):
    mac = start(apps=[sums(), editor() | {"staysOpen": True}])
    mac.bind()
    assert mac.run("await app.quit()").split() == ["true", "quit:", "Sums"]
    assert [it["pid"] for it in mac.journal("askedToQuit")] == [PID]
    mac.bind("Editor")
    assert "false\nEditor did not quit" in mac.run("await app.quit({timeout: 100})")


def test_a_paste_is_seen_to_arrive_and_the_pasteboard_is_put_back(start):
    mac = start(apps=[editable_sums(), editor()], pasteboard=USERS)
    mac.bind()
    mac.run('await app.paste("naïve")')
    assert [it["element"] for it in mac.journal("perform")] == [PASTE]
    assert "shows no sign" in mac.fail('await app.paste("ignored")')
    lent, restored, _, restored_after_failure = (it["items"] for it in mac.journal("pasteboardWritten"))
    markers = {"org.nspasteboard.TransientType": "", "org.nspasteboard.ConcealedType": ""}
    assert lent == [{"public.utf8-plain-text": b64encode("naïve".encode()).decode()} | markers]
    assert restored == restored_after_failure == USERS
    assert all(it["hostOnly"] for it in mac.journal("pasteboardCleared"))
