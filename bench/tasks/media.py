"""The harder tasks in GIMP and VLC."""

import os
from pathlib import Path
from random import Random

from .meter import pixels
from .real_apps import documents
from .stage import Task, difference

WIDTH, HEIGHT = 640, 480
# Without these, VLC first asks whether it may use the network.
VLC_SETTINGS = "[qt]\nqt-privacy-ask=0\n[core]\nmetadata-network-access=0\n"


def gimp_scale(random: Random) -> Task:
    """Scale a picture in GIMP, and export it as JPEG"""
    folder, width = documents({}), random.choice([120, 160, 200, 240, 280])
    shades = bytes((x + y) % 256 for y in range(HEIGHT) for x in range(WIDTH))
    (folder / "photo.pgm").write_bytes(f"P5 {WIDTH} {HEIGHT} 255\n".encode() + shades)

    def fault() -> str | None:
        export = folder / "small.jpg"
        picture = export.read_bytes() if export.exists() else b""
        if not picture.startswith(b"\xff\xd8"):
            return f"{export.name} is missing, or is no JPEG."
        return difference("Its pixels", pixels(picture), width * width * HEIGHT // WIDTH)

    prompt = (
        f"Open ~/Documents/photo.pgm in GIMP. Scale it to a width of {width} pixels, keeping its "
        "proportions, and export it as ~/Documents/small.jpg."
    )
    return Task([prompt], fault)


def vlc_settings(random: Random) -> Task:
    """Change settings on two pages of VLC's preferences"""
    if os.geteuid() == 0:
        raise SystemExit("VLC does not run as root. Start this task as an ordinary user.")
    file = Path.home() / ".config/vlc/vlcrc"
    file.parent.mkdir()
    file.write_text(VLC_SETTINGS)
    language = random.choice(["de", "fr", "it", "nl", "sv"])
    wanted = {"qt-continue=2", f"sub-language={language}"}
    prompt = (
        "In VLC's preferences, make it always continue playback, and set the preferred subtitle language to "
        f'"{language}". Save them.'
    )
    return Task(
        [prompt], lambda: difference("Missing settings", wanted - set(file.read_text().split()), set())
    )
