"""What staying is worth against the dealer, for many shoes at once.

The chance that the dealer draws a given set of cards, in one given order, is a product of falling
factorials: one for each value, over one for the shoe's size. The sets don't depend on the shoe, so
they are listed once. The product is then taken in two halves, the high cards and the low, because
the shoes that a player's draws leave share few different high halves.
"""

import functools
import operator
from dataclasses import dataclass

import numpy as np

from blackjack.hand import best_total, dealer_draws
from blackjack.odds.draws import POINTS, Floats, Ints, sizes
from blackjack.rules import BLACKJACK, DEALER_STANDS, MAX_DECKS, Rules

# A hand that stays on less than 17 fares the same as one on 16.
STAY_TOTALS = np.arange(DEALER_STANDS - 1, BLACKJACK + 1)
_STAY_COLUMN = np.maximum(np.arange(BLACKJACK + 1) - STAY_TOTALS[0], 0)
# Aces, twos and threes are the low cards: the quickest of the cuts that were timed.
_LOW = 3
# Shoes in one step, so that their rows stay in the processor's cache.
_CHUNK = 256

_MOST_DRAWN = BLACKJACK + 4
_LARGEST_SHOE = 52 * MAX_DECKS
# With room for the shoes of high counts, which have extra aces and tens.
_MOST_OF_A_VALUE = [5 * MAX_DECKS] * 9 + [20 * MAX_DECKS]
# [n, k] is n (n - 1) ... (n - k + 1): the ways to draw k cards of n, in order.
_FALLING = np.ones((_LARGEST_SHOE + 1, _MOST_DRAWN + 1))
_FALLING[:, 1:] = np.cumprod(np.arange(_LARGEST_SHOE + 1.0)[:, None] - range(_MOST_DRAWN), axis=1)
_ONE_IN_FALLING = 1 / np.maximum(_FALLING, 1)


@dataclass(frozen=True)
class Removed:
    """Sets of cards to take out of a shoe, each as one of a few high halves and a low half."""

    highs: Ints
    high_of: Ints
    # The last column is the size of the whole set.
    lows: Ints
    low_of: Ints

    @classmethod
    def of(cls, sets: Ints) -> "Removed":
        lows = np.column_stack([sets[:, :_LOW], sizes(sets)])
        return cls(*_distinct(sets[:, _LOW:]), *_distinct(lows))

    def only(self, rows: Ints) -> "Removed":
        """Quicker than listing those sets afresh."""
        return Removed(*_used(self.highs, self.high_of[rows]), *_used(self.lows, self.low_of[rows]))


def stay_gain(rules: Rules, up: int, shoe: Ints, removed: Removed, totals: Ints) -> Floats:
    """For the shoe less each of the sets, the gain from staying on that set's total.

    Where the dealer's natural beats a 21, the deals that give one count for nothing. The figure for
    a set that the shoe can't supply means nothing.
    """
    draws = _draws(rules.soft_aces, rules.hits_soft_17, rules.natural_beats_21, up)
    highs = np.maximum(shoe[_LOW:] - removed.highs, 0)
    lows = np.maximum([*shoe[:_LOW], shoe.sum()] - removed.lows, 0)
    by_high, by_low = _by_high(draws, highs), _ways(draws.lows, lows[:, :_LOW])
    fewest, most = lows[:, _LOW].min(), lows[:, _LOW].max()
    by_size = _ONE_IN_FALLING[fewest : most + 1].take(draws.sizes, 1)
    by_low *= by_size.take(lows[:, _LOW] - fewest, 0)
    high_of = removed.high_of + len(highs) * _STAY_COLUMN.take(totals, mode="clip")
    gains = np.empty(len(totals))
    for start in range(0, len(totals), _CHUNK):
        at = slice(start, start + _CHUNK)
        gains[at] = np.vecdot(by_high.take(high_of[at], 0), by_low.take(removed.low_of[at], 0))
    return gains


def natural_chance(ups: Ints, shoes: Ints) -> Floats:
    """[deal, shoe]: the chance that the dealer's second card makes a natural."""
    makes = (ups == 10)[:, None] * shoes[..., 0] + (ups == 1)[:, None] * shoes[..., 9]
    return np.asarray(makes / np.maximum(sizes(shoes), 1))


def chance_in_order(shoe: Ints, draws: Ints) -> Floats:
    """For each draw, the chance that its cards come first from the shoe, in one order of values."""
    ways = _FALLING[shoe, draws].prod(axis=1)
    return np.asarray(ways * _ONE_IN_FALLING[shoe.sum(), sizes(draws)])


@dataclass(frozen=True)
class _Draws:
    """A draw is one of the high halves, and one of the low halves with its size."""

    # For each value, [cards of it left, half]: the ways to draw the half's cards of that value.
    highs: list[Floats]
    lows: list[Floats]
    sizes: Ints
    # For each number of high cards: the halves of such draws, and for [stay total, high, low] the
    # orders that the draw can come in, times the player's gain. Other pairs of halves make no draw.
    gains: list[tuple[slice, slice, Floats]]


@functools.cache
def _draws(soft_aces: bool, hits_soft_17: bool, natural_beats_21: bool, up: int) -> _Draws:
    """It takes only what changes the dealer's draws, so that rule sets share their lists."""
    rules = Rules(
        "", soft_aces=soft_aces, hits_soft_17=hits_soft_17, natural_beats_21=natural_beats_21
    )
    counts, totals, orders = _finished(rules, up)
    # With the number of high cards last, the halves are sorted by it.
    number = sizes(counts[:, _LOW:])
    (highs, high_of), (lows, low_of) = (
        _distinct(np.column_stack([half, number])) for half in (counts[:, _LOW:], counts[:, :_LOW])
    )
    gains = np.zeros((len(STAY_TOTALS), len(highs), len(lows)))
    gains[:, high_of, low_of] = orders * np.sign(
        STAY_TOTALS[:, None] - totals * (totals <= BLACKJACK)
    )
    blocks = [
        [slice(*half[:, -1].searchsorted([n, n + 1])) for half in (highs, lows)]
        for n in set(number)
    ]
    taken = zip(_MOST_OF_A_VALUE, [*lows.T[:-1], *highs.T[:-1]], strict=True)
    ways = [_FALLING[: most + 1].take(each, 1) for most, each in taken]
    return _Draws(
        ways[_LOW:], ways[:_LOW], sizes(lows), [(a, b, gains[:, a, b].copy()) for a, b in blocks]
    )


def _finished(rules: Rules, up: int) -> tuple[Ints, Ints, Floats]:
    """Each set of cards that ends the dealer's turn, its total, and in how many orders it can."""
    # [hard total, aces]
    every = [[(hard, aces) for aces in range(_MOST_DRAWN)] for hard in range(DEALER_STANDS + 10)]
    total = np.array([[best_total(rules, *hand) for hand in hands] for hands in every])
    draws_on = np.array([[dealer_draws(rules, *hand) for hand in hands] for hands in every])
    ended: list[tuple[Ints, Ints, Floats]] = []
    drawn, orders = np.zeros((1, 10), dtype=np.int64), np.ones(1)
    while len(drawn):
        drawn, same = _distinct((drawn[:, None] + np.eye(10, dtype=np.int64)).reshape(-1, 10))
        orders = np.bincount(same, orders.repeat(10)).astype(float)
        hand = up + drawn @ POINTS, drawn[:, 0] + (up == 1)
        natural = (total[hand] == BLACKJACK) & (not ended) & rules.natural_beats_21
        more, ends = draws_on[hand], ~draws_on[hand] & ~natural
        ended.append((drawn[ends], total[hand][ends], orders[ends]))
        drawn, orders = drawn[more], orders[more]
    counts, totals, ways = map(np.concatenate, zip(*ended, strict=True))
    return counts, totals, ways


def _by_high(draws: _Draws, shoes: Ints) -> Floats:
    """[stay total and shoe, low half]: the gains, summed over the high halves."""
    ways = _ways(draws.highs, shoes)
    summed = np.empty((len(STAY_TOTALS), len(shoes), len(draws.sizes)))
    for highs, lows, gains in draws.gains:
        np.matmul(ways[:, highs], gains, out=summed[..., lows])
    return summed.reshape(-1, len(draws.sizes))


def _ways(by_value: list[Floats], shoes: Ints) -> Floats:
    """[shoe, half]: the ways to take the half's cards from the shoe, in one order of values."""
    factors = (ways.take(left, 0) for ways, left in zip(by_value, shoes.T, strict=True))
    return np.asarray(functools.reduce(operator.imul, factors))


def _used(rows: Ints, index: Ints) -> tuple[Ints, Ints]:
    is_used = np.bincount(index, minlength=len(rows)) > 0
    return rows[is_used], is_used.cumsum()[index] - 1


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """The different rows, sorted by their last column, and which of them each row is."""
    # `np.unique` on whole rows is slow. The counts of a few cards fit in one 64-bit key.
    base = int(rows.max()) + 1
    keys, index = np.unique(rows @ base ** np.arange(rows.shape[1]), return_inverse=True)
    one_of = np.empty(len(keys), dtype=np.int64)
    one_of[index] = np.arange(len(rows))
    return rows[one_of], index
