"""A player's rounds, summed up: wins, accuracy, the costliest mistakes, and skill against luck."""

import itertools
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

from bson import ObjectId

from coach.advice.standard import Standard
from coach.models import GradedRound, Totals
from coach.models.graded import VERSION, is_current
from coach.plot import MAX_POINTS, Plot, plot
from coach.review import grades
from common.mongo import Document

# One request grades waiting rounds for this long, and at most this many. The page asks again.
GRADING_SECONDS = 0.2
GRADING_BATCH = 400
# Whatever the time, so that a short history never needs a second request.
_ALWAYS_GRADED = 20
# And it adds at most this many graded rounds to the player's totals.
_SUMMING_BATCH = 1000
# And it counts at most this many of those that are left.
_COUNTED_AHEAD = 10_000
KINDS_SHOWN = 5

# For one standard. `line` has the running [actual, expected] result after every `stride` rounds.
_NO_FIGURES: Document = {
    "wins": {}, "decisions": 0, "actual": 0.0, "expected": 0.0, "kinds": {},
    "line": [[0.0, 0.0]], "stride": 1,
}  # fmt: skip


@dataclass
class Kind:
    name: str
    count: int
    cost: float
    # The latest example, to try again: the round and the decision's index in it.
    example: tuple[ObjectId, int]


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
    # Whether there may be more than `rounds`.
    more: bool = False

    @property
    def accuracy_percent(self) -> float | None:
        return 100 * (1 - self.mistakes / self.decisions) if self.decisions else None

    @property
    def luck(self) -> float:
        return self.actual - self.expected


def summarise(player: ObjectId, standard: Standard, *, by_count: bool = False) -> Summary:
    """Adds a bounded number of new rounds to the player's totals, and gives those.

    Amounts are in chips, and a round with no betting counts as a bet of 1. With `by_count`, the
    expected result is Hi-Lo's, whatever the standard.
    """
    totals = Totals.objects.current(player)
    if rows := _graded(Totals.objects.waiting(totals, _SUMMING_BATCH)):
        each = {judge.value: _with_rounds(totals, rows, judge) for judge in Standard}
        Totals.objects.advance(totals, [row["_id"] for row in rows], {"version": VERSION} | each)
        totals = Totals.objects.current(player)
    waiting = Totals.objects.count_waiting(totals, _COUNTED_AHEAD)
    figures = totals.figures.get(standard, _NO_FIGURES)
    results = totals.figures.get(Standard.HILO, figures) if by_count else figures
    kinds = [
        Kind(grades.kind_name(name), kind["count"], kind["cost"], (kind["round"], kind["at"]))
        for name, kind in figures["kinds"].items()
    ]
    return Summary(
        rounds=totals.rounds + waiting,
        more=waiting == _COUNTED_AHEAD,
        wins=Counter(figures["wins"]),
        graded=totals.rounds,
        decisions=figures["decisions"],
        mistakes=sum(kind.count for kind in kinds),
        cost=sum(kind.cost for kind in kinds),
        actual=results["actual"],
        expected=results["expected"],
        kinds=sorted(kinds, key=lambda kind: -kind.cost)[:KINDS_SHOWN],
        plot=_plot(results, totals.rounds) if totals.rounds else None,
    )


def forget(player: ObjectId, heir: ObjectId | None) -> None:
    """When a session closes. Its rounds are added to the heir's totals as new ones."""
    Totals.objects.collection.delete_one({"_id": player})


def _graded(rows: list[Document]) -> list[Document]:
    """The rows up to the first that there was no time to grade."""
    ungraded = [row["_id"] for row in rows if not is_current(row.get("grade"))]
    rounds = GradedRound.objects.by_id(ungraded[:GRADING_BATCH])
    grades.grade_all(rounds[:_ALWAYS_GRADED])
    grades.grade_all(rounds[_ALWAYS_GRADED:], GRADING_SECONDS)
    fresh = {round_.pk: round_.grade for round_ in rounds}
    for row in rows:
        row["grade"] = fresh.get(row["_id"], row.get("grade"))
    return list(itertools.takewhile(lambda row: is_current(row["grade"]), rows))


def _with_rounds(totals: Totals, rows: list[Document], standard: Standard) -> Document:
    figures: Document = deepcopy(totals.figures.get(standard, _NO_FIGURES))
    figures["wins"] = Counter(figures["wins"]) + Counter(row["winner"] for row in rows)
    for count, row in enumerate(rows, totals.rounds + 1):
        grade, bet = row["grade"][standard], row["stake"].get("bet", 1)
        figures["decisions"] += grade["decisions"]
        for name in ("actual", "expected"):
            figures[name] += bet * grade[name]
        for mistake in grade["mistakes"]:
            kind = figures["kinds"].setdefault(mistake["kind"], {"count": 0, "cost": 0.0})
            kind["count"] += 1
            kind["cost"] += bet * mistake["cost"]
            kind |= {"round": row["_id"], "at": mistake["at"]}
        if count % figures["stride"] == 0:
            figures["line"].append([figures["actual"], figures["expected"]])
        if len(figures["line"]) > 2 * MAX_POINTS:
            figures |= {"line": figures["line"][::2], "stride": 2 * figures["stride"]}
    return figures


def _plot(figures: Document, rounds: int) -> Plot:
    line = figures["line"]
    if rounds % figures["stride"]:
        line = [*line, [figures["actual"], figures["expected"]]]
    return plot(actual=[actual for actual, _ in line], expected=[expected for _, expected in line])
