"""A long page is read in part, and lookups still reach all of it."""

import json
import mimetypes
import re
from pathlib import Path

RUST_DOCS = Path("/usr/share/doc/rust-doc/html")


def test_the_vec_page_of_the_rust_docs(desktop, site, configure):
    page = RUST_DOCS / "std/vec/struct.Vec.html"
    for file in [page, *RUST_DOCS.glob("*.css"), *RUST_DOCS.glob("*.js"), *RUST_DOCS.glob("static.files/*")]:
        headers = {"Content-Type": mimetypes.guess_type(file)[0] or "application/octet-stream"}
        site.serve(
            f"/{file.relative_to(RUST_DOCS)}",
            lambda _, file=file, headers=headers: (200, headers, file.read_bytes()),
        )
    first = desktop.run(
        f"const tab = await gb.openTab({json.dumps(site.origin() + '/std/vec/struct.Vec.html')})"
    )
    assert len(first.encode()) < 8000
    assert "A contiguous growable array type" in first
    assert re.search('heading "Blanket Implementations".*off screen', first)
    desktop.run("""const links = await tab.find({role: 'link', label: 'TryInto'}, {all: true});
        await tab.click(links.at(-1))""")
    site.hears(lambda _: site.received("/std/convert/trait.TryInto.html"))


def test_what_leaves_the_view_is_not_removed(desktop, site, show):
    rows = "".join(f"<li>Entry {n} <button onclick='report({n})'>Pick {n}</button>" for n in range(3000))
    first = show(f"""<h1>Log</h1><ul>{rows}</ul><h2>End</h2>
        <div><p>Footer</p><button onclick="document.querySelector('li').remove()"
          style="position: fixed; top: 0; right: 0; padding: 60px">Float</button></div>""")
    assert 'heading "End" [off screen]' in first and '"Float"' in first and "Entry 2999" not in first
    assert "(Outline: 59" in first
    unchanged = "(await tab.waitForChange({timeout: 300})).changed"
    assert desktop.run(unchanged).strip() == "false"
    diff = desktop.run("await tab.click('Pick 2999'); await tab.getAXState()")
    site.hears([2999])
    assert "Entry 2999" in diff and "removed" not in diff
    diff = desktop.run("await tab.click('Float'); await tab.getAXState()")
    assert "removed:" in diff
    assert "Entry 1500" in desktop.run("await tab.text({text: 'Entry 1500'})")
