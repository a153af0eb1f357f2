"""Mistakes from real play, as the review finds them under basic strategy."""

from collections.abc import Iterator
from datetime import datetime
from itertools import takewhile

from bson import ObjectId

from coach import grades
from coach.models import GradedRound
from coach.models.graded import NEWEST_FIRST, is_current
from coach.standard import Standard
from game import records
from game.engine.odds.decision import facing
from game.engine.rules import BLACKJACK, Action
from learn.spots import Spot, spot_of
from scores.models import Round

# Of more new rounds than this, only the latest are read.
_MOST_ROUNDS = 200
# What isn't graded by then waits for the next page.
_GRADING_SECONDS = 0.5


def since(player: ObjectId, start: datetime | None) -> tuple[list[Spot], datetime | None]:
    """The spots that were misplayed after `start`, and when the last round read was played."""
    which = {"player": player} | ({"played_at": {"$gt": start}} if start else {})
    newest = GradedRound.objects.collection.find(which, sort=NEWEST_FIRST, limit=_MOST_ROUNDS)
    rounds = [GradedRound.objects.from_document(each) for each in newest][::-1]
    grades.grade_all(rounds, _GRADING_SECONDS)
    graded = list(takewhile(lambda stored: is_current(stored.grade), rounds))
    found = {spot.key: spot for stored in graded for spot in _misplayed(stored)}
    return list(found.values()), graded[-1].played_at if graded else start


def _misplayed(stored: Round) -> Iterator[Spot]:
    for mistake in stored.grade[Standard.BASIC]["mistakes"]:
        decision = facing(records.replay(stored)[mistake["at"]], stored.gone)
        # The drill asks neither about insurance nor about 21.
        is_charted = Action.HIT in decision.actions and decision.total < BLACKJACK
        if is_charted and (spot := spot_of(decision)).hands:
            yield spot
