"""How well one play is remembered, and when to ask it again, by the FSRS algorithm.

A day is the ordinal of a date by the player's own clock. FSRS sees only whole days, so that last
evening and this morning are a day apart.
"""

from datetime import UTC, date, datetime, time
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

# `Schedule` does the repeats within a sitting, by questions and not by minutes.
_FSRS = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
# A play is known once it can wait this many days, and while it is this likely to be recalled.
_KNOWN_DAYS, _KNOWN_RECALL = 2, 0.8
# FSRS rates difficulty from 1 to 10. Only a miss puts a play above this, and each raises it.
_HARD = 5


class Memory(NamedTuple):
    stability: float
    difficulty: float
    # The day of the last answer, and the day from which to ask again.
    seen: int
    due: int
    # Whether the last answer was wrong.
    missed: bool
    # The POSIX times of the last answer and the last miss, or 0. They order two devices' answers.
    answered_at: float = 0
    missed_at: float = 0

    @property
    def is_hard(self) -> bool:
        return self.difficulty > _HARD

    def recall(self, day: int) -> float:
        """The chance of remembering it on `day`."""
        return _FSRS.get_card_retrievability(_card(self), _moment(day))

    def is_known(self, day: int) -> bool:
        return self.due - self.seen >= _KNOWN_DAYS and self.recall(day) >= _KNOWN_RECALL


def after_answer(
    memory: Memory | None, *, right: bool, day: int, at: float = 0, easy: bool = False
) -> Memory:
    """A miss stays due until it is answered right."""
    day = max(day, memory.seen) if memory else day  # A traveller's date can go back.
    rating = Rating.Again if not right else Rating.Easy if easy and not memory else Rating.Good
    card, _ = _FSRS.review_card(_card(memory) if memory else Card(0), rating, _moment(day))
    assert card.stability
    assert card.difficulty
    if not right:
        due = day
    elif memory and memory.missed:  # However well it was known, check again tomorrow.
        due = day + 1
    elif memory and memory.seen == day:  # Saying it twice in a day proves little.
        due = memory.due
    else:
        due = card.due.toordinal()
    missed_at = at if not right else memory.missed_at if memory else 0
    return Memory(card.stability, card.difficulty, day, due, not right, at, missed_at)


def merge(one: Memory, other: Memory) -> Memory:
    """Two devices' memories of a play. Only a later miss can set either of them back."""
    earlier, later = sorted((one, other), key=_order)
    replayed = earlier
    if _order(earlier) < _order(later):
        if later.missed or later.missed_at > earlier.answered_at:
            replayed = after_answer(replayed, right=False, day=later.seen)
        if not later.missed:
            replayed = after_answer(replayed, right=True, day=later.seen)
    return max(replayed, later, key=lambda memory: memory.stability)._replace(
        seen=max(one.seen, other.seen),
        due=max(replayed.due, later.due),
        answered_at=later.answered_at,
        missed_at=max(one.missed_at, other.missed_at),
    )


def _order(memory: Memory) -> tuple[float, bool]:
    """One that was stored with no time goes by its day, before any with a time. A miss is last."""
    return memory.answered_at or memory.seen, memory.missed


def _card(memory: Memory) -> Card:
    due, seen = _moment(memory.due), _moment(memory.seen)
    return Card(0, State.Review, None, memory.stability, memory.difficulty, due, seen)


def _moment(day: int) -> datetime:
    return datetime.combine(date.fromordinal(day), time(), UTC)
