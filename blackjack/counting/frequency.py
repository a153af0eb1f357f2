"""How often each count comes at the start of a round, for one player against the dealer."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from blackjack.cards import DECK, points
from blackjack.counting.count import tag
from blackjack.odds.draws import Floats, Ints
from blackjack.rules import ROUND_POINTS, Rules

# True counts. One beyond them is taken as the last.
COUNTS = np.arange(-10, 11)
_CARDS_A_ROUND = 5.4
_LOW_CARDS = sum(tag(card) == 1 for card in DECK)


@dataclass(frozen=True)
class Frequency:
    """Each has an entry for each of COUNTS."""

    share: Floats
    # The averages of the count before it is rounded, and of its variance at those depths.
    exact: Floats
    variance: Floats


def place(true_count: int) -> int:
    """In COUNTS."""
    return min(max(true_count - int(COUNTS[0]), 0), len(COUNTS) - 1)


def cards_dealt(rules: Rules) -> int:
    """Up to the cut, or to where a shoe usually has too little left for a round."""
    too_few = round(ROUND_POINTS * len(DECK) / sum(map(points, DECK)))
    return rules.decks * len(DECK) - max(rules.retire_at, too_few)


def variance(rules: Rules, unseen: int) -> float:
    """Of the true count, when so many cards are left."""
    size = rules.decks * len(DECK)
    return 2 * _LOW_CARDS * len(DECK) * (size - unseen) / (unseen * (size - 1))


@functools.lru_cache(maxsize=32)
def frequency(rules: Rules) -> Frequency:
    """A round starts at the top of the shoe, and then at any depth up to the cut alike."""
    size = rules.decks * len(DECK)
    sums = np.zeros((3, len(COUNTS)))
    for dealt in (0, *range(round(_CARDS_A_ROUND / 2), cards_dealt(rules))):
        running, chances = _running_counts(rules.decks, dealt)
        exact = running * len(DECK) / (size - dealt)
        at = np.clip(running * len(DECK) // (size - dealt), COUNTS[0], COUNTS[-1]) - COUNTS[0]
        rounds = chances / _CARDS_A_ROUND if dealt else chances
        terms = (rounds, rounds * exact, rounds * variance(rules, size - dealt))
        sums += [np.bincount(at, term, len(COUNTS)) for term in terms]
    means = sums[1:] / np.where(sums[0] > 0, sums[0], 1)
    return Frequency(sums[0] / sums[0].sum(), *means)


def _running_counts(decks: int, dealt: int) -> tuple[Ints, Floats]:
    """Each running count and its chance: hypergeometric, with as many high cards as low."""
    each = decks * _LOW_CARDS
    ways, neutral = _ways(each), _ways(decks * len(DECK) - 2 * each)
    lows, others = np.arange(min(each, dealt) + 1)[:, None], np.arange(len(neutral))
    highs = dealt - lows - others
    fits = (highs >= 0) & (highs <= each)
    deals = (ways[lows] * neutral * ways[highs * fits])[fits]
    chances = np.bincount((lows - highs)[fits] + each, deals, 2 * each + 1)
    return np.arange(-each, each + 1), chances / chances.sum()


@functools.cache
def _ways(cards: int) -> Floats:
    return np.array([float(math.comb(cards, taken)) for taken in range(cards + 1)])
