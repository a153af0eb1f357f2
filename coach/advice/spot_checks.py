"""Asking a player for the running count. The answer is kept with the round that it followed."""

import zlib
from dataclasses import dataclass

from bson import ObjectId

from coach.advice import decisions
from coach.models.graded import NEWEST_FIRST
from common.forms import Amount
from common.mongo import Document
from game.forms import StepForm
from game.seat import Seat
from scores.models import Round

_EVERY = 4
# Only so many of the latest rounds are read.
_ROUNDS = 200


class AnswerForm(StepForm):
    said = Amount("Running count", -200, 200, units={}, is_whole=True, required=False)


@dataclass(frozen=True)
class Record:
    asked: int
    right: int
    # How far out the wrong answers were, on average.
    error: float


def is_due(seat: Seat) -> bool:
    """By the round's id, so that a player can't tell when one is coming."""
    is_open = bool(seat.round and seat.round.over and seat.live_shoe)
    return is_open and zlib.crc32(seat.round_id.binary) % _EVERY == 0


def answered(seat: Seat) -> Document:
    stored = Round.objects.collection.find_one(seat.round_id, ["spot_check"]) or {}
    return stored.get("spot_check") or {}


def answer(seat: Seat, said: int | None) -> None:
    """None skips it. The first answer stands."""
    if not is_due(seat):
        return
    check = {"said": said, "running": decisions.count(seat).running}
    unanswered = {"_id": seat.round_id, "spot_check": {"$in": [None, {}]}}
    Round.objects.collection.update_one(unanswered, {"$set": {"spot_check": check}})


def record(player: ObjectId) -> Record | None:
    rounds = Round.objects.collection.find(
        {"player": player}, ["spot_check"], limit=_ROUNDS, batch_size=_ROUNDS
    )
    checks = (each.get("spot_check") or {} for each in rounds.sort(NEWEST_FIRST))
    errors = [abs(c["said"] - c["running"]) for c in checks if c.get("said") is not None]
    right = errors.count(0)
    return Record(len(errors), right, sum(errors) / max(len(errors) - right, 1)) if errors else None
