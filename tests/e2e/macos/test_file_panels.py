"""`chooseFile` with the open and save panels, judged by the document and by the files."""

import pytest

from harness import eventually

QUIRKS = {
    "in the background": {"panel_hears_background_shortcuts": True},
    "deaf in the background": {},
    "the service's": {"remote_save_panel": True},
}
SAVE = 'await app.menu("File > Save"); '
OPEN = 'await app.menu("File > Open"); '


def write_untitled(mac):
    """Gives a folder that the panel does not start in."""
    mac.use(mac.desk.textedit).main_window.page.insert("Words.")
    folder = mac.desk.home / "deep down"
    folder.mkdir()
    return folder


def files(mac):
    found = [*mac.desk.documents.iterdir(), *(mac.desk.home / "deep down").iterdir()]
    return {str(path.relative_to(mac.desk.home)): path.read_text() for path in found}


def assert_user_was_spared(mac, quirks, result):
    if quirks == "in the background":
        mac.assert_undisturbed()
    else:
        mac.assert_handed_back(result)


@pytest.mark.parametrize("quirks", QUIRKS)
def test_a_sheet_saves_into_another_folder(start_live, quirks):
    live = start_live(**QUIRKS[quirks])
    folder = write_untitled(live)
    result = live.run(f'{SAVE} await app.chooseFile("{folder}/plan ü.txt")')
    assert files(live) == {"deep down/plan ü.txt": "Words."}
    assert_user_was_spared(live, quirks, result)


@pytest.mark.parametrize("quirks", ["in the background", "the service's"])
def test_a_file_is_replaced_only_when_told(start_live, quirks):
    live = start_live(**QUIRKS[quirks])
    taken = write_untitled(live) / "taken.txt"
    taken.write_text("kept")
    assert "replace: true" in live.fail(f'{SAVE} await app.chooseFile("{taken}")')
    assert files(live) == {"deep down/taken.txt": "kept"}
    live.run(f'await app.chooseFile("{taken}", {{replace: true}})')
    assert files(live) == {"deep down/taken.txt": "Words."}


@pytest.mark.parametrize("quirks", ["in the background", "the service's"])
def test_a_window_opens_only_a_file_that_it_accepts(start_live, quirks):
    live = start_live(**QUIRKS[quirks])
    folder, editor = write_untitled(live), live.desk.textedit
    for name in ("notes.txt", "photo.png"):
        (folder / name).write_text(name)
    assert "does not exist" in live.fail(f'{OPEN} await app.chooseFile("{folder}/none.txt")')
    assert "does not accept" in live.fail(f'await app.chooseFile("{folder}/photo.png")')
    result = live.run(f'await app.chooseFile("{folder}/notes.txt")')
    eventually(lambda: [window.title for window in editor.windows], ["notes.txt", "Untitled"])
    assert editor.main_window.path == folder / "notes.txt"
    assert_user_was_spared(live, quirks, result)


def test_nothing_is_saved_by_a_panel_that_stays_in_its_folder(start_live):
    live = start_live(panel_hears_background_shortcuts=True, panel_stays_put=True)
    folder = write_untitled(live)
    assert 'shows the folder "Documents"' in live.fail(f'{SAVE} await app.chooseFile("{folder}/plan.txt")')
    assert files(live) == {}
