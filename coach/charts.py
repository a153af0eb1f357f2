"""A table's strategy chart, laid out for its template."""

from typing import Any

from game.engine.odds.chart import chart
from game.engine.rules import Action, Rules
from game.wording import ACTIONS

_TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}


def layout(rules: Rules) -> dict[str, Any]:
    """Each cell shows its action's key at the table, so that colour is not the only signal."""
    found = chart(rules)
    sections: dict[str, list[Any]] = {title: [] for title in _TITLES.values()}
    for (kind, number), cells in found.rows.items():
        label = {
            "hard": str(number),
            "soft": f"A,{_rank(number - 11)}",
            "pair": f"{_rank(number)},{_rank(number)}",
        }[kind]
        sections[_TITLES[kind]].append((label, [(ranked[0], _mark(ranked)) for ranked in cells]))
    used = {ranked[0] for cells in found.rows.values() for ranked in cells}
    return {
        "ups": [_rank(up) for up in found.ups if up],
        "sections": [(title, rows) for title, rows in sections.items() if rows],
        "legend": [(action, words.key) for action, words in ACTIONS.items() if action in used],
        "edge_percent": -100 * found.edge,
    }


def _mark(ranked: list[Action]) -> str:
    """A small s says to stay where a double or a surrender is no longer allowed."""
    stays = ranked.index(Action.STAY) < ranked.index(Action.HIT)
    return ACTIONS[ranked[0]].key + "s" * (stays and ranked[0] in (Action.DOUBLE, Action.SURRENDER))


def _rank(points: int) -> str:
    return "A" if points == 1 else str(points)
