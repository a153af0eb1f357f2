"""Grade a stored round's decisions.

Grading waits for a review, so that play does no odds work. The result is kept in `Round.grade`,
with every figure in units of the round's bet:

    {"decisions": 2, "actual": -1.0, "expected": -0.21,
     "mistakes": [{"at": 1, "cost": 0.17, "kind": "Hitting instead of staying with 12 to 16"}]}
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from coach.advice import Advice, advise
from coach.models import GradedRound
from game import records
from game.engine.odds.chart import chart
from game.engine.odds.decision import facing
from game.engine.rules import TABLES, Action
from game.state import ShownRound, show
from scores.models import Round


@dataclass(frozen=True)
class Moment:
    """The table as the player saw it, and the advice on what they then did."""

    shown: ShownRound
    advice: Advice


def moments(stored: Round) -> list[Moment]:
    return [
        Moment(show(state), advise(facing(state, stored.gone), Action(action)))
        for state, action in zip(records.replay(stored), stored.actions, strict=False)
    ]


def grade_all(rounds: Iterable[Round], seconds: float = float("inf")) -> None:
    """Grade the rounds that have no grade yet, for as long as `seconds` allows."""
    graded, deadline = [], time.monotonic() + seconds
    for stored in rounds:
        if not stored.grade:
            stored.grade = _grade(stored)
            graded.append(stored)
        if time.monotonic() > deadline:
            break
    GradedRound.objects.save_grades(graded)


def _grade(stored: Round) -> dict[str, object]:
    judged = [moment.advice for moment in moments(stored)]
    return {
        "decisions": sum(len(advice.decision.actions) > 1 for advice in judged),
        "actual": (stored.net or 0) / stored.stake.get("bet", 1),
        "expected": chart(TABLES[stored.table]).edge - sum(advice.cost for advice in judged),
        "mistakes": [
            {"at": at, "cost": advice.cost, "kind": advice.kind}
            for at, advice in enumerate(judged)
            if advice.cost
        ],
    }
