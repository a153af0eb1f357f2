"""A strategy chart, laid out for its template or as JSON."""

from dataclasses import dataclass, replace
from typing import Any

from blackjack.cards import rank_worth
from blackjack.counting.indices import Change
from blackjack.odds import notation
from blackjack.odds.chart import Chart, Row
from blackjack.rules import Action, Rules
from coach.models import StoredChart
from coach.strategy.reasons import card_name
from game.wording import ACTIONS


@dataclass(frozen=True)
class Cell:
    row: Row
    up: int
    action: Action
    # What to do where `action` isn't allowed, if it can be so.
    otherwise: Action | None
    # Its Hi-Lo indices, where they are shown.
    changes: tuple[Change, ...] = ()

    @property
    def key(self) -> str:
        return cell_key(self.row, self.up)

    @property
    def mark(self) -> str:
        """So that colour is not the only signal."""
        return notation.mark(self.action, self.otherwise)

    @property
    def index_marks(self) -> list[tuple[str, int]]:
        """For each index, the plays below it and from there on, and its count."""
        return [
            (f"{notation.letter(below)}/{notation.letter(above)}", at)
            for at, below, above in self.changes
        ]

    @property
    def meaning(self) -> str:
        name = ACTIONS[self.action].name
        return f"{name}, or else {ACTIONS[self.otherwise].name.lower()}" if self.otherwise else name

    @property
    def column(self) -> str:
        return notation.rank(self.up)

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
    """By their keys."""
    chart = StoredChart.objects.chart(rules)
    return {cell.key: cell for row in chart.printed_rows for cell in line(chart, row)}


def line(chart: Chart, row: Row) -> list[Cell]:
    cells = zip(chart.ups, chart.rows[row], strict=True)
    return [Cell(row, up, ranked[0], notation.otherwise(ranked)) for up, ranked in cells]


def layout(rules: Rules, indices: dict[str, tuple[Change, ...]] | None = None) -> dict[str, Any]:
    chart, every = StoredChart.objects.chart(rules), cells(rules).values()
    sections: dict[str, dict[str, list[Cell]]] = {title: {} for title in notation.TITLES.values()}
    for cell in every:
        shown = replace(cell, changes=indices.get(cell.key, ())) if indices else cell
        sections[notation.TITLES[cell.row[0]]].setdefault(notation.row_label(*cell.row), []).append(
            shown
        )
    marks = {cell.mark: cell for cell in every}.values()
    return {
        "ups": [notation.rank(up) for up in chart.ups if up],
        "sections": [(title, list(rows.items())) for title, rows in sections.items() if rows],
        "legend": sorted(marks, key=lambda cell: (list(Action).index(cell.action), cell.mark)),
        "edge_percent": 100 * chart.house_edge,
    }


def as_json(chart: Chart) -> dict[str, Any]:
    """Where the dealer shows no card, a row's one cell is under "none"."""
    kinds: dict[str, Any] = {kind: {} for kind in notation.TITLES}
    for row, ranked in chart.rows.items():
        ups = (rank_worth(up) if up else "none" for up in chart.ups)
        kinds[row[0]][row_code(row)] = dict(zip(ups, ranked, strict=True))
    return kinds


def row_code(row: Row) -> str:
    """A pair's rank, or else the total."""
    return rank_worth(row[1]) if row[0] == "pair" else str(row[1])
