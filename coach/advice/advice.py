"""Advice on one decision: the right play, why, and how the player's choice compares."""

from dataclasses import dataclass
from typing import ClassVar

from blackjack.counting.count import Count
from blackjack.odds.chart import Chart, row_of
from blackjack.odds.decision import Decision
from blackjack.odds.values import TOLERANCE, Values, expected_values
from blackjack.rules import Action
from coach.advice.bars import Bar, bars
from coach.advice.standard import Standard
from coach.strategy import reasons
from coach.strategy.objections import objection
from game.wording import ACTIONS

# How much of a bet a decision must give up for each verdict. With less, it is close.
MISTAKE, BLUNDER = 0.02, 0.15


@dataclass(frozen=True, kw_only=True)
class Advice:
    """`judges.py` has a subclass for each standard."""

    standard: ClassVar[Standard]
    # The verdict on a choice that gives up nothing.
    praise: ClassVar[str] = "Right"

    decision: Decision
    # As its standard works them out.
    values: Values
    chart: Chart
    # What the player chose, once they have.
    chosen: Action | None = None
    # The round's bet, where there is betting. Figures are then shown in chips.
    bet: int | None = None
    hinted: bool = False
    # The site chose it, since the player had left.
    automatic: bool = False

    @property
    def right(self) -> Action:
        """The play to recommend, and to judge others against."""
        return self.values.best

    @property
    def by_chart(self) -> Action:
        return self.chart.play(self.decision)

    @property
    def reason(self) -> str:
        decision = self.decision
        if self.right is not self.by_chart:
            exact = expected_values(decision.with_full_shoe()).best is self.right
            cause = "your exact cards" if exact else "the cards that are left"
            chart = ACTIONS[self.by_chart].name.lower()
            return f"{ACTIONS[self.right].name}: the chart says {chart}, but {cause} change that."
        if self.right is Action.DECLINE:
            return reasons.NO_INSURANCE
        return reasons.reason(
            decision.rules, self.chart, row_of(decision), decision.up, decision.actions
        )

    @property
    def objection(self) -> str:
        if not (self.chosen and self.cost):
            return ""
        return objection(self.decision, self.chosen, self.right, self.values.ev)

    @property
    def aside(self) -> str:
        """Where a better play than `right` exists."""
        return ""

    @property
    def gone(self) -> list[tuple[str, int]]:
        """How many of each value it knows to have left the shoe, besides those in the decision."""
        return []

    @property
    def bars(self) -> list[Bar]:
        return bars(self.values.ev)

    @property
    def bust_percent(self) -> int | None:
        """Rounded, but never to a certainty that it isn't."""
        if (bust := self.values.bust) is None:
            return None
        return round(100 * bust) if round(bust, 9) in (0, 1) else min(max(round(100 * bust), 1), 99)

    @property
    def count(self) -> Count | None:
        return Count.of(self.decision.unseen) if self.decision.rules.betting else None

    @property
    def cost(self) -> float:
        cost = self.values.ev[self.right] - self.values.ev[self.chosen] if self.chosen else 0.0
        return cost if cost > TOLERANCE else 0.0

    @property
    def is_mistake(self) -> bool:
        """A close play is none."""
        return self.cost >= MISTAKE

    @property
    def is_graded(self) -> bool:
        """Whether it counts towards the player's accuracy."""
        return len(self.decision.actions) > 1 and not (self.hinted or self.automatic)

    @property
    def verdict(self) -> str:
        if self.automatic:
            return "Not graded"
        if self.hinted:
            return "Hinted"
        if not self.cost:
            return self.praise
        return "Blunder" if self.cost >= BLUNDER else "Mistake" if self.is_mistake else "Close"

    @property
    def comment(self) -> str:
        """On the choice. It knows nothing of the card that came next."""
        assert self.chosen
        chosen, best = ACTIONS[self.chosen].doing.capitalize(), ACTIONS[self.right].doing
        if not self.cost:
            return f"{chosen}{self._spot} was the right choice."
        share = f"{self.cost:.0%}" if self.cost >= 0.01 else "under 1%"
        return f"{chosen}{self._spot} gave up {share} of a bet: {best} was better."

    @property
    def _spot(self) -> str:
        if Action.DECLINE in self.decision.actions:
            return ""
        if Action.SPLIT in (self.chosen, self.right):
            card = self.decision.hand[0]
            return f" with two {'ace' if card == 1 else card}s"
        return f" on {'soft ' * self.decision.soft}{self.decision.total}"

    def as_json(self) -> dict[str, object]:
        """All but `chart` are for the cards really left, whatever the standard."""
        exact = expected_values(self.decision)
        return {"best": exact.best, "ev": exact.ev, "bust": exact.bust, "chart": self.by_chart}
