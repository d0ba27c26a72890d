"""Drawing for the apps that have no tree."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tasks.apps.kit import Gdk, Gtk

# A cairo context.
Pen = Any
WHITE, INK = 0xFFFFFF, 0x1A1A1A


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def holds(self, event: Gdk.Event) -> bool:
        return bool(0 <= event.x - self.x < self.width and 0 <= event.y - self.y < self.height)


def use(pen: Pen, colour: int) -> None:
    pen.set_source_rgb(*(part / 255 for part in colour.to_bytes(3)))


def fill(pen: Pen, box: Box, colour: int) -> None:
    use(pen, colour)
    pen.rectangle(*box)
    pen.fill()


def write(pen: Pen, text: str, x: float, baseline: float, size: int, colour: int = INK) -> None:
    use(pen, colour)
    pen.select_font_face("DejaVu Sans")
    pen.set_font_size(size)
    pen.move_to(x, baseline)
    pen.show_text(text)


def surface(whole: Box, draw: Callable[[Pen], None], **handlers: Callable[[Gdk.Event], None]) -> Gtk.Widget:
    """`handlers` are named after signals, such as `button_press`. Each is followed by a redraw."""
    area = Gtk.DrawingArea(can_focus=True, width_request=whole.width, height_request=whole.height)
    masks = Gdk.EventMask
    area.add_events(masks.BUTTON_PRESS_MASK | masks.BUTTON_MOTION_MASK | masks.SCROLL_MASK)
    area.connect("draw", lambda _, pen: draw(pen))

    def handle(_: Gtk.Widget, event: Gdk.Event, handler: Callable[[Gdk.Event], None]) -> bool:
        handler(event)
        area.queue_draw()
        return True

    for name, handler in handlers.items():
        area.connect(f"{name.replace('_', '-')}-event", handle, handler)
    return area
