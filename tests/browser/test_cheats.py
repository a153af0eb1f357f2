"""The check, end to end, against tests/support/cheating_site.py. test_audit.py has more."""

import re
import sys

import pytest
from django.conf import settings
from playwright.sync_api import expect

from benchmarks.processes import Site


@pytest.fixture(scope="module")
def cheating_site(browser):
    site = Site(settings.DATA_DIR)
    site.command = [sys.executable, "-m", "tests.support.cheating_site", str(site.port)]
    with site:
        yield site


@pytest.fixture
def sit_with(sit, cheating_site):
    def open_table(cheat, name):
        headers = {"X-Cheat": cheat, "X-Game": f"{cheat} {name}"}
        return sit(name, site=cheating_site, extra_http_headers=headers)

    return open_table


def assert_failed(table, why):
    expect(table.button("Check failed")).to_be_visible()
    expect(table.page.locator("#checked")).to_contain_text(why)


@pytest.mark.parametrize("name", ["classic", "casino", "custom"])
def test_the_same_site_passes_when_it_is_honest(sit_with, name):
    table = sit_with("honest", name)
    table.play(2)
    if name != "classic":
        table.new_shoe()
    expect(table.mark).to_have_text("✓")
    assert table.counts == ["2 rounds verified"]


def test_a_site_that_may_choose_between_its_shuffle_and_the_api_gets_no_tick(sit_with):
    table = sit_with("deals_fairly_only_when_it_wins", "classic")
    for _ in range(6):
        table.set_seed("mine")
        table.play()
        expect(table.mark).to_have_text("?")
    from_the_api, shuffled = table.counts
    assert "from the Deck of Cards API" in from_the_api
    assert "in place of the API" in shuffled


def test_a_promised_shuffle_that_the_api_replaces_is_counted_apart(sit_with):
    table = sit_with("turns_to_the_api_unannounced", "classic")
    table.play(2)
    expect(table.mark).to_have_text("?")
    assert table.counts == ["2 rounds not checked: a promised shuffle was replaced by the API"]


def test_a_shoe_with_no_cards_hides_nothing(sit_with):
    table = sit_with("honest", "casino")
    table.play()
    table.page.context.set_extra_http_headers({"X-Cheat": "shows_a_shoe_with_no_cards"})
    table.page.evaluate("localStorage.clear()")
    table.page.reload()
    assert_failed(table, "changed a table")


def test_a_stacked_shoe_that_never_ends(sit_with):
    table = sit_with("honest", "casino")
    table.play()
    table.new_shoe()
    expect(table.mark).to_have_text("✓")
    table.page.context.set_extra_http_headers({"X-Cheat": "stacks_an_endless_shoe"})
    table.play()
    expect(table.mark).to_have_text("♠")
    table.play(3)
    assert_failed(table, "KS more often than the shoe holds it")


def test_a_refused_new_shoe(sit_with):
    table = sit_with("refuses_a_new_shoe", "casino")
    table.play()
    table.new_shoe()
    assert_failed(table, "refused a move")


def test_a_refused_hit(sit_with):
    table = sit_with("refuses_a_helpful_hit", "classic")
    while not table.page.get_by_role("alert").count():
        table.hurry("#deal, #hit:not([data-off])")
    table.finish()
    assert_failed(table, "refused a move")


def test_chips_taken_in_a_live_shoe(sit_with):
    table = sit_with("takes_five_chips_each_round", "casino")
    table.play()
    chips = float(table.page.locator("#bank b").inner_text())
    assert_failed(table, f"You should have {chips + 5:g} chips")


def test_chips_taken_between_two_shoes(sit_with):
    table = sit_with("takes_chips_between_shoes", "casino")
    table.play()
    table.new_shoe()
    expect(table.mark).to_have_text("✓")
    table.hurry("#deal")
    assert_failed(table, "You should have")


def test_a_failure_stays_on_show_until_it_is_looked_at(sit_with):
    table = sit_with("ignores_the_players_seed", "simple")
    table.play()
    table.page.context.set_extra_http_headers({"X-Game": "honest from now on"})
    table.play(4)
    assert_failed(table, "The seeds deal")
    expect(table.see_check()).to_have_text("This round fails the check")
    table.page.get_by_role("link", name="Back to the table").click()
    expect(table.mark).to_have_text("✓")
    assert table.counts == ["4 rounds verified", "1 round failed the check"]


def test_a_shuffle_that_replaces_a_refused_one_does_not_pass(sit_with):
    table = sit_with("refuses_a_shuffle_and_offers_another", "classic")
    table.play(2)
    expect(table.mark).to_have_text("?")
    table.play(3)
    expect(table.mark).to_have_text("✓")
    assert table.counts[1] == "1 round not confirmed: another shuffle was dropped"


def test_the_site_cannot_suggest_the_players_seed(sit_with):
    table = sit_with("suggests_the_players_seed", "classic")
    table.play()
    expect(table.page.locator("#felt")).to_have_attribute("data-seed", re.compile("^[0-9a-z]{9,}$"))
    expect(table.mark).to_have_text("✓")
