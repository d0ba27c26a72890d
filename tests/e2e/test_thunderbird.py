"""Thunderbird, judged by the draft and the search folder that it saves."""

from harness import eventually
from harness.thunderbird import make_profile
from harness.user import User


def test_a_body_is_filled_and_a_folder_is_picked(desktop):
    profile = make_profile(desktop.home)
    (desktop.home / "notes.txt").write_text("Some notes")
    (desktop.home / "more.txt").write_text("Some more")
    # The folder's name gains a count once it is selected.
    (profile / "Mail/Local Folders/Trash").write_text(
        "From - Mon Mar 11 09:00:00 2024\nSubject: Old\n\nGone\n"
    )
    desktop.bind(desktop.open("thunderbird", "--offline", "--profile", profile, title="Local Folders"))
    # Thunderbird may open no list in one of its windows while another has the real focus.
    User(desktop)
    desktop.run('await app.waitFor("Read messages", {timeout: 20000})')
    assert "collapsed branch" in desktop.fail('await app.click("Trash", {timeout: 0})')
    desktop.run('await app.select({role: "tree"}, "Trash")')
    desktop.window("Trash - ")
    desktop.run('await app.select({role: "tree", nth: 0}, ["Local Folders", "Work", "Invoices"])')
    desktop.window("Invoices - ")
    printed = desktop.run(r"""
        await app.pressKey("mod+n");
        await app.waitFor("Message body", {timeout: 20000});
        await app.select({role: "button", label: "Attach"}, /^File/);
        await app.chooseFile("~/notes.txt");
        await app.click({role: "button", label: "Attach"});
        await app.chooseFile("~/more.txt");
        await app.fill({To: "jo@example.com", Subject: "Hello", "Message body": "Dear Jo\nThanks"});
        await app.select("Choose a paragraph format", "Heading 2");
        await app.click({role: "button", label: "Save"});
        await app.getAXState();""")
    assert "no effect" not in printed
    drafts = profile / "Mail/Local Folders/Drafts"
    eventually(drafts.read_text, lambda text: "<p>Dear Jo</p>" in text and "<h2>Thanks</h2>" in text)
    for part in ("To: jo@example.com\n", 'filename="notes.txt"', 'filename="more.txt"'):
        assert part in drafts.read_text()

    desktop.run("""
        await app.menu("Edit > Find > Search Messages", {window: 0});
        await app.waitFor("Search subfolders", {timeout: 20000});""")
    picker = '{role: "combo box", label: "Search for messages in:"}'
    assert '"Local Folders > Work > Invoices"' in desktop.fail(f'await app.select({picker}, "Receipts")')
    desktop.run(f"""
        await app.select({picker}, ["Local Folders", "Work"]);
        await app.select({picker}, "Invoices");
        await app.click("Save as Search Folder");
        await app.waitFor("Name:", {{timeout: 20000}});
        await app.fill({{"Name:": "Found"}});
        await app.click({{role: "button", label: "Create"}});""")
    searches = profile / "virtualFolders.dat"
    scope = "scope=mailbox://nobody@Local%20Folders/Work/Invoices\n"
    eventually(lambda: searches.exists() and scope in searches.read_text())


def test_a_message_reads_as_a_document(desktop):
    lines = [f"Line {number} of the letter" for number in range(120)]
    message = desktop.home / "letter.eml"
    body = "".join(f"<p>{line}</p>\n" for line in lines)
    message.write_text(f"From: jo@example.invalid\nSubject: Long letter\nContent-Type: text/html\n\n{body}")
    command = ("thunderbird", "--offline", "--profile", make_profile(desktop.home), "-file", message)
    app = desktop.open(*command, title="Long letter")
    desktop.run(f"const app = await gb.getApp({{windowId: {app.window}}}, {{emit: false}})")
    desktop.run(f'await app.waitFor("{lines[0]}", {{timeout: 20000}})')
    assert desktop.value('await app.text({role: "document"})').splitlines() == ["Long letter", *lines]
