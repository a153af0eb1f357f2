import random
import re
from decimal import Decimal

import pytest
from django.conf import settings
from django.templatetags.static import static
from playwright.sync_api import expect

from benchmarks.processes import Site
from blackjack import house_rules
from blackjack.rules import TABLES, Action
from common.numbers import number
from game import house_wording
from game.seat import MOVES, Seat
from game.shoes import Shoe
from game.state import public
from tests.browser.table import Table
from tests.support.cards import data
from tests.support.deck_server import reply_with

FAIR, FAILS = "This round was dealt fairly", "This round fails the check"
SEEDS = ("server_seed", "player_seed", "commitment")


def test_the_browsers_shuffle_matches_the_vectors(sit):
    run = """async ([url, v]) => {
        const { commitment, shuffle } = await import(url);
        const cards = await shuffle(v.server_seed, v.player_seed, v.decks);
        return [await commitment(v.server_seed), cards.join(" ")];
    }"""
    page = sit().page
    for vector in data("shuffles")["vectors"]:
        found = page.evaluate(run, [static("js/fairness/shuffle.js"), vector])
        assert found == [vector["commitment"], vector["cards"]]


def test_the_browsers_rules_match_the_engine_on_random_shoes(sit):
    """So that an honest shoe never fails."""
    run = """async ([url, shoes]) => {
      const { Game, rulesOf } = await import(url);
      return shoes.map(({ table, printed, cards, chips, moves }) => {
        let game = new Game(rulesOf(table, printed), cards, chips);
        return moves.map((move) => [(game = game.after(...move)).describe(), game.finished]);
      });
    }"""
    shoes, expected = zip(*(random_shoe(random.Random(seed)) for seed in range(300)), strict=True)
    assert {move for shoe in shoes for move, _ in shoe["moves"]} == set(MOVES)
    found = sit().page.evaluate(run, [static("js/fairness/replay.js"), shoes])
    for tables, wanted in zip(found, expected, strict=True):
        assert tables == wanted


def random_shoe(chance):
    table = chance.choice(["classic", "simple", "casino", *["custom"] * 3])
    fields = {name: chance.choice(choices) for name, choices in house_rules.FIELDS.items()}
    if fields["hole"] == "none":
        del fields["surrender"]
    rules = house_rules.from_fields(fields) if table == "custom" else TABLES[table]
    # Few ranks make many splits, and few chips make actions that can't be paid for.
    ranks = chance.choice(["A234567890JQK", "A8K", "A256"])
    cards = [chance.choice(ranks) + "S" for _ in range(52 * rules.decks)]
    seat = Seat(
        rules, "00", chips=Decimal(chance.choice([12, 1000])), shoe=Shoe(tuple(cards), "api")
    )
    about = house_wording.about(rules)
    printed = " ".join([about.motto, about.small_print, *(words for _, words in about.rules)])
    shoe = {
        "table": table,
        "printed": printed,
        "cards": cards,
        "chips": int(seat.chips),
        "moves": [],
    }
    tables = []
    while seat.live_shoe:
        weights = [{"new-shoe": 0.01 * bool(tables), "split": 5}.get(m, 1) for m in seat.legal]
        move, bet = chance.choices(seat.legal, weights)[0], min(7, int(seat.chips))
        seat = seat.deal(bet=bet, player_seed="") if move == "deal" else seat.move(move)
        shoe["moves"].append([move, bet])
        tables.append([described(public(seat)), seat.live_shoe is None])
    return shoe, tables


def described(state):
    round_ = state.round
    hands = [
        " ".join(code or "?" for code in hand.codes) for hand in (round_.dealer, *round_.hands)
    ]
    if len(round_.hands) > 1 and not round_.winner:
        hands[1 + round_.active] += " *"
    offered = " ".join(move for move in state.actions if isinstance(move, Action))
    chips = str(number(state.chips)) if state.rules.betting else ""
    return "|".join([*hands, offered, round_.winner or "", chips])


def test_a_round_is_checked_by_itself_and_any_change_fails(sit):
    table = sit(size=(390, 664))
    page = table.page
    table.open_panel()
    expect(page.locator("#commitment")).to_be_hidden()
    page.get_by_text("Its fingerprint").click()
    promised = page.locator("#commitment").inner_text()
    assert len(page.get_by_label("Your seed").input_value()) > 10
    page.get_by_label("Your seed").fill("<b>Glück</b> ")
    page.keyboard.press("Enter")
    table.play()
    expect(table.mark).to_have_text("✓")
    dealt = page.locator(".slot").count()
    verdict = table.see_check()
    expect(verdict).to_have_text(FAIR)
    expect(page.get_by_label("Fingerprint")).to_have_value(promised)
    expect(page.get_by_label("Your seed")).to_have_value("<b>Glück</b> ")
    expect(page.locator("#shuffled li")).to_have_count(52)
    expect(page.locator("#shuffled .dealt")).to_have_count(dealt)

    for label in ("The site's seed", "Your seed", "The cards dealt"):
        field = page.get_by_label(label)
        honest = field.input_value()
        field.fill(("2" if honest[0] != "2" else "3") + honest[1:])
        expect(verdict).to_have_text(FAILS)
        field.evaluate("field => field.scrollIntoView({block: 'center'})")
        expect(verdict).to_be_in_viewport(ratio=1)
        field.fill(honest)
        expect(verdict).to_have_text(FAIR)


def test_a_round_that_this_browser_has_no_notes_of_does_not_pass(sit):
    table = sit()
    table.play()
    verdict = table.see_check()
    table.page.evaluate("localStorage.clear()")
    table.page.reload()
    expect(verdict).to_contain_text("can't confirm")


@pytest.mark.parametrize(
    ("field", "lie"),
    [*((seed, f'"{"0" * 64}"') for seed in SEEDS), ("position", 3), ("decks", 2)],
)
def test_a_site_that_alters_its_record_fails(sit, field, lie):
    def alter(route):
        page = route.fetch().text()
        forged = re.sub(rf'"{field}": ("[^"]*"|\d+)', f'"{field}": {lie}', page)
        route.fulfill(body=forged, content_type="text/html")

    table = sit()
    table.play()
    table.page.route("**/check/*/", alter)
    expect(table.see_check()).to_have_text(FAILS)


def test_a_casino_shoe_is_checked_once_it_is_retired(sit):
    table = sit("casino")
    table.play(2)
    expect(table.mark).to_have_text("♠")
    table.new_shoe()
    expect(table.see_check()).to_have_text(FAIR)
    expect(table.page.locator("#shuffled li")).to_have_count(312)
    expect(table.page.locator("#shuffled .earlier").first).to_be_visible()


def test_a_shoe_passes_when_it_ends_at_the_cut_or_by_a_change_of_rules(sit):
    table = sit("custom")
    table.play()
    table.page.goto("/table/custom/rules/?decks=1&hole=none")
    table.button("Play these rules").first.click()
    expect(table.mark).to_have_text("✓")
    table.page.evaluate("localStorage.removeItem('checked custom')")
    table.play()
    while not table.page.locator("#commitment").count():
        table.play()
    expect(table.see_check()).to_have_text(FAIR)
    expect(table.page.locator("#findings")).to_contain_text("1 deck, dealer stands on soft 17")


@pytest.mark.parametrize("name", ["classic", "casino"])
def test_a_deal_in_a_stale_tab_spoils_nothing(sit, name):
    table = sit(name)
    stale = Table(table.page.context.new_page(), name)
    stale.set_seed("another")
    table.press("Deal")
    stale.press("Deal")
    expect(stale.page.get_by_role("alert")).to_contain_text("another tab")
    stale.finish()
    table.page.reload()
    if name == "casino":
        table.play()
        table.new_shoe()
    expect(table.see_check()).to_have_text(FAIR)


def test_a_deal_from_the_page_of_an_earlier_session_is_no_failure(sit):
    table = sit()
    table.page.context.clear_cookies(name=re.compile("sessionid|blackjack_"))
    Table(table.page.context.new_page(), "casino")
    table.press("Deal")
    expect(table.page.get_by_role("alert")).to_contain_text("out of date")
    table.play()
    expect(table.mark).to_have_text("?")
    table.open_panel()
    table.button("Close").click()
    table.play()
    expect(table.mark).to_have_text("✓")


def test_with_storage_blocked_a_round_is_still_checked(sit):
    table = sit()
    table.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    table.page.reload()
    table.play()
    expect(table.mark).to_have_text("✓")


def test_an_answer_that_is_lost_spoils_nothing(sit):
    table = sit()
    table.page.route("**/deal/", lambda route: (route.fetch(), route.abort()))
    table.button("Deal").click()
    table.press("Refresh the table")
    table.finish()
    expect(table.see_check()).to_have_text(FAIR)


def test_rounds_played_elsewhere_are_not_vouched_for_and_are_no_failure(sit):
    table = sit("casino")
    table.play()
    elsewhere = sit("casino", storage_state={"cookies": table.page.context.cookies()})
    elsewhere.play()
    table.page.reload()
    table.play()
    table.new_shoe()
    expect(table.mark).to_have_text("?")
    expect(table.see_check()).to_contain_text("can't confirm")
    expect(table.page.locator("#findings")).to_contain_text("confirms 1 round,")


def test_with_the_api_the_panel_describes_the_next_shuffle(sit, deck_server):
    with Site(
        settings.DATA_DIR, workers=1, DECK_SOURCE="api", DECK_API_URL=deck_server.url
    ) as site:
        table = sit(site=site)
        deck_server.reply = reply_with([])
        table.play()
        expect(table.mark).to_have_text("✓")
        table.open_panel()
        expect(table.page.locator("#fairness")).to_contain_text("will come from the Deck of Cards")
