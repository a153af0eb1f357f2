"""Merge a guest's learning into an account's. Nothing that either had is lost or made worse."""

from bson import ObjectId

from common.mongo import Document
from learn.basic.exam import Exam
from learn.counting import countdown
from learn.models import Learner

# A merge is repeated soon after it is cut short, so only so many guests are remembered.
_MOST_GUESTS = 20


def hand_over(player: ObjectId, heir: ObjectId | None) -> None:
    """When a session closes. The guest's document goes last, and merging twice changes nothing."""
    while (guest := Learner.objects.read(player)).version:
        if heir and not Learner.objects.store(_merged(Learner.objects.read(heir), guest)):
            continue
        Learner.objects.remove(guest)


def _merged(own: Learner, guest: Learner) -> Learner:
    """A guest comes again after a crash, or with an answer that was on its way."""
    before: Document = next((each for each in own.merged if each["player"] == guest.player), {})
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
    own.fed = sorted({*own.fed, *guest.fed})
    done = {slug: state for slug, state in guest.lessons.items() if state == "done"}
    own.lessons = guest.lessons | own.lessons | done
    own.countdown = countdown.merged(own.countdown, guest.countdown)
    if not _keeps_its_table(own, guest):
        own.table = guest.table
    _merge_results(own, guest)
    _merge_unfinished(own, guest)
    return own


def _keeps_its_table(own: Learner, guest: Learner) -> bool:
    """One who picked none keeps the default if they tested there, and the guest did no better."""
    if own.table or not (result := own.result_for(own.rules)):
        return bool(own.table)
    guests = guest.result_for(guest.rules)
    return not guests or Exam.load(guests).score <= Exam.load(result).score


def _merge_results(own: Learner, guest: Learner) -> None:
    """Each set of rules keeps its better score. If there are too many, the oldest go."""
    best = {exam.rules: exam for exam in map(Exam.load, own.results)}
    for exam in map(Exam.load, guest.results):
        rival = best.get(exam.rules)
        if not rival or (exam.score, exam.day) > (rival.score, rival.day):
            best[exam.rules] = exam
    kept = sorted(best.values(), key=lambda exam: (exam.rules != own.rules, -exam.day))
    own.keep_results(exam.dump() for exam in kept)


def _merge_unfinished(own: Learner, guest: Learner) -> None:
    """A test that came once already is kept as far as it has got, and not at all if it ended."""
    exams = filter(None, [own.exam, *own.paused, guest.exam, *guest.paused, *own.results])
    furthest: dict[str, Document] = {}
    for exam in sorted(exams, key=lambda exam: -len(exam["answers"])):
        furthest.setdefault(str(exam["questions"]), exam)
    own.keep_unfinished(exam for exam in furthest.values() if not Exam.load(exam).is_over)
