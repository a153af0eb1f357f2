"""The ramp that wins most, within a spread and a risk of ruin.

Ruin is at most `risk` while a round's variance is at most some multiple of its mean. Both are
sums over the ramp's steps, so this is a knapsack problem. It is solved exactly, a step at a time,
keeping only the ramps that no other beats on both.
"""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from blackjack.counting.ramp import HIGHEST_BET, STEPS, Ramp, by_step
from blackjack.counting.worth import ByCount
from blackjack.odds.draws import Floats

# Bets that take a few casino chips: 1 to 10, then in fives to 100, in 25s to 500, and so on.
AMOUNTS = (
    *range(1, 10),
    *range(10, 100, 5),
    *range(100, 500, 25),
    *range(500, 2500, 100),
    *range(2500, 10_000, 500),
    *range(10_000, 25_000, 1000),
    *range(25_000, HIGHEST_BET + 1, 5000),
)
_PENALTIES = np.geomspace(0.01, 100, 200)
# A candidate is a row: a round's mean, its mean square, and then the bets so far.
_MEAN, _SQUARE = 0, 1


def best_ramp(
    counts: ByCount,
    *,
    bankroll: float,
    spread: float,
    risk: float,
    sit_out: int | None = None,
    amounts: Sequence[int] = AMOUNTS,
) -> Ramp:
    """Its bets never fall as the count rises. Raises a ValueError if no ramp will do."""
    shares = counts.share * Ramp((1,) * len(STEPS), sit_out).checked().by_count
    sums = np.column_stack([by_step(shares * counts.edge), by_step(shares * counts.mean_square)])
    played = sums[sums[:, _SQUARE] > 0]
    allowed = 2 * bankroll / -math.log(risk)
    choices = [
        _Choice(played, np.array([b for b in amounts if low <= b <= low * spread], float), allowed)
        for low in amounts
    ]
    best = np.zeros(1)
    for choice in sorted(choices, key=lambda each: -each.bound):
        if choice.bound <= best[_MEAN]:
            break
        found = choice.candidates(to_beat=best[_MEAN])
        safe = found[found[:, _SQUARE] - found[:, _MEAN] ** 2 <= allowed * found[:, _MEAN]]
        best = max([best, *safe[-1:]], key=lambda row: row[_MEAN])
    if best[_MEAN] > 0:
        return Ramp((0,) * (len(STEPS) - len(played)) + tuple(map(int, best[2:])), sit_out)
    if max(choice.most for choice in choices) <= 0:
        raise ValueError("No ramp within that spread wins here. Widen it, or sit out low counts.")
    raise ValueError("That bankroll is too small for that risk, even with the smallest bets.")


class _Choice:
    """The ramps of some bets that start at the lowest of them."""

    def __init__(self, steps: Floats, bets: Floats, allowed: float) -> None:
        self._steps, self._bets = steps, bets
        means, squares = steps[:, _MEAN, None] * bets, steps[:, _SQUARE, None] * bets**2
        # What they can win, whatever the risk.
        self.most = float(means.max(axis=1).sum())
        self._lenient = allowed + max(self.most, 0)
        # With a penalty on variance in place of the limit, the steps don't depend on one another.
        by_penalty = self._penalised(means, squares, _PENALTIES[:, None, None]).max(axis=2)
        tightest = by_penalty.sum(axis=1).argmin()
        self._penalty, self._by_step = _PENALTIES[tightest], by_penalty[tightest]
        # No safe ramp wins more.
        self.bound = float(self._by_step.sum())

    def candidates(self, to_beat: float) -> Floats:
        """Those that might win more, by rising mean."""

        def with_bet(ramps: Floats, number: int, bet: float) -> Floats:
            sums = ramps[:, :2] + self._steps[number] * [bet, bet**2]
            so_far = self._penalised(sums[:, _MEAN], sums[:, _SQUARE], self._penalty)
            can_win = so_far + self._by_step[number + 1 :].sum() >= to_beat
            longer = np.column_stack([sums, ramps[:, 2:], np.full(len(ramps), bet)])
            return longer.compress(can_win, 0)

        # For each bet, the ramps so far that bet no more than it.
        up_to = [with_bet(np.zeros((1, 2)), 0, self._bets[0])] * len(self._bets)
        for number in range(1, len(self._steps)):
            each = zip(up_to, self._bets, strict=True)
            ending = (with_bet(ramps, number, bet) for ramps, bet in each)
            up_to = list(itertools.accumulate(ending, _unbeaten))
        return up_to[-1]

    def _penalised(self, means: Floats, squares: Floats, penalty: Floats) -> Floats:
        return means - penalty * (squares / self._lenient - means)


def _unbeaten(some: Floats, others: Floats) -> Floats:
    both = np.concatenate([some, others])
    both = both[both[:, _SQUARE].argsort(kind="stable")]
    return np.asarray(both[both[:, _MEAN] >= np.maximum.accumulate(both[:, _MEAN])])
