"""Running totals, as the coordinates of an SVG line chart."""

import math
from dataclasses import dataclass

WIDTH, HEIGHT = 1000, 300
MAX_POINTS = 250


@dataclass(frozen=True)
class Plot:
    # By name, each line's points.
    lines: dict[str, list[str]]
    # Evenly spaced values from the top edge to the bottom, each with its y.
    ticks: list[tuple[float, int]]


def plot(**lines: list[float]) -> Plot:
    low, high = min(map(min, lines.values())), max(map(max, lines.values()))
    step = _round_step(max(high - low, 1) / 4)
    top, bottom = math.ceil(high / step), math.floor(low / step)
    top += top == bottom

    def y(value: float) -> int:
        return round(HEIGHT * (top - value / step) / (top - bottom))

    def points(totals: list[float]) -> list[str]:
        last = len(totals) - 1
        sampled = sorted({round(last * i / MAX_POINTS) for i in range(MAX_POINTS + 1)})
        return [f"{round(WIDTH * i / last)},{y(totals[i])}" for i in sampled]

    ticks = [(n * step, y(n * step)) for n in range(top, bottom - 1, -1)]
    return Plot({name: points(totals) for name, totals in lines.items()}, ticks)


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(n * power for n in (1, 2, 5, 10) if n * power >= least)
