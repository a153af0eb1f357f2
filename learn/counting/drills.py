"""The counting drills. They share the basic drill's schedule and its stored places."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode

from blackjack.rules import Rules
from game.addresses import game_query
from learn.counting import arithmetic, plays
from learn.counting.quiz import Quiz, Topic
from learn.schedule import Schedule


class Skill(NamedTuple):
    name: str
    summary: str
    # What its topics' keys start with.
    prefix: str
    topics: Callable[[Rules], list[Topic]]


SKILLS = {
    "tags": Skill("Tags", "One card at a time.", "tag ", arithmetic.tags),
    "pairs": Skill("Two cards at once", "Take in a pair at a glance.", "tags ", arithmetic.pairs),
    "decks": Skill("Decks left", "Judge them from the tray.", "tray ", arithmetic.trays),
    "true": Skill("True counts", "Divide, and round down.", "true ", arithmetic.true_counts),
    "indices": Skill(
        "Index plays", "Your table's best 20, from both sides.", "index ", plays.index_plays
    ),
}


@dataclass(frozen=True)
class CountingDrill:
    rules: Rules
    slug: str

    @property
    def skill(self) -> Skill:
        return SKILLS[self.slug]

    @functools.cached_property
    def query(self) -> str:
        return urlencode({"count": self.slug} | game_query(self.rules), safe=":")

    @functools.cached_property
    def topics(self) -> list[Topic]:
        return self.skill.topics(self.rules)

    def question(self, schedule: Schedule, day: int, rng: Random, *, first: bool) -> Quiz:
        topic = schedule.choose(self.topics, day, rng)
        return replace(topic.make(rng), key=topic.key)

    def read(self, stored: dict[str, Any]) -> Quiz:
        return Quiz.load(stored)

    def is_begun(self, schedule: Schedule) -> bool:
        """It needs no topics, which may need the indices."""
        return any(key.startswith(self.skill.prefix) for key in schedule.memories)

    def settled(self, schedule: Schedule, day: int) -> int:
        """How many topics have been answered, and aren't due."""
        memories = (schedule.memories.get(topic.key) for topic in self.topics)
        return sum(memory is not None and memory.due > day for memory in memories)
