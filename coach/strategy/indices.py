"""Hi-Lo indices in words, and as JSON."""

import itertools
from typing import Any

from blackjack.cards import rank_worth
from blackjack.counting.curves import INSURANCE
from blackjack.counting.indices import Change, HiLo, Index
from blackjack.rules import Action
from coach.strategy import charts
from common.numbers import signed
from game.wording import ACTIONS

# So many are worth learning: they have most of the gain.
TOP = 20


def name(index: Index) -> str:
    return "Insurance" if index.row == INSURANCE else charts.spot_name(index.row, index.up)


def rule(index: Index) -> str:
    """Such as "stand at +4 or more, else hit". It holds at every count."""
    first, *later = changes = index.changes
    unless = f", when you can't {' or '.join(index.lacking)}" if index.lacking else ""
    if not later:
        return (
            f"{_verb(first.above)} at {signed(first.at)} or more, else {_verb(first.below)}{unless}"
        )
    ranges = [
        f"{_verb(first.below)} at {signed(first.at - 1)} or less",
        *(f"{_verb(a.above)} {_span(a.at, b.at - 1)}" for a, b in itertools.pairwise(changes)),
        f"{_verb(changes[-1].above)} at {signed(changes[-1].at)} or more",
    ]
    return ", ".join(ranges) + unless


def listed(hilo: HiLo) -> list[dict[str, Any]]:
    """For a template, the most valuable first. Indices that make one rule are listed once."""
    return [
        {"cell": charts.cell_key(index.row, index.up), "name": name(index), "rule": rule(index)}
        for index in hilo.ranked
    ]


def by_cell(hilo: HiLo) -> dict[str, tuple[Change, ...]]:
    """Where the play of each cell's first two cards changes."""
    first = (index for index in hilo.indices if not index.lacking)
    return {charts.cell_key(index.row, index.up): index.changes for index in first}


def as_json(hilo: HiLo) -> dict[str, Any]:
    (insurance,) = (index for index in hilo.indices if index.row == INSURANCE)
    plays = [
        {
            "hand": f"{index.row[0]} {charts.row_code(index.row)}",
            "dealer": rank_worth(index.up),
            "action": index.action,
            "instead_of": index.instead_of,
            "at": index.at,
            "until": index.until,
            "unless": index.lacking,
            "gain": index.gain,
        }
        for index in hilo.indices
        if index is not insurance
    ]
    return {"insurance": insurance.at, "indices": plays}


def _verb(action: Action) -> str:
    return ACTIONS[action].name.lower()


def _span(low: int, high: int) -> str:
    return f"at {signed(low)}" if low == high else f"from {signed(low)} to {signed(high)}"
