"""How each standard judges a decision."""

import functools
from dataclasses import dataclass
from typing import Any

from blackjack.counting.count import Count
from blackjack.counting.indices import HiLo
from blackjack.odds.decision import Decision
from blackjack.odds.values import Values, expected_values
from blackjack.rules import Action
from coach.advice.advice import Advice
from coach.advice.standard import Standard
from coach.models import StoredChart
from coach.strategy import indices
from common.numbers import signed
from game.wording import ACTIONS


def advise(
    decision: Decision,
    standard: Standard,
    chosen: Action | None = None,
    *,
    bet: int | None = None,
    hinted: bool = False,
    automatic: bool = False,
) -> Advice:
    rules = decision.rules
    about: dict[str, Any] = {
        "decision": decision,
        "chart": StoredChart.objects.chart(rules),
        "chosen": chosen,
        "bet": bet if rules.betting else None,
        "hinted": hinted,
        "automatic": automatic,
    }
    if decision.is_shoe_short:
        about["decision"] = decision.with_full_shoe()
        return ShortShoeAdvice(values=expected_values(about["decision"]), **about)
    if standard is Standard.PERFECT:
        return PerfectAdvice(values=expected_values(decision), **about)
    if standard is Standard.HILO and rules.betting:
        hilo = StoredChart.objects.hilo(rules)
        averages = Values(hilo.values(decision, Count.of(decision.unseen).true))
        return HiLoAdvice(values=averages, hilo=hilo, **about)
    return BasicAdvice(values=expected_values(decision.with_full_shoe()), **about)


class BasicAdvice(Advice):
    """Its `values` are those of a full shoe."""

    standard = Standard.BASIC

    @property
    def right(self) -> Action:
        return self.by_chart

    @property
    def aside(self) -> str:
        said, exact = [], expected_values(self.decision)
        if self.values.cost(self.right):
            doing = ACTIONS[self.values.best].doing
            said.append(f"With your exact cards {doing} is better still, so it is right too.")
        if exact.cost(self.right) and exact.best is not self.values.best:
            doing = ACTIONS[exact.best].doing
            said.append(f"The cards already dealt favour {doing} this time.")
        return " ".join(said)


class ShortShoeAdvice(BasicAdvice):
    """Its `decision` is for a full shoe too."""

    @property
    def aside(self) -> str:
        why = "Too few cards are left to work out the odds, so this is basic strategy."
        return f"{why} {super().aside}".strip()

    @property
    def count(self) -> None:
        return None


class PerfectAdvice(Advice):
    """Its `values` are for the cards really left."""

    standard = Standard.PERFECT
    praise = "Best"

    @property
    def right(self) -> Action:
        """Of two plays that are equal, the chart's."""
        return self.values.best if self.values.cost(self.by_chart) else self.by_chart

    @property
    def gone(self) -> list[tuple[str, int]]:
        full = self.decision.with_full_shoe().unseen
        counts = zip(("A", *map(str, range(2, 11))), full, self.decision.unseen, strict=True)
        return [(rank, before - now) for rank, before, now in counts if before != now]


@dataclass(frozen=True, kw_only=True)
class HiLoAdvice(Advice):
    """Its `values` are the averages for the hand's row at that true count."""

    standard = Standard.HILO
    hilo: HiLo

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
