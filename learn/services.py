"""Every change to a learner. Each is one compare-and-swap, tried again if another came first."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import SystemRandom
from typing import Concatenate, ParamSpec

from bson import ObjectId
from django.core.exceptions import ValidationError
from django.utils import timezone

from blackjack.rules import Action, Rules
from coach.advice.standard import Standard
from common.mongo import Document
from game.sessions import GameSession
from learn import streak
from learn.basic import mistakes
from learn.basic.drills import Drill
from learn.basic.exam import Exam
from learn.basic.questions import Question
from learn.basic.spots import Spot
from learn.counting import countdown
from learn.counting.drills import CountingDrill
from learn.counting.quiz import Quiz
from learn.lessons import Lesson
from learn.models import Learner
from learn.standing import Standing

_P = ParamSpec("_P")
_rng = SystemRandom()
# So many drills keep their open question, as in several tabs.
_OPEN_DRILLS = 4


class Stale(Exception):
    """The answer was to a question that is no longer open."""


@dataclass(frozen=True)
class Answer:
    step: int
    # An action, or a quiz's choice.
    action: str
    # The question's code, from a page.
    asked: str = ""

    def check(self, step: int, question: Question | Quiz) -> None:
        if self.step != step or self.asked not in ("", question.code):
            raise Stale
        if reason := question.refusal(self.action):
            raise ValidationError(reason)


@dataclass
class Visit:
    """One request's view of a learner. Each change leaves `learner` as it is now stored."""

    session: GameSession
    learner: Learner
    # By the player's clock.
    now: datetime

    @property
    def day(self) -> int:
        return self.now.toordinal()

    @property
    def at(self) -> float:
        return self.now.timestamp()

    @property
    def standing(self) -> Standing:
        return Standing(self.learner, self.now, self.session.game, self.session.has_picked)

    def practise(self, hands: int = 0) -> None:
        learner = self.learner
        learner.credit(streak.lost_to_travel(learner, self.now))
        learner.zone = str(self.now.tzinfo)
        learner.practise(self.day, hands)


def _stored(
    change: Callable[Concatenate[Visit, _P], bool],
) -> Callable[Concatenate[Visit, _P], None]:
    """`change` alters the visit's learner in place, and says whether it did."""

    @functools.wraps(change)
    def until_stored(visit: Visit, /, *args: _P.args, **kwargs: _P.kwargs) -> None:
        days = visit.learner.days
        while change(visit, *args, **kwargs):
            visit.learner.player = visit.learner.player or visit.session.open()
            if visit.learner.days != days:  # First, so that no progress outlives its session.
                visit.session.keep()
            if Learner.objects.store(visit.learner):
                visit.learner.version += 1
                return
            visit.learner = Learner.objects.read(visit.learner.player)

    return until_stored


@_stored
def reach(visit: Visit, *, lesson: Lesson, at: int, done: int) -> bool:
    """Keeps the player's place after a right answer. The last answer finishes the lesson."""
    learner = visit.learner
    if (at, done) == lesson.end:
        learner.lessons[lesson.slug] = "done"
        learner.places.pop(lesson.slug, None)
    else:
        learner.places[lesson.slug] = [at, done]
    visit.practise()
    return True


@_stored
def skip_lessons(visit: Visit, *, slugs: Iterable[str]) -> bool:
    visit.learner.lessons = dict.fromkeys(slugs, "skipped") | visit.learner.lessons
    visit.session.keep()
    return True


@_stored
def take_in_mistakes(visit: Visit, *, standard: Standard) -> bool:
    """Each misplayed spot counts as one miss today."""
    learner = visit.learner
    if not learner.player:
        return False
    before = set(learner.fed)
    missed, learner.fed = mistakes.besides(learner.player, before, standard)
    for spot in missed:
        learner.schedule.note(spot, right=False, day=visit.day, at=visit.at)
    return set(learner.fed) != before


def take_in_misses(*, player: ObjectId, missed: Sequence[Spot], day: int, at: float) -> None:
    """From play that isn't stored as rounds. A repeat changes nothing."""
    while True:
        learner = Learner.objects.read(player)
        memories = learner.schedule.memories
        new = [s for s in missed if s.key not in memories or memories[s.key].missed_at < at]
        for spot in new:
            learner.schedule.note(spot, right=False, day=day, at=at)
        if not new or Learner.objects.store(learner):
            return


@_stored
def feed_streak(visit: Visit, *, playing: int) -> bool:
    """For the daily hands of the day `playing`. One who plays them early has that day too."""
    learner = visit.learner
    before = learner.days, learner.zone, learner.credited
    visit.practise()
    learner.credit([playing] if playing > visit.day else [])
    return (learner.days, learner.zone, learner.credited) != before


@_stored
def plan_trip(visit: Visit, *, day: int) -> bool:
    """With 0, there is none."""
    learner = visit.learner
    if day == learner.schedule.trip:
        return False
    learner.schedule.trip = day
    learner.zone = learner.zone or str(visit.now.tzinfo)
    learner.last_sitting.pop("pace", None)
    visit.session.keep()
    return True


@_stored
def set_pace(visit: Visit) -> bool:
    """Once a day, so that every page gives the same one."""
    standing = visit.standing
    if standing.pace == standing.sitting.pace:
        return False
    visit.learner.last_sitting = replace(standing.sitting, pace=standing.pace).dump()
    return True


@_stored
def open_drill(visit: Visit, *, drill: Drill | CountingDrill) -> bool:
    """An open question stays, so a reload skips nothing."""
    learner = visit.learner
    if learner.place_in(drill.query):
        return False
    # Higher than any step that it had before it was last closed.
    _ask(learner, drill, visit.day, step=learner.asked, last={})
    return True


@_stored
def answer_drill(visit: Visit, *, drill: Drill | CountingDrill, answer: Answer) -> bool:
    learner = visit.learner
    if not (place := learner.place_in(drill.query)):
        raise Stale
    question = drill.read(place["question"])
    answer.check(place["step"], question)
    record = functools.partial(learner.schedule.record, rng=_rng)
    if isinstance(question, Question):
        _record_hand(visit, question, Action(answer.action), record)
    else:
        record(question.item, right=answer.action == question.answer, day=visit.day, at=visit.at)
    visit.practise(hands=int(isinstance(drill, Drill)))
    last = question.dump() | {"action": answer.action}
    _ask(learner, drill, visit.day, step=place["step"] + 1, last=last)
    return True


def _record_hand(
    visit: Visit, question: Question, chosen: Action, note: Callable[..., None]
) -> None:
    """In the day's sitting, and through `note` in the schedule."""
    learner, standing, spot = visit.learner, visit.standing, question.spot
    sitting = replace(standing.sitting, pace=standing.pace)
    was_known = learner.schedule.knows(spot, visit.day)
    note(spot, right=chosen is spot.answer, day=visit.day, at=visit.at)
    sitting.record(str(learner.player), question, chosen)
    if learner.schedule.knows(spot, visit.day) and not (was_known or spot.is_obvious):
        sitting.learned.append(spot.key)
    learner.last_sitting = sitting.dump()


def _ask(
    learner: Learner, drill: Drill | CountingDrill, day: int, *, step: int, last: Document
) -> None:
    question = drill.question(learner.schedule, day, _rng, first=not last)
    place = {"drill": drill.query, "step": step, "question": question.dump(), "last": last}
    others = [other for other in learner.drills if other["drill"] != drill.query]
    learner.drills = [place, *others][:_OPEN_DRILLS]
    learner.asked += 1


@_stored
def start_exam(visit: Visit, *, rules: Rules) -> bool:
    """One that is under way goes on, or else one that is paused under these rules."""
    learner = visit.learner
    if learner.exam:
        return False
    if paused := learner.paused_for(rules):
        learner.paused.remove(paused)
    learner.exam = paused or Exam.new(rules, learner.schedule, visit.day, _rng).dump()
    return True


@_stored
def abandon_exam(visit: Visit) -> bool:
    had, visit.learner.exam = visit.learner.exam, {}
    return bool(had)


@_stored
def answer_exam(visit: Visit, *, answer: Answer) -> bool:
    """The schedule hears nothing until the end, or the map would give answers away."""
    learner = visit.learner
    if not learner.exam:
        raise Stale
    exam = Exam.load(learner.exam)
    answer.check(exam.step, exam.question)
    exam = exam.with_answer(Action(answer.action), visit.day)
    learner.exam = exam.dump()
    visit.practise(hands=1)
    if exam.is_over:
        learner.exam = {}
        learner.keep_results([exam.dump(), *learner.results])
        for question, action in zip(exam.questions, exam.answers, strict=True):
            _record_hand(visit, question, action, learner.schedule.note)
    return True


@_stored
def start_countdown(visit: Visit) -> bool:
    visit.learner.countdown["run"] = countdown.start(_rng, timezone.now())
    return True


@_stored
def disown_best_time(visit: Visit) -> bool:
    """If the last deck set it, the best before that comes back."""
    learner = visit.learner
    if not countdown.last_is_best(learner.countdown):
        return False
    learner.countdown = countdown.without_last(learner.countdown)
    return True


@_stored
def finish_countdown(visit: Visit, *, answer: Answer) -> bool:
    learner = visit.learner
    if not (run := learner.countdown.get("run")):
        raise Stale
    quiz = countdown.quiz(run)
    answer.check(0, quiz)
    learner.countdown = countdown.finished(learner.countdown, answer.action, timezone.now())
    right = answer.action == quiz.answer
    learner.schedule.note(quiz.item, right=right, day=visit.day, at=visit.at)
    visit.practise()
    return True
