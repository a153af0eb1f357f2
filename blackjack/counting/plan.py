"""A ramp with its forecast, and how far to trust that."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from blackjack.counting.ramp import Ramp, by_step
from blackjack.counting.worth import ROUNDS, ByCount, Worth
from blackjack.rules import Rules

# The highest bet over the lowest. Casinos seldom put up with more.
TOLERATED_SPREAD = 20
# A win that takes more rounds than this to show is no reason to play.
LONGEST_RUN = 400_000
_EDGES_FOR_A_BET = np.geomspace(0.0001, 0.01, 12)

# A win is given as one figure if it is right to this share of itself, or of the lowest bet.
CLOSE, CLOSE_TO_LOWEST = 0.05, 0.1
# How far the forecast's edge at a count has been from the simulator's, rounded up: always, for one
# deck, and as a share of that edge.
_ERROR, _ERROR_FOR_ONE_DECK, _ERROR_SHARE = 0.0001, 0.0004, 0.015
# A cut that leaves fewer cards lets rounds run out, and each card less adds this much.
_ENOUGH_CARDS, _ERROR_FOR_A_CARD = 10, 0.0004


@dataclass(frozen=True)
class Plan(Worth):
    bets: tuple[int, ...]
    sit_out: int | None
    # Where `win` may not be close, the range that holds the true figure.
    win_range: tuple[float, float] | None

    @property
    def ramp(self) -> Ramp:
        return Ramp(self.bets, self.sit_out)

    @classmethod
    def of(cls, rules: Rules, counts: ByCount, ramp: Ramp) -> Self:
        found, bets = counts.worth(ramp), ramp.by_count
        errors = _ERROR + _ERROR_FOR_ONE_DECK / rules.decks + _ERROR_SHARE * abs(counts.edge)
        errors += _ERROR_FOR_A_CARD * max(_ENOUGH_CARDS - rules.retire_at, 0)
        error = ROUNDS * float(counts.share @ (bets * errors))
        is_close = error <= max(CLOSE * abs(found.win), CLOSE_TO_LOWEST * ramp.lowest)
        ends = None if is_close else (found.win - error, found.win + error)
        return cls(found.win, found.deviation, found.counts, ramp.bets, ramp.sit_out, ends)


def is_worthwhile(worth: Worth) -> bool:
    return worth.n0 is not None and worth.n0 < LONGEST_RUN


def can_be_beaten(counts: ByCount) -> bool:
    """By some ramp within the tolerated spread. The best ones bet in proportion to the edge."""
    edges = by_step(counts.share * counts.edge) / by_step(counts.share)
    ramps = (np.clip(edges / unit, 1, TOLERATED_SPREAD).round() for unit in _EDGES_FOR_A_BET)
    return any(is_worthwhile(counts.worth(Ramp(tuple(bets)))) for bets in ramps)
