"""Choose a date's hands: ones worth thinking about, each on top of a shoe of its own."""

import functools
from collections import defaultdict
from random import Random

from blackjack.cards import DECK, Card
from blackjack.hand import total
from blackjack.odds.chart import Row
from blackjack.odds.values import expected_values
from blackjack.rules import BLACKJACK, CASINO
from coach.advice.advice import BLUNDER, MISTAKE
from common import heavy
from learn.basic.questions import cards_for
from learn.basic.spots import Points, decision_for, spots

_MIX = {"hard": 4, "soft": 3, "pair": 3}
HANDS = sum(_MIX.values())
# Even the lowest 80 cards have more points than a round can use.
_CARDS_KEPT = 80


def new_shoes(rng: Random) -> list[list[Card]]:
    """No two hands are in one row of the chart, so one hand's verdict gives away no other's."""
    candidates = _candidates()
    rows = [
        row
        for kind, count in _MIX.items()
        for row in rng.sample([row for row in candidates if row[0] == kind], count)
    ]
    rng.shuffle(rows)
    return [_shoe(*rng.choice(candidates[row]), rng) for row in rows]


@functools.cache  # They take about a second.
def _candidates() -> dict[Row, list[tuple[Points, int]]]:
    """Two cards and an up card, where the chart changes nearby.

    The coach must call the next best play a mistake. Less would be a toss-up, and more obvious.
    """
    heavy.require()
    every = spots(CASINO).values()
    found: dict[Row, list[tuple[Points, int]]] = defaultdict(list)
    for spot in every:
        if spot.is_obvious or not spot.is_at_border(every):
            continue
        for hand in (hand for hand in spot.hands if len(hand) == 2):
            values = expected_values(decision_for(CASINO, hand, spot.up))
            if MISTAKE <= min(map(values.cost, spot.costs)) < BLUNDER:
                found[spot.row].append((hand, spot.up))
    return dict(found)


def _shoe(hand: Points, up: int, rng: Random) -> list[Card]:
    """It is a fair shuffle of the other cards, except that the dealer has no natural."""
    shown, *held = cards_for([up, *rng.sample(hand, 2)], rng)
    others = list(DECK * CASINO.decks)
    for card in (shown, *held):
        others.remove(card)
    while True:
        hole, *rest = rng.sample(others, _CARDS_KEPT)
        if total(CASINO, (shown, hole)) != BLACKJACK:
            return [shown, hole, *held, *rest]
