"""Typing in an app that moves its focus in the middle of the text."""

from types import SimpleNamespace

import pytest

from .apps.text import TextField


class MovingField(TextField):
    """Gives the focus to `heir` once it holds `length` characters."""

    length = heir = None

    def on_edit(self):
        super().on_edit()
        if len(self.text) == self.length:
            self.window.focus(self.heir)


@pytest.fixture
def fields(live):
    form = live.use(live.desk.form)
    name, town = MovingField((20, 12, 120, 22), Title="Name"), MovingField((150, 12, 120, 22), Title="Town")
    digits = [MovingField((300 + 50 * place, 12, 40, 22), Title=f"Digit {place + 1}") for place in range(3)]
    for field, length, heir in [(name, 5, town), (digits[0], 1, digits[1]), (digits[1], 1, digits[2])]:
        field.length, field.heir = length, heir
    with live.desk.lock:
        form.customer.window.add(name, town, *digits)
    yield SimpleNamespace(name=name, town=town, digits=digits)
    live.assert_undisturbed()


def report_late(field, heir, answers):
    """The app names `field` as focused this many more times, once `heir` has the focus."""
    true_answer, late = field.app.attribute, [field] * answers

    def late_answer(name):
        answer = true_answer(name)
        return late.pop() if name == "AXFocusedUIElement" and answer is heir and late else answer

    field.app.attribute = late_answer


def test_typing_stops_where_the_focus_is_taken(live, fields):
    error = live.fail('await app.typeText("Name", "Ada Lovelace")')
    assert (fields.name.text, fields.town.text) == ("Ada L", "")
    assert '"Town", so typing stopped. The first 5 characters went to' in error


def test_a_move_by_tab_that_shows_late_stops_nothing(live, fields):
    report_late(fields.name, fields.town, answers=3)
    live.run(r'await app.typeText("Name", "Ada\tOslo")')
    assert (fields.name.text, fields.town.text) == ("Ada", "Oslo")


def test_a_return_that_moves_nothing_excuses_no_theft(live, fields):
    error = live.fail(r'await app.typeText("Name", "Ada\nLovelace")')
    # Return selects the field's text, so what follows replaces it.
    assert (fields.name.text, fields.town.text) == ("Lovel", "")
    assert '"Town", so typing stopped' in error


def test_a_last_key_that_may_have_left_a_password_is_told(live, fields):
    fields.name.fixed["AXSubrole"] = "AXSecureTextField"
    report_late(fields.name, fields.town, answers=1)
    output = live.run('await app.typeText("Name", "secret")')
    assert fields.name.text + fields.town.text == "secret"
    assert fields.town.text == "t"
    assert "the last key may have followed it" in output


def test_typing_goes_on_in_the_boxes_of_a_code(live, fields):
    assert "Note" not in live.run('await app.typeText("Digit 1", "407")')
    assert [digit.text for digit in fields.digits] == ["4", "0", "7"]
