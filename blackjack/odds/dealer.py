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
# Aces, twos and threes are the low cards: the quickest of the cuts that were timed.
_LOW = 3
# Shoes in one step, so that their rows stay in the processor's cache.
_CHUNK = 256

_MOST_DRAWN = BLACKJACK + 4
_LARGEST_SHOE = 52 * MAX_DECKS
# [n, k] is n (n - 1) ... (n - k + 1): the ways to draw k cards of n, in order.
_FALLING = np.ones((_LARGEST_SHOE + 1, _MOST_DRAWN + 1))
_FALLING[:, 1:] = np.cumprod(np.arange(_LARGEST_SHOE + 1.0)[:, None] - range(_MOST_DRAWN), axis=1)
_ONE_IN_FALLING = 1 / np.maximum(_FALLING, 1)


def stay_gain(rules: Rules, up: int, shoes: Ints, totals: Ints) -> Floats:
    """For each shoe, the gain from staying on its total.

    Where the dealer's natural beats a 21, the deals that give one count for nothing.
    """
    draws = _draws(_dealer_rules(rules), up)
    highs, high_of = _distinct(shoes[:, _LOW:])
    lows, low_of = _distinct(np.column_stack([shoes[:, :_LOW], sizes(shoes)]))
    by_high = (_ways(highs, draws.highs) @ draws.gains).reshape(-1, len(draws.lows))
    high_of = high_of * len(STAY_TOTALS) + np.clip(totals - STAY_TOTALS[0], 0, len(STAY_TOTALS) - 1)
    by_low = _ways(lows[:, :_LOW], draws.lows)
    by_low *= _ways(lows[:, _LOW:], draws.sizes, _ONE_IN_FALLING)
    gains = np.empty(len(shoes))
    for start in range(0, len(shoes), _CHUNK):
        at = slice(start, start + _CHUNK)
        gains[at] = np.vecdot(by_high[high_of[at]], by_low[low_of[at]])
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
    """A draw is a row of `highs`, and a row of `lows` with the same row of `sizes`."""

    highs: Ints
    lows: Ints
    sizes: Ints
    # [high, stay total and low]: the orders that the draw can come in, times the player's gain.
    gains: Floats


def _dealer_rules(rules: Rules) -> Rules:
    """Only what changes the dealer's draws, so that rule sets share their lists."""
    return Rules(
        rules.name,
        soft_aces=rules.soft_aces,
        hits_soft_17=rules.hits_soft_17,
        natural_beats_21=rules.natural_beats_21,
    )


@functools.cache
def _draws(rules: Rules, up: int) -> _Draws:
    counts, totals, orders = _finished(rules, up)
    highs, high_of = _distinct(counts[:, _LOW:])
    lows, low_of = _distinct(np.column_stack([counts[:, :_LOW], counts.sum(axis=1)]))
    gains = np.zeros((len(highs), len(STAY_TOTALS), len(lows)))
    wins = np.sign(STAY_TOTALS - np.where(totals > BLACKJACK, 0, totals)[:, None])
    gains[high_of, :, low_of] = orders[:, None] * wins
    return _Draws(highs, lows[:, :_LOW], lows[:, _LOW:], gains.reshape(len(highs), -1))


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


def _ways(shoes: Ints, draws: Ints, table: Floats = _FALLING) -> Floats:
    """[shoe, draw]: the ways to take the draw's cards from the shoe, in one order of values."""
    factors = (
        table[left.min() : left.max() + 1, taken].copy()[left - left.min()]
        for left, taken in zip(shoes.T, draws.T, strict=True)
    )
    return np.asarray(functools.reduce(operator.imul, factors))


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """The different rows, and which of them each row is. `np.unique` on whole rows is slow."""
    # Seven counts of up to 128, or ten of a dealer's draw, fit in one 64-bit key.
    base = int(rows.max()) + 1
    keys, index = np.unique(rows @ base ** np.arange(rows.shape[1]), return_inverse=True)
    one_of = np.empty(len(keys), dtype=np.int64)
    one_of[index] = np.arange(len(rows))
    return rows[one_of], index
