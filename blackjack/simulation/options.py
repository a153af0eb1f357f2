"""What to simulate, and what comes of it. This module needs no extra."""

import math
from dataclasses import dataclass, field
from typing import Literal, Self

from blackjack.cards import DECK, points
from blackjack.counting.count import TAGS
from blackjack.counting.ramp import Ramp
from blackjack.counting.worth import ROUNDS, AtCount, ByCount, Worth
from blackjack.rules import Rules

MOST_ROUNDS = 10**12
LARGEST_TAG = 100


def usual_indices(tags: tuple[float, ...]) -> Literal["all", "none"]:
    """The indices are Hi-Lo's."""
    return "all" if tags == TAGS else "none"


@dataclass(frozen=True)
class Options:
    """Raises a ValueError that names the one that is wrong."""

    rules: Rules
    ramp: Ramp
    # As for `plays_of`.
    best: int | None
    rounds: int
    seed: int
    tags: tuple[float, ...] = TAGS
    others: int = 0

    def __post_init__(self) -> None:
        self.ramp.checked()
        if len(self.tags) != len(TAGS) or not all(abs(tag) <= LARGEST_TAG for tag in self.tags):
            raise ValueError(
                f"tags must be {len(TAGS)} numbers from -{LARGEST_TAG} to {LARGEST_TAG}, "
                "from the ace to the ten."
            )
        if total := round(sum(self.tags[points(card) - 1] for card in DECK), 6):
            raise ValueError(f"tags must add up to 0 over a deck, and these make {total:g}.")
        if self.tags != TAGS and self.best != 0:
            raise ValueError("indices must be none with these tags, since the indices are Hi-Lo's.")
        if self.others not in range(self.rules.most_seats):
            raise ValueError(f"others must be from 0 to {self.rules.most_seats - 1} in this game.")
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise ValueError(f"rounds must be from 1 to {MOST_ROUNDS:,}.")
        if self.seed < 0:
            raise ValueError("seed must be 0 or more.")


@dataclass(frozen=True)
class Sampled(AtCount):
    # One standard error of `edge`.
    edge_error: float


@dataclass(frozen=True)
class Simulation(Worth):
    counts: tuple[Sampled, ...] = field(repr=False)
    rounds: int
    # One standard error of `win`.
    win_error: float
    # With which to price other bets on the same rounds.
    by_count: ByCount = field(repr=False, compare=False)

    @classmethod
    def of(cls, counts: ByCount, ramp: Ramp, rounds: int) -> Self:
        found = counts.worth(ramp)
        error = found.deviation / math.sqrt(rounds / ROUNDS)
        variances = (counts.mean_square - counts.edge**2).clip(0)
        errors = (variances / (rounds * counts.share).clip(1)) ** 0.5
        each = zip(found.counts, errors.tolist(), strict=True)
        sampled = tuple(Sampled(at.count, at.share, at.edge, its_error) for at, its_error in each)
        return cls(found.win, found.deviation, sampled, rounds, error, counts)
