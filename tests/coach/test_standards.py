"""Basic strategy and perfect play, as standards to be judged by."""

import itertools
import random
import re
from dataclasses import replace

import numpy as np
import pytest
from bson import ObjectId

from blackjack import house_rules
from blackjack.odds.chart import basic_strategy
from blackjack.odds.dealer import Removed, stay_gain
from blackjack.odds.decision import Decision, unseen_cards
from blackjack.rules import CASINO, CLASSIC, SIMPLE, Action
from coach.advice.judges import advise
from coach.advice.standard import Standard
from coach.review import grades
from coach.strategy import reasons
from game import records
from game.house_wording import PRESETS
from game.seat import Seat
from tests.support.by_chart import chart_play
from tests.support.cards import random_rules
from tests.support.player import FETCH, JSON, Player

pytestmark = pytest.mark.django_db
FIVES_GONE = "5H 5C 5S 5D KS  4H 4C 4S 4D 9S  KH 7C 0S 6D"


def figures(player, standard=""):
    return player.client.get("/review/", {"standard": standard}, headers=JSON).json()


@pytest.fixture
def sixteen(db, deck):
    """Hard 16 against a ten, with no surrender, after small cards have left the shoe."""
    deck.top = FIVES_GONE
    player = Player("custom")
    player.do("rules", surrender="none")
    player.do("deal", "stay", "deal", "stay", "deal", bet=20)
    return player


@pytest.mark.parametrize(
    "rules",
    [CLASSIC, SIMPLE, CASINO, house_rules.from_fields({"decks": 1, "hole": "none", "rsa": "yes"})],
    ids=lambda rules: rules.name,
)
def test_a_thousand_rounds_by_the_published_chart_give_no_mistake(client, rules):
    query = {"table": rules.name} | (house_rules.to_fields(rules) if rules.name == "custom" else {})
    published = client.get("/strategy/", query, headers=JSON).json()["chart"]
    rng, seat, decisions = random.Random(1), Seat.new(rules), 0
    for _ in range(1000):
        seat = replace(seat, next_seed=rng.randbytes(32).hex()).deal(bet=1, player_seed="")
        while not seat.round.over:
            seat = seat.move(chart_play(published, seat.round))
        judged = grades.moments(records.record(ObjectId(), seat), Standard.BASIC)
        assert [moment.advice.comment for moment in judged if moment.advice.cost] == []
        decisions += len(judged)
    assert decisions > 1000


def test_basic_ignores_the_shoe_and_says_so_while_perfect_shows_it(sixteen):
    page = sixteen.client.get(sixteen.url + "hint/", headers=FETCH).text
    assert 'suggested" id="hit"' in page
    assert "The cards already dealt favour standing this time." in page
    assert "−10.69" in page  # Hitting, from a full shoe, at a bet of 20.
    chosen = sixteen.client.post("/coach/?next=/table/custom/", {"standard": " Perfect"})
    assert (chosen.url, chosen.cookies["standard"]["max-age"]) == ("/table/custom/", 365 * 86400)
    page = sixteen.client.get(sixteen.url + "hint/", headers=FETCH).text
    assert 'suggested" id="stay"' in page
    assert "the chart says hit, but the cards that are left change that" in page
    assert "<b>5</b>×4" in page


def test_under_perfect_every_judging_screen_shows_what_had_gone(sixteen):
    sixteen.client.cookies.load({"standard": "perfect", "coach": "on"})
    shown = [sixteen.post("stay", FETCH)]
    url = f"/review/{sixteen.state['round']}/"
    shown += [sixteen.client.get(url + more) for more in ("", "try/0/", "try/0/?choice=hit")]
    assert all("<b>5</b>×4" in page.text for page in shown)


def test_the_two_standards_count_the_same_rounds_differently(casino, deck):
    deck.top = "0H 0C 0S 0D JH JC JS JD QH QC QS QD KH KC KS KD  " * 2 + "4H 7C 0S 2D"
    casino.do(*["deal", "stay"] * 9)
    assert figures(casino) == {"rounds": 9, "decisions": 9, "mistakes": 0, "pending": 0}
    assert figures(casino, "perfect")["mistakes"] == 1
    assert casino.client.get("/review/?standard=best").status_code == 400


def test_a_play_that_is_better_for_those_very_cards_is_right_too(classic, deck):
    deck.top = "KH 7C 4S 5D 7H"
    for last in ("stay", "hit"):
        stored = classic.do("deal", "hit", last)["round"]
        classic.finish()
        advice = classic.client.get(f"/review/{stored}/").context["moments"][1].advice
        assert (advice.right, advice.verdict) == ("hit", "Right")
        assert "standing is better still" in advice.aside


def test_that_holds_even_when_the_shoe_agrees_with_the_chart():
    advice = advise(Decision.for_hand(CASINO, "457", "0", "0" * 6), Standard.BASIC, Action.STAY)
    assert (advice.verdict, "so it is right too" in advice.aside) == ("Right", True)


def test_a_close_play_is_no_mistake(casino, deck):
    deck.top = "4H 7C 7S 5D 5S"
    round_id = casino.do("deal", "hit", "stay")["round"]
    assert 'class="badge close">Close' in casino.client.get(f"/review/{round_id}/").text
    assert figures(casino)["mistakes"] == 0


def test_a_decision_after_a_hint_counts_neither_way(classic, deck):
    deck.top = "KH 7C 0S QD AS"
    classic.do("deal")
    for _twice in range(2):
        classic.client.get(classic.url + "hint/")
    classic.do("hit", "stay")
    assert figures(classic) == {"rounds": 1, "decisions": 1, "mistakes": 0, "pending": 0}
    classic.do("deal", "hit", "stay")
    assert figures(classic) == {"rounds": 2, "decisions": 3, "mistakes": 1, "pending": 0}


def test_the_choice_leads_back_only_to_this_site(client):
    for back, url in (("//example.org/", "/table/casino/"), ("/review/", "/review/")):
        assert client.post(f"/coach/?next={back}", {"standard": "basic"}).url == url
    assert client.post("/coach/", {"standard": "lucky"}).status_code == 400


@pytest.mark.parametrize(
    ("rules", "row", "up", "allowed", "words"),
    [
        (
            CASINO,
            ("hard", 14),
            4,
            list(Action),
            "Stand on hard 13 to 16 against 2 to 6: the dealer",
        ),
        (CASINO, ("hard", 12), 2, list(Action), "Hit hard 12 against 2 or 3: only a ten-value"),
        (CASINO, ("hard", 11), 6, ["hit", "stay"], "Hit hard 11 or less against any card when you"),
        (CASINO, ("pair", 8), 1, list(Action), "Split a pair of 8s against any card"),
        (PRESETS[0].rules, ("hard", 17), 1, list(Action), "Surrender hard 17 against an ace"),
        (PRESETS[0].rules, ("soft", 19), 6, list(Action), "Double on soft 13 to 19 against 6"),
        (
            PRESETS[4].rules,
            ("pair", 8),
            10,
            list(Action),
            "Hit a pair of 8s against 10 or ace: a d",
        ),
        (SIMPLE, ("hard", 11), 0, list(Action), "Hit hard 11 or less: if you stand"),
    ],
)
def test_some_reasons(rules, row, up, allowed, words):
    assert reasons.reason(rules, basic_strategy(rules), row, up, allowed).startswith(words)


@pytest.mark.parametrize(
    "rules", [CLASSIC, SIMPLE, *(random_rules(random.Random(seed)) for seed in range(8))]
)
def test_every_reason_is_true_under_its_rules(rules):
    """Each sentence is read back, and checked against the chart and the dealer's own odds."""
    found, shoe = basic_strategy(rules), np.array(unseen_cards(rules, []))
    none = Removed.of(np.zeros((1, 10), int))
    busts = {up: (stay_gain(rules, up, shoe, none, np.array([16]))[0] + 1) / 2 for up in found.ups}
    spots = itertools.product(found.rows, found.ups, [list(Action), ["hit", "stay"]])
    for row, up, allowed in spots:
        text = reasons.reason(rules, found, row, up, allowed)
        rule, cause = text.replace("ace", "11").split(": ")
        hands, _, against = rule.partition(" when")[0].partition(" against ")
        numbers = [int(n) for n in re.findall(r"\d+", hands)]
        low, high = 0 if "less" in hands else numbers[0], 21 if "more" in hands else numbers[-1]
        named = [int(n) for n in re.findall(r"\d+", against)] or [0, 11]
        ups = [u for u in found.ups if named[0] <= (11 if u == 1 else u) <= named[-1]]
        rows = (
            [row]
            if row[0] == "pair"
            else [r for r in found.rows if r[0] == row[0] and low <= r[1] <= high]
        )
        assert (row in rows, up in ups) == (True, True), text
        for other, at in itertools.product(rows, ups):
            worth = found.values[other][found.ups.index(at)]
            best = max((action for action in worth if action in allowed), key=worth.get)
            assert text.lower().startswith(best.replace("stay", "stand")), (text, other, at)
            assert "busts often" not in cause or busts[at] > 1 / 3, text
            assert "usually make" not in cause or busts[at] < 1 / 3, text
            assert "favourite" not in cause or worth[best] > 0, text
