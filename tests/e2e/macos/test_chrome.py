"""Chrome driven as an app, judged by what its page holds."""

import pytest


@pytest.fixture
def chrome(live):
    """Its page's tree is already on."""
    live.desk.chrome.shows_page = True
    return live.use(live.desk.chrome)


def test_the_first_read_waits_for_the_pages_tree(live):
    assert '"Customer"' in live.bind("Google Chrome")
    live.assert_undisturbed()


@pytest.mark.parametrize("call", ['select("Country", "Norway")', 'fill({Country: "Norway"})'])
def test_a_choice_in_a_select(live, chrome, call):
    live.run(f"await app.{call}")
    assert chrome.country.chosen == "Norway"
    live.assert_undisturbed()


def test_a_missing_choice_lists_the_real_ones(live, chrome):
    failure = live.fail('await app.select("Country", "Peru")')
    assert all(choice in failure for choice in chrome.country.choices)
    assert chrome.country.chosen == "Denmark"
    live.assert_undisturbed()


@pytest.mark.parametrize(
    ("field", "value"), [("Customer", "Åse Ødegård"), ("Quantity", "12"), ("Delivery", "2027-03-14")]
)
def test_a_value_reaches_the_page(live, chrome, field, value):
    live.run(f'await app.setValue("{field}", "{value}")')
    assert getattr(chrome, field.lower()).committed == value
    live.assert_undisturbed()


def test_typed_text_reaches_the_page(live, chrome):
    live.run('await app.typeText("Customer", " else")')
    assert chrome.customer.committed == "Nobody else"
    live.assert_undisturbed()


def test_a_tab_needs_no_approval_of_its_browser_and_keeps_to_its_site(live, chrome):
    live.configure(approval="allowlist", allow=["user-browser", "https://shop.test"])
    assert "is not approved" in live.fail('await gb.getApp("Google Chrome")')
    live.run(
        'var tab = await gb.getTab({title: "Order"}); await tab.fill({Customer: "Ada", Country: "Norway"})'
    )
    assert (chrome.customer.committed, chrome.country.chosen) == ("Ada", "Norway")
    assert "approved only the tabs" in live.fail('await tab.pressKey("mod+l")')
    chrome.page.fixed.update(AXURL="https://bank.test/hush", AXTitle="hush")
    told = live.fail("await tab.getAXState()") + live.run("await gb.listTabs({all: true})")
    assert "(not approved) — https://bank.test" in told and "hush" not in told
    live.assert_undisturbed()
