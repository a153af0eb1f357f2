"""Sets of cards, as counts of each value, and every such set that a player could draw."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from blackjack.rules import BLACKJACK

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Counts = tuple[int, ...]

POINTS = np.arange(1, 11)


def hard_points(drawn: Counts) -> int:
    return sum(value * n for value, n in enumerate(drawn, 1))


def sizes(sets: Ints) -> Ints:
    """How many cards each set has. On so short an axis, `sum` takes several times as long."""
    return np.asarray(np.einsum("...i->...", sets))


@dataclass(frozen=True)
class PlayerDraws:
    """Sorted by their points, so the draws that fit any one hand are a leading slice."""

    counts: Ints
    hard: Ints
    # The row reached by drawing one more card of each value, or -1 past the last row.
    after: Ints
    # The rows worth `n` points are `starts[n]` up to `starts[n + 1]`.
    starts: Ints


@functools.cache
def player_draws() -> PlayerDraws:
    """A set is a key while it is built: its counts, as the digits of one number."""
    base = BLACKJACK + 2
    units = base ** (10 - POINTS)
    levels = [np.zeros(1, dtype=np.int64)]
    for _ in range(BLACKJACK):
        one_card_on = [level + unit for level, unit in zip(levels[::-1], units, strict=False)]
        levels.append(np.unique(np.concatenate(one_card_on)))
    keys = np.concatenate(levels)
    order, wanted = keys.argsort(), keys[:, None] + units
    after = order[np.searchsorted(keys, wanted, sorter=order) % len(keys)]
    counts = keys[:, None] // units % base
    return PlayerDraws(
        counts,
        hard=counts @ POINTS,
        after=np.where(keys[after] == wanted, after, -1),
        starts=np.cumsum([0, *map(len, levels)]),
    )
