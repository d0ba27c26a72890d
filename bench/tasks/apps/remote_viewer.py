"""A picture of another computer, in small type. It records each code that is released."""

from tasks.apps.kit import DATA, Gdk, GLib, record, run
from tasks.apps.paint import WHITE, Box, Pen, fill, surface, write

TYPE_SIZE, COLUMN_WIDTH, ROW_HEIGHT, STEP = 11, 150, 24, 40
WHOLE = Box(0, 0, 720, 420)
ICONS = {
    name: Box(30, 30 + row * 90, 80, 70) for row, name in enumerate(["Payroll", "Shipments", "Printers"])
}
SCROLL_BAR, CODE_BOX, RELEASE = Box(0, 300, 720, 14), Box(20, 335, 180, 26), Box(220, 335, 90, 26)
SHEET_WIDTH = len(DATA["columns"]) * COLUMN_WIDTH


class Remote:
    def __init__(self) -> None:
        self.screen = "desktop"
        self.left = 0.0
        self.code = ""
        self.is_typing = False
        self.status = ""
        self.area = surface(
            WHOLE,
            self.draw,
            button_press=self.press,
            motion_notify=self.drag,
            scroll=self.scroll,
            key_press=self.key,
        )

    def draw(self, pen: Pen) -> None:
        fill(pen, WHOLE, 0x2B4A63 if self.screen == "desktop" else WHITE)
        if self.screen == "desktop":
            for name, box in ICONS.items():
                fill(pen, Box(box.x + 10, box.y, 44, 38), 0xE3B64F)
                write(pen, name, box.x + 4, box.y + 58, TYPE_SIZE, WHITE)
            write(pen, self.status, 20, 395, TYPE_SIZE, WHITE)
        elif self.screen == "loading":
            write(pen, "Loading, please wait", 300, 210, TYPE_SIZE)
        else:
            self.draw_shipments(pen)

    def draw_shipments(self, pen: Pen) -> None:
        fill(pen, Box(0, 0, WHOLE.width, 28), 0x2B4A63)
        write(pen, "Warehouse shipments", 20, 18, TYPE_SIZE, WHITE)
        for row, cells in enumerate([DATA["columns"], *DATA["rows"]]):
            top = 44 + row * ROW_HEIGHT
            shade = 0xD9DEE3 if row == 0 else WHITE if row % 2 else 0xF1F3F5
            fill(pen, Box(0, top, WHOLE.width, ROW_HEIGHT), shade)
            for column, text in enumerate(cells):
                write(pen, text, 20 + column * COLUMN_WIDTH - self.left, top + 16, TYPE_SIZE)
        share = WHOLE.width / SHEET_WIDTH
        fill(pen, SCROLL_BAR, 0xE4E4E4)
        fill(pen, SCROLL_BAR._replace(x=self.left * share, width=WHOLE.width * share), 0x9A9A9A)
        fill(pen, CODE_BOX, 0xFFF6CC if self.is_typing else 0xECECEC)
        hint = "" if self.is_typing else "Type here"
        write(pen, self.code or hint, CODE_BOX.x + 8, CODE_BOX.y + 17, TYPE_SIZE)
        fill(pen, RELEASE, 0xCFE0F2)
        write(pen, "Release", RELEASE.x + 23, RELEASE.y + 17, TYPE_SIZE)
        write(pen, self.status, 20, 395, TYPE_SIZE)

    def press(self, event: Gdk.Event) -> None:
        if event.type != Gdk.EventType.BUTTON_PRESS:
            return
        if self.screen == "shipments":
            self.is_typing = CODE_BOX.holds(event)
            self.drag(event)
            if RELEASE.holds(event):
                self.release()
        elif self.screen == "desktop" and ICONS["Shipments"].holds(event):
            self.screen, self.status = "loading", ""
            GLib.timeout_add(2000, self.finish_loading)
        elif self.screen == "desktop" and any(box.holds(event) for box in ICONS.values()):
            self.status = "This account may not open that."

    def finish_loading(self) -> None:
        self.screen = "shipments"
        self.area.queue_draw()

    def release(self) -> None:
        if self.code:
            record(self.code)
        self.status = f"Sent {self.code} to the gate." if self.code else "Enter a code first."
        self.code = ""

    def move_to(self, left: float) -> None:
        if self.screen == "shipments":
            self.left = round(min(max(left, 0), SHEET_WIDTH - WHOLE.width))

    def drag(self, event: Gdk.Event) -> None:
        if SCROLL_BAR.holds(event):
            self.move_to(event.x / WHOLE.width * SHEET_WIDTH - WHOLE.width / 2)

    def scroll(self, event: Gdk.Event) -> None:
        steps = {Gdk.ScrollDirection.LEFT: -STEP, Gdk.ScrollDirection.RIGHT: STEP}
        if event.state & Gdk.ModifierType.SHIFT_MASK:
            steps |= {Gdk.ScrollDirection.UP: -STEP, Gdk.ScrollDirection.DOWN: STEP}
        self.move_to(self.left + steps.get(event.direction, 0))

    def key(self, event: Gdk.Event) -> None:
        name = Gdk.keyval_name(event.keyval)
        if not self.is_typing:
            self.move_to(self.left + {"Left": -STEP, "Right": STEP}.get(name, 0))
        elif name == "Return":
            self.release()
        elif name == "BackSpace":
            self.code = self.code[:-1]
        elif event.string.isprintable():
            self.code += event.string


run("Remote Viewer", Remote().area, margin=0)
