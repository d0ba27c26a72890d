"""What is scrolled out of view in a GTK 3 pane."""

from harness import eventually
from harness.pads import open_pad


def test_fields_below_the_fold_are_found_and_hidden_things_are_not(desktop):
    pane = open_pad(desktop, "gtk_pane.py", title="Pane")
    desktop.fail('await app.expect("Field 19", {gone: true, timeout: 0})')
    desktop.run("""
        for (const label of ["Front page", "Kept row"]) await app.expect(label, {timeout: 0});
        for (const label of ["Back page", "Folded note", "Unrevealed note", "Filtered row"])
            await app.expect({role: "text", label}, {gone: true, timeout: 0});""")
    desktop.run('await app.fill({"Field 2": "two", "Field 20": "twenty"})')
    assert (pane["Field 2"], pane["Field 20"]) == ("two", "twenty")
    desktop.run('await app.typeText("Field 3", "up"); await app.typeText("Field 18", "down")')
    pane.shows("Field 18", "down")
    assert pane["Field 3"] == "up"


def test_thunar_s_shortcuts_are_used_far_down_their_pane(desktop):
    desktop.bind(desktop.open("thunar", title="Thunar"))
    desktop.run("""
        await app.menu("Edit > Preferences");
        await app.click({role: "tab", label: "Shortcuts"}, {timeout: 20000});
        await app.scroll(await app.center("Close Window"), 60);
        await app.settle();
        await app.expect({role: "button", label: "Clear", nth: 30}, {timeout: 0});
        const [x, y, width, height] = (await app.scrollTo({role: "button", label: "Ctrl+H"})).frame;
        const clearButton = [x + width + 15, y + height / 2];
        await app.click(clearButton);
        await app.click({role: "button", label: "Close"});
        await app.quit();""")
    saved = desktop.home / ".config/Thunar/accels.scm"
    cleared = '\n(gtk_accel_path "<Actions>/ThunarWindow/show-hidden" "")'
    eventually(lambda: saved.exists() and cleared in saved.read_text())
