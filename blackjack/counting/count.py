"""The Hi-Lo count. docs/counting.md has its conventions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from blackjack.cards import DECK, Card, points

# Of an ace, a two, and so on up to a ten-value card.
TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
# True counts. One beyond them is taken as the last.
COUNTS = np.arange(-10, 11)
_HALF_DECK = len(DECK) // 2


def tag(card: Card) -> int:
    return TAGS[points(card) - 1]


def running_count(cards: Iterable[Card]) -> int:
    return sum(map(tag, cards))


def place(true_count: int) -> int:
    """In COUNTS."""
    return min(max(true_count - int(COUNTS[0]), 0), len(COUNTS) - 1)


class Count(NamedTuple):
    running: int
    # How many cards haven't been seen. A hole card is one of them.
    unseen: int

    @classmethod
    def of(cls, unseen: Sequence[int]) -> "Count":
        """From how many of each value are unseen. A whole deck's tags add up to 0."""
        return cls(-sum(each * n for each, n in zip(TAGS, unseen, strict=True)), sum(unseen))

    @property
    def decks(self) -> float:
        return self.unseen / len(DECK)

    @property
    def exact(self) -> float:
        return self.running * len(DECK) / self.unseen

    @property
    def true(self) -> int:
        """Rounded down, so -0.1 is -1."""
        return self.running * len(DECK) // self.unseen

    @property
    def allowed(self) -> range:
        """The true counts of an estimate up to half a deck out, but not under half a deck."""
        fewest = max(self.unseen - _HALF_DECK, min(self.unseen, _HALF_DECK))
        ends = [Count(self.running, cards).true for cards in (fewest, self.unseen + _HALF_DECK)]
        return range(min(ends), max(ends) + 1)
