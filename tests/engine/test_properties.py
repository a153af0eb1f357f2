import random
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.cards import DECK, points
from blackjack.round import IllegalAction, act, deal, replay
from blackjack.rules import CASINO, ROUND_POINTS, TABLES, Action
from tests.support.cards import random_rules


@st.composite
def rounds(draw, tables=(*TABLES, "custom", "custom")):
    """A round's states, by random rules and play. Half the shoes favour one rank, for splits."""
    rules, rng = TABLES[draw(st.sampled_from(list(tables)))], random.Random(draw(st.integers()))
    rules = random_rules(rng) if rules.name == "custom" else rules
    favourite = rng.choice(["", rng.choice("A2358K")])
    shoe = sorted(DECK * rules.decks, key=lambda c: rng.random() / (12 if c[0] == favourite else 1))
    bet = draw(st.integers(1, 500))
    states = [deal(rules, shoe, bet, bet + Decimal(rng.randrange(12 * bet)) / 2)]
    while not states[-1].over:
        states.append(act(states[-1], rng.choice(states[-1].legal)))
    return states


@given(rounds())
def test_offered_actions_are_accepted_and_all_others_refused(states):
    for state in states:
        assert bool(state.legal) != state.over
        for action in Action:
            if action in state.legal:
                assert act(state, action).actions[-1] is action
            else:
                with pytest.raises(IllegalAction):
                    act(state, action)


@given(rounds())
def test_the_hands_hold_exactly_the_top_of_the_shoe(states):
    for state in states:
        hands = (state.dealer, *state.hands)
        dealt = sorted(pair for h in hands for pair in zip(h.places, h.cards, strict=True))
        assert dealt == list(enumerate(state.shoe[: state.drawn]))
        assert max(Counter(card for _, card in dealt).values()) <= state.rules.decks


@given(rounds())
def test_the_dealer_draws_only_below_17(states):
    end = states[-1]
    if len(end.dealer.cards) > 2:
        values = [points(card) for card in end.dealer.cards[:-1]]
        assert sum(values) < 17 <= end.dealer.total
        soft_17 = end.dealer.total == 17 != end.dealer.hard
        assert not (soft_17 and end.rules.hits_soft_17)


@given(rounds(["custom"]))
def test_chips_are_conserved(states):
    *playing, end = states
    for state in playing:
        assert state.chips >= 0
        assert state.chips + state.insurance + sum(h.bet for h in state.hands) == state.chips_before
    staked, returned = end.insurance, 3 * end.insurance * end.dealer.natural
    dealer = 22 if end.dealer.natural else 0 if end.dealer.bust else end.dealer.total
    for hand in end.hands:
        mine = 22 if hand.natural else -1 if hand.bust else hand.total
        back = "0.5" if hand.surrendered else 1 if mine == dealer else 0 if mine < dealer else 2
        back = 1 + end.rules.natural_pays if hand.natural and back == 2 else back
        staked, returned = staked + hand.bet, returned + hand.bet * Decimal(back)
    assert isinstance(end.chips, Decimal)
    assert end.chips == end.chips_before - staked + returned >= 0


@given(rounds())
def test_a_round_replays_from_the_cards_it_used(states):
    end = states[-1]
    again = replay(deal(end.rules, end.shoe[: end.drawn], end.bet, end.chips_before), end.actions)[
        -1
    ]
    assert (again.hands, again.dealer, again.chips) == (end.hands, end.dealer, end.chips)


@given(st.integers())
def test_the_smallest_live_shoe_of_the_lowest_cards_sees_a_round_out(seed):
    rng = random.Random(seed)
    shoe = sorted(DECK * 6, key=points)[: CASINO.retire_at + 1]
    rng.shuffle(shoe)
    round_ = deal(CASINO, shoe)
    while not round_.over:
        round_ = act(round_, next(a for a in ("decline", "split", "hit") if a in round_.legal))
    assert round_.drawn <= len(shoe)


@given(rounds(["custom"]))
def test_no_round_uses_the_points_that_a_live_shoe_has(states):
    assert sum(map(points, states[-1].shoe[: states[-1].drawn])) < ROUND_POINTS
