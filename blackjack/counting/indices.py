"""Hi-Lo for one set of rules: each play and the edge at each true count, and so the indices."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from blackjack.counting.curves import INSURANCE, INSURING, Cell, ChartSource, Curves
from blackjack.counting.frequency import COUNTS, frequency, place
from blackjack.counting.ramp import USUAL
from blackjack.counting.reach import Reached, reached
from blackjack.odds.chart import Row, basic_strategy, row_of
from blackjack.odds.decision import Decision
from blackjack.odds.draws import Floats
from blackjack.odds.trip import deviation
from blackjack.rules import Action, Rules

_SOMETIMES_CLOSED = (Action.DOUBLE, Action.SURRENDER)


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
    def __init__(self, rules: Rules, chart_for: ChartSource = basic_strategy) -> None:
        """For rules with betting."""
        self.rules, self._curves = rules, Curves(rules, chart_for)
        self._basic = self._curves.basic
        self._cells: dict[tuple[Row, int, bool], Cell] = {}

    def values(self, decision: Decision, true_count: int) -> dict[Action, float]:
        """The averages for the hand's row, in the middle of that count."""
        cell = self._cell(_row(decision), decision.up, decision.actions)
        return {action: float(cell[action][place(true_count)]) for action in decision.actions}

    def play(self, decision: Decision, true_count: int) -> Action:
        ev = self.values(decision, true_count)
        return max(ev, key=ev.__getitem__)

    def deciding(self, decision: Decision, true_count: int) -> Index | None:
        """The nearest index at which the play for that count starts or ends."""
        plays = [self.play(decision, int(each)) for each in COUNTS]
        cell, play = (_row(decision), decision.up), plays[place(true_count)]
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
        for row, up in ((INSURANCE, 1), *itertools.product(self._basic.rows, self._basic.ups)):
            every = INSURING if row == INSURANCE else self._basic.values[row][0]
            closable = [action for action in _SOMETIMES_CLOSED if action in every]
            for size in range(len(closable) + 1):
                for lacking in itertools.combinations(closable, size):
                    plays = self._plays(row, up, [a for a in every if a not in lacking])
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
        return self._curves.fit([deviation(self.rules, each) ** 2 for each in self._curves.charts])

    @functools.cached_property
    def _fixed(self) -> Floats:
        """Basic strategy's edge, as a parabola: best play's, less what it gains by departing."""
        departing = np.interp(self._curves.counts, COUNTS, self._advantage[0])
        return self._curves.fit(([each.edge for each in self._curves.charts] - departing).tolist())

    @functools.cached_property
    def _advantage(self) -> Floats:
        """At each count, what the indices gain in a round: without insurance, and with it."""
        total = np.zeros((2, len(COUNTS)))
        for row, up, actions, is_long, chance in self._reached:
            cell = self._curves.before_the_deal(row, up, is_long=is_long)
            ev = np.array([cell[action] for action in actions])
            usual = ev[actions.index(self._usual(row, up, actions))]
            total[int(row == INSURANCE) :] += chance * (ev.max(axis=0) - usual)
        return total

    @functools.cached_property
    def _reached(self) -> list[Reached]:
        densities = self._curves.densities
        insurance = Reached(INSURANCE, 1, INSURING, False, densities[0])
        return [insurance, *reached(self.rules, self._basic, densities)]

    def _gains(self) -> dict[tuple[Row, int, frozenset[Action]], float]:
        """Each step away from basic strategy is credited with what it adds to the one before."""
        staked = frequency(self.rules).share * [USUAL.bet(int(at)) / USUAL.bets[0] for at in COUNTS]
        gains: dict[tuple[Row, int, frozenset[Action]], float] = defaultdict(float)
        for row, up, actions, _, chance in self._reached:
            cell, plays = self._cell(row, up, actions), self._plays(row, up, actions)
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
        cell = self._cell(row, up, actions)
        # Not np.argmax: called this often, it drops and retakes the GIL so quickly that no other
        # thread gets it, which stalled play for 80 ms.
        by_count = zip(*(cell[action].tolist() for action in actions), strict=True)
        return [actions[values.index(max(values))] for values in by_count]

    def _cell(self, row: Row, up: int, actions: Collection[Action]) -> Cell:
        key = row, up, Action.SURRENDER in actions
        if key not in self._cells:
            self._cells[key] = self._blended(*key)
        return self._cells[key]

    def _blended(self, row: Row, up: int, may_surrender: bool) -> Cell:
        """One index settles hit or stand for hands of any length, so each weighs as it comes.

        Where two cards are ever surrendered, they are on their own, and so are the longer hands.
        """
        two = self._curves.when_played(row, up, is_long=False)
        if row not in self._basic.longer:
            return two
        longer = self._curves.when_played(row, up, is_long=True)
        played_on = np.maximum(two[Action.HIT], two[Action.STAY])
        if Action.SURRENDER in two and (two[Action.SURRENDER] > played_on).any():
            return two if may_surrender else two | longer
        long, short = (self._often[row, up, is_long] for is_long in (True, False))
        return two | {a: (long * longer[a] + short * two[a]) / (long + short) for a in longer}

    @functools.cached_property
    def _often(self) -> dict[tuple[Row, int, bool], float]:
        often: dict[tuple[Row, int, bool], float] = defaultdict(float)
        for row, up, _, is_long, chance in self._reached:
            often[row, up, is_long] += chance[place(0)]
        return often


def _row(decision: Decision) -> Row:
    return INSURANCE if Action.DECLINE in decision.actions else row_of(decision)
