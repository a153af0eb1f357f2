"""How a chart is written: the labels of its rows and columns, and the letters in its cells."""

from collections.abc import Sequence

from blackjack.rules import Action

TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
_FIRST_TWO_CARDS_ONLY = (Action.DOUBLE, Action.SURRENDER)


def letter(action: Action) -> str:
    return {Action.SPLIT: "P", Action.SURRENDER: "R"}.get(action, action.name[0])


def otherwise(ranked: Sequence[Action]) -> Action | None:
    """What to do where the best action isn't allowed, if it can be so."""
    if ranked[0] not in _FIRST_TWO_CARDS_ONLY:
        return None
    return next(action for action in ranked if action not in _FIRST_TWO_CARDS_ONLY)


def mark(action: Action, instead: Action | None) -> str:
    """Such as "Ds" for "double, or else stand". "Or else hit" goes without saying."""
    return letter(action) + (letter(instead).lower() if instead and instead != Action.HIT else "")


def row_label(kind: str, number: int) -> str:
    if kind == "hard":
        return str(number)
    return f"A,{rank(number - 11)}" if kind == "soft" else f"{rank(number)},{rank(number)}"


def rank(points: int) -> str:
    return "A" if points == 1 else str(points)
