"""A whole strategy as lookup tables, which the planner and the simulator both play by.

The last axis of each is a place in `COUNTS`, or `BASIC` for a player who ignores the count.
"""

import functools
import itertools
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.cards import rank_worth
from blackjack.counting.count import COUNTS
from blackjack.counting.curves import INSURANCE, INSURING
from blackjack.counting.indices import HiLo
from blackjack.hand import Hand, best_total, dealer_draws, total
from blackjack.odds.chart import Row, row_of
from blackjack.odds.decision import Decision
from blackjack.round import Box, Round
from blackjack.rules import CASINO, STARTING_CHIPS, Action, Rules

HIT, STAY, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(len(Action))
BASIC = len(COUNTS)
# A hand is one number: its hard total, plus ACE if it holds any.
ACE = 32
HANDS = [divmod(hand, ACE)[::-1] for hand in range(2 * ACE)]
TOTALS = np.array([best_total(CASINO, *hand) for hand in HANDS], np.uint8)
CARDS = range(1, 11)

_CODES = {action: code for code, action in enumerate(Action)}


class Plays(NamedTuple):
    # [hands that the seat has, card, card, up card]
    opening: NDArray[np.uint8]
    # [hand, up card]: hit or stay, on three cards or more.
    later: NDArray[np.uint8]
    insurance: NDArray[np.uint8]
    # [hand]
    dealer: NDArray[np.uint8]


def with_card(hand: int, card: int) -> int:
    return (hand + card) | (card == 1) * ACE


def plays_of(hilo: HiLo, best: int | None) -> Plays:
    """Basic strategy with the `best` so many indices, or with all of them."""
    rules, indices = hilo.rules, None if best is None else hilo.ranked[:best]

    def by_count(row: Row, up: int, actions: tuple[Action, ...]) -> list[int]:
        played = [*hilo.plays(row, up, actions, indices), hilo.usual(row, up, actions)]
        return [_CODES[action] for action in played]

    @functools.cache
    def by_up(row: Row, actions: tuple[Action, ...]) -> NDArray[np.uint8]:
        table = np.full((11, BASIC + 1), STAY, np.uint8)
        if row in hilo.basic.rows:
            table[1:] = [by_count(row, up, actions) for up in CARDS]
        return table

    opening = np.zeros((rules.max_hands + 1, 11, 11, 11, BASIC + 1), np.uint8)
    for hands, first, second in itertools.product(range(1, rules.max_hands + 1), CARDS, CARDS):
        decision = _opening(rules, hands, first, second)
        opening[hands, first, second] = by_up(row_of(decision), decision.actions)
    rows = [
        ("hard" if TOTALS[n] == HANDS[n][0] else "soft", int(TOTALS[n])) for n in range(2 * ACE)
    ]
    return Plays(
        opening,
        later=np.array([by_up(row, (Action.HIT, Action.STAY)) for row in rows]),
        insurance=np.array(by_count(INSURANCE, 1, INSURING), np.uint8),
        dealer=np.array([HIT if dealer_draws(rules, *hand) else STAY for hand in HANDS], np.uint8),
    )


def _opening(rules: Rules, hands: int, *values: int) -> Decision:
    """The engine says which actions are legal."""
    cards = tuple(map(rank_worth, values))
    hand = Hand(cards, total=total(rules, cards), bet=Decimal(1), from_split=hands > 1)
    round_ = Round(rules, (), (Box(1, STARTING_CHIPS, (hand,) * hands),), Hand())
    return Decision(rules, values, 0, (), round_.legal)
