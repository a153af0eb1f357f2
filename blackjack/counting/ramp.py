"""A bet ramp: a bet for each true count."""

from typing import NamedTuple

import numpy as np

from blackjack.counting.count import COUNTS
from blackjack.odds.draws import Floats, Ints
from blackjack.rules import STARTING_CHIPS

# The first stands for every lower count too, and the last for every higher one.
STEPS = range(7)
HIGHEST_BET = 100_000
SIT_OUTS = range(int(COUNTS[0]), STEPS[-1])
# A table's bet of this much leaves the chips for splitting and doubling.
_HIGHEST_AT_A_TABLE = int(STARTING_CHIPS) // 4
_CHIPS = (1, 5, 25, 100, 500)


class Ramp(NamedTuple):
    # One for each of STEPS. A bet of 0 sits the round out.
    bets: tuple[int, ...]
    # Rounds at this true count or less are sat out too.
    sit_out: int | None = None

    def bet(self, true_count: int) -> int:
        is_out = self.sit_out is not None and true_count <= self.sit_out
        return 0 if is_out else self.bets[step(true_count)]

    @property
    def by_count(self) -> Ints:
        """For each of COUNTS."""
        return np.array([self.bet(each) for each in COUNTS.tolist()])

    def checked(self) -> "Ramp":
        """Raises a ValueError that says what is wrong with it, if anything is."""
        if len(self.bets) != len(STEPS) or any(b not in range(HIGHEST_BET + 1) for b in self.bets):
            raise ValueError(f"bets must be {len(STEPS)} whole numbers from 0 to {HIGHEST_BET:,}.")
        if self.sit_out is not None and self.sit_out not in SIT_OUTS:
            raise ValueError(
                f"sit_out must be a whole number from {SIT_OUTS[0]} to {SIT_OUTS[-1]}."
            )
        if not self.by_count.any():
            raise ValueError("These bets sit out every round. Bet at one count at least.")
        return self

    @property
    def lowest(self) -> int:
        """Of the bets that are ever made."""
        return min(filter(None, self.by_count.tolist()), default=0)

    def for_a_table(self) -> "Ramp":
        """Divided by a chip's value if need be, the smallest that will do."""
        chip = next(chip for chip in _CHIPS if max(self.bets) <= _HIGHEST_AT_A_TABLE * chip)
        return self._replace(bets=tuple(b and max(1, int(b / chip + 0.5)) for b in self.bets))


def step(true_count: int) -> int:
    return min(max(true_count, STEPS[0]), STEPS[-1])


def by_step(by_count: Floats) -> Floats:
    """From a figure for each of COUNTS, their sums for each of STEPS."""
    return np.bincount([step(each) for each in COUNTS.tolist()], by_count).astype(float)


USUAL = Ramp((10, 10, 20, 40, 60, 80, 100))
