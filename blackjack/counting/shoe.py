"""A shoe as a counter knows it: by the number of cards seen, and their running count.

Arrays here are [cards seen, running count], with a count of 0 in the middle.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np

from blackjack.cards import DECK
from blackjack.counting.count import COUNTS, tag
from blackjack.odds.draws import Floats, Ints

# In a deck. It has as many high cards.
LOW_CARDS = sum(tag(card) == 1 for card in DECK)
# A running count never gets this many standard deviations from 0, in practice.
_WIDEST = 4.5


@dataclass(frozen=True)
class Shoe:
    # Of each running count, when so many cards have been seen.
    chance: Floats
    # For each tag, the chance that the next card has it.
    next_card: dict[int, Floats]
    # The true count's place in COUNTS.
    places: Ints

    @property
    def running(self) -> Ints:
        widest = self.chance.shape[1] // 2
        return np.arange(-widest, widest + 1)


@functools.cache
def shoe_of(decks: int) -> Shoe:
    size, lows = decks * len(DECK), decks * LOW_CARDS
    widest = math.ceil(_WIDEST * math.sqrt(lows / 2))
    running, unseen = np.arange(-widest, widest + 1), size - np.arange(size)[:, None]
    ways, neutral_ways = _ways(lows), _ways(size - 2 * lows)
    # [low cards unseen, running count]: the unseen high cards outnumber them by the count.
    low = np.arange(lows + 1)[:, None]
    high = low + running
    tagged = ways[low] * ways[high.clip(0, lows)] * ((high >= 0) & (high <= lows))
    total, low_cards = np.zeros((2, 2 * size, len(running)))
    for neutral, weight in enumerate(neutral_ways):
        at = (low + high + neutral).clip(0), running + widest
        total[at] += weight * tagged
        low_cards[at] += weight * tagged * low
    total, low_cards = total[size:0:-1], low_cards[size:0:-1]
    is_possible = total > 0
    next_low = np.where(is_possible, low_cards / total.clip(1) / unseen, lows / size)
    next_high = next_low + is_possible * running / unseen
    return Shoe(
        total / total.sum(axis=1, keepdims=True),
        {1: next_low, 0: 1 - next_low - next_high, -1: next_high},
        places=(running * len(DECK) // unseen).clip(COUNTS[0], COUNTS[-1]) - COUNTS[0],
    )


def _ways(cards: int) -> Floats:
    return np.array([float(math.comb(cards, taken)) for taken in range(cards + 1)])
