"""Merge a guest's learning into an account's. Nothing that either had is lost or made worse."""

from bson import ObjectId
from django.utils import timezone

from blackjack import house_rules
from blackjack.rules import CASINO
from common.mongo import Document
from common.zones import zone_named
from game.models import Session
from game.services import inherit_game
from learn import streak
from learn.basic.exam import Exam
from learn.basic.sitting import Sitting
from learn.counting import countdown
from learn.models import Learner

# A merge is repeated soon after it is cut short, so only so many guests are remembered.
_MOST_GUESTS = 20


def hand_over(player: ObjectId, heir: ObjectId | None) -> None:
    """When a session closes. The guest's document goes last, and merging twice changes nothing."""
    if heir:
        _hand_over_game(player, heir)
    while (guest := Learner.objects.read(player)).version:
        if heir and not Learner.objects.store(_merged(Learner.objects.read(heir), guest)):
            continue
        Learner.objects.remove(guest)


def _hand_over_game(player: ObjectId, heir: ObjectId) -> None:
    """An account with no game keeps the default if it did as well in a test there."""
    if not (fields := Session.objects.read_game(player)):
        return
    game = house_rules.game(fields)
    own = Learner.objects.read(heir).result_for(CASINO)
    guests = Learner.objects.read(player).result_for(game)
    if not own or (guests and Exam.load(guests).score > Exam.load(own).score):
        inherit_game(player=heir, rules=game)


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
    streak.merge(own, guest)
    own.schedule.merge(guest.schedule)
    _merge_plans(own, guest)
    own.fed = sorted({*own.fed, *guest.fed})
    done = {slug: state for slug, state in guest.lessons.items() if state == "done"}
    own.lessons = guest.lessons | own.lessons | done
    own.countdown = countdown.merged(own.countdown, guest.countdown)
    own.places |= {slug: max(at, own.places.get(slug, at)) for slug, at in guest.places.items()}
    _merge_results(own, guest)
    _merge_unfinished(own, guest)
    return own


def _merge_plans(own: Learner, guest: Learner) -> None:
    """Of two trips that are ahead, the sooner stands. The latest day's sittings add up."""
    today = timezone.localdate(timezone=zone_named(own.zone)).toordinal()
    trips = (own.schedule.trip, guest.schedule.trip)
    own.schedule.trip = min((trip for trip in trips if trip >= today), default=max(trips))
    if day := max(each.last_sitting.get("day", 0) for each in (own, guest)):
        sitting = Sitting.load(own.last_sitting, day)
        sitting.merge(Sitting.load(guest.last_sitting, day))
        own.last_sitting = sitting.dump() | {"pace": 0}


def _merge_results(own: Learner, guest: Learner) -> None:
    """Each set of rules keeps its better score. If there are too many, the oldest go."""
    best = {exam.rules: exam for exam in map(Exam.load, own.results)}
    for exam in map(Exam.load, guest.results):
        rival = best.get(exam.rules)
        if not rival or (exam.score, exam.day) > (rival.score, rival.day):
            best[exam.rules] = exam
    game = house_rules.game(Session.objects.read_game(own.player))
    kept = sorted(best.values(), key=lambda exam: (exam.rules != game, -exam.day))
    own.keep_results(exam.dump() for exam in kept)


def _merge_unfinished(own: Learner, guest: Learner) -> None:
    """A test that came once already is kept as far as it has got, and not at all if it ended."""
    exams = filter(None, [own.exam, *own.paused, guest.exam, *guest.paused, *own.results])
    furthest: dict[str, Document] = {}
    for exam in sorted(exams, key=lambda exam: -len(exam["answers"])):
        furthest.setdefault(str(exam["questions"]), exam)
    own.keep_unfinished(exam for exam in furthest.values() if not Exam.load(exam).is_over)
