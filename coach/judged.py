"""Advice by a player's standard: what to do, why, and what the shoe changes."""

from dataclasses import dataclass

from blackjack.counting.count import Count
from blackjack.odds.chart import Chart, row_of
from blackjack.odds.values import expected_values
from blackjack.rules import Action
from coach import reasons
from coach.advice import Advice, advise
from coach.standard import Standard
from game.wording import ACTIONS


@dataclass(frozen=True, kw_only=True)
class Coaching(Advice):
    """Under Basic, its `values` are those of a full shoe."""

    standard: Standard
    chart: Chart
    # The round's bet, where there is betting. Figures are then shown in chips.
    bet: int | None = None
    hinted: bool = False
    # The site chose it, since the player had left.
    automatic: bool = False

    @property
    def by_chart(self) -> Action:
        return self.chart.play(self.decision)

    @property
    def right(self) -> Action:
        is_best = not self.values.cost(self.by_chart)
        return self.by_chart if self.standard is Standard.BASIC or is_best else self.values.best

    @property
    def counts(self) -> bool:
        """Whether it counts towards the player's accuracy."""
        return len(self.decision.actions) > 1 and not (self.hinted or self.automatic)

    @property
    def verdict(self) -> str:
        if self.automatic:
            return "Not graded"
        if self.hinted:
            return "Hinted"
        return super().verdict if self.standard is Standard.PERFECT or self.cost else "Right"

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
    def aside(self) -> str:
        """Where Basic's answer isn't the best one."""
        if self.standard is not Standard.BASIC:
            return ""
        said, exact = [], expected_values(self.decision)
        if self.values.cost(self.right):
            doing = ACTIONS[self.values.best].doing
            said.append(f"With your exact cards {doing} is better still, so it is right too.")
        if exact.cost(self.right) and exact.best is not self.values.best:
            doing = ACTIONS[exact.best].doing
            said.append(f"The cards already dealt favour {doing} this time.")
        return " ".join(said)

    @property
    def count(self) -> Count | None:
        return Count.of(self.decision.unseen) if self.decision.rules.betting else None

    @property
    def gone(self) -> list[tuple[str, int]] | None:
        """Under Perfect: the cards seen of each value, besides this hand and the up card."""
        if self.standard is not Standard.PERFECT:
            return None
        full = self.decision.with_full_shoe().unseen
        counts = zip(("A", *map(str, range(2, 11))), full, self.decision.unseen, strict=True)
        return [(rank, before - now) for rank, before, now in counts if before != now]

    def as_json(self) -> dict[str, object]:
        """`best` and `ev` are for the cards really left, whatever the standard."""
        return advise(self.decision).as_json() | {"chart": self.by_chart}
