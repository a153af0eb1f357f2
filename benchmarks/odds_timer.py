"""Time the odds of the checkout on PYTHONPATH. It uses only names that version 1.0 has."""

import itertools
import json
import time

from game.engine.odds.chart import chart
from game.engine.odds.decision import supposing
from game.engine.odds.values import values
from game.engine.rules import CASINO


def _seconds(hand: tuple[str, ...], up: str) -> float:
    start = time.perf_counter()
    values.__wrapped__(supposing(CASINO, hand, up))
    return time.perf_counter() - start


if __name__ == "__main__":
    began = time.perf_counter()
    chart(CASINO)
    cold_chart = time.perf_counter() - began
    pairs = itertools.product("A234567890", repeat=2)  # A pair has the most to work out.
    worst = max(min(_seconds((card, card), up) for _ in range(3)) for card, up in pairs)
    print(json.dumps([cold_chart, worst]))
