"""What to ask next. It knows questions only by their keys and weights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol, TypeVar

from learn.memory import Memory, after_answer, merge

# A miss is due again after this many other questions. So one drill has at most nine waiting, and
# each comes back within twenty. Any more were left in other drills, where they are due anyway.
_RETRY_AFTER = range(3, 9)
_MOST_RETRIES = 9
# So many of the latest questions aren't asked again, where there are others.
_RECENT = 3
# Of the questions that aren't due, this share is obvious.
_OBVIOUS_SHARE = 0.03
# Reviews that would fall after a trip are spread over so many days before it.
_LAST_DAYS = 4


class Item(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def weight(self) -> float: ...
    @property
    def is_obvious(self) -> bool: ...


AnyItem = TypeVar("AnyItem", bound=Item)


@dataclass
class Schedule:
    memories: dict[str, Memory] = field(default_factory=dict)
    # How many questions have been answered, and for each recent miss, at how many it is due.
    answered: int = 0
    retries: dict[str, int] = field(default_factory=dict)
    recent: list[str] = field(default_factory=list)
    # The day to be ready by, or 0.
    trip: int = 0

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Schedule":
        memories = {key: Memory(*each) for key, each in stored.get("memories", {}).items()}
        retries, recent = stored.get("retries", {}), stored.get("recent", [])
        return cls(memories, stored.get("answered", 0), retries, recent, stored.get("trip", 0))

    def dump(self) -> dict[str, Any]:
        return vars(self)

    def note(self, item: Item, *, right: bool, day: int, at: float = 0) -> None:
        """An answer from outside the drill."""
        before, easy = self.memories.get(item.key), item.is_obvious
        self.memories[item.key] = after_answer(before, right=right, day=day, at=at, easy=easy)

    def record(self, item: Item, *, right: bool, day: int, rng: Random, at: float = 0) -> None:
        """An answer in the drill."""
        self.note(item, right=right, day=day, at=at)
        self.answered += 1
        self.recent = [*self.recent, item.key][-_RECENT:]
        self.retries.pop(item.key, None)
        if not right:
            self.retries[item.key] = self.answered + rng.choice(_RETRY_AFTER)
            self.retries = dict(list(self.retries.items())[-_MOST_RETRIES:])

    def knows(self, item: Item, day: int) -> bool:
        memory = self.memories.get(item.key)
        return memory is not None and memory.is_known(day)

    def due(self, items: Sequence[AnyItem], day: int) -> list[AnyItem]:
        return [
            i for i in items if (memory := self.memories.get(i.key)) and self.is_due(memory, day)
        ]

    def is_due(self, memory: Memory, day: int) -> bool:
        """Before a trip, each play gets a last look. The stronger it is, the sooner that comes."""
        if memory.due <= day:
            return True
        if not day < self.trip <= min(memory.due, day + _LAST_DAYS):
            return False
        last_look = self.trip - min(math.ceil(math.sqrt(memory.stability) / 2), _LAST_DAYS)
        return memory.seen < last_look <= day

    def choose(self, items: Sequence[AnyItem], day: int, rng: Random) -> AnyItem:
        """A recent miss, or else what is due, or else something new, or else what is weakest.

        A last look before a trip comes after what is new, or a late starter would never get there.
        """
        waiting = [item for item in items if item.key in self.retries]
        if ready := [item for item in waiting if self.retries[item.key] <= self.answered]:
            return min(ready, key=lambda item: self.retries[item.key])
        resting = {*self.retries, *self.recent}
        free = [item for item in items if item.key not in resting]
        free = free or [item for item in items if [item.key] != self.recent[-1:]] or list(items)
        due = self.due(free, day)
        obvious = rng.random() < _OBVIOUS_SHARE
        rest = [item for item in free if item.is_obvious == obvious] or free
        if urgent := (
            [item for item in due if self.memories[item.key].missed]
            or [item for item in due if self.memories[item.key].due <= day]
            or [item for item in rest if item.key not in self.memories]
            or due
        ):
            return rng.choices(urgent, [item.weight for item in urgent])[0]
        return rng.choices(rest, [self._need(item) for item in rest])[0]

    def merge(self, other: "Schedule") -> None:
        for key, theirs in other.memories.items():
            self.memories[key] = merge(self.memories.get(key, theirs), theirs)

    def _need(self, item: Item) -> float:
        """For practice before anything is due. The root gives rare hands a turn too."""
        return math.sqrt(item.weight) / (1 + self.memories[item.key].stability)
