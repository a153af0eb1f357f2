"""Faults that other blackjack programs have shipped."""

from decimal import Decimal

import pytest

from blackjack.round import BadBet, Phase, Winner
from blackjack.rules import CASINO, Action
from tests.support.cards import play


def test_21_after_a_split_pays_even_money():
    round_ = play(CASINO, "9D 0C KS QH AD AC", "split", bet=10)
    assert [hand.total for hand in round_.hands] == [21, 21]
    assert round_.net == 20


def test_both_split_aces_get_one_card_and_no_more_choices():
    round_ = play(CASINO, "9D 0C AS AH AD 2C", "split")
    assert [hand.cards for hand in round_.hands] == [("AS", "AD"), ("AH", "2C")]
    assert round_.over


def test_three_cards_can_only_hit_or_stay():
    assert play(CASINO, "9D 0C 2S 2H 2D", "hit").legal == (Action.HIT, Action.STAY)


def test_no_fifth_hand_and_no_surrender_after_a_split():
    round_ = play(CASINO, "7D 0C 8S 8H 8D 8C 8S", "split", "split", "split")
    assert round_.hand.cards == ("8S", "8S")
    assert round_.legal == (Action.HIT, Action.STAY, Action.DOUBLE)


@pytest.mark.parametrize(("chips_before", "offered"), [("19.5", False), ("20", True)])
def test_double_and_split_need_the_chips(chips_before, offered):
    legal = play(CASINO, "9D 0C 5S 5H", bet=10, chips_before=Decimal(chips_before)).legal
    assert (Action.DOUBLE in legal, Action.SPLIT in legal) == (offered, offered)


def test_insurance_needs_the_chips():
    assert play(CASINO, "AD 9C 5S 5H", bet=10, chips_before=Decimal(14)).legal == (Action.DECLINE,)


def test_insurance_returns_its_stake_and_twice_as_much():
    round_ = play(CASINO, "AD KC 0S 9H", "insure", bet=7)
    assert (round_.insurance_gain, round_.chips, round_.winner) == (7, 1000, Winner.DEALER)


def test_insurance_comes_first_even_with_a_natural():
    assert play(CASINO, "AD 9C AS KH").phase is Phase.INSURANCE
    for hole in ("9C", "KC"):
        assert play(CASINO, f"AD {hole} AS KH", "insure", bet=10).net == 10


def test_a_bust_is_charged_once_even_if_the_dealer_busts_too():
    round_ = play(CASINO, "6D 0C 8S 8H 7D KD 0H KC", "split", "hit", "stay", bet=10)
    assert round_.dealer.bust
    assert (list(map(round_.gain, round_.hands)), round_.chips) == ([-10, 10], 1000)


def test_the_winning_hand_is_the_first_that_won():
    round_ = play(CASINO, "8D 0C 9S 9H 7D 2H KD", "split", "stay", "double")
    assert (round_.winner, round_.winning_hand) == (Winner.PLAYER, ("9H", "2H", "KD"))


@pytest.mark.parametrize(("bet", "cause"), [(0, "smallest"), (501, "limit"), (51, "balance of 50")])
def test_bad_bets(bet, cause):
    with pytest.raises(BadBet, match=cause):
        play(CASINO, "", bet=bet, chips_before=Decimal(50))


@pytest.mark.parametrize("hole", ["KC", "9C"])
def test_even_money_needs_no_chips(hole):
    assert play(CASINO, f"AD {hole} AS KH", "insure", bet=10, chips_before=Decimal(10)).chips == 20
