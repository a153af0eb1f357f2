import re

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from tests.support.cards import data

FAIR, FAILS = "This round was dealt fairly", "This round fails the check"


def checked(table):
    table.dialog.get_by_role("link", name="Check this round").click()
    return table.page.locator("#verdict")


def test_the_browsers_shuffle_matches_the_vectors(sit):
    run = """async ([url, v]) => {
        const { commitment, shuffle } = await import(url);
        const cards = await shuffle(v.server_seed, v.player_seed, v.decks);
        return [await commitment(v.server_seed), cards.join(" ")];
    }"""
    page = sit().page
    for vector in data("shuffles")["vectors"]:
        found = page.evaluate(run, [static("js/shuffle.js"), vector])
        assert found == [vector["commitment"], vector["cards"]]


def test_one_click_checks_a_round_and_any_change_fails(sit):
    table = sit()
    page = table.page
    table.button("Fair shuffle").click()
    promised = page.locator("#commitment").inner_text()
    assert len(page.get_by_label("Your seed").input_value()) > 10
    page.get_by_label("Your seed").fill("<b>Glück</b> ")
    table.key("Enter")
    table.finish()
    dealt = page.locator(".slot").count()
    verdict = checked(table)
    expect(verdict).to_have_text(FAIR)
    expect(page.get_by_label("Fingerprint")).to_have_value(promised)
    expect(page.locator("#shuffled li")).to_have_count(52)
    expect(page.locator("#shuffled .dealt")).to_have_count(dealt)

    for label in ("The site's seed", "Your seed", "The cards dealt"):
        field = page.get_by_label(label)
        honest = field.input_value()
        field.fill(("2" if honest[0] != "2" else "3") + honest[1:])
        expect(verdict).to_have_text(FAILS)
        field.fill(honest)
        expect(verdict).to_have_text(FAIR)


def test_a_commitment_that_this_browser_did_not_see_does_not_pass(sit):
    table = sit()
    table.page.locator("#commitment").evaluate("shown => shown.textContent = 'f'.repeat(64)")
    table.press("Deal")
    table.finish()
    expect(checked(table)).to_contain_text("can't confirm")


@pytest.mark.parametrize("field", ["server_seed", "player_seed"])
def test_a_site_that_alters_its_claim_fails(sit, field):
    def alter(route):
        page = route.fetch().text()
        forged = re.sub(f'"{field}": "[^"]*"', f'"{field}": "{"0" * 64}"', page)
        route.fulfill(body=forged, content_type="text/html")

    table = sit()
    table.press("Deal")
    table.finish()
    table.page.route("**/check/*/", alter)
    expect(checked(table)).to_have_text(FAILS)


def test_a_casino_shoe_is_checked_once_it_is_retired(sit):
    table = sit("casino")
    for name in ("Deal", "Play again"):
        table.press(name)
        table.finish()
    expect(table.dialog.get_by_role("link", name="Check")).to_have_count(0)
    table.button("Fair shuffle").click()
    table.press("New shoe")
    expect(checked(table)).to_have_text(FAIR)
    expect(table.page.locator("#shuffled li")).to_have_count(312)
    expect(table.page.locator("#shuffled .earlier").first).to_be_visible()
