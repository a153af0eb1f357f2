"""How a player is doing lately: accuracy, its trend, and what their mistakes cost an hour."""

import statistics
from dataclasses import dataclass

from bson import ObjectId

from coach.advice.standard import Standard
from coach.models import GradedRound
from coach.models.graded import is_current
from coach.review import grades
from coach.review.summary import GRADING_SECONDS
from coach.strategy.edges import ROUNDS_AN_HOUR

# Only so many of the latest rounds are read.
_ROUNDS = 500
# "Recent" is this many decisions, or the newer half while there are under twice as many.
_RECENT = 100
# Fewer decisions than this are too few to go by.
_FEWEST = 10
_BARS = 8


@dataclass(frozen=True)
class Progress:
    # How many decisions are recent, and the percentage of them that were no mistake.
    decisions: int
    accuracy: int
    # That of as many decisions before them.
    before: int | None
    # The accuracy of each `block` decisions, the oldest first.
    trend: list[int]
    block: int
    # The median. A round with no betting counts as a bet of 1.
    usual_bet: int
    hourly_cost: float

    @property
    def is_telling(self) -> bool:
        return self.decisions >= _FEWEST


def progress(player: ObjectId, standard: Standard) -> Progress | None:
    """None until the latest rounds are graded, and one has a decision."""
    rounds = GradedRound.objects.latest_grades(player, standard, _ROUNDS)
    if ungraded := [round_["_id"] for round_ in rounds if not is_current(round_.get("grade"))]:
        # The totals start from the oldest, which in a long history is far from these.
        grades.grade_all(GradedRound.objects.by_id(ungraded), GRADING_SECONDS)
        return None
    # For each decision, the newest first: its cost in bets, and how many rounds back it was.
    costs: list[float] = []
    ages: list[int] = []
    for age, round_ in enumerate(rounds, 1):
        grade = round_["grade"][standard]
        costs += [mistake["cost"] for mistake in grade["mistakes"]]
        costs += [0] * (grade["decisions"] - len(grade["mistakes"]))
        ages += [age] * grade["decisions"]
    if not costs:
        return None
    count = min(_RECENT, len(costs) // 2) if len(costs) >= 2 * _FEWEST else len(costs)
    recent_rounds = rounds[: ages[count - 1] if count < len(costs) else None]
    usual_bet = statistics.median_low(round_["stake"].get("bet", 1) for round_ in recent_rounds)
    block = next((size for size in (50, 25) if len(costs) >= 4 * size), _FEWEST)
    blocks = [costs[n * block : (n + 1) * block] for n in range(min(_BARS, len(costs) // block))]
    return Progress(
        decisions=count,
        accuracy=_accuracy(costs[:count]),
        before=_accuracy(costs[count : 2 * count]) if count < len(costs) else None,
        trend=[_accuracy(each) for each in reversed(blocks)],
        block=block,
        usual_bet=usual_bet,
        hourly_cost=sum(costs[:count]) / len(recent_rounds) * ROUNDS_AN_HOUR * usual_bet,
    )


def _accuracy(costs: list[float]) -> int:
    return round(100 * costs.count(0) / len(costs))
