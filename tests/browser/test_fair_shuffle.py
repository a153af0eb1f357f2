import random
import re
from decimal import Decimal
from urllib.parse import urlencode

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from blackjack import house_rules
from blackjack import round as engine
from blackjack.cards import DECK
from blackjack.rules import TABLES, Action
from common.numbers import number
from game.seat import Seat
from game.shoes import Shoe
from game.state import public
from tests.browser.table import Table
from tests.support.cards import data, random_rules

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
      const { isSpent, Round, rulesOf } = await import(url);
      return shoes.map(({ table, moves }) => {
        let round, gone = [];
        return moves.map(({ move, bet, chips, order }) => {
          if (move === "deal") round = new Round(rulesOf(table), chips);
          round = round.after(move, bet, order);
          if (round.phase === "over") gone.push(...order);
          return [round.view(), round.phase === "over" && isSpent(round.rules, gone)];
        });
      });
    }"""
    shoes, expected = zip(*(random_shoe(random.Random(seed)) for seed in range(150)), strict=True)
    assert {each["move"] for shoe in shoes for each in shoe["moves"]} == {"deal", *Action}
    found = sit().page.evaluate(run, [static("js/fairness/replay.js"), shoes])
    for tables, wanted in zip(found, expected, strict=True):
        assert tables == wanted


def random_shoe(chance):
    table = chance.choice(["classic", "simple", "casino", *["custom"] * 3])
    rules = random_rules(chance) if table == "custom" else TABLES[table]
    cards = chance.sample(DECK * rules.decks, 52 * rules.decks)
    # Few ranks on top make many splits, and few chips make actions that can't be paid for.
    ranks = chance.choice(["", "A8K", "A256"])
    cards.sort(key=lambda card: card[0] not in ranks)
    seat = Seat(
        rules, "00", chips=Decimal(chance.choice([12, 1000])), shoe=Shoe(tuple(cards), "api")
    )
    moves, tables = [], []
    while seat.live_shoe and "rebuy" not in seat.legal:
        legal = [move for move in seat.legal if move != "new-shoe"]
        move = chance.choices(legal, [5 if move == "split" else 1 for move in legal])[0]
        bet, chips = min(7, int(seat.chips)), number(seat.chips)
        seat = seat.deal(bet=bet, player_seed="") if move == "deal" else seat.move(move)
        state = public(seat)
        shown = (card for hand in (state.round.dealer, *state.round.hands) for card in hand.cards)
        order = [card.code or "?" for card in sorted(shown, key=lambda card: card.place)]
        moves.append({"move": move, "bet": bet, "chips": chips, "order": order})
        tables.append([{"order": order} | view(state), seat.live_shoe is None])
    stated = {"name": table, "rules": urlencode(house_rules.dump(rules))}
    return {"table": stated, "moves": moves}, tables


def view(state):
    round_, betting = state.round, state.rules.betting
    return {
        "dealer": [code or "?" for code in round_.dealer.codes],
        "hands": [hand.codes for hand in round_.hands],
        "bets": [number(hand.bet) for hand in round_.hands if betting],
        "active": round_.active if round_.split and not round_.winner else -1,
        "offered": [move for move in state.actions if isinstance(move, Action)],
        "winner": round_.winner or "",
        "chips": number(state.chips) if betting else 0,
    }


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
    expect(table.page.locator("#checked")).to_contain_text("when the shoe ends. So far")
    expect(table.mark).to_have_text("♠")
    table.new_shoe()
    expect(table.see_check()).to_have_text(FAIR)
    expect(table.page.locator("#shuffled li")).to_have_count(312)
    expect(table.page.locator("#shuffled .earlier").first).to_be_visible()


def test_a_shoe_passes_when_it_ends_at_the_cut_or_by_a_change_of_rules(sit):
    table = sit("custom")
    table.play()
    table.page.goto("/tables/?decks=1&hole=none")
    table.button("Play these rules").first.click()
    expect(table.mark).to_have_text("✓")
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
    table.play()
    expect(table.mark).to_have_text("✓")
    assert table.counts[-1].startswith("1 change of player")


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


def test_a_shoe_that_is_left_at_a_sign_out_waits_no_longer(sit):
    table = sit("casino")
    table.play()
    table.page.context.clear_cookies(name=re.compile("sessionid|blackjack_"))
    table.page.reload()
    expect(table.page.locator("#counts")).to_contain_text("the shoe's end wasn't seen")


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
    expect(table.page.locator("#findings")).to_contain_text("another device plays")


def test_the_apis_cards_say_that_they_cannot_be_checked_whatever_interrupts_the_deal(sit):
    table = sit(top="KH 7C 0S QD")
    stale = Table(table.page.context.new_page(), "classic")
    table.open_panel()
    expect(table.page.locator("#fairness")).to_contain_text("will come from the Deck of Cards")
    table.button("Close").click()
    table.page.route("**/deal/", lambda route: (route.fetch(), route.abort()), times=1)
    table.button("Deal").click()
    expect(table.page.get_by_role("alert")).to_contain_text("can't be reached")
    for tab in (table, stale):
        tab.press("Deal")
    for tab in (table, stale):
        tab.finish()
        expect(tab.mark).to_have_text("?")
        expect(tab.page.locator("#checked")).to_contain_text("can't be checked")
        assert tab.counts == ["1 round not checked: from the Deck of Cards API"]


def test_a_tick_goes_as_soon_as_other_cards_come(sit):
    table = sit("casino", reduced_motion="no-preference")
    table.play()
    table.new_shoe()
    expect(table.mark).to_have_text("✓")
    table.page.locator("#deal").dispatch_event("click")
    assert table.page.locator(".dealing #fair .mark").inner_text() == "♠"


def test_a_tap_before_the_script_has_loaded_waits_for_it(sit):
    table, held = sit(), []
    table.page.route("**/felt/table.*.js", lambda route: held.append(route))
    table.page.reload(wait_until="commit")
    table.button("Deal").click(no_wait_after=True)
    while not held:
        table.page.wait_for_timeout(20)
    table._answered(held[0].continue_)
    table.finish()
    expect(table.mark).to_have_text("✓")


def test_a_deal_with_no_seed_says_so(sit):
    table = sit()
    table.page.locator("#next").evaluate("form => form.submit()")
    expect(table.page.locator("#felt[data-step='1']")).to_be_visible()
    table.finish()
    expect(table.page.locator("#checked")).to_contain_text("No seed of yours")


def test_the_browsers_rules_match_the_engine_for_several_seats(sit):
    run = """async ([url, rounds]) => {
      const { replayShared, rulesOf } = await import(url);
      return rounds.map(([rules, entry, cards]) => replayShared(rulesOf({ rules }), entry, cards));
    }"""
    rounds, expected = [], []
    for chance in map(random.Random, range(300)):
        rules, ranks = random_rules(chance), chance.choice(["", "A8K"])
        cards = sorted(
            chance.sample(DECK * rules.decks, 52 * rules.decks), key=lambda c: c[0] not in ranks
        )
        chips = [chance.choice([12, 1000]) for _ in range(chance.randint(1, rules.most_seats))]
        end = engine.deal_to(rules, cards, [(7, Decimal(each)) for each in chips])
        while not end.over:
            end = end.seen_from(chance.choice(end.waiting_for))
            end = engine.act(end, chance.choice(end.legal))
        entry = {
            "bets": [7] * len(chips),
            "chips": chips,
            "moves": [[b, a.value] for b, a in end.moves],
        }
        rounds.append([urlencode(house_rules.dump(rules)), entry, cards[: end.drawn]])
        views = map(end.seen_from, range(len(chips)))
        seats = [{"hands": [list(h.cards) for h in v.hands], "net": number(v.net)} for v in views]
        expected.append({"drawn": end.drawn, "dealer": list(end.dealer.cards), "seats": seats})
    assert sit().page.evaluate(run, [static("js/fairness/replay.js"), rounds]) == expected
