"""A strategy chart, laid out for its template or as JSON."""

from dataclasses import dataclass, replace
from typing import Any

from blackjack.cards import rank_worth
from blackjack.counting.indices import Index
from blackjack.odds.chart import Chart, Row
from blackjack.rules import Action, Rules
from coach.models import StoredChart
from coach.strategy.reasons import card_name
from game.wording import ACTIONS

_TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
_FIRST_TWO_CARDS_ONLY = (Action.DOUBLE, Action.SURRENDER)


@dataclass(frozen=True)
class Cell:
    row: Row
    up: int
    action: Action
    # What to do where `action` isn't allowed, if it can be so.
    otherwise: Action | None
    # Its most valuable, where they are shown.
    index: Index | None = None

    @property
    def key(self) -> str:
        return cell_key(self.row, self.up)

    @property
    def mark(self) -> str:
        """Its action's key at the table, so that colour is not the only signal."""
        small = self.otherwise not in (None, Action.HIT)
        return ACTIONS[self.action].key + (
            ACTIONS[self.otherwise].key.lower() if self.otherwise and small else ""
        )

    @property
    def index_mark(self) -> str:
        """The play below its index, and from there on."""
        assert self.index
        return f"{ACTIONS[self.index.instead_of].key}/{ACTIONS[self.index.action].key}"

    @property
    def meaning(self) -> str:
        name = ACTIONS[self.action].name
        return f"{name}, or else {ACTIONS[self.otherwise].name.lower()}" if self.otherwise else name

    @property
    def column(self) -> str:
        return _rank(self.up)

    @property
    def name(self) -> str:
        return spot_name(self.row, self.up)


def cell_key(row: Row, up: int) -> str:
    """Such as "hard-16-10". The numbers are points."""
    return "{}-{}-{}".format(*row, up)


def spot_name(row: Row, up: int) -> str:
    """Such as "Hard 16 against 10"."""
    return row_name(row) + {0: "", 1: " against an ace"}.get(up, f" against {up}")


def row_name(row: Row) -> str:
    kind, number = row
    return f"A pair of {card_name(number)}s" if kind == "pair" else f"{kind.title()} {number}"


def cells(rules: Rules) -> dict[str, Cell]:
    """By their keys. Where aces can be split, soft 12 is left to their pair's row."""
    chart = StoredChart.objects.chart(rules)
    rows = (row for row in chart.rows if row != ("soft", 12) or ("pair", 1) not in chart.rows)
    return {cell.key: cell for row in rows for cell in line(chart, row)}


def line(chart: Chart, row: Row) -> list[Cell]:
    cells = zip(chart.ups, chart.rows[row], strict=True)
    return [Cell(row, up, ranked[0], _otherwise(ranked)) for up, ranked in cells]


def layout(rules: Rules, indices: dict[str, Index] | None = None) -> dict[str, Any]:
    chart, every = StoredChart.objects.chart(rules), cells(rules).values()
    sections: dict[str, dict[str, list[Cell]]] = {title: {} for title in _TITLES.values()}
    for cell in every:
        shown = replace(cell, index=indices.get(cell.key)) if indices else cell
        sections[_TITLES[cell.row[0]]].setdefault(_label(*cell.row), []).append(shown)
    marks = {cell.mark: cell for cell in every}.values()
    return {
        "ups": [_rank(up) for up in chart.ups if up],
        "sections": [(title, list(rows.items())) for title, rows in sections.items() if rows],
        "legend": sorted(marks, key=lambda cell: (list(Action).index(cell.action), cell.mark)),
        "edge_percent": -100 * chart.edge,
    }


def as_json(chart: Chart) -> dict[str, Any]:
    """Where the dealer shows no card, a row's one cell is under "none"."""
    kinds: dict[str, Any] = {kind: {} for kind in _TITLES}
    for row, ranked in chart.rows.items():
        ups = (rank_worth(up) if up else "none" for up in chart.ups)
        kinds[row[0]][row_code(row)] = dict(zip(ups, ranked, strict=True))
    return kinds


def _otherwise(ranked: list[Action]) -> Action | None:
    if ranked[0] not in _FIRST_TWO_CARDS_ONLY:
        return None
    return next(action for action in ranked if action not in _FIRST_TWO_CARDS_ONLY)


def _label(kind: str, number: int) -> str:
    if kind == "hard":
        return str(number)
    return f"A,{_rank(number - 11)}" if kind == "soft" else f"{_rank(number)},{_rank(number)}"


def _rank(points: int) -> str:
    return "A" if points == 1 else str(points)


def row_code(row: Row) -> str:
    """A pair's rank, or else the total."""
    return rank_worth(row[1]) if row[0] == "pair" else str(row[1])
