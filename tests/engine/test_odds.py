import random
from dataclasses import replace
from decimal import Decimal

import pytest

from blackjack import house_rules
from blackjack.cards import DECK, points
from blackjack.odds.chart import basic_strategy
from blackjack.odds.decision import Decision, unseen_cards
from blackjack.odds.values import expected_values
from blackjack.rules import CASINO, CLASSIC, SIMPLE, TABLES, Action
from tests.support.cards import data, play, random_rules
from tests.support.recursion import action_values, split_value

REFERENCE = data("odds")


@pytest.mark.parametrize("rows", REFERENCE["sets"], ids=lambda rows: rows["table"])
def test_reference_values(rows):
    rules = replace(TABLES[rows["table"]], max_hands=2)  # These splits have no resplit.
    full = unseen_cards(rules, [])
    counts = zip("A234567890", full, rows["shoe"] or full, strict=True)
    seen = "".join(rank * (before - left) for rank, before, left in counts)
    for hand, up, expected in rows["rows"]:
        ev = expected_values(Decision.for_hand(rules, hand.split(), up, seen)).ev
        assert {a: ev[a] for a in expected} == pytest.approx(expected, abs=1e-9), (hand, up)


@pytest.mark.parametrize("table", ["classic", "simple", "casino"])
@pytest.mark.parametrize("seed", range(12))
def test_a_plain_recursion_agrees_on_random_shoes(table, seed):
    rules, rng = replace(TABLES[table], max_hands=2), random.Random(seed)
    decision = None
    while not decision or decision.total > 20:
        shoe = rng.sample(DECK * rules.decks, 52 * rules.decks)
        if seed % 3 == 0:  # A pair.
            shoe.insert(1, shoe.pop(next(i for i in range(1, 52) if shoe[i][0] == shoe[0][0])))
        size, gone = 3 if seed % 3 == 1 else 2, rng.randrange(len(shoe) * 3 // 5)
        decision = Decision.for_hand(
            rules, shoe[:size], shoe[3:4] * rules.hole_card, shoe[4 : 4 + gone]
        )
    expected = action_values(table, decision.hand, decision.up, decision.unseen)
    assert expected_values(decision).ev == pytest.approx(expected, abs=1e-9)


def test_a_shoe_that_has_run_out_of_most_values():
    decision = replace(
        Decision.for_hand(CASINO, "33", "0"), unseen=(9, 0, 1, 0, 0, 2, 0, 0, 0, 14), most_hands=2
    )
    expected = action_values("casino", decision.hand, decision.up, decision.unseen)
    assert expected_values(decision).ev == pytest.approx(expected, abs=1e-9)


def test_the_hole_card_and_the_order_of_the_shoe_change_nothing():
    one, other = (
        play(CASINO, f"KD {hole} 0S 6H {top}") for hole, top in [("2C", "5S"), ("QC", "KS")]
    )
    assert Decision.in_round(one) == Decision.in_round(other)


def test_a_split_hand_is_priced_alone_with_the_other_hands_cards_seen():
    ev = expected_values(Decision.in_round(play(CASINO, "6D 0C 8S 8H 3D", "split"))).ev
    alone = expected_values(Decision.for_hand(CASINO, "83", "6", seen="8")).ev
    assert ev == {action: alone[action] for action in ("hit", "stay", "double")}


def test_a_split_is_worth_less_without_the_chips_to_double_after_it():
    rich, poor = (
        expected_values(
            Decision.in_round(
                play(CASINO, "6D 0C 8S 8H", bet=10, chips_before=Decimal(chips_before))
            )
        )
        for chips_before in (30, 29)
    )
    assert poor.ev[Action.SPLIT] < rich.ev[Action.SPLIT] - 0.05


def test_insurance_is_priced_as_the_side_bet_alone():
    round_ = play(CASINO, "AD 9C 5S 6H")
    fresh = expected_values(Decision.in_round(round_))
    assert fresh.ev == pytest.approx({"insure": (96 * 2 - 213) / 309 / 2, "decline": 0})
    assert fresh.best == "decline"
    assert (
        expected_values(Decision.in_round(round_, (0, 12, 12, 0, 0, 0, 0, 0, 0, 0))).best
        == "insure"
    )


def test_the_chance_of_a_bust():
    assert expected_values(Decision.for_hand(CLASSIC, "06", "0")).bust == pytest.approx(
        (3 + 12 + 14) / 49
    )
    assert expected_values(Decision.for_hand(CLASSIC, "A6", "0")).bust == 0
    assert expected_values(Decision.for_hand(SIMPLE, "56", "")).bust == pytest.approx(4 / 50)
    # The dealer has checked, so the hole card is more likely to be one of the 189 bust cards.
    assert expected_values(Decision.for_hand(CASINO, "06", "0")).bust == pytest.approx(
        189 * (1 - 1 / 285) / 308
    )


@pytest.mark.parametrize("rules", [CLASSIC, SIMPLE], ids=["classic", "simple"])
def test_the_edge(rules):
    assert basic_strategy(rules).edge == pytest.approx(REFERENCE["edges"][rules.name], abs=1e-9)


def test_the_casinos_edge():
    assert basic_strategy(CASINO).edge == pytest.approx(
        REFERENCE["edges"]["casino_with_resplits"], abs=1e-7
    )


@pytest.mark.parametrize(
    "rows", data("house-rules")["sets"], ids=lambda rows: str(rows["house_edge"])
)
def test_house_rules_match_the_reference(rows):
    rules = house_rules.from_fields(rows["rules"])
    assert -basic_strategy(rules).edge == pytest.approx(rows["house_edge"], abs=1e-8)
    for hand, up, expected in rows["rows"]:
        ev = expected_values(Decision.for_hand(rules, hand.split(), up)).ev
        assert ev == pytest.approx(expected, abs=1e-9), (hand, up)


@pytest.mark.parametrize("hole", ["peek", "none"])
@pytest.mark.parametrize("hands", [3, 4])
@pytest.mark.parametrize(
    ("card", "up"), [("8", "0"), ("8", "6"), ("A", "0"), ("9", "A"), ("3", "6")]
)
def test_resplits_match_playing_out_every_hand_of_a_small_shoe(hole, hands, card, up):
    fields = house_rules.to_fields(random_rules(random.Random(f"{hole}{hands}{card}{up}")))
    fields |= {"hole": hole, "hands": hands, "rsa": "yes", "surrender": "none"}
    shoe = [3, 0, 0, 0, 0, 0, 0, 7, 6, 11]
    shoe[points(card) - 1] += 4
    decision = replace(
        Decision.for_hand(house_rules.from_fields(fields), card * 2, up), unseen=tuple(shoe)
    )
    expected = split_value(fields, points(card), points(up), shoe)
    assert expected_values(decision).ev[Action.SPLIT] == pytest.approx(expected, abs=1e-9)


def test_a_resplit_is_priced_within_the_hands_and_chips_that_are_left():
    assert Decision.in_round(play(CASINO, "6D 0C 8S 8H 8D", "split")).most_hands == 3
    assert (
        Decision.in_round(play(CASINO, "6D 0C 8S 8H", bet=10, chips_before=Decimal(29))).most_hands
        == 2
    )


def test_the_casinos_chart_is_the_known_basic_strategy():
    def row(*key):
        return " ".join(ranked[0][:2] for ranked in basic_strategy(CASINO).rows[key])

    assert row("hard", 12) == "hi hi st st st hi hi hi hi hi"
    assert row("hard", 16) == "st st st st st hi hi su su su"
    assert row("soft", 18) == "st do do do do st st hi hi hi"
    assert row("pair", 9) == "sp sp sp sp sp st sp sp st st"
