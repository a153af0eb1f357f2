"""Hi-Lo indices in words, and as JSON."""

from typing import Any

from blackjack.cards import rank_worth
from blackjack.counting.curves import INSURANCE
from blackjack.counting.indices import HiLo, Index
from coach.strategy import charts
from common.numbers import signed
from game.wording import ACTIONS

# So many are worth learning: they have most of the gain.
TOP = 20
NO_COUNTING = "Counting is for casino rules: the other tables shuffle after every round."


def name(index: Index) -> str:
    return "Insurance" if index.row == INSURANCE else charts.spot_name(index.row, index.up)


def rule(index: Index) -> str:
    """Such as "stand at +4 or more, else hit"."""
    action, otherwise = (ACTIONS[each].name.lower() for each in (index.action, index.instead_of))
    unless = f", when you can't {' or '.join(index.lacking)}" if index.lacking else ""
    return f"{action} at {signed(index.at)} or more, else {otherwise}{unless}"


def listed(hilo: HiLo) -> list[dict[str, Any]]:
    """For a template, the most valuable first."""
    return [
        {
            "cell": charts.cell_key(index.row, index.up),
            "name": name(index),
            "rule": rule(index),
            "gain": 100 * index.gain,
        }
        for index in hilo.indices
    ]


def by_cell(hilo: HiLo) -> dict[str, Index]:
    """The most valuable index of each cell's first two cards."""
    first = (index for index in reversed(hilo.indices) if not index.lacking)
    return {charts.cell_key(index.row, index.up): index for index in first}


def as_json(hilo: HiLo) -> dict[str, Any]:
    (insurance,) = (index for index in hilo.indices if index.row == INSURANCE)
    plays = [
        {
            "hand": f"{index.row[0]} {charts.row_code(index.row)}",
            "dealer": rank_worth(index.up),
            "action": index.action,
            "instead_of": index.instead_of,
            "at": index.at,
            "unless": index.lacking,
            "gain": index.gain,
        }
        for index in hilo.indices
        if index is not insurance
    ]
    return {"insurance": insurance.at, "indices": plays}
