"""The user's own pasteboard."""

from .apps.pasteboard import text_item


def test_the_pasteboard_is_read_and_written_unless_it_is_concealed(start):
    mac = start(pasteboard=[text_item("hunter2") | {"org.nspasteboard.ConcealedType": ""}])
    refusal = mac.fail("await gb.readClipboard()")
    assert "marked as secret" in refusal and "hunter2" not in refusal
    mac.run('await gb.writeClipboard("für dich 🙂")')
    assert [it["items"] for it in mac.journal("pasteboardWritten")] == [[text_item("für dich 🙂")]]
    assert mac.value("await gb.readClipboard()") == "für dich 🙂"
