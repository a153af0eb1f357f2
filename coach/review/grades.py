"""Grade a stored round's decisions.

Grading waits for a review, so that play does no odds work. The result is kept in `Round.grade`,
once for each standard, with every figure in units of the round's bet:

    {"version": 4, "mistaken": ["basic"], "hilo": {...}, "perfect": {...},
     "basic": {"decisions": 2, "actual": -1.0, "expected": -0.21,
               "mistakes": [{"at": 1, "cost": 0.17, "kind": "hard 13 5"}]}}

A `kind` is a chart's row and the up card's points, or "insurance". `mistaken` lists the standards
that found a mistake, for an index.
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from bson import ObjectId

from blackjack.odds.chart import row_of
from blackjack.odds.decision import Decision
from blackjack.rules import Action
from coach.advice.advice import Advice
from coach.advice.judges import advise
from coach.advice.standard import Standard
from coach.models import GradedRound, StoredChart
from coach.models.graded import VERSION, is_current
from coach.review.bets import count_before
from coach.strategy.charts import spot_name
from game import records
from game.state import ShownRound, show
from scores.models import Round

_INSURANCE = "insurance"


class StillGrading(Exception):
    """Ask again: what was graded so far is kept."""


@dataclass(frozen=True)
class Moment:
    """The table as the player saw it, and the advice on what they then did."""

    shown: ShownRound
    advice: Advice


def moments(stored: Round, standard: Standard) -> list[Moment]:
    return [
        Moment(
            show(state),
            advise(
                Decision.in_round(state, stored.gone_at(at)),
                standard,
                Action(action),
                bet=state.bet,
                hinted=at in stored.hinted,
                automatic=at in stored.automatic,
            ),
        )
        for at, (state, action) in enumerate(
            zip(records.replay(stored), stored.actions, strict=False)
        )
    ]


def grade_all(rounds: Iterable[Round], seconds: float = float("inf")) -> None:
    """Grade the rounds that have no current grade, for as long as `seconds` allows."""
    graded, deadline = [], time.monotonic() + seconds
    for stored in rounds:
        if not is_current(stored.grade):
            each = {standard.value: _grade(stored, standard) for standard in Standard}
            mistaken = [name for name, grade in each.items() if grade["mistakes"]]
            stored.grade = each | {"version": VERSION, "mistaken": mistaken}
            graded.append(stored)
        if time.monotonic() > deadline:
            break
    GradedRound.objects.save_grades(graded)


def next_mistake(
    stored: Round, at: int, standard: Standard, seconds: float
) -> tuple[ObjectId, int] | None:
    """The rest of this round's, then earlier rounds', then from the newest round again."""
    deadline = time.monotonic() + seconds
    grade_all([stored])
    for mistake in stored.grade[standard]["mistakes"]:
        if mistake["at"] > at:
            return stored.pk, mistake["at"]
    for other in GradedRound.objects.maybe_mistaken_after(stored, standard):
        grade_all([other])
        if mistakes := other.grade[standard]["mistakes"]:
            found = other.pk, mistakes[0]["at"]
            return None if found == (stored.pk, at) else found
        if time.monotonic() > deadline:
            raise StillGrading
    return None


def kind_name(kind: str) -> str:
    if kind == _INSURANCE:
        return "Insurance"
    row, number, up = kind.split()
    return spot_name((row, int(number)), int(up))


def _kind(decision: Decision) -> str:
    if Action.DECLINE in decision.actions:
        return _INSURANCE
    return "{} {} {}".format(*row_of(decision), decision.up)


def _edge(stored: Round, standard: Standard) -> float:
    rules = stored.dealt_under
    if standard is not Standard.HILO or not rules.betting:
        return StoredChart.objects.chart(rules).edge
    return StoredChart.objects.forecast(rules).results.edge_at(count_before(stored))


def _grade(stored: Round, standard: Standard) -> dict[str, object]:
    judged = [moment.advice for moment in moments(stored, standard)]
    return {
        "decisions": sum(advice.is_graded for advice in judged),
        "actual": (stored.net or 0) / stored.stake.get("bet", 1),
        "expected": _edge(stored, standard) - sum(advice.cost for advice in judged),
        "mistakes": [
            {"at": at, "cost": advice.cost, "kind": _kind(advice.decision)}
            for at, advice in enumerate(judged)
            if advice.is_graded and advice.is_mistake
        ],
    }
