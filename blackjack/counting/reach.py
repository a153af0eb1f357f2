"""How often basic strategy meets each decision at each count, as from an endless shoe."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from blackjack.hand import best_total
from blackjack.odds.chart import Chart, Row
from blackjack.odds.draws import Floats
from blackjack.rules import BLACKJACK, Action, Rules

# A hard total, whether there is an ace, and for two cards their row.
_Hand = tuple[int, bool, Row | None]


class Reached(NamedTuple):
    row: Row
    up: int
    actions: tuple[Action, ...]
    # Whether the hand has more than two cards.
    is_long: bool
    # In a round, for each shoe.
    chance: Floats


def reached(rules: Rules, chart: Chart, densities: Floats) -> Iterator[Reached]:
    """`densities` is [value, shoe]. Hands after a split are left out."""
    for column, up in enumerate(chart.ups):
        checked = densities[10 - up] if rules.dealer_checks and up in (1, 10) else 0
        key: _Hand
        hands: dict[_Hand, Floats] = defaultdict(lambda: np.zeros(1))
        for first, second in itertools.product(range(1, 11), repeat=2):
            hard, ace = first + second, 1 in (first, second)
            key = hard, ace, ("pair", first) if first == second else _row(rules, hard, ace)
            cards = densities[[up - 1, first - 1, second - 1]].prod(axis=0)
            hands[key] = hands[key] + cards * (1 - checked)
        while hands:
            hard, ace, dealt = key = min(hands, key=lambda hand: hand[0])
            chance, row = hands.pop(key), dealt or _row(rules, hard, ace)
            if row[1] >= BLACKJACK:
                continue
            ranked = chart.rows[row][column]
            actions = tuple(ranked) if dealt else (Action.HIT, Action.STAY)
            yield Reached(row, up, actions, not dealt, chance)
            if next(action for action in ranked if action in actions) is Action.HIT:
                for card in range(1, 11):
                    key = hard + card, ace or card == 1, None
                    hands[key] = hands[key] + chance * densities[card - 1]


def _row(rules: Rules, hard: int, ace: bool) -> Row:
    total = best_total(rules, hard, ace)
    return "hard" if total == hard else "soft", total
