import functools
import math
from random import Random

import pytest

from blackjack import house_rules
from blackjack.cards import DECK, count_by_value, points
from blackjack.counting.count import Count, running_count
from blackjack.counting.curves import INSURANCE, swapped
from blackjack.counting.indices import HiLo
from blackjack.odds.chart import basic_strategy, row_of
from blackjack.odds.decision import Decision, unseen_cards
from blackjack.rules import CASINO, Action
from tests.support.cards import data, random_rules


@functools.cache
def hilo(**fields):
    return HiLo(house_rules.from_fields(fields))


def test_the_tags():
    assert [running_count([rank]) for rank in "A234567890JQK"] == [
        -1,
        *[1] * 5,
        *[0] * 3,
        *[-1] * 4,
    ]
    assert Count.of(unseen_cards(CASINO, ["5S", "2H", "KD"])) == (1, 309)


@pytest.mark.parametrize(
    ("count", "true"),
    [((0, 312), 0), ((1, 311), 0), ((-1, 311), -1), ((6, 156), 2), ((6, 157), 1), ((-6, 156), -2),
     ((-6, 155), -3)],
)  # fmt: skip
def test_the_true_count_is_rounded_down(count, true):
    assert Count(*count).true == true


def test_there_is_no_minus_zero():
    assert math.copysign(1, Count.of(count_by_value(DECK)).exact) == 1


@pytest.mark.parametrize(
    ("count", "allowed"),
    [((6, 104), [2, 3, 4]), ((-6, 104), [-4, -3]), ((0, 60), [0]), ((1, 27), [0, 1, 2])],
)
def test_an_estimate_half_a_deck_out(count, allowed):
    assert list(Count(*count).allowed) == allowed


def test_the_indices_are_within_1_of_the_published_ones():
    published = data("indices")
    ours = {(i.row, i.up, i.action, i.instead_of): i.at for i in hilo(surrender="none").indices}
    assert ours[INSURANCE, 1, "insure", "decline"] == published["insurance"]
    for index in published["indices"]:
        kind, number = index["hand"].split()
        row = kind, points(number) if kind == "pair" else int(number)
        at = ours[row, points(index["dealer"]), index["action"], index["instead_of"]]
        assert abs(at - index["at"]) <= 1, index


def test_they_depend_on_the_rules_and_insurance_gains_most():
    def at(row, up, **fields):
        return next(i.at for i in hilo(**fields).indices if (i.row, i.up) == (row, up))

    assert at(("hard", 11), 1, soft17="hit") < 0 < at(("hard", 11), 1)
    assert at(INSURANCE, 1, decks=1) < at(INSURANCE, 1)
    gains = [index.gain for index in hilo().indices]
    assert (hilo().indices[0].row, gains) == (INSURANCE, sorted(gains, reverse=True))
    assert sum(gains[:20]) > 0.8 * sum(gains)


@pytest.mark.parametrize(
    ("hand", "up", "plays"),
    [
        ("05", "0", {-1: "hit", 0: "surrender", 6: "surrender"}),
        ("0A4", "0", {0: "hit", 3: "hit", 4: "stay"}),
        ("54", "2", {0: "hit", 1: "double"}),
        ("432", "2", {1: "hit", 30: "hit"}),
    ],
)
def test_an_index_applies_only_where_its_action_is_legal(hand, up, plays):
    assert {true: hilo().play(Decision.for_hand(CASINO, hand, up), true) for true in plays} == plays


@pytest.mark.parametrize("fields", [{}, {"surrender": "none"}, {"decks": 1}, {"decks": 2}])
def test_a_long_16_against_a_ten_stands_from_0_or_before(fields):
    sixteen = Decision.for_hand(house_rules.from_fields(fields), "754", "0")
    assert [hilo(**fields).play(sixteen, true) for true in (-4, 0)] == ["hit", "stay"]


def test_a_shoe_between_those_worked_out_has_nearly_the_values_read_for_it():
    assert Count.of(unseen_cards(CASINO, gone=swapped(2))) == (20, 312)
    for hand, up in (("09", "6"), ("54", "7"), ("A7", "2"), ("99", "7")):
        decision = Decision.for_hand(CASINO, hand, up)
        row = ("pair", 9) if hand == "99" else ("soft" if "A" in hand else "hard", decision.total)
        exact = basic_strategy(CASINO, swapped(2)).values[row][decision.up - 2]
        assert hilo().values(decision, 3) == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_under_any_rules_each_index_is_where_the_play_changes(seed):
    found = HiLo(random_rules(Random(seed)))
    ranks = "A234567890"
    hands = (first + second for first in ranks for second in ranks if {first, second} != {"A", "0"})
    openings = {row_of(Decision.for_hand(found.rules, hand, "5")): hand for hand in hands}
    for index in found.indices:
        assert {index.action, index.instead_of} <= set(found.rules.actions)
        if not index.lacking and (hand := openings.get(index.row)):
            decision = Decision.for_hand(found.rules, hand, ranks[index.up - 1])
            plays = [found.play(decision, at) for at in (index.at - 1, index.at)]
            assert plays == [index.instead_of, index.action]
    assert found.play(Decision.for_hand(found.rules, "0K", "0"), 0) is Action.STAY


def test_the_cut_changes_no_index():
    assert hilo(dealt=50).indices == hilo(dealt=90).indices


def test_a_player_with_the_best_few_plays_basic_strategy_elsewhere():
    found, actions = hilo(), (Action.HIT, Action.STAY)
    place = next(n for n, i in enumerate(found.ranked) if (i.row, i.up) == (("hard", 12), 3))
    without, with_it = (
        found.plays(("hard", 12), 3, actions, found.ranked[:n]) for n in (place, place + 1)
    )
    assert set(without) == {Action.HIT}
    assert with_it == found.plays(("hard", 12), 3, actions, None) == ["hit"] * 12 + ["stay"] * 9
