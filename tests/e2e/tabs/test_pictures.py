"""Screenshots and PDFs of a tab."""

import re
import zlib
from pathlib import Path

from PIL import Image

RED, BLUE = (255, 0, 0), (0, 0, 255)


def picture(desktop, options):
    output = desktop.run(f"await tab.getScreenshot({{{options}}})")
    return Image.open(re.search(r"/\S+\.png", output)[0]).convert("RGB")


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 24)}


def drawing(path):
    """The PDF's drawing commands."""
    streams = re.findall(rb"FlateDecode[^>]*>>\s*stream\n(.*?)endstream", Path(path).read_bytes(), re.DOTALL)
    return b"".join(zlib.decompressobj().decompress(stream) for stream in streams)


def test_the_viewport_an_element_and_the_whole_page(desktop, show):
    show("""<body style="margin: 0"><div style="height: 100px; background: red"></div>
        <div id=gap style="height: 1900px"></div>
        <div role=img aria-label=Chart style="width: 200px; height: 100px; background: blue"></div>
        <button style="position: fixed; top: 0" onclick="gap.style.height = '50000px'">Grow</button>""")
    desktop.run("await (await tab.window()).resize(600, 400)")
    view = picture(desktop, "")
    assert (view.size, view.getpixel((300, 50))) == ((600, 400), RED)
    chart = picture(desktop, 'region: "Chart"')
    assert (chart.size, colours(chart)) == ((200, 100), {BLUE})
    page = picture(desktop, "fullPage: true")
    assert (page.height, page.getpixel((300, 50)), page.getpixel((100, 2050))) == (2100, RED, BLUE)
    assert "origin at [0, -1700]" in desktop.run("await tab.getScreenshot({fullPage: true})")
    assert "x6000 part of" in desktop.run(
        'await tab.click("Grow"); await tab.getScreenshot({fullPage: true})'
    )
    assert "no window to move" in desktop.fail("await (await tab.window()).minimize()")


def test_frames_that_are_not_approved_are_left_out(desktop, site, show, configure):
    configure(approval="allowlist", allow=[site.origin(), site.origin("friend")])
    hidden = site.page('<body style="background: red">', "/hidden", "other")
    near = site.page('<body style="background: red">', "/near", "a.main")
    friend = site.page(
        f'<body style="background: blue"><iframe src="{hidden}" height=50></iframe>', "/friend", "friend"
    )
    show(f"""<iframe src="{hidden}"></iframe><iframe src="{near}" style="opacity: 1 !important"></iframe>
        <iframe src="{friend}"></iframe><iframe srcdoc="<body style='background: blue'>"></iframe>""")
    for options in ["", "fullPage: true"]:
        assert colours(picture(desktop, options)) & {RED, BLUE} == {BLUE}
    printed = drawing(desktop.value("await tab.pdf()"))
    assert (b"0 0 1 rg" in printed, b"1 0 0 rg" in printed) == (True, False)
    configure()
    assert RED in colours(picture(desktop, ""))
    assert b"1 0 0 rg" in drawing(desktop.value("await tab.pdf()"))


def test_a_pdf_stays_in_the_state_folder_and_overwrites_nothing(desktop, show):
    show("<title>../Report</title>Words")
    names = ["undefined", '"Report.pdf"', '"../../up"', '"/etc/x"', '".."', '"é".repeat(300)']
    paths = [Path(desktop.value(f"await tab.pdf({{name: {name}, landscape: true}})")) for name in names]
    assert [path.name for path in paths[:5]] == [
        "Report.pdf",
        "Report (2).pdf",
        "up.pdf",
        "etc_x.pdf",
        "page.pdf",
    ]
    (folder,) = {path.parent for path in paths}
    assert folder.name == "downloads"
    assert folder.is_relative_to(desktop.home)
    for path in paths:
        width, height = re.search(rb"MediaBox \[0 0 ([\d.]+) ([\d.]+)", path.read_bytes()).groups()
        assert float(width) > float(height)
    assert "paper" in desktop.fail('await tab.pdf({paper: "B7"})')
