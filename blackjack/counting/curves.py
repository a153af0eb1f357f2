"""Figures as parabolas in the true count, through the engine's charts for three shoes."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from blackjack.cards import DECK, count_by_value
from blackjack.counting.count import COUNTS, TAGS, Count
from blackjack.odds.chart import Chart, Row
from blackjack.odds.decision import Decision, unseen_cards
from blackjack.odds.draws import POINTS, Floats
from blackjack.odds.values import expected_values
from blackjack.rules import Action, Rules

INSURANCE: Row = ("insurance", 0)
INSURING = (Action.DECLINE, Action.INSURE)
# For a true count near 7. Shoes at 5 or 10 gave indices further from those of a fine grid.
_SWAPS_A_DECK = 2 / 3

# For each action, its value at each of COUNTS.
Cell = dict[Action, Floats]
# As `basic_strategy`, or a cache of it.
ChartSource = Callable[[Rules, tuple[int, ...]], Chart]


def swapped(swaps: int) -> tuple[int, ...]:
    """As `gone`. Each swap adds 10 to the count: 2s to 6s go out, and tens and aces come in."""
    return tuple(swaps * tag * n // 4 for tag, n in zip(TAGS, count_by_value(DECK), strict=True))


class Curves:
    def __init__(self, rules: Rules, chart_for: ChartSource) -> None:
        gone = [swapped(sign * round(_SWAPS_A_DECK * rules.decks)) for sign in (-1, 0, 1)]
        self.rules, self.charts = rules, [chart_for(replace(rules, dealt=0), n) for n in gone]
        self.basic = self.charts[1]
        self._shoes = np.array([unseen_cards(rules, gone=each) for each in gone])
        counts = [Count.of(shoe).exact for shoe in self._shoes.tolist()]
        self._solve = np.linalg.inv(np.vander(counts))

    @property
    def densities(self) -> Floats:
        """[value, count]: its share of the shoe."""
        return np.asarray(
            (np.vander(COUNTS, 3) @ self._solve @ self._shoes).T / self._shoes[0].sum()
        )

    def when_played(self, row: Row, up: int, *, is_long: bool) -> Cell:
        """In the middle of each count, by which time the hand's own cards are counted."""
        cards = 0 if row == INSURANCE else 3 if is_long and row in self.basic.longer else 2
        held = _average_tags(row, cards) + TAGS[up - 1]
        left = self.rules.decks - (cards + 1) / len(DECK)
        return self._at(((COUNTS + 0.5) * left - held) / self.rules.decks, row, up, is_long)

    def _at(self, counts: Floats, row: Row, up: int, is_long: bool) -> Cell:
        if row == INSURANCE:
            lefts = (tuple(shoe) for shoe in (self._shoes - (POINTS == 1)).tolist())
            cells = [
                expected_values(Decision(self.rules, (), 1, left, INSURING)).ev for left in lefts
            ]
        else:
            tables = (c.longer if is_long and row in c.longer else c.values for c in self.charts)
            cells = [table[row][self.basic.ups.index(up)] for table in tables]
        weights = np.vander(counts, 3) @ self._solve
        return {action: weights @ [cell[action] for cell in cells] for action in cells[1]}


@functools.cache
def _average_tags(row: Row, cards: int) -> float:
    """Of the hands of so many cards that make the row in the chart."""
    kind, number = row
    if kind != "hard":
        held = {"pair": (number, number), "soft": (1, number - 11)}.get(kind, ())
        return sum(TAGS[card - 1] for card in held)
    hands = [hand for hand in itertools.product(range(1, 11), repeat=cards) if sum(hand) == number]
    if cards == 2:
        hard = [hand for hand in hands if 1 not in hand]
        hands = [hand for hand in hard if hand[0] != hand[1]] or hard
    places = np.array(hands) - 1
    chances = np.array(count_by_value(DECK))[places].prod(axis=1)
    return float(np.average(np.array(TAGS)[places].sum(axis=1), weights=chances))
