"""A chart as a dozen plain lines. The first that fits a hand, and is allowed, gives its play."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from blackjack.rules import Action, Rules
from coach.strategy import charts
from coach.strategy.charts import Cell
from coach.strategy.reasons import card_name
from game.wording import ACTIONS
from learn.basic.spots import Spot, spots
from learn.schedule import Schedule

MOST_LINES = 12
_MOST_MISSED = 4
_UPS = (*range(2, 11), 1)
# A pair has a line only where it isn't played as its total, so pairs come first.
_ORDER = [
    *(
        ("pair", a)
        for a in (Action.SURRENDER, Action.DOUBLE, Action.SPLIT, Action.STAY, Action.HIT)
    ),
    *itertools.product(["hard", "soft"], [Action.SURRENDER, Action.DOUBLE, Action.STAY]),
]


class Line(NamedTuple):
    action: Action
    # It starts the line, and `rest` ends it.
    verb: str
    rest: str


_LAST = [
    Line(Action.HIT, "Hit", "everything else."),
    Line(Action.DECLINE, "Never", "take insurance."),
]


def lines(rules: Rules) -> list[Line]:
    """Each kind of hand and action has one, and the longest are split while there is room."""
    said = _plays(charts.cells(rules))
    groups = {key: list(_clauses(key[0], said[key])) for key in _ORDER if key in said}
    counts = dict.fromkeys(groups, 1)
    for _ in range(MOST_LINES - len(_LAST) - len(groups)):
        if longer := [key for key in groups if counts[key] < len(groups[key])]:
            counts[max(longer, key=lambda key: len("".join(groups[key])) / counts[key])] += 1
    return [
        _line(*key, part) for key in groups for part in _parts(groups[key], counts[key])
    ] + _LAST


def most_missed(rules: Rules, schedule: Schedule) -> list[Spot]:
    """Each miss raises a play's difficulty by about a step. Of equals, the costliest come first."""
    hard = [
        (round(memory.difficulty), spot.weight, spot.key)
        for spot in spots(rules).values()
        if (memory := schedule.memories.get(spot.key)) and memory.is_hard
    ]
    return [spots(rules)[key] for *_, key in sorted(hard, reverse=True)[:_MOST_MISSED]]


def _plays(cells: dict[str, Cell]) -> dict[tuple[str, Action], dict[int, list[int]]]:
    """For each kind of hand and action, each hand's up cards."""
    said: dict[tuple[str, Action], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for cell in cells.values():
        kind, number = cell.row
        actions = _actions(cell)
        if kind != "pair":
            actions = [action for action in actions if action is not Action.HIT]
        elif actions == _actions(cells.get(charts.cell_key(("hard", 2 * number), cell.up))):
            continue
        for action in actions:
            said[kind, action][number].append(cell.up)
    return said


def _actions(cell: Cell | None) -> list[Action]:
    """Two aces make a total that has no cell, and is hit."""
    return [*filter(None, (cell.action, cell.otherwise))] if cell else [Action.HIT]


def _clauses(kind: str, ups_of: dict[int, list[int]]) -> Iterator[str]:
    """Hands with the same up cards share one."""
    alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for number, ups in ups_of.items():
        alike[tuple(ups)].append(number)
    for shared, numbers in alike.items():
        against = "always" if shared == _UPS else f"against {_spans(shared, _UPS)}"
        yield f"{_hands(kind, numbers)} {against}"


def _hands(kind: str, numbers: list[int]) -> str:
    if kind == "pair":
        return _listed([f"{card_name(card)}s" for card in numbers])
    if numbers == [*range(numbers[0], 21)]:
        return f"{numbers[0]} or more"
    return _spans(numbers, range(21))


def _spans(numbers: Sequence[int], order: Iterable[int]) -> str:
    runs = [[*run] for is_in, run in itertools.groupby(order, numbers.__contains__) if is_in]
    names = ([*map(card_name, run)] for run in runs)
    return _listed(
        [part for run in names for part in (run if len(run) < 3 else [f"{run[0]} to {run[-1]}"])]
    )


def _listed(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _parts(clauses: list[str], count: int) -> Iterator[list[str]]:
    cuts = (len(clauses) * part // count for part in range(count + 1))
    return (clauses[start:end] for start, end in itertools.pairwise(cuts))


def _line(kind: str, action: Action, clauses: list[str]) -> Line:
    on = "on " if action is Action.STAY else ""
    hands = "" if action is Action.SPLIT else "a pair of " if kind == "pair" else f"{kind} "
    return Line(action, ACTIONS[action].name, f"{on}{hands}{'; '.join(clauses)}.")
