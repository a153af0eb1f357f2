"""Hi-Lo for one set of rules: each play at each true count, and so the indices."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from blackjack.counting.count import COUNTS, place
from blackjack.counting.curves import INSURANCE, INSURING, Cell, ChartSource, Curves
from blackjack.counting.ramp import USUAL
from blackjack.counting.reach import Reached, reached
from blackjack.counting.shoe import shoe_of
from blackjack.odds.chart import Row, basic_strategy, row_of
from blackjack.odds.decision import Decision
from blackjack.rules import CASINO, Action, Rules

_SOMETIMES_CLOSED = (Action.DOUBLE, Action.SURRENDER)


class Change(NamedTuple):
    at: int
    below: Action
    above: Action


@dataclass(frozen=True)
class Index:
    """`action` is right from a true count of `at`, and `instead_of` just below it."""

    row: Row
    up: int
    action: Action
    instead_of: Action
    at: int
    # It applies only where these, which would be better, aren't allowed.
    lacking: tuple[Action, ...]
    # Over basic strategy, in lowest bets a round, with the usual ramp and the Casino's cut.
    gain: float
    # Every count at which this hand's play changes, the lowest first. Most have only this one.
    changes: tuple[Change, ...]

    @property
    def rule(self) -> tuple[Row, int, tuple[Change, ...]]:
        """The indices at which one hand's play changes are learned together, as one rule."""
        return self.row, self.up, self.changes

    @property
    def until(self) -> int | None:
        """The last count at which `action` is right, if the play changes again."""
        return next((change.at - 1 for change in self.changes if change.at > self.at), None)


class HiLo:
    def __init__(self, rules: Rules, chart_for: ChartSource = basic_strategy) -> None:
        """For rules with betting. Nothing here depends on their cut."""
        self.rules, self._curves = rules, Curves(rules, chart_for)
        self.basic = self._curves.basic
        self._cells: dict[tuple[Row, int, bool], Cell] = {}

    def values(self, decision: Decision, true_count: int) -> dict[Action, float]:
        """The averages for the hand's row, in the middle of that count."""
        cell = self._cell(_row(decision), decision.up, decision.actions)
        return {action: float(cell[action][place(true_count)]) for action in decision.actions}

    def play(self, decision: Decision, true_count: int) -> Action:
        ev = self.values(decision, true_count)
        return max(ev, key=ev.__getitem__)

    def plays(
        self, row: Row, up: int, actions: Sequence[Action], known: Collection[Index] | None
    ) -> list[Action]:
        """At each of COUNTS, for a player who knows only those indices, or all of them."""
        plays = self._plays(row, up, actions)
        rule = row, up, _changes_in(plays)
        if known is None or any(index.rule == rule for index in known):
            return plays
        return [self.usual(row, up, actions)] * len(COUNTS)

    def deciding(self, decision: Decision, true_count: int) -> Index | None:
        """The nearest index at which the play for that count starts or ends."""
        plays = [self.play(decision, int(each)) for each in COUNTS]
        cell, play = (_row(decision), decision.up), plays[place(true_count)]
        found = (
            index
            for index in self.indices
            if (index.row, index.up) == cell
            and not set(index.lacking) & set(decision.actions)
            and play in (index.action, index.instead_of)
            and plays[place(index.at) - 1 : place(index.at) + 1] == [index.instead_of, index.action]
        )
        return min(
            found,
            key=lambda index: (abs(index.at - 0.5 - true_count), -len(index.lacking)),
            default=None,
        )

    @functools.cached_property
    def indices(self) -> list[Index]:
        """The most valuable first."""
        gains = self._gains()
        found = [
            Index(
                row,
                up,
                above,
                below,
                at,
                lacking,
                gains.pop((row, up, frozenset((above, below))), 0),
                changes,
            )
            for row, up in ((INSURANCE, 1), *itertools.product(self.basic.rows, self.basic.ups))
            for changes, lacking in self._changes(row, up).items()
            for at, below, above in changes
        ]
        return sorted(found, key=lambda index: -index.gain)

    @functools.cached_property
    def ranked(self) -> list[Index]:
        """One index for each rule, with the whole rule's gain. The most valuable first."""
        rules: dict[object, Index] = {}
        for index in self.indices:
            first = rules.get(index.rule)
            rules[index.rule] = replace(first, gain=first.gain + index.gain) if first else index
        return sorted(rules.values(), key=lambda index: -index.gain)

    @functools.cached_property
    def _reached(self) -> list[Reached]:
        densities = self._curves.densities
        insurance = Reached(INSURANCE, 1, INSURING, False, densities[0])
        return [insurance, *reached(self.rules, self.basic, densities)]

    def _changes(self, row: Row, up: int) -> dict[tuple[Change, ...], tuple[Action, ...]]:
        """Each way that a cell's play runs with the count, and the fewest closed actions for it."""
        every = INSURING if row == INSURANCE else self.basic.values[row][0]
        closable = [action for action in _SOMETIMES_CLOSED if action in every]
        found: dict[tuple[Change, ...], tuple[Action, ...]] = {}
        for size in range(len(closable) + 1):
            for lacking in itertools.combinations(closable, size):
                plays = self._plays(row, up, [a for a in every if a not in lacking])
                found.setdefault(_changes_in(plays), lacking)
        return found

    def _gains(self) -> dict[tuple[Row, int, frozenset[Action]], float]:
        """Each step away from basic strategy is credited with what it adds to the one before."""
        shoe, dealt = shoe_of(self.rules.decks), self.rules.shoe_size * CASINO.dealt // 100
        shares = np.bincount(shoe.places[:dealt].ravel(), shoe.chance[:dealt].ravel()) / dealt
        staked = shares * USUAL.by_count / USUAL.bets[0]
        gains: dict[tuple[Row, int, frozenset[Action]], float] = defaultdict(float)
        for row, up, actions, _, chance in self._reached:
            cell, plays = self._cell(row, up, actions), self._plays(row, up, actions)
            order, usual = list(dict.fromkeys(plays)), self.usual(row, up, actions)
            start = order.index(usual) if usual in order else 0
            for step, pair in enumerate(itertools.pairwise(order)):
                near, far = pair if step >= start else pair[::-1]
                added = np.maximum(cell[far] - cell[near], 0)
                gains[row, up, frozenset(pair)] += float((staked * chance) @ added)
        return gains

    def usual(self, row: Row, up: int, actions: Collection[Action]) -> Action:
        if row == INSURANCE:
            return Action.DECLINE
        return next(a for a in self.basic.rows[row][self.basic.ups.index(up)] if a in actions)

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
        if row not in self.basic.longer:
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


def _changes_in(plays: Sequence[Action]) -> tuple[Change, ...]:
    steps = map(Change, COUNTS[1:].tolist(), plays, plays[1:])
    return tuple(step for step in steps if step.below is not step.above)


# It saves the library half a second on each further call for a game. The site has its own cache.
hilo_of = functools.lru_cache(maxsize=8)(HiLo)
