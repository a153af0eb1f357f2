"""A bankroll as Brownian motion with drift, which stops when it is all lost."""

import math
from typing import NamedTuple

# Nine trips in ten end between these percentiles.
LIKELY = (0.05, 0.95)


class Outlook(NamedTuple):
    # Of the gain after some rounds, for a player who could never go broke.
    mean: float
    deviation: float
    bankroll: float

    @property
    def ruin(self) -> float:
        return self.below(-self.bankroll)

    def below(self, gain: float) -> float:
        """The chance of ending with that gain or less, or of going broke on the way."""
        mean, deviation, bankroll = self
        ended = _normal((gain - mean) / deviation)
        if not (mirrored := _normal((mean - 2 * bankroll - gain) / deviation)):
            return ended
        return min(ended + math.exp(math.log(mirrored) - 2 * mean * bankroll / deviation**2), 1)

    def percentile(self, share: float) -> float:
        """The gain that this share of trips end below."""
        low, high = -self.bankroll, abs(self.mean) + 5 * self.deviation
        for _ in range(32):
            middle = (low + high) / 2
            low, high = (middle, high) if self.below(middle) < share else (low, middle)
        return low


def _normal(deviations: float) -> float:
    """`NormalDist.cdf` rounds its far tail to 0."""
    return math.erfc(-deviations / math.sqrt(2)) / 2
