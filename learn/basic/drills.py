"""A drill: a set of rules, and which of its spots to ask."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any
from urllib.parse import urlencode

from blackjack import house_rules
from blackjack.rules import Action, Rules
from coach.game_form import OTHER
from coach.models import StoredChart
from coach.strategy import edges
from game.addresses import game_query
from game.house_wording import title
from learn.basic.questions import Question, ask
from learn.basic.spots import Spot, decision_for, spots
from learn.schedule import Schedule

KINDS = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs", "surrender": "Surrender"}
MISSES = "misses"


class NothingToDrill(ValueError):
    pass


@dataclass(frozen=True)
class Drill:
    """At most one of `only`, `cell` and `other` narrows it. Only its `spots` need a chart."""

    rules: Rules
    only: str = ""
    cell: str = ""
    # The rules that it is contrasted with.
    other: Rules | None = None
    # The last test's misses, if it is of those.
    missed: Sequence[Question] = ()

    @property
    def fields(self) -> house_rules.Fields:
        others = house_rules.to_fields(self.other) if self.other else {}
        focus = {"only": self.only, "cell": self.cell} | {
            f"{OTHER}-{name}": value for name, value in others.items()
        }
        return game_query(self.rules) | {name: value for name, value in focus.items() if value}

    @functools.cached_property
    def query(self) -> str:
        return urlencode(self.fields, safe=":")

    @property
    def name(self) -> str:
        if self.other:
            return f"Differences from {title(self.other)}"
        if self.cell:
            return self._own[0].name
        return "Your test's misses" if self.only == MISSES else KINDS.get(self.only, "Drill")

    @functools.cached_property
    def spots(self) -> list[Spot]:
        """A cell or a miss comes with its neighbours, or the answer would never change."""
        every = list(spots(self.rules).values())
        if self.other:
            found = _differences(self.rules, self.other)
            why_none = "The two charts are the same, so there are no differences to drill."
        elif self.cell:
            found = _around(self._own, every)
            why_none = "cell must name a cell of the chart, such as hard-16-10."
        elif self.only == MISSES:
            keys = {question.spot.key for question in self.missed}
            found = _around([spot for spot in every if spot.key in keys], every)
            why_none = "Your last test had no misses under these rules."
        elif self.only:
            found = _of_kind(self.only, every)
            why_none = f"These rules have no {KINDS[self.only].lower()} to drill."
        else:
            return every
        if not found:
            raise NothingToDrill(why_none)
        return found

    def question(self, schedule: Schedule, day: int, rng: Random, *, first: bool) -> Question:
        is_their_turn = first or not any(spot.key in schedule.recent for spot in self._own)
        among = self._own if self._own and is_their_turn else self.spots
        return ask(self.rules, schedule.choose(among, day, rng), rng)

    def read(self, stored: dict[str, Any]) -> Question:
        return Question.load(self.rules, stored)

    @functools.cached_property
    def _own(self) -> list[Spot]:
        return [spot for spot in spots(self.rules).values() if spot.cell == self.cell]


def _of_kind(kind: str, every: list[Spot]) -> list[Spot]:
    if kind != "surrender":
        return [spot for spot in every if spot.row[0] == kind]
    return [
        replace(spot, hands={hand: p for hand, p in spot.hands.items() if len(hand) == 2})
        for spot in _around([spot for spot in every if spot.answer is Action.SURRENDER], every)
        if Action.SURRENDER in (spot.answer, *spot.costs)
    ]


@functools.lru_cache(maxsize=16)  # Each answer needs them, and they take 10 ms.
def _differences(rules: Rules, other: Rules) -> list[Spot]:
    """The hands that `other` plays another way, with the answers of `rules`."""
    chart = StoredChart.objects.chart(other)
    cells = {mine.key for mine, _ in edges.compare(rules, other, bet=1).cells}
    found = []
    for spot in spots(rules).values():
        if hands := {
            hand: chance
            for hand, chance in (spot.hands.items() if spot.cell in cells else ())
            if chart.play(decision_for(other, hand, spot.up)) is not spot.answer
        }:
            found.append(replace(spot, hands=hands))
    return found


def _around(centres: list[Spot], every: list[Spot]) -> list[Spot]:
    return [spot for spot in every if any(map(spot.touches, centres))]
