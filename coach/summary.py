"""A player's rounds, summed up: wins, accuracy, the costliest mistakes, and skill against luck."""

import itertools
from collections import Counter
from dataclasses import dataclass, field

from bson import ObjectId

from coach import grades, queries
from coach.plot import Plot, plot

# One request grades waiting rounds for this long, and at most this many. The page asks again.
GRADING_SECONDS = 0.2
GRADING_BATCH = 400
KINDS_SHOWN = 5


@dataclass
class Kind:
    name: str
    count: int = 0
    cost: float = 0.0
    # The latest example, to try again: the round and the decision's index in it.
    example: tuple[ObjectId, int] | None = None


@dataclass
class Summary:
    rounds: int
    wins: Counter[str]
    graded: int = 0
    decisions: int = 0
    mistakes: int = 0
    cost: float = 0.0
    actual: float = 0.0
    expected: float = 0.0
    kinds: list[Kind] = field(default_factory=list)
    plot: Plot | None = None

    @property
    def accuracy_percent(self) -> float | None:
        return 100 * (1 - self.mistakes / self.decisions) if self.decisions else None

    @property
    def luck(self) -> float:
        return self.actual - self.expected


def summarise(player: ObjectId) -> Summary:
    grades.grade_all(queries.ungraded(player, GRADING_BATCH), GRADING_SECONDS)
    rows = queries.grades_of(player)
    summary = Summary(len(rows), Counter(row["winner"] for row in rows))
    graded = [row for row in rows if row["grade"]]
    if not graded:
        return summary
    kinds: dict[str, Kind] = {}
    for row in graded:
        summary.decisions += row["grade"]["decisions"]
        for mistake in row["grade"]["mistakes"]:
            kind = kinds.setdefault(mistake["kind"], Kind(mistake["kind"]))
            kind.count += 1
            kind.cost += mistake["cost"]
            kind.example = row["_id"], mistake["at"]
    actual, expected = (
        list(itertools.accumulate((row["grade"][name] for row in graded), initial=0.0))
        for name in ("actual", "expected")
    )
    summary.graded = len(graded)
    summary.mistakes = sum(kind.count for kind in kinds.values())
    summary.cost = sum(kind.cost for kind in kinds.values())
    summary.actual, summary.expected = actual[-1], expected[-1]
    summary.kinds = sorted(kinds.values(), key=lambda kind: -kind.cost)[:KINDS_SHOWN]
    summary.plot = plot(actual, expected)
    return summary
