"""Every change to a learner. Each is one compare-and-swap, tried again if another came first."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import SystemRandom
from typing import Concatenate, ParamSpec

from django.core.exceptions import ValidationError
from django.utils import timezone

from blackjack import house_rules
from blackjack.rules import Action, Rules
from common.mongo import Document
from game.sessions import GameSession
from learn.basic import mistakes
from learn.basic.drills import Drill
from learn.basic.exam import Exam
from learn.basic.questions import Question
from learn.counting import countdown
from learn.counting.drills import CountingDrill
from learn.counting.quiz import Quiz
from learn.models import Learner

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
    # The date by the player's clock, and the POSIX time.
    day: int
    at: float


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
def pick_table(visit: Visit, *, rules: Rules) -> bool:
    visit.learner.table = house_rules.to_fields(rules)
    visit.session.keep()
    return True


@_stored
def finish_lesson(visit: Visit, *, slug: str) -> bool:
    visit.learner.lessons[slug] = "done"
    visit.learner.practise(visit.day, hands=0)
    return True


@_stored
def skip_lessons(visit: Visit, *, slugs: Iterable[str]) -> bool:
    visit.learner.lessons = dict.fromkeys(slugs, "skipped") | visit.learner.lessons
    visit.session.keep()
    return True


@_stored
def take_in_mistakes(visit: Visit) -> bool:
    """Each misplayed spot counts as one miss today."""
    learner = visit.learner
    if not learner.player:
        return False
    before = set(learner.fed)
    missed, learner.fed = mistakes.besides(learner.player, before)
    for spot in missed:
        learner.schedule.note(spot, right=False, day=visit.day, at=visit.at)
    return set(learner.fed) != before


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
    right = answer.action == question.answer
    learner.schedule.record(question.item, right=right, day=visit.day, at=visit.at, rng=_rng)
    learner.practise(visit.day, hands=1)
    last = question.dump() | {"action": answer.action}
    _ask(learner, drill, visit.day, step=place["step"] + 1, last=last)
    return True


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
    learner.practise(visit.day, hands=1)
    if exam.is_over:
        learner.exam = {}
        learner.keep_results([exam.dump(), *learner.results])
        for question, action in zip(exam.questions, exam.answers, strict=True):
            right = action is question.spot.answer
            learner.schedule.note(question.spot, right=right, day=visit.day, at=visit.at)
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
    learner.practise(visit.day, hands=1)
    return True
