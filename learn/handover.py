"""Merge a guest's learning into an account's. Nothing that either had is lost or made worse."""

from bson import ObjectId

from common.mongo import Document
from learn.exam import Exam
from learn.models import Learner

# A merge is repeated soon after it is cut short, so only so many guests are remembered.
_MOST_GUESTS = 20


def hand_over(player: ObjectId, heir: ObjectId | None) -> None:
    """When a game closes. The guest's document goes last, and merging twice changes nothing."""
    while (guest := Learner.objects.read(player)).version:
        if heir and not Learner.objects.swap(_merged(Learner.objects.read(heir), guest)):
            continue
        Learner.objects.remove(guest)


def _merged(own: Learner, guest: Learner) -> Learner:
    """A guest comes again after a crash, or with an answer that was on its way."""
    before = next((each for each in own.merged if each["player"] == guest.player), {})
    if before.get("version") == guest.version:
        return own
    day = max([0, *own.days, *guest.days])
    hands = guest.hands_on(day)
    added = before["hands"] if before.get("day") == day else 0
    receipt = {"player": guest.player, "version": guest.version, "day": day, "hands": hands}
    own.merged = [receipt, *(each for each in own.merged if each is not before)][:_MOST_GUESTS]
    own.hands = own.hands_on(day) + hands - added
    own.days = sorted({*own.days, *guest.days})
    own.schedule.merge(guest.schedule)
    own.table, own.exam = own.table or guest.table, own.exam or guest.exam
    own.result = max(own.result, guest.result, key=lambda result: _worth(result, own))
    if times := [each.countdown["best"] for each in (own, guest) if "best" in each.countdown]:
        own.countdown["best"] = min(times)
    own.fed = sorted({*own.fed, *guest.fed})
    done = {slug: state for slug, state in guest.lessons.items() if state == "done"}
    own.lessons = guest.lessons | own.lessons | done
    return own


def _worth(result: Document, learner: Learner) -> tuple[bool, int, int]:
    """A test for the learner's own table comes first, then a later one, then a better one."""
    if not result:
        return False, 0, 0
    exam = Exam.load(result)
    return exam.rules == learner.rules, exam.day, exam.score
