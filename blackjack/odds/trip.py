"""What flat betting does to a bankroll."""

import math
from dataclasses import dataclass

from blackjack.odds.chart import Chart
from blackjack.odds.ruin import LIKELY, Outlook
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

    def after(played: float) -> Outlook:
        return Outlook(drift * played, sd * math.sqrt(played), floor)

    end = after(rounds)
    # The rounds that get played, summed in steps that are short at first, when most go broke.
    steps = ((step + 0.5) / _STEPS for step in range(_STEPS))
    played = sum((1 - after(rounds * u**4).ruin) * 4 * u**3 for u in steps) * rounds / _STEPS
    low, high = (-bankroll if end.ruin >= share else end.percentile(share) for share in LIKELY)
    return Trip(-drift * played, low, high, end.ruin)
