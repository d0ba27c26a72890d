"""A whole form, and the files that a page is given."""

import json

import pytest

FORM = """<title>Order</title><form id=form>
<label>Name <input name=name></label> <label>Email <input name=email type=email></label>
<label>Password <input name=password type=password></label>
<label>Plan <select name=plan><option>Free<option>Team</select></label>
<label><input name=terms type=checkbox> Terms</label> <label>Photo <input name=photo type=file></label>
<div id=host></div><iframe title=Payment src="PAYMENT"></iframe><button>Order</button></form>
  <p id=outcome></p>
<script>
host.attachShadow({mode: "open"}).innerHTML = "<label>Coupon <input></label>";
let card;
onmessage = (event) => (card = event.data);
form.onsubmit = async (event) => {
  event.preventDefault();
  if (!confirm("Place the order?")) return;
  const fields = Object.fromEntries(new FormData(form));
  report({...fields, photo: await fields.photo.text(),
    coupon: host.shadowRoot.querySelector("input").value, card});
  outcome.textContent = "Thank you";
};
</script>"""


@pytest.fixture
def photo(configure, tmp_path):
    folder = tmp_path / "given"
    folder.mkdir()
    (folder / "me.txt").write_text("a face")
    configure(files={"allow": [str(folder)]})
    return folder / "me.txt"


def test_eight_fields_take_two_calls_and_few_bytes(desktop, site, photo):
    payment = site.page(
        """<label>Card <input oninput="parent.postMessage(value, '*')"></label>""", "/pay", "bank"
    )
    url = site.page(FORM.replace("PAYMENT", payment))
    script = f"""
        await tab.fill({{Name: "Ada", Email: "ada@example.com", Password: "hunter2",
          Plan: "Team", Terms: true,
          Photo: "{photo}", Coupon: "SPRING", Card: "4242"}});
        await tab.click("Order");
        await (await tab.dialog()).accept();
        await tab.waitFor("Thank you");
        await tab.getAXState();
    """
    replies = desktop.run(f'const tab = await gb.openTab("{url}")') + desktop.run(script)
    print(len(replies.encode()), replies)
    typed = {
        "name": "Ada",
        "email": "ada@example.com",
        "password": "hunter2",
        "coupon": "SPRING",
        "card": "4242",
    }
    site.hears([typed | {"plan": "Team", "terms": "on", "photo": "a face"}])
    assert "Thank you" in replies
    assert "hunter2" not in replies
    assert len(replies.encode()) < 2000


def test_uploads_keep_to_the_allowed_files(desktop, site, show, photo, tmp_path):
    show("""<input type=file id=unseen hidden multiple onchange="take(this)">
        <input type=file aria-label=One onchange="take(this)">
          <input type=file aria-label=Folder webkitdirectory>
        <button onclick="pick()">Attach</button><button>Idle</button><script>
        function take(input) {
          report([...input.files].map((file) => file.name));
          input.value = "";
        }
        function pick() {
          const input = Object.assign(document.createElement("input"),
            {type: "file", onchange: () => take(input)});
          input.click();
        }
        </script>""")
    secret, link, other = tmp_path / "secret.txt", photo.with_name("link.txt"), photo.with_name("b.txt")
    secret.write_text("secret")
    other.write_text("b")
    link.symlink_to(secret)
    both = json.dumps([str(photo), str(other)])
    for path in [secret, link]:
        assert "files.allow" in desktop.fail(f'await tab.upload("One", "{path}")')
        assert "files.allow" in desktop.fail(f'await tab.setValue("One", "{path}")')
    assert "not a plain file" in desktop.fail(f'await tab.upload("One", "{photo.parent}")')
    assert "takes a folder" in desktop.fail(f'await tab.upload("Folder", "{photo}")')
    assert "takes one file" in desktop.fail(f'await tab.upload("One", {both})')
    assert "No file chooser opened" in desktop.fail(f'await tab.upload("Idle", "{photo}")')
    assert "upload(target, paths)" in desktop.run('await tab.click("Attach"); await tab.getAXState()')
    desktop.run(f"""
        await tab.upload("One", "{photo}"); await tab.upload("Attach", ["{other}"]);
        await tab.upload({{css: "#unseen"}}, {both});
    """)
    site.hears([["me.txt"], ["b.txt"], ["me.txt", "b.txt"]])
    assert "upload" in desktop.cli("log", "-n", "1").text
