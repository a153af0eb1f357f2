"""A way through: where a learner stands today, and the one next thing to do."""

import functools
from dataclasses import dataclass
from datetime import date, datetime

from blackjack.rules import Rules
from learn import lessons, streak, trip
from learn.basic.exam import Exam
from learn.basic.knowledge import Knowledge, knowledge
from learn.basic.sitting import Sitting
from learn.basic.spots import spots
from learn.counting.stages import Stage, stages
from learn.lessons import Lesson
from learn.models import Learner

# A day's hands: about ten minutes.
SITTING = 100
# A trip can lengthen it to this. One that would take more is too soon for the forecast to hold.
LONGEST_SITTING = 200
# The test is suggested once this much of the chart is known.
_TEST_AT_PERCENT = 85
# Or so many days before a trip, which leaves time to mend the misses and try again.
_TEST_DAYS_BEFORE = 3
_WEEK = 7


@dataclass(frozen=True)
class Standing:
    learner: Learner
    # By the player's clock.
    now: datetime
    # The player's game, and whether they have picked it.
    rules: Rules
    has_picked: bool

    @property
    def day(self) -> int:
        return self.now.toordinal()

    @property
    def next(self) -> str:
        """Its code. `learn/next.html` has the words for each."""
        learner, result = self.learner, self.result
        if learner.exam:
            return "resume"
        if self.days_to_trip == 0:
            return "trip"
        if self.lesson and not self.is_ready:
            return "lesson"
        if not (self.has_picked or self.is_ready):
            return "table"
        if self.is_time_to_test and not (result and result.day >= self._first_day_to_test):
            return "test"
        tested_today = result is not None and result.day >= self.day
        if result and tested_today and learner.schedule.due(result.missed_spots, self.day):
            return "misses"
        if self.is_ready:
            if self.due and self.hands_left:
                return "review"
            return "counting" if self.is_counting and self.stage else "ready"
        knows_enough = self.knowledge.percent >= _TEST_AT_PERCENT and not self.due
        if not tested_today and (knows_enough or (self.is_time_to_test and not self.hands_left)):
            return "test"
        return "drill" if self.hands_left else "rest"

    @property
    def lesson(self) -> Lesson | None:
        return next((one for one in lessons.course() if one.slug not in self.learner.lessons), None)

    @functools.cached_property
    def result(self) -> Exam | None:
        """That of the test for this table."""
        stored = self.learner.result_for(self.rules)
        return Exam.load(stored) if stored else None

    @property
    def is_ready(self) -> bool:
        return self.result is not None and self.result.verdict == "ready"

    @functools.cached_property
    def knowledge(self) -> Knowledge:
        return knowledge(self.rules, self.learner.schedule, self.day)

    @functools.cached_property
    def due(self) -> int:
        return len(self.learner.schedule.due(list(spots(self.rules).values()), self.day))

    @property
    def new(self) -> int:
        """The plays that the drill has yet to ask."""
        memories = self.learner.schedule.memories
        return sum(not (s.is_obvious or s.key in memories) for s in spots(self.rules).values())

    @functools.cached_property
    def counting(self) -> list[Stage]:
        return list(stages(self.learner, self.rules, self.day))

    @property
    def is_counting(self) -> bool:
        return any(stage.is_begun for stage in self.counting)

    @property
    def counting_done(self) -> int:
        return sum(stage.is_done for stage in self.counting)

    @property
    def stage(self) -> Stage | None:
        """The next in counting."""
        return next((stage for stage in self.counting if stage.due or not stage.is_done), None)

    @property
    def all_due(self) -> int:
        return self.due + sum(stage.due for stage in self.counting)

    @functools.cached_property
    def sitting(self) -> Sitting:
        return Sitting.load(self.learner.last_sitting, self.day)

    @property
    def hands(self) -> int:
        return self.learner.hands_on(self.day)

    @property
    def goal(self) -> int:
        """Today's hands."""
        if self.pace <= SITTING or self.is_ready_for_trip:
            return SITTING
        return min(self.pace, LONGEST_SITTING)

    @property
    def hands_left(self) -> int:
        return max(self.goal - self.hands, 0)

    @property
    def trip(self) -> date | None:
        """None once it has passed."""
        day = self.learner.schedule.trip
        return date.fromordinal(day) if day >= self.day else None

    @property
    def days_to_trip(self) -> int | None:
        return self.trip.toordinal() - self.day if self.trip else None

    @functools.cached_property
    def pace(self) -> int:
        """The hands a day that would make the player ready for a trip that is ahead, or else 0."""
        if not self.days_to_trip:
            return 0
        plays, schedule = spots(self.rules).values(), self.learner.schedule
        return self.sitting.pace or trip.pace(plays, schedule, self.day, self.hands)

    @property
    def is_ready_for_trip(self) -> bool:
        """An old pass counts only while the usual drill can keep it fresh."""
        is_recent = self.result is not None and self.result.day >= self.day - _WEEK
        return self.is_ready and (is_recent or self.pace <= SITTING)

    @property
    def outlook(self) -> str:
        """For the trip. `learn/outlook.html` has the words for each."""
        if self.is_ready_for_trip:
            return "ready"
        if self.pace > LONGEST_SITTING:
            return "too soon"
        return "on course" if self.pace <= SITTING else "behind"

    @property
    def is_time_to_test(self) -> bool:
        is_near = self._first_day_to_test <= self.day < self.learner.schedule.trip
        return is_near and not self.is_ready_for_trip

    @property
    def _first_day_to_test(self) -> int:
        return self.learner.schedule.trip - _TEST_DAYS_BEFORE

    @property
    def streak(self) -> int:
        return streak.length(streak.days_kept(self.learner, self.now), self.day)

    @property
    def week(self) -> list[tuple[date, bool]]:
        """The days up to today, each with whether it counts."""
        kept, days = (
            streak.days_kept(self.learner, self.now),
            range(self.day - _WEEK + 1, self.day + 1),
        )
        return [(date.fromordinal(day), day in kept) for day in days]
