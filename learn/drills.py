"""A drill: a set of rules, and which of its spots to ask."""

import functools
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from random import Random
from urllib.parse import urlencode

from coach import edges
from coach.forms import game_query
from coach.models import StoredChart
from game.engine import house
from game.engine.rules import Action, Rules
from game.house_wording import title
from learn.questions import Question, ask
from learn.schedule import Schedule
from learn.spots import Spot, decision_for, spots

OTHER = "vs"
KINDS = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs", "surrender": "Surrender"}
MISSES = "misses"


class NothingToDrill(ValueError):
    pass


@dataclass(frozen=True)
class Drill:
    rules: Rules
    name: str
    spots: list[Spot]
    # What its address has besides the rules.
    focus: house.Fields
    # The cell that it was opened for. Its neighbours come too, or the answer would never change.
    cell: str = ""
    # The rules that it is contrasted with.
    other: Rules | None = None

    @property
    def fields(self) -> house.Fields:
        return game_query(self.rules) | self.focus

    @functools.cached_property
    def query(self) -> str:
        return urlencode(self.fields, safe=":")

    def question(self, schedule: Schedule, day: int, rng: Random, *, first: bool) -> Question:
        own = [spot for spot in self.spots if spot.cell == self.cell]
        is_their_turn = first or not any(spot.key in schedule.recent for spot in own)
        among = own if own and is_their_turn else self.spots
        return ask(self.rules, schedule.choose(among, day, rng), rng)


def whole(rules: Rules) -> Drill:
    return Drill(rules, "Drill", list(spots(rules).values()), {})


def of_kind(rules: Rules, kind: str) -> Drill:
    every = spots(rules).values()
    if kind == "surrender":
        around = _around([spot for spot in every if spot.answer is Action.SURRENDER], every)
        found = [_first_two_cards(spot) for spot in around if Action.SURRENDER in _legal(spot)]
    else:
        found = [spot for spot in every if spot.row[0] == kind]
    if not found:
        raise NothingToDrill(f"These rules have no {KINDS[kind].lower()} to drill.")
    return Drill(rules, KINDS[kind], found, {"only": kind})


def of_cell(rules: Rules, cell: str) -> Drill:
    every = spots(rules).values()
    if not (own := [spot for spot in every if spot.cell == cell]):
        raise NothingToDrill("cell must name a cell of the chart, such as hard-16-10.")
    return Drill(rules, own[0].name, _around(own, every), {"cell": cell}, cell=cell)


def of_misses(rules: Rules, keys: Collection[str]) -> Drill:
    """With their neighbours, for the same reason as a cell's."""
    every = spots(rules).values()
    if not (own := [spot for spot in every if spot.key in keys]):
        raise NothingToDrill("Your last test had no misses under these rules.")
    return Drill(rules, "Your test's misses", _around(own, every), {"only": MISSES})


@functools.lru_cache(maxsize=16)  # Each answer needs them, and they take 10 ms.
def _differences(rules: Rules, other: Rules) -> list[Spot]:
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


def of_differences(rules: Rules, other: Rules) -> Drill:
    """The hands that `other` plays another way, with the answers of `rules`."""
    if not rules.betting:
        raise NothingToDrill("Only casino rules can be compared.")
    if not (found := _differences(rules, other)):
        raise NothingToDrill("The two charts are the same, so there are no differences to drill.")
    focus = {f"{OTHER}-{k}": v for k, v in house.fields(other).items()}
    return Drill(rules, f"Unlike {title(other)}", found, focus, other=other)


def _around(centres: list[Spot], every: Iterable[Spot]) -> list[Spot]:
    return [spot for spot in every if any(map(spot.touches, centres))]


def _legal(spot: Spot) -> set[Action]:
    return {spot.answer, *spot.costs}


def _first_two_cards(spot: Spot) -> Spot:
    return replace(spot, hands={hand: p for hand, p in spot.hands.items() if len(hand) == 2})
