"""The readiness test: fifty hands, with no feedback until the end."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from blackjack import house_rules
from blackjack.rules import Action, Rules
from coach.strategy.edges import ROUNDS_AN_HOUR
from learn.basic.questions import Question, ask
from learn.basic.spots import Spot, spots
from learn.schedule import Schedule

LENGTH = 50
# The most misses for each verdict.
READY, _NEARLY = 3, 8
# How much likelier a hand is where the chart changes beside it, and if the player finds it hard.
_AT_A_BORDER, _FOUND_HARD = 4, 2


@dataclass(frozen=True)
class Exam:
    rules: Rules
    questions: list[Question]
    answers: list[Action]
    # When it was last worked on.
    day: int
    # Stored with a result, as scoring it again takes about 130 ms for rules that aren't cached.
    final_score: int | None = None

    @classmethod
    def new(cls, rules: Rules, schedule: Schedule, day: int, rng: Random) -> "Exam":
        chosen = paper(list(spots(rules).values()), schedule, rng)
        return cls(rules, [ask(rules, spot, rng) for spot in chosen], [], day)

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Exam":
        rules = house_rules.game(stored["rules"])
        questions = [Question.load(rules, each) for each in stored["questions"]]
        answers = list(map(Action, stored["answers"]))
        return cls(rules, questions, answers, stored["day"], stored.get("score"))

    def dump(self) -> dict[str, Any]:
        return {
            "rules": house_rules.to_fields(self.rules),
            "questions": [question.dump() for question in self.questions],
            "answers": self.answers,
            "day": self.day,
        } | ({"score": self.score} if self.is_over else {})

    @property
    def step(self) -> int:
        return len(self.answers)

    @property
    def question(self) -> Question:
        return self.questions[self.step]

    @property
    def is_over(self) -> bool:
        return self.step == len(self.questions)

    def with_answer(self, action: Action, day: int) -> "Exam":
        return replace(self, answers=[*self.answers, action], day=day)

    @functools.cached_property
    def misses(self) -> list[tuple[Question, Action]]:
        """Each with what was chosen, the costliest first."""
        answered = zip(self.questions, self.answers, strict=False)
        wrong = [(asked, chosen) for asked, chosen in answered if chosen is not asked.spot.answer]
        return sorted(wrong, key=lambda miss: -Question.cost(*miss))

    @property
    def missed_spots(self) -> list[Spot]:
        return [question.spot for question, _ in self.misses]

    @property
    def score(self) -> int:
        return self.step - len(self.misses) if self.final_score is None else self.final_score

    @property
    def verdict(self) -> str:
        missed = self.step - self.score
        return "ready" if missed <= READY else "nearly" if missed <= _NEARLY else "not yet"

    @property
    def hourly_cost(self) -> float:
        """In bets, if each miss were made whenever its spot came up."""
        return ROUNDS_AN_HOUR * sum(question.cost(chosen) for question, chosen in self.misses)


def paper(every: Sequence[Spot], schedule: Schedule, rng: Random) -> list[Spot]:
    """No spot comes twice, and none is obvious."""
    asked = [spot for spot in every if not spot.is_obvious]
    chosen = sorted(asked, key=lambda spot: rng.expovariate(_weight(spot, every, schedule)))[
        :LENGTH
    ]
    rng.shuffle(chosen)
    return chosen


def _weight(spot: Spot, every: Sequence[Spot], schedule: Schedule) -> float:
    """The root keeps common hands from crowding out soft totals and pairs."""
    memory = schedule.memories.get(spot.key)
    found_hard = memory is not None and memory.is_hard
    return (
        math.sqrt(spot.chance)
        * (_AT_A_BORDER if spot.is_at_border(every) else 1)
        * (_FOUND_HARD if found_hard else 1)
    )
