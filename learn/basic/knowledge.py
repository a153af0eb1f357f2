"""The chart as a map of what a player knows."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum

from blackjack.rules import Rules
from learn.basic.spots import Spot, spots
from learn.schedule import Schedule


class Level(StrEnum):
    KNOWN = "known"
    LEARNING = "learning"
    MISSED = "missed"
    NEW = "new"
    # Not asked yet, and it hardly will be.
    OBVIOUS = "obvious"


@dataclass(frozen=True)
class Knowledge:
    # By the cells' keys.
    levels: dict[str, Level]
    # Of the cells that aren't obvious.
    known: int
    total: int

    @property
    def percent(self) -> int:
        return 100 * self.known // self.total


def knowledge(rules: Rules, schedule: Schedule, day: int) -> Knowledge:
    cells: dict[str, list[Spot]] = defaultdict(list)
    for spot in spots(rules).values():
        cells[spot.cell].append(spot)
    levels = {key: _level({_of(s, schedule, day) for s in own}) for key, own in cells.items()}
    counts = Counter(
        levels[key] for key, own in cells.items() if not all(spot.is_obvious for spot in own)
    )
    return Knowledge(levels, counts[Level.KNOWN], counts.total())


def _of(spot: Spot, schedule: Schedule, day: int) -> Level:
    if not (memory := schedule.memories.get(spot.key)):
        return Level.OBVIOUS if spot.is_obvious else Level.NEW
    if memory.missed:
        return Level.MISSED
    return Level.KNOWN if memory.is_known(day) else Level.LEARNING


def _level(levels: set[Level]) -> Level:
    """A cell's, from those of its spots."""
    telling = levels - {Level.OBVIOUS} or levels
    if Level.MISSED in telling:
        return Level.MISSED
    return telling.pop() if len(telling) == 1 else Level.LEARNING
