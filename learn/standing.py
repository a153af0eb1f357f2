"""A way through: where a learner stands today, and the one next thing to do."""

import functools
import itertools
from dataclasses import dataclass
from datetime import date

from learn import lessons
from learn.basic.exam import Exam
from learn.basic.knowledge import Knowledge, knowledge
from learn.basic.spots import spots
from learn.counting.stages import Stage, stages
from learn.lessons import Lesson
from learn.models import Learner

# A day's hands: about ten minutes.
SITTING = 100
# The test is suggested once this much of the chart is known.
_TEST_AT_PERCENT = 85
_WEEK = 7


@dataclass(frozen=True)
class Standing:
    learner: Learner
    day: int

    @property
    def next(self) -> str:
        """Its code. `learn/next.html` has the words for each."""
        learner, result = self.learner, self.result
        if learner.exam:
            return "resume"
        if self.lesson and not self.is_ready:
            return "lesson"
        if not (learner.table or self.is_ready):
            return "table"
        tested_today = result is not None and result.day >= self.day
        if result and tested_today and learner.schedule.due(result.missed_spots, self.day):
            return "misses"
        if self.is_ready:
            if self.due and self.hands_left:
                return "review"
            return "counting" if self.is_counting and self.stage and self.hands_left else "ready"
        if self.knowledge.percent >= _TEST_AT_PERCENT and not (tested_today or self.due):
            return "test"
        return "drill" if self.hands_left else "rest"

    @property
    def lesson(self) -> Lesson | None:
        return next((one for one in lessons.course() if one.slug not in self.learner.lessons), None)

    @functools.cached_property
    def result(self) -> Exam | None:
        """That of the test for this table."""
        stored = self.learner.result_for(self.learner.rules)
        return Exam.load(stored) if stored else None

    @property
    def is_ready(self) -> bool:
        return self.result is not None and self.result.verdict == "ready"

    @functools.cached_property
    def knowledge(self) -> Knowledge:
        return knowledge(self.learner.rules, self.learner.schedule, self.day)

    @functools.cached_property
    def due(self) -> int:
        return len(self.learner.schedule.due(list(spots(self.learner.rules).values()), self.day))

    @functools.cached_property
    def counting(self) -> list[Stage]:
        return list(stages(self.learner, self.day))

    @property
    def is_counting(self) -> bool:
        return any(stage.is_begun for stage in self.counting)

    @property
    def stage(self) -> Stage | None:
        """The next in counting."""
        return next((stage for stage in self.counting if stage.due or not stage.is_done), None)

    @property
    def all_due(self) -> int:
        return self.due + sum(stage.due for stage in self.counting)

    @property
    def hands_left(self) -> int:
        return max(SITTING - self.learner.hands_on(self.day), 0)

    @property
    def streak(self) -> int:
        """Days in a row, up to today or yesterday."""
        days = set(self.learner.days)
        last = max([self.day - 1, *days])
        return next(length for length in itertools.count() if last - length not in days)

    @property
    def week(self) -> list[tuple[date, bool]]:
        """The days up to today, each with whether it had practice."""
        days = range(self.day - _WEEK + 1, self.day + 1)
        return [(date.fromordinal(day), day in self.learner.days) for day in days]
