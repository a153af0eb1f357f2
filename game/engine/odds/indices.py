"""Hi-Lo for one set of rules: each play and the edge at each true count, and so the indices.

The engine's chart is worked out for three shoes: a poor one, a fresh one and a rich one. A figure
at any other count is read from the parabola through its three values. See docs/counting.md.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from game.engine.cards import DECK
from game.engine.count import TAGS, Count
from game.engine.odds.chart import Chart, Row, chart, row_of, shoe_with
from game.engine.odds.decision import Decision
from game.engine.odds.draws import POINTS, Floats
from game.engine.odds.reach import Reached, reached
from game.engine.odds.shoe import COUNTS, frequency, place
from game.engine.odds.trip import deviation
from game.engine.odds.values import values
from game.engine.ramp import USUAL
from game.engine.rules import Action, Rules

INSURANCE: Row = ("insurance", 0)
_INSURING = (Action.DECLINE, Action.INSURE)
_SOMETIMES_CLOSED = (Action.DOUBLE, Action.SURRENDER)
# For a true count near 7. Shoes at 5 or 10 gave indices further from those of a fine grid.
_SWAPS_A_DECK = 2 / 3


@dataclass(frozen=True)
class Index:
    """`action` is right when the true count is `at` or more, and `instead_of` just below."""

    row: Row
    up: int
    action: Action
    instead_of: Action
    at: int
    # It applies only where these, which would be better, aren't allowed.
    lacking: tuple[Action, ...]
    # Over basic strategy, in lowest bets a round, with the usual ramp.
    gain: float


class HiLo:
    def __init__(self, rules: Rules, chart_for: Callable[[Rules, int], Chart] = chart) -> None:
        """For rules with betting."""
        swaps = [sign * round(_SWAPS_A_DECK * rules.decks) for sign in (-1, 0, 1)]
        self.rules, self._charts = rules, [chart_for(rules, each) for each in swaps]
        self._basic = self._charts[1]
        self._shoes = np.array([shoe_with(rules, each) for each in swaps])
        self._samples = [Count.of(shoe).exact for shoe in self._shoes.tolist()]
        # From three values to their parabola's coefficients, the highest power first.
        self._fit = np.linalg.inv(np.vander(self._samples))
        # Each action's value, as a parabola in the count before the deal.
        self._curves = {
            (row, up): {
                action: self._fit @ [each.values[row][column][action] for each in self._charts]
                for action in cell
            }
            for row, cells in self._basic.values.items()
            for column, (up, cell) in enumerate(zip(self._basic.ups, cells, strict=True))
        }
        after_an_ace = (tuple(map(int, shoe - (POINTS == 1))) for shoe in self._shoes)
        insuring = [values(Decision(rules, (), 1, left, _INSURING)).ev for left in after_an_ace]
        self._curves[INSURANCE, 1] = {a: self._fit @ [ev[a] for ev in insuring] for a in _INSURING}
        self._cells: dict[tuple[Row, int], dict[Action, Floats]] = {}

    def values(self, decision: Decision, true_count: int) -> dict[Action, float]:
        """The averages for the hand's row, in the middle of that count."""
        cell = self._cell(row_or_insurance(decision), decision.up)
        return {action: float(cell[action][place(true_count)]) for action in decision.actions}

    def play(self, decision: Decision, true_count: int) -> Action:
        ev = self.values(decision, true_count)
        return max(ev, key=ev.__getitem__)

    def deciding(self, decision: Decision, true_count: int) -> Index | None:
        """The nearest index at which the play for that count starts or ends."""
        plays = [self.play(decision, int(each)) for each in COUNTS]
        cell, play = (row_or_insurance(decision), decision.up), plays[place(true_count)]
        found = (
            index
            for index in self.indices
            if (index.row, index.up) == cell
            and play in (index.action, index.instead_of)
            and plays[place(index.at) - 1 : place(index.at) + 1] == [index.instead_of, index.action]
        )
        return min(found, key=lambda index: abs(index.at - 0.5 - true_count), default=None)

    @functools.cached_property
    def indices(self) -> list[Index]:
        """The most valuable first."""
        gains = self._gains()
        found: dict[tuple[Row, int, Action, Action], Index] = {}
        for (row, up), curves in self._curves.items():
            closable = [action for action in _SOMETIMES_CLOSED if action in curves]
            for size in range(len(closable) + 1):
                for lacking in itertools.combinations(closable, size):
                    plays = self._plays(row, up, [a for a in curves if a not in lacking])
                    for at, below, above in zip(COUNTS[1:], plays, plays[1:], strict=False):
                        gain = gains[row, up, frozenset((above, below))]
                        index = Index(row, up, above, below, int(at), lacking, gain)
                        if above is not below:
                            found.setdefault((row, up, above, below), index)
        return sorted(found.values(), key=lambda index: -index.gain)

    def edge(self, true_count: float, variance: float = 0) -> float:
        """Of a round that starts at that count, played by the indices.

        `variance` is the count's at that depth. Basic strategy's edge averages the same at every
        depth, and its curve bends down, so it must lie higher where the count varies more.
        """
        fixed = np.polyval(self._fixed, true_count) - self._fixed[0] * variance
        return float(fixed + np.interp(true_count, COUNTS, self._advantage[1]))

    def mean_square(self, true_count: float) -> float:
        """Of a round's result, in bets."""
        return float(np.polyval(self._mean_square, true_count))

    @functools.cached_property
    def _mean_square(self) -> Floats:
        return np.asarray(self._fit @ [deviation(self.rules, each) ** 2 for each in self._charts])

    @functools.cached_property
    def _fixed(self) -> Floats:
        """Basic strategy's edge, as a parabola: best play's, less what it gains by departing."""
        departing = np.interp(self._samples, COUNTS, self._advantage[0])
        return np.asarray(self._fit @ ([each.edge for each in self._charts] - departing))

    @functools.cached_property
    def _advantage(self) -> Floats:
        """At each count, what the indices gain in a round: without insurance, and with it."""
        total = np.zeros((2, len(COUNTS)))
        for row, up, actions, chance in self._reached:
            ev = np.array([np.polyval(self._curves[row, up][a], COUNTS) for a in actions])
            usual = ev[actions.index(self._usual(row, up, actions))]
            total[int(row == INSURANCE) :] += chance * (ev.max(axis=0) - usual)
        return total

    @functools.cached_property
    def _reached(self) -> list[Reached]:
        densities = (np.vander(COUNTS, 3) @ self._fit @ self._shoes).T / self._shoes[0].sum()
        insurance = Reached(INSURANCE, 1, _INSURING, densities[0])
        return [insurance, *reached(self.rules, self._basic, densities)]

    def _gains(self) -> dict[tuple[Row, int, frozenset[Action]], float]:
        """Each step away from basic strategy is credited with what it adds to the one before."""
        staked = frequency(self.rules).share * [USUAL.bet(int(at)) / USUAL.bets[0] for at in COUNTS]
        gains: dict[tuple[Row, int, frozenset[Action]], float] = defaultdict(float)
        for row, up, actions, chance in self._reached:
            cell, plays = self._cell(row, up), self._plays(row, up, actions)
            order, usual = list(dict.fromkeys(plays)), self._usual(row, up, actions)
            start = order.index(usual) if usual in order else 0
            for step, pair in enumerate(itertools.pairwise(order)):
                near, far = pair if step >= start else pair[::-1]
                added = np.maximum(cell[far] - cell[near], 0)
                gains[row, up, frozenset(pair)] += float((staked * chance) @ added)
        return gains

    def _usual(self, row: Row, up: int, actions: Collection[Action]) -> Action:
        if row == INSURANCE:
            return Action.DECLINE
        return next(a for a in self._basic.rows[row][self._basic.ups.index(up)] if a in actions)

    def _plays(self, row: Row, up: int, actions: Sequence[Action]) -> list[Action]:
        cell = self._cell(row, up)
        return [actions[best] for best in np.argmax([cell[a] for a in actions], axis=0)]

    def _cell(self, row: Row, up: int) -> dict[Action, Floats]:
        """At each of COUNTS when the hand is played, by which time its own cards are counted."""
        if (row, up) not in self._cells:
            held = _hands_tag(row) + TAGS[up - 1]
            left = self.rules.decks - (1 if row == INSURANCE else 3) / len(DECK)
            before = ((COUNTS + 0.5) * left - held) / self.rules.decks
            curves = self._curves[row, up].items()
            self._cells[row, up] = {action: np.polyval(curve, before) for action, curve in curves}
        return self._cells[row, up]


def row_or_insurance(decision: Decision) -> Row:
    return INSURANCE if Action.DECLINE in decision.actions else row_of(decision)


@functools.cache
def _hands_tag(row: Row) -> float:
    """The average of the two cards that make the row in the chart."""
    kind, number = row
    if kind != "hard":
        cards = {"pair": (number, number), "soft": (1, number - 11)}.get(kind, ())
        return sum(TAGS[card - 1] for card in cards)
    hands = [(low, number - low) for low in range(2, 11) if low < number - low <= 10]
    hands = hands or [(number // 2, number // 2)]
    tags = [TAGS[low - 1] + TAGS[high - 1] for low, high in hands]
    return float(np.average(tags, weights=[4 if high == 10 else 1 for _, high in hands]))
