"""A learner's progress and their account: signing in, deleting it, and the download."""

from datetime import date

from bson import ObjectId

from common.mongo import Document
from learn.exam import Exam
from learn.models import Learner


def hand_over(player: ObjectId, heir: ObjectId | None) -> None:
    """When a game closes. The guest's document goes last, and merging twice changes nothing."""
    while (guest := Learner.objects.read(player)).version:
        if heir and not Learner.objects.swap(_merged(Learner.objects.read(heir), guest)):
            continue
        Learner.objects.remove(guest)


def _merged(own: Learner, guest: Learner) -> Learner:
    own.schedule.merge(guest.schedule)
    own.table, own.exam = own.table or guest.table, own.exam or guest.exam
    own.result = max(own.result, guest.result, key=lambda result: _worth(result, own))
    if times := [each.countdown["best"] for each in (own, guest) if "best" in each.countdown]:
        own.countdown["best"] = min(times)
    own.fed = sorted({*own.fed, *guest.fed})
    done = {slug: state for slug, state in guest.lessons.items() if state == "done"}
    own.lessons = guest.lessons | own.lessons | done
    days = sorted({*own.days, *guest.days})
    own.hands = max(each.hands_on(days[-1]) for each in (own, guest)) if days else 0
    own.days = days
    return own


def _worth(result: Document, learner: Learner) -> tuple[bool, int, int]:
    """A test for the learner's own table comes first, then a later one, then a better one."""
    if not result:
        return False, 0, 0
    exam = Exam.load(result)
    return exam.rules == learner.rules, exam.day, exam.score


def exported(player: ObjectId) -> Document:
    """Empty for one who has only looked."""
    learner = Learner.objects.read(player)
    if not (learner.days or learner.table or learner.lessons):
        return {}
    plays = {
        key: memory._asdict() | {"seen": _date(memory.seen), "due": _date(memory.due)}
        for key, memory in learner.schedule.memories.items()
    }
    tests = {"test": learner.exam, "last_test": learner.result}
    return {
        "table": learner.table,
        "lessons": learner.lessons,
        "days": list(map(_date, learner.days)),
        "plays": plays,
        "best_countdown": learner.countdown.get("best"),
    } | {name: test and test | {"day": _date(test["day"])} for name, test in tests.items()}


def _date(day: int) -> str:
    return date.fromordinal(day).isoformat()
