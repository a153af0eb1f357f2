"""Advice by the Hi-Lo indices."""

import functools
from dataclasses import dataclass

from blackjack.counting.count import Count
from blackjack.counting.indices import HiLo
from blackjack.rules import Action
from coach import indices
from coach.judged import Coaching
from common.numbers import signed
from game.wording import ACTIONS


@dataclass(frozen=True, kw_only=True)
class Counted(Coaching):
    """Its `values` are the averages for the hand's row at that true count."""

    hilo: HiLo

    @property
    def right(self) -> Action:
        return self.values.best

    @property
    def cost(self) -> float:
        return 0.0 if self.chosen in self._allowed else super().cost

    @property
    def comment(self) -> str:
        if not self.chosen or self.cost or self.chosen is self.right:
            return super().comment
        doing = ACTIONS[self.chosen].doing.capitalize()
        return f"{doing} was right too: an estimate half a deck out gives that play."

    @property
    def reason(self) -> str:
        true = Count.of(self.decision.unseen).true
        if not (index := self.hilo.deciding(self.decision, true)):
            return super().reason
        lead = f"{ACTIONS[self.right].name}: the true count is {signed(true)}."
        return f"{lead} {indices.name(index)}: {indices.rule(index)}."

    @functools.cached_property
    def _allowed(self) -> set[Action]:
        counts = Count.of(self.decision.unseen).allowed
        return {self.hilo.play(self.decision, each) for each in counts}
