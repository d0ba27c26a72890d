"""Numbered tiles that are only drawn. It records each one that is clicked."""

from tasks.apps.kit import DATA, Gdk, record, run
from tasks.apps.paint import WHITE, Box, Pen, fill, surface, write

WHOLE = Box(0, 0, 580, 380)
COLOURS = [0xF6C9C4, 0xC8E6C9, 0xC5DCF5, 0xF7E7B0, 0xDDCDF0]
TILES = {
    number: Box(20 + place % 4 * 140, 20 + place // 4 * 120, 120, 100)
    for place, number in enumerate(DATA["numbers"])
}
picked: set[int] = set()


def draw(pen: Pen) -> None:
    fill(pen, WHOLE, WHITE)
    for number, box in TILES.items():
        fill(pen, box, 0x24476B if number in picked else COLOURS[number % len(COLOURS)])
        write(pen, str(number), box.x + 37, box.y + 58, 24, WHITE if number in picked else 0)


def press(event: Gdk.Event) -> None:
    for number, box in TILES.items():
        if event.type == Gdk.EventType.BUTTON_PRESS and box.holds(event):
            picked.add(number)
            record(number)


run("Tile Board", surface(WHOLE, draw, button_press=press), margin=0)
