"""The actions' values, as a bar chart."""

from dataclasses import dataclass

from blackjack.rules import Action


@dataclass(frozen=True)
class Bar:
    action: Action
    value: float
    # Along a track of 200 whose middle is zero.
    x: float
    width: float


def bars(ev: dict[Action, float]) -> list[Bar]:
    """The best first."""
    scale = 100 / max(1, *map(abs, ev.values()))
    ranked = sorted(ev.items(), key=lambda pair: -pair[1])
    return [Bar(action, v, 100 + scale * min(v, 0), scale * abs(v)) for action, v in ranked]
