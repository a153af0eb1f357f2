"""One engine for one seat or seven."""

import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import house_rules
from blackjack.cards import DECK
from blackjack.round import (
    IllegalAction,
    Phase,
    act,
    deal,
    deal_to,
    decisions,
    replay,
    replay_moves,
)
from blackjack.rules import CASINO, Action
from blackjack.shuffle import shuffle, shuffle_discards
from tests.support.cards import random_rules, stacked

EUROPEAN = house_rules.from_fields({"hole": "none"})


def play(rules, top, seats, *moves):
    dealt = deal_to(rules, stacked(top, rules.decks), [(10, Decimal(1000))] * seats)
    return replay_moves(dealt, moves)[-1]


@st.composite
def rounds(draw):
    """A round's states, by random rules, seats and play. Half the shoes favour one rank."""
    rng = random.Random(draw(st.integers()))
    rules, favourite = random_rules(rng), rng.choice(["", rng.choice("A2358K")])
    shoe = sorted(DECK * rules.decks, key=lambda c: rng.random() / (12 if c[0] == favourite else 1))
    bets = [rng.randint(1, 500) for _ in range(rng.randint(1, rules.most_seats))]
    states = [deal_to(rules, shoe, [(b, b + Decimal(rng.randrange(12 * b)) / 2) for b in bets])]
    while not states[-1].over:
        view = states[-1].seen_from(rng.choice(states[-1].waiting_for))
        states.append(act(view, rng.choice(view.legal)))
    return states


@given(rounds())
def test_each_seats_result_is_the_solo_engines_on_the_same_cards(states):
    for box in range(len(states[-1].boxes)):
        end = states[-1].seen_from(box)
        cards = [end.shoe[place] for place in end.own_places]
        *before, alone = replay(deal(end.rules, cards, end.bet, end.chips_before), end.actions)
        assert alone.over
        assert (alone.net, alone.winner, alone.chips) == (end.net, end.winner, end.chips)
        assert [hand.cards for hand in alone.hands] == [hand.cards for hand in end.hands]
        assert [state.legal for state in before] == [state.legal for state in decisions(end)]


@given(rounds())
def test_only_those_who_are_waited_for_can_act(states):
    for state in states:
        for box in range(len(state.boxes)):
            assert bool(state.seen_from(box).legal) == (box in state.waiting_for)


@given(rounds())
def test_the_hands_hold_exactly_the_top_of_the_shoe_and_the_log_replays(states):
    end = states[-1]
    hands = [end.dealer, *(hand for box in end.boxes for hand in box.hands)]
    dealt = sorted(pair for h in hands for pair in zip(h.places, h.cards, strict=True))
    assert dealt == list(enumerate(end.shoe[: end.drawn]))
    assert replay_moves(states[0], end.moves)[-1] == end.seen_from(0)


def test_each_seat_gets_one_card_and_then_a_second():
    round_ = play(CASINO, "9S 8S 2H 3H 4H 5D 6D 7D", 3)
    assert [box.hands[0].cards for box in round_.boxes] == [
        ("2H", "5D"),
        ("3H", "6D"),
        ("4H", "7D"),
    ]
    with pytest.raises(IllegalAction, match="isn't your turn"):
        act(round_.seen_from(1), Action.HIT)


def test_all_decide_on_insurance_before_the_dealer_checks():
    waiting = play(CASINO, "AS KS 2H 3H 5D 6D", 2, (1, "insure"))
    assert (waiting.phase, waiting.waiting_for) == (Phase.INSURANCE, [0])
    end = act(waiting, Action.DECLINE)
    assert (end.over, end.net, end.seen_from(1).net) == (True, -10, 0)


def test_a_natural_has_no_turn_and_the_dealer_draws_only_for_a_hand_that_waits():
    top = "6S 5S AH 0H KD 6D 0C 9C"
    assert play(CASINO, top, 2).turn == 1
    assert play(CASINO, top, 2, (1, "hit")).dealer.cards == ("6S", "5S")
    assert play(CASINO, top, 2, (1, "surrender")).dealer.cards == ("6S", "5S")
    assert play(CASINO, top, 2, (1, "stay")).dealer.total == 21


def test_with_no_hole_card_only_the_second_is_drawn_for_a_natural():
    assert play(EUROPEAN, "6S AH 0H KD 6D 0C 2C 9C", 2, (1, "hit")).dealer.cards == ("6S", "2C")


def test_discards_are_shuffled_by_other_words_than_the_shoe():
    again = shuffle_discards("ab", "x", 1, DECK)
    assert sorted(again) == sorted(DECK)
    assert again not in (DECK, shuffle("ab", "x", 1))
