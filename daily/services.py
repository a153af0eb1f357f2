"""Every change to an attempt."""

import datetime
from random import SystemRandom

from bson import ObjectId

from daily import hands, play
from daily.models import Attempt, Day
from game.services import MOVED_ON, OTHER_GAME, Conflict
from learn import services as learning
from learn.services import Visit

_rng = SystemRandom()


def look(player: ObjectId | None, date: str) -> tuple[Day | None, Attempt]:
    """The day is None until this player has dealt."""
    attempt = Attempt.objects.read(player, date)
    settle(attempt)
    return Day.objects.read(date) if attempt.hands else None, attempt


def make_move(
    visit: Visit, *, date: datetime.date, move: str, step: int, round: str
) -> tuple[Day, Attempt]:
    day, attempt = look(visit.session.player, str(date))
    if step != attempt.step:
        raise Conflict(MOVED_ON)
    if round not in ("", attempt.hand_id):
        raise Conflict(OTHER_GAME)
    seat = play.as_seat(day, attempt)
    if reason := play.refusal(seat, attempt, move):
        raise Conflict(reason)
    attempt = play.moved(seat, attempt, move)
    day = (
        day
        or Day.objects.read(attempt.date)
        or Day.objects.open(attempt.date, hands.new_shoes(_rng))
    )
    learning.feed_streak(visit, playing=date.toordinal())
    attempt.player = visit.session.player
    if attempt.is_over:
        attempt.finished_at, attempt.owed = visit.now, visit.day
    if not Attempt.objects.store(attempt):
        raise Conflict(MOVED_ON)
    settle(attempt)
    return day, attempt


def settle(attempt: Attempt) -> None:
    """Make the writes in its outbox. Each is idempotent."""
    if not (attempt.owed and (day := Day.objects.read(attempt.date))):
        return
    assert attempt.finished_at
    # MongoDB keeps only milliseconds, and a repeat must name the same moment.
    missed, at = play.missed_spots(day, attempt), int(attempt.finished_at.timestamp())
    learning.take_in_misses(player=attempt.player, missed=missed, day=attempt.owed, at=at)
    Day.objects.count_in(attempt)
    Attempt.objects.collection.update_one({"_id": attempt.pk}, {"$set": {"owed": 0}})


def settle_all() -> None:
    """Empty the outboxes that crashes left."""
    for attempt in Attempt.objects.matching({"owed": {"$gt": 0}}):
        settle(attempt)


def hand_over(player: ObjectId, heir: ObjectId | None) -> None:
    """When a session closes. Of two attempts at one date, the one that was begun first stands."""
    if not heir:
        Attempt.objects.collection.delete_many({"player": player})
        return
    for attempt in Attempt.objects.matching({"player": player}):
        while not Attempt.objects.give(attempt, heir):
            rival = Attempt.objects.read(heir, attempt.date)
            if rival.pk == attempt.pk:  # Another worker has just given it.
                break
            _drop(later := max(rival, attempt, key=lambda each: each.started_at))
            if later is attempt:
                break


def _drop(attempt: Attempt) -> None:
    """Or the player would be one of the others on their own result."""
    if attempt.is_over:
        settle(attempt)
        Day.objects.count_in(attempt, times=-1)
    Attempt.objects.collection.delete_one({"_id": attempt.pk})
