import random
from decimal import Decimal

import pytest

from blackjack import house_rules
from blackjack.rules import CASINO, TABLES
from game.wording import reason
from tests.support.cards import play, random_rules


def under(**fields):
    return house_rules.from_fields(fields)


def test_fields_go_there_and_back():
    assert under() == CASINO
    for seed in range(200):
        rules = random_rules(random.Random(seed))
        assert house_rules.from_fields(house_rules.to_fields(rules)) == rules


def test_the_dealer_hits_soft_17_only():
    assert play(under(soft17="hit"), "6D AC 0S 8H 2D", "stay").dealer.total == 19
    assert play(under(soft17="hit"), "7D 0C 0S 8H 2D", "stay").dealer.total == 17


@pytest.mark.parametrize(("pays", "net"), [("3:2", "10.5"), ("6:5", "8.4"), ("1:1", "7")])
def test_a_natural_pays_exactly(pays, net):
    assert play(under(blackjack=pays), "6D 0C AS KH", bet=7).net == Decimal(net)


@pytest.mark.parametrize(
    ("totals", "may"), [("any", "45 46 56 A8 66"), ("9-11", "45 46 56"), ("10-11", "46 56")]
)
def test_which_hands_may_double(totals, may):
    for hand in ("45", "46", "56", "A8", "66"):
        round_ = play(under(double=totals), f"7D 0C {hand[0]}S {hand[1]}H")
        assert ("double" in round_.legal) == (hand in may)


def test_limits_after_a_split():
    top = "7D 0C 5S 5H 5D"
    assert play(under(), top, "split").legal == ("hit", "stay", "double", "split")
    assert play(under(das="no", hands=2), top, "split").legal == ("hit", "stay")


def test_a_split_ace_that_draws_an_ace_may_only_split_again_or_stay():
    top = "7D 0C AS AH AD AC 9S 9H"
    assert play(under(), top, "split").over
    assert play(under(rsa="yes"), top, "split").legal == ("stay", "split")
    round_ = play(under(rsa="yes", hands=3), top, "split", "split")
    assert (round_.over, [hand.total for hand in round_.hands]) == (True, [12, 20, 20])


@pytest.mark.parametrize(
    ("top", "actions", "dealer", "net"),
    [
        ("0D 5S 6H 0C AC", ["double"], 2, -20),  # A natural beats a drawn 21.
        ("0D 8S 8H 0C 0H AC", ["split", "stay", "stay"], 2, -20),
        ("0D AS KH AC", [], 2, 0),
        ("5D AS KH 2C", [], 2, 15),
        ("AD 0S 6H 0C KC", ["insure", "hit"], 2, 0),
        ("AD 0S 6H 0C 2C", ["insure", "hit"], 2, -15),
        ("AD 0S 6H 0C", ["decline", "hit"], 1, -10),
        ("6D 0S 9H 5C 7C", ["stay"], 3, 10),
    ],
)
def test_the_game_with_no_hole_card(top, actions, dealer, net):
    round_ = play(under(hole="none"), top, *actions, bet=10)
    assert (round_.over, len(round_.dealer.cards), round_.net) == (True, dealer, net)
    assert "surrender" not in round_.rules.actions


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_each_tables_rules_are_stored_exactly(table):
    assert house_rules.load(table, house_rules.dump(table)) == table


def test_a_split_21_that_loses_to_a_natural_is_explained():
    round_ = play(under(hole="none"), "KH AS AD QS 9C AH", "split")
    assert reason(round_) == "Dealer has blackjack. Hands: 2 lost"
