"""Mistakes from real play: those against the chart that the player's own standard marks too."""

from collections.abc import Collection, Iterator

from bson import ObjectId

from blackjack.odds.decision import Decision
from blackjack.rules import BLACKJACK, Action
from coach.advice.standard import Standard
from coach.models import GradedRound
from coach.models.graded import is_current
from coach.review import grades
from game import records
from learn.basic.spots import Spot, spot_of
from scores.models import Round

# Only so many of the latest rounds are read.
_MOST_ROUNDS = 200
# What isn't graded by then waits for the next page.
_GRADING_SECONDS = 0.5


def besides(
    player: ObjectId, known: Collection[ObjectId], standard: Standard
) -> tuple[list[Spot], list[ObjectId]]:
    """The spots misplayed in rounds other than `known`, and what to pass as that next time."""
    latest = GradedRound.objects.latest_grades(player, Standard.BASIC, _MOST_ROUNDS)
    unread = [
        each["_id"]
        for each in latest
        if each["_id"] not in known
        and (not is_current(each.get("grade")) or each["grade"][Standard.BASIC]["mistakes"])
    ]
    rounds = GradedRound.objects.by_id(unread)
    grades.grade_all(rounds, _GRADING_SECONDS)
    new = [r for r in rounds if is_current(r.grade) and r.grade[Standard.BASIC]["mistakes"]]
    found = {spot.key: spot for stored in new for spot in _misplayed(stored, standard)}
    read = {*known, *(stored.pk for stored in new)}
    return list(found.values()), [each["_id"] for each in latest if each["_id"] in read]


def drilled_as(decision: Decision) -> Spot | None:
    """The drill asks neither about insurance nor about 21."""
    is_charted = Action.HIT in decision.actions and decision.total < BLACKJACK
    return spot if is_charted and (spot := spot_of(decision)).hands else None


def _misplayed(stored: Round, standard: Standard) -> Iterator[Spot]:
    basic, own = (
        {m["at"] for m in stored.grade[by]["mistakes"]} for by in (Standard.BASIC, standard)
    )
    for at in sorted(basic & own):
        if spot := drilled_as(Decision.in_round(records.replay(stored)[at], stored.gone)):
            yield spot
