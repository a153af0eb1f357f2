"""What flat betting does to a bankroll, as Brownian motion with drift that stops at zero."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from blackjack.odds.chart import Chart
from blackjack.rules import Action, Rules

# The mean square of a round's result in bets, by its first action. A push is about 1 round in 11,
# and 1 double in 14. A split has two hands or more, which often win or lose together.
_MEAN_SQUARES: dict[str, float] = {
    Action.DOUBLE: 4 * 13 / 14,
    Action.SPLIT: 5.0,
    Action.SURRENDER: 0.25,
}
_PLAIN_MEAN_SQUARE = 10 / 11
_STEPS = 200
_normal = NormalDist().cdf


@dataclass(frozen=True)
class Trip:
    """In bets."""

    expected_loss: float
    # One trip in twenty ends below `low`, and one in twenty above `high`. Both are gains.
    low: float
    high: float
    broke: float


def deviation(rules: Rules, chart: Chart) -> float:
    """The standard deviation of one round's result, in bets."""
    squares = _MEAN_SQUARES | {"natural": float(rules.natural_pays or 1) ** 2}
    extra = (chart.shares.get(k, 0) * (sq - _PLAIN_MEAN_SQUARE) for k, sq in squares.items())
    return math.sqrt(_PLAIN_MEAN_SQUARE + sum(extra))


def trip(rules: Rules, chart: Chart, *, bankroll: float, rounds: float) -> Trip:
    """`bankroll` is in bets. A player is broke when less than one is left."""
    drift, sd = chart.edge, deviation(rules, chart)
    # Play stops one bet above zero, and a round's loss overshoots that by over half a bet.
    floor = bankroll - 0.4

    def above(gain: float, played: float) -> float:
        """The chance of being above `gain`, having never touched the floor."""
        mean, spread = drift * played, sd * math.sqrt(played)
        mirrored = _normal((mean - 2 * floor - gain) / spread)
        weight = math.exp(-2 * drift * floor / sd**2) if mirrored else 0
        return _normal((mean - gain) / spread) - weight * mirrored

    def percentile(share: float) -> float:
        low, high = -floor, abs(drift) * rounds + 5 * sd * math.sqrt(rounds)
        for _ in range(50):
            middle = (low + high) / 2
            low, high = (middle, high) if above(middle, rounds) > 1 - share else (low, middle)
        return low

    broke = min(max(1 - above(-floor, rounds), 0), 1)
    # The rounds that get played, summed in steps that are short at first, when most go broke.
    steps = ((step + 0.5) / _STEPS for step in range(_STEPS))
    played = sum(above(-floor, rounds * u**4) * 4 * u**3 for u in steps) * rounds / _STEPS
    low, high = (-bankroll if broke >= share else percentile(share) for share in (0.05, 0.95))
    return Trip(-drift * played, low, high, broke)
