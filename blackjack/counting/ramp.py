"""A bet ramp: a bet for each true count."""

from typing import NamedTuple

# The first stands for every lower count too, and the last for every higher one.
STEPS = range(7)


class Ramp(NamedTuple):
    # One for each of STEPS.
    bets: tuple[int, ...]

    def bet(self, true_count: int) -> int:
        return self.bets[step(true_count)]


def step(true_count: int) -> int:
    return min(max(true_count, STEPS[0]), STEPS[-1])


USUAL = Ramp((10, 10, 20, 40, 60, 80, 100))
