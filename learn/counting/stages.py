"""The way through counting: each lesson, and then what drills it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from blackjack.rules import Rules
from learn import lessons
from learn.counting import countdown
from learn.counting.drills import CountingDrill
from learn.models import Learner

# By the lesson that they follow.
_DRILLS = {
    "tags": ["tags"],
    "running-count": ["pairs", countdown.KEY],
    "decks-left": ["decks"],
    "true-count": ["true"],
    "indices": ["indices"],
}


@dataclass(frozen=True)
class Stage:
    kind: str
    title: str
    summary: str
    url: str
    is_begun: bool
    is_done: bool
    due: int = 0


def stages(learner: Learner, rules: Rules, day: int) -> Iterator[Stage]:
    for lesson in lessons.course(lessons.COUNTING):
        url, is_done = reverse("lesson", args=[lesson.slug]), lesson.slug in learner.lessons
        yield Stage("Lesson", lesson.title, lesson.summary, url, is_done, is_done)
        for slug in _DRILLS.get(lesson.slug, ()):
            yield (
                _countdown(learner, day)
                if slug == countdown.KEY
                else _drill(learner, CountingDrill(rules, slug), day)
            )


def _drill(learner: Learner, drill: CountingDrill, day: int) -> Stage:
    schedule = learner.schedule
    is_begun = drill.is_begun(schedule)
    return Stage(
        "Drill",
        drill.skill.name,
        drill.skill.summary,
        reverse("count-drill", args=[drill.slug]),
        is_begun,
        is_done=is_begun and all(topic.key in schedule.memories for topic in drill.topics),
        due=len(schedule.due(drill.topics, day)) if is_begun else 0,
    )


def _countdown(learner: Learner, day: int) -> Stage:
    memory, best = learner.schedule.memories.get(countdown.KEY), learner.countdown.get("best")
    return Stage(
        "Drill",
        "Count down a deck",
        "Against the clock." if best is None else f"Your best is {best} seconds.",
        reverse("countdown"),
        is_begun=memory is not None,
        is_done=best is not None,
        due=int(memory is not None and memory.due <= day),
    )
