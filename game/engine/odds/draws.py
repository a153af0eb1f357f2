"""Sets of cards, as counts of each value, and every such set that a player could draw."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.engine.rules import BLACKJACK

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Counts = tuple[int, ...]

POINTS = np.arange(1, 11)
NOTHING: Counts = (0,) * 10


def one_more(drawn: Counts) -> list[Counts]:
    """The set with one more ace, with one more two, and so on."""
    return [(*drawn[:i], drawn[i] + 1, *drawn[i + 1 :]) for i in range(10)]


def hard_points(drawn: Counts) -> int:
    return sum(value * n for value, n in enumerate(drawn, 1))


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
    levels: list[set[Counts]] = [{NOTHING}, *(set() for _ in range(BLACKJACK - 1))]
    for hard, level in enumerate(levels):
        for drawn in level:
            for higher, more in zip(levels[hard + 1 :], one_more(drawn), strict=False):
                higher.add(more)
    rows = {drawn: i for i, drawn in enumerate(d for level in levels for d in sorted(level))}
    counts = np.array(list(rows))
    return PlayerDraws(
        counts,
        hard=counts @ POINTS,
        after=np.array([[rows.get(more, -1) for more in one_more(drawn)] for drawn in rows]),
        starts=np.cumsum([0, *map(len, levels)]),
    )
