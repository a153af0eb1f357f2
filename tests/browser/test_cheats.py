"""The browser's check, against a site that cheats: see tests/support/cheating_site.py."""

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


def play_a_shoe(table, name):
    table.set_seed("mine")
    table.play(2)
    if name in ("casino", "custom") and not table.page.locator("#commitment").count():
        table.new_shoe()


@pytest.mark.parametrize("name", ["classic", "casino", "custom"])
def test_the_same_site_passes_when_it_is_honest(sit_with, name):
    table = sit_with("honest", name)
    play_a_shoe(table, name)
    expect(table.mark).to_have_text("✓")


@pytest.mark.parametrize(
    ("cheat", "name", "finding"),
    [
        ("skips_the_first_cards", "classic", "In round 1, the seeds deal"),
        ("skips_a_card_between_rounds", "casino", "In round 2, the seeds deal"),
        ("skips_a_card_in_a_round", "classic", "the seeds deal"),
        ("plays_a_round_unseen", "casino", "more moves than this browser sent"),
        ("swaps_its_seed", "classic", "another shuffle"),
        ("swaps_its_seed_under_the_same_fingerprint", "classic", "gave at the table"),
        ("uses_its_seed_again", "classic", "after showing its seed"),
        ("keeps_its_seed", "classic", "kept its seed secret"),
        ("keeps_its_seed", "casino", "kept its seed secret"),
        ("blames_the_api", "classic", "another shuffle"),
        ("picks_the_players_seed", "classic", "the seeds deal"),
        ("ignores_the_players_seed", "classic", "the seeds deal"),
        ("passes_off_later_rounds_as_the_first", "classic", "after showing its seed"),
        ("deals_other_rules_than_it_prints", "custom", "the seeds deal"),
        ("prints_other_rules_after_the_deal", "custom", "changed in the middle"),
        ("uses_more_decks", "casino", "the seeds deal"),
        ("gives_the_dealer_the_players_cards", "classic", "the seeds deal"),
        ("shows_another_up_card_at_first", "classic", "the seeds deal"),
        ("lets_the_dealer_draw_on", "casino", "the seeds deal"),
        ("stops_the_dealer_early", "simple", "the seeds deal"),
        ("hides_a_good_play", "casino", "didn't follow the rules"),
        ("stakes_more_than_was_bet", "casino", "didn't follow the rules"),
        ("pays_short", "casino", "didn't follow the rules"),
        ("names_the_wrong_winner", "classic", "didn't follow the rules"),
        ("shuffles_early", "casino", "before the cut"),
        ("deals_past_the_cut", "classic", "kept its seed secret"),
    ],
)
def test_a_cheat_fails_the_check(sit_with, cheat, name, finding):
    table = sit_with(cheat, name)
    play_a_shoe(table, name)
    expect(table.button("Check failed")).to_be_visible()
    expect(table.see_check()).to_have_text("This round fails the check")
    expect(table.page.locator("#findings .fail").first).to_contain_text(finding)


def test_a_failure_stays_on_show_until_it_is_looked_at(sit_with):
    table = sit_with("skips_the_first_cards", "simple")
    table.play()
    table.page.context.set_extra_http_headers({"X-Game": "honest from now on"})
    table.play(2)
    expect(table.see_check()).to_have_text("This round fails the check")
    table.page.get_by_role("link", name="Back to the table").click()
    expect(table.mark).to_have_text("✓")


@pytest.mark.parametrize(
    "cheat", ["refuses_a_shuffle_and_offers_another", "shows_a_refused_shuffles_seed"]
)
def test_a_shuffle_that_replaces_a_refused_one_does_not_pass(sit_with, cheat):
    table = sit_with(cheat, "classic")
    table.play(3)
    expect(table.mark).to_have_text("?")
    expect(table.see_check()).to_contain_text("can't confirm")
    expect(table.page.locator("#findings .unknown")).to_contain_text("was dropped")


def test_the_site_cannot_suggest_the_players_seed(sit_with):
    table = sit_with("suggests_the_players_seed", "classic")
    table.play()
    expect(table.page.locator("#felt")).not_to_have_attribute("data-seed", "the site's")
    expect(table.mark).to_have_text("✓")
