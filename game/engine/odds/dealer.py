"""What staying is worth against the dealer, for many shoes at once.

The chance that the dealer draws a given set of cards, in one given order, is a product of falling
factorials: one for each value, over one for the shoe's size. The sets don't depend on the shoe, so
they are listed once. The product is then taken in two halves, the high cards and the low, because
the shoes that a player's draws leave share few different high halves.
"""

import functools
from collections import Counter
from dataclasses import dataclass

import numpy as np

from game.engine.hand import count
from game.engine.odds.draws import NOTHING, Counts, Floats, Ints, hard_points, one_more
from game.engine.rules import BLACKJACK, DEALER_STANDS, TABLES, Rules

# A hand that stays on less than 17 fares the same as one on 16.
STAY_TOTALS = np.arange(DEALER_STANDS - 1, BLACKJACK + 1)
# Aces, twos and threes are the low cards: the quickest of the cuts that were timed.
_LOW = 3

_LARGEST_SHOE = 52 * max(rules.decks for rules in TABLES.values())
# [n, k] is n (n - 1) ... (n - k + 1): the ways to draw k cards of n, in order.
_FALLING = np.ones((_LARGEST_SHOE + 1, BLACKJACK))
_FALLING[:, 1:] = np.cumprod(np.arange(_LARGEST_SHOE + 1.0)[:, None] - range(BLACKJACK - 1), axis=1)


def stay_gains(rules: Rules, up: int, shoes: Ints) -> Floats:
    """For each shoe, the gain from staying on each of STAY_TOTALS.

    Where the dealer checks, deals that give the dealer a natural count for nothing.
    """
    draws = _draws(rules, up)
    highs, high_of = _distinct(shoes[:, _LOW:])
    lows, low_of = _distinct(shoes[:, :_LOW])
    sizes, size_of = _distinct(shoes.sum(axis=1, keepdims=True))
    by_high = (_ways(highs, draws.highs) @ draws.gains).reshape(len(highs), -1, len(STAY_TOTALS))
    by_low = _ways(lows, draws.lows)
    by_size = 1 / np.maximum(_ways(sizes, draws.sizes), 1)
    gains = np.empty((len(shoes), len(STAY_TOTALS)))
    for high, high_gains in enumerate(by_high):
        rows = np.flatnonzero(high_of == high)
        gains[rows] = (by_low[low_of[rows]] * by_size[size_of[rows]]) @ high_gains
    return gains


@dataclass(frozen=True)
class _Draws:
    """A draw is a row of `highs`, and a row of `lows` with the same row of `sizes`."""

    highs: Ints
    lows: Ints
    sizes: Ints
    # [high, low and stay total]: the orders that the draw can come in, times the player's gain.
    gains: Floats


@functools.lru_cache(maxsize=32)
def _draws(rules: Rules, up: int) -> _Draws:
    finished = _finished(rules, up)
    counts = np.array([drawn for drawn, _ in finished])
    totals = np.array([[0 if total > BLACKJACK else total] for _, total in finished])
    orders = np.array([[n] for n in finished.values()])
    highs, high_of = _distinct(counts[:, _LOW:])
    lows, low_of = _distinct(np.column_stack([counts[:, :_LOW], counts.sum(axis=1)]))
    gains = np.zeros((len(highs), len(lows), len(STAY_TOTALS)))
    gains[high_of, low_of] = orders * np.sign(STAY_TOTALS - totals)
    return _Draws(highs, lows[:, :_LOW], lows[:, _LOW:], gains.reshape(len(highs), -1))


def _finished(rules: Rules, up: int) -> Counter[tuple[Counts, int]]:
    """Each set of cards that ends the dealer's turn, with its total: in how many orders it can."""
    finished: Counter[tuple[Counts, int]] = Counter()
    drawing = Counter({NOTHING: 1})
    while drawing:
        drawing, last = Counter(), drawing
        for drawn, orders in last.items():
            for more in one_more(drawn):
                total = count(rules, up + hard_points(more), more[0] + (up == 1))
                natural = total == BLACKJACK and drawn == NOTHING
                if max(more[:9]) > 4 * rules.decks or (natural and rules.dealer_checks):
                    continue
                if total < DEALER_STANDS:
                    drawing[more] += orders
                else:
                    finished[more, total] += orders
    return finished


def _ways(shoes: Ints, draws: Ints) -> Floats:
    """[shoe, draw]: the ways to take the draw's cards from the shoe, in one order of values."""
    ways = np.ones((len(shoes), len(draws)))
    for left, taken in zip(shoes.T, draws.T, strict=True):
        ways *= _FALLING[left][:, taken]
    return ways


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """The different rows, and which of them each row is. `np.unique` on whole rows is slow."""
    keys = np.ravel_multi_index(tuple(rows.T), rows.max(axis=0) + 1)
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], index
