"""How many hands a day would make a player ready for their trip. See docs/methods.md."""

import math
from collections.abc import Iterable

from learn.memory import Memory, after_answer
from learn.schedule import Item, Schedule

# Slips and repeats make the drill this much longer than its plan. `benchmarks learner` checks it.
_SLACK = 1.4
# Until their own answers say otherwise, a player is taken to have missed half of this many plays.
_ASSUMED_PLAYS = 20
_ROUNDED_TO = 10


def pace(plays: Iterable[Item], schedule: Schedule, day: int, done_today: int = 0) -> int:
    """For each day from `day` to the eve of the trip."""
    memories = [schedule.memories.get(play.key) for play in plays if not play.is_obvious]
    met = [memory for memory in memories if memory]
    missed = sum(memory.is_hard for memory in met)
    chance_of_miss = (missed + _ASSUMED_PLAYS / 2) / (len(met) + _ASSUMED_PLAYS)
    if_right, if_missed = (
        1 + _answers(after_answer(None, right=right, day=day), day, schedule.trip)
        for right in (True, False)
    )
    for_each_new = if_right + chance_of_miss * (if_missed - if_right)
    answers = sum(_answers(memory, day, schedule.trip) for memory in met)
    hands = _SLACK * (answers + for_each_new * (len(memories) - len(met))) + done_today
    return _ROUNDED_TO * max(math.ceil(hands / (schedule.trip - day) / _ROUNDED_TO), 1)


def _answers(memory: Memory, day: int, trip: int) -> int:
    """How many right answers, each given when it is due, carry a play to the day of the trip."""
    answers = 0
    while memory.due < trip:
        memory = after_answer(memory, right=True, day=max(memory.due, day))
        answers += 1
    return answers
