"""A learner's part of their account's download."""

from datetime import UTC, date, datetime

from bson import ObjectId

from common.mongo import Document
from learn.memory import Memory
from learn.models import Learner


def exported(player: ObjectId) -> Document:
    """Empty for one who has only looked."""
    learner = Learner.objects.read(player)
    parts = {
        "lessons": learner.lessons,
        "unfinished_lessons": learner.places,
        "days": list(map(_date, learner.days)),
        "credited_days": list(map(_date, learner.credited)),
        "time_zone": learner.zone,
        "trip": _date(learner.schedule.trip) if learner.schedule.trip else None,
        "last_sitting": _dated(learner.last_sitting),
        "plays": {key: _play(memory) for key, memory in learner.schedule.memories.items()},
        "best_countdown": learner.countdown.get("best"),
        "test": _dated(learner.exam),
        "paused_tests": list(map(_dated, learner.paused)),
        "last_test": _dated(learner.result),
        "other_results": list(map(_dated, learner.other_results)),
    }
    return parts if any(parts.values()) else {}


def _play(memory: Memory) -> Document:
    return memory._asdict() | {
        "seen": _date(memory.seen),
        "due": _date(memory.due),
        "answered_at": _time(memory.answered_at),
        "missed_at": _time(memory.missed_at),
    }


def _dated(stored: Document) -> Document:
    return stored and stored | {"day": _date(stored["day"])}


def _date(day: int) -> str:
    return date.fromordinal(day).isoformat()


def _time(at: float) -> datetime | None:
    return datetime.fromtimestamp(at, UTC) if at else None
