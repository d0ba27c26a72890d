"""Hand-written apps, in the format of `glovebox dump`. Desk.swift in the stand-ins lists the extra keys."""

# Above any pid of Linux, so that the host never has the same one.
PID, EDITOR_PID = 5_000_001, 5_000_002
WINDOW, OTHER_WINDOW = 77, 78
FRAME = [100, 60, 240, 200]
DISPLAY, SEVEN, SLOW, LATE, NOTE, LEVEL, PASSWORD = range(10, 17)
RED = (200, 16, 32)


def element(number, role, frame=None, *, actions=(), settable=(), window=0, **values):
    """Attributes are named without their AX. A string is text, and a list holds elements."""
    kinds = {str: "text", list: "elements", bool: "flag", float: "number", int: "element"}
    attributes = {
        f"AX{name}": value if isinstance(value, dict) else {kinds[type(value)]: value}
        for name, value in ({"Role": role, "Enabled": True} | values).items()
    }
    if frame:
        attributes |= {"AXPosition": {"point": frame[:2]}, "AXSize": {"size": frame[2:]}}
    return {
        "id": number,
        "attributes": attributes,
        "actions": list(actions),
        "settable": list(settable),
        "windowId": window,
    }


def dump(name, pid, windows, elements):
    return {
        "app": {
            "pid": pid,
            "started": 1_700_000_000_000,
            "name": name,
            "bundleId": f"org.example.{name.lower()}",
            "bundlePath": f"/Applications/{name}.app",
        },
        "displays": [{"bounds": [0, 0, 1512, 982], "scale": 2}],
        "windows": [{"pid": pid, "layer": 0, "alpha": 1, "onScreen": True} | window for window in windows],
        "root": 1,
        "elements": elements,
    }


def shows(button, text, **timing):
    change = {"element": DISPLAY, "attribute": "AXValue", "value": {"text": text}}
    return {"element": button, "action": "AXPress", "set": [change], **timing}


def sums(*extra):
    """The app that the agent works in. `extra` elements join its window."""

    def row(position):
        return [110, 70 + 24 * position, 100, 20]

    def button(number, position, label):
        return element(number, "AXButton", row(position), actions=["AXPress"], Description=label, Parent=2)

    controls = [
        element(DISPLAY, "AXTextField", row(0), Description="Display", Value="0", Parent=2),
        button(SEVEN, 1, "Seven"),
        button(SLOW, 2, "Slow"),
        button(LATE, 3, "Late"),
        element(NOTE, "AXTextField", row(4), settable=["AXValue", "AXFocused"], Title="Note", Value=""),
        element(LEVEL, "AXSlider", row(5), settable=["AXValue"], Title="Level", Value=2.0, MaxValue=9.0),
        element(PASSWORD, "AXTextField", row(6), Subrole="AXSecureTextField", Title="PIN", Value="hunter2"),
        *extra,
    ]
    window = element(
        2,
        "AXWindow",
        FRAME,
        window=WINDOW,
        actions=["AXRaise"],
        settable=["AXMain"],
        Subrole="AXStandardWindow",
        Title="Sums",
        Main=True,
        Children=[control["id"] for control in controls],
    )
    root = element(1, "AXApplication", Title="Sums", Windows=[2], Children=[2], MainWindow=2, FocusedWindow=2)
    paint = [{"rect": [20, 30, 40, 10], "colour": RED}]
    app = dump("Sums", PID, [{"id": WINDOW, "bounds": FRAME, "paint": paint}], [root, window, *controls])
    slow = shows(SLOW, "slow", blockMs=1000, result=-25204)
    return app | {"reactions": [shows(SEVEN, "7"), shows(LATE, "late", lateMs=60), slow]}


def editor():
    """The app that the person works in."""
    frame = [600, 60, 400, 300]
    root = element(1, "AXApplication", Windows=[2], MainWindow=2, FocusedWindow=2)
    window = element(2, "AXWindow", frame, window=OTHER_WINDOW, Subrole="AXStandardWindow", Title="Letter")
    return dump("Editor", EDITOR_PID, [{"id": OTHER_WINDOW, "bounds": frame}], [root, window])
