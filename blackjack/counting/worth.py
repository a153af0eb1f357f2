"""What a ramp is worth, from how often each count comes and what it wins."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from blackjack.counting.count import COUNTS
from blackjack.counting.ramp import Ramp
from blackjack.odds.draws import Floats, Ints
from blackjack.odds.ruin import Outlook

# Wins are quoted for this many rounds.
ROUNDS = 100


@dataclass(frozen=True)
class AtCount:
    # The true count at the start of a round.
    count: int
    # Of all rounds dealt.
    share: float
    # The average win there, for a bet of 1.
    edge: float


class ByCount(NamedTuple):
    """Each has an entry for each of COUNTS, and is for a bet of 1."""

    share: Floats
    edge: Floats
    mean_square: Floats

    @classmethod
    def of(cls, rounds: Floats | Ints, net: Floats, net_squared: Floats) -> Self:
        """From the sums at each count."""
        each = np.where(rounds, rounds, 1)
        return cls(rounds / rounds.sum(), net / each, net_squared / each)

    def worth(self, ramp: Ramp) -> "Worth":
        bets = ramp.by_count
        mean = float(self.share @ (bets * self.edge))
        variance = max(float(self.share @ (bets**2 * self.mean_square)) - mean**2, 0)
        counts = map(AtCount, COUNTS.tolist(), self.share.tolist(), self.edge.tolist())
        return Worth(ROUNDS * mean, math.sqrt(ROUNDS * variance), tuple(counts))


@dataclass(frozen=True)
class Worth:
    # In chips, for 100 rounds dealt. A round that is sat out is one of them.
    win: float
    deviation: float
    counts: tuple[AtCount, ...] = field(repr=False)

    @property
    def n0(self) -> float | None:
        """The rounds until the expected win is one standard deviation. None unless it wins."""
        return ROUNDS * (self.deviation / self.win) ** 2 if self.win > 0 else None

    @property
    def score(self) -> float | None:
        return 1_000_000 / self.n0 if self.n0 else None

    def after(self, rounds: float) -> tuple[float, float]:
        """The expected win and its standard deviation."""
        return self.win * rounds / ROUNDS, self.deviation * math.sqrt(rounds / ROUNDS)

    def ruin(self, bankroll: float, rounds: float | None = None) -> float:
        """The chance of losing it all within so many rounds, or ever, with unchanging bets."""
        if not (bankroll > 0 and (rounds is None or rounds > 0)):
            raise ValueError("bankroll and rounds must be over 0.")
        if not self.deviation:  # A few simulated rounds may all have been sat out.
            return 0.0
        if rounds is None:
            return math.exp(-2 * max(self.win, 0) * bankroll / self.deviation**2)
        return Outlook(*self.after(rounds), bankroll).ruin

    def bankroll_for(self, risk: float) -> float | None:
        """With which the chance of ever losing it all is `risk`. None unless it wins."""
        if not 0 < risk < 1:
            raise ValueError("risk must be a chance between 0 and 1, such as 0.05.")
        return -math.log(risk) * self.deviation**2 / (2 * self.win) if self.win > 0 else None
