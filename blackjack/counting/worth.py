"""What counting is worth, from how often each count comes and the edge at that count."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from blackjack.counting.frequency import COUNTS, frequency
from blackjack.counting.indices import HiLo
from blackjack.counting.ramp import STEPS, Ramp, step
from blackjack.odds.draws import Floats

# The highest bet over the lowest. Casinos seldom put up with more.
WIDEST_SPREAD = 20


@dataclass(frozen=True)
class Worth:
    """For a round, in chips."""

    mean: float
    deviation: float

    def ruin(self, bankroll: float) -> float:
        """The chance of ever losing it all, for a player who keeps these bets."""
        return math.exp(-2 * self.mean * bankroll / self.deviation**2) if self.mean > 0 else 1.0

    @property
    def long_run(self) -> float | None:
        """N0: the rounds until the expected win is one standard deviation."""
        return (self.deviation / self.mean) ** 2 if self.mean > 0 else None


def worth(hilo: HiLo, ramp: Ramp) -> Worth:
    return _betting(hilo, [ramp.bet(int(each)) for each in COUNTS])


def can_be_beaten(hilo: HiLo) -> bool:
    """By the best ramp within the widest spread: the most with an edge, and else the least."""
    return _betting(hilo, [WIDEST_SPREAD if edge > 0 else 1 for edge in _edges(hilo)]).mean > 0


def by_step(hilo: HiLo) -> list[tuple[float, float]]:
    """For each step of a ramp, its share of the rounds and the player's edge in them."""
    steps, share = [step(int(each)) for each in COUNTS], frequency(hilo.rules).share
    shares, gains = (np.bincount(steps, each) for each in (share, share * _edges(hilo)))
    return [(float(shares[n]), float(gains[n] / shares[n]) if shares[n] else 0.0) for n in STEPS]


def _betting(hilo: HiLo, bets: Sequence[int]) -> Worth:
    counts, staked = frequency(hilo.rules), np.array(bets, dtype=float)
    mean = float(counts.share @ (staked * _edges(hilo)))
    square = counts.share @ (staked**2 * [hilo.mean_square(each) for each in counts.exact])
    return Worth(mean, math.sqrt(square - mean**2))


def _edges(hilo: HiLo) -> Floats:
    counts = frequency(hilo.rules)
    return np.array([hilo.edge(*each) for each in zip(counts.exact, counts.variance, strict=True)])
