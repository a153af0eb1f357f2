import pytest

from blackjack.round import IllegalAction, Winner, act
from blackjack.rules import CLASSIC, SIMPLE, TABLES, Action
from game.wording import reason
from tests.support.cards import data, play

CASES = data("rounds")["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['table']}: {case['name']}")
def test_worked_round(case):
    top, end = " ".join(case["top_of_deck"]), case["end"]
    round_ = play(TABLES[case["table"]], top, *case["actions"], bet=case.get("bet", 1))
    hands = [{"cards": list(h.cards), "total": h.total} for h in (round_.dealer, *round_.hands)]
    assert (round_.winner, hands) == (end["winner"], [end["dealer"], *end["hands"]])
    if "chips" in end:
        assert round_.chips == end["chips"]


@pytest.mark.parametrize(
    ("rules", "top", "action", "winner", "hand", "why"),
    [
        (CLASSIC, "5S 4D 0S 6D KH", "hit", "dealer", "5S 4D", "Player busts with 26"),
        (CLASSIC, "0H 6C 0S 2D 8D", "stay", "player", "0S 2D", "Dealer busts with 24"),
        (CLASSIC, "0H 9C 0S QD", "stay", "player", "0S QD", "20 beats 19"),
        (CLASSIC, "0H 9C 0S 7D", "stay", "dealer", "0H 9C", "19 beats 17"),
        (CLASSIC, "0H 9C 0S 9D", "stay", "tie", "", "Both have 19"),
        (SIMPLE, "0S 6D KH", "hit", "dealer", "", "Player busts with 26"),
        (SIMPLE, "0S 2D KH 6C 9D", "stay", "player", "0S 2D", "Dealer busts with 25"),
        (SIMPLE, "0S QD KH 9C", "stay", "player", "0S QD", "20 beats 19"),
        (SIMPLE, "0S 7D KH 9C", "stay", "dealer", "KH 9C", "19 beats 17"),
        (SIMPLE, "0S 9D KH 9C", "stay", "tie", "", "Both have 19"),
    ],
)
def test_each_ending(rules, top, action, winner, hand, why):
    round_ = play(rules, top, action)
    assert (round_.winner, " ".join(round_.winning_hand), reason(round_)) == (winner, hand, why)


def test_dealer_stands_on_soft_17():
    round_ = play(CLASSIC, "AS 6H 0S 8D 4C", Action.STAY)
    assert (round_.dealer.total, round_.winner) == (17, Winner.PLAYER)


def test_the_player_still_chooses_at_21():
    assert play(CLASSIC, "9S 9H 5S 6D KH", Action.HIT).legal == (Action.HIT, Action.STAY)


def test_an_action_leaves_the_old_round_as_it_was():
    round_ = play(CLASSIC, "9S 9H 5S 6D 2H")
    assert act(round_, Action.HIT).hand.total == 13
    assert round_.hand.total == 11
    with pytest.raises(AttributeError):
        round_.drawn = 0


def test_classic_has_no_double():
    with pytest.raises(IllegalAction, match="no double"):
        play(CLASSIC, "9S 9H 5S 6D", Action.DOUBLE)
