"""A plan for a counter's trip, as JSON and for its page."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from django.core.exceptions import ValidationError

from blackjack.counting.best_ramp import best_ramp
from blackjack.counting.plan import Plan, can_be_beaten, is_worthwhile
from blackjack.counting.worth import ByCount
from blackjack.rules import Rules
from coach.models import StoredChart


@dataclass(frozen=True)
class Answer:
    plan: Plan
    counts: ByCount
    bankroll: float
    pace: int
    hours: float
    # As a chance.
    risk: float

    @classmethod
    def of(cls, rules: Rules, asked: dict[str, Any]) -> Self:
        """From a `PlanForm`'s cleaned data. If no ramp will do, that is a ValidationError."""
        counts = StoredChart.objects.forecast(rules, asked["indices"]).by_count(rules)
        bankroll, risk, ramp = asked["bankroll"], asked["risk"] / 100, asked["ramp"]
        if spread := asked["spread"]:
            try:
                ramp = best_ramp(
                    counts,
                    bankroll=bankroll,
                    spread=spread.times,
                    amounts=spread.amounts,
                    risk=risk,
                    sit_out=ramp.sit_out,
                )
            except ValueError as error:
                raise ValidationError(str(error)) from None
        return cls(
            Plan.of(rules, counts, ramp), counts, bankroll, asked["pace"], asked["hours"], risk
        )

    @property
    def rounds(self) -> float:
        return self.pace * self.hours

    @property
    def ends(self) -> list[Plan]:
        """The plan, or where its win is a range, the plan at each end of that."""
        return [replace(self.plan, win=win) for win in self.plan.win_range or [self.plan.win]]

    @property
    def verdict(self) -> str:
        if is_worthwhile(self.ends[0]):
            return "broke" if self.plan.ruin(self.bankroll) > 0.5 else "wins"
        if not can_be_beaten(self.counts):
            return "unbeatable"
        return "thin" if self.ends[-1].win > 0 else "loses"

    @property
    def figures(self) -> dict[str, str]:
        """In words. Where the win is a range, so is each figure that depends on it."""
        return {
            "hourly": self._said(lambda plan: plan.after(self.pace)[0], gain),
            "hourly_deviation": _size(self.plan.after(self.pace)[1]),
            "win": self._said(lambda plan: plan.win, gain),
            "trip_win": self._said(lambda plan: plan.after(self.rounds)[0], gain),
            "trip_ruin": self._said(lambda plan: plan.ruin(self.bankroll, self.rounds), _percent),
            "ruin": self._said(
                lambda plan: plan.n0 and plan.ruin(self.bankroll), _percent, "certain"
            ),
            "needed": self._said(
                lambda plan: plan.bankroll_for(self.risk), _size, "none is enough"
            ),
            "n0": self._said(lambda plan: plan.n0, _size, "never"),
            "n0_hours": self._said(lambda plan: plan.n0 and plan.n0 / self.pace, _size, "never"),
            "score": self._said(lambda plan: plan.score or 0, lambda score: f"{score:.1f}"),
        }

    def as_json(self) -> dict[str, Any]:
        plan, (hourly_win, hourly_deviation) = self.plan, self.plan.after(self.pace)
        return {
            "bets": plan.bets,
            "sit_out": plan.sit_out,
            "win": plan.win,
            "win_range": plan.win_range,
            "deviation": plan.deviation,
            "hourly_win": hourly_win,
            "hourly_deviation": hourly_deviation,
            "ruin": plan.ruin(self.bankroll),
            "trip_ruin": plan.ruin(self.bankroll, self.rounds),
            "bankroll_needed": plan.bankroll_for(self.risk),
            "n0": plan.n0,
            "score": plan.score,
            "counts": [asdict(each) for each in plan.counts],
        }

    def _said(
        self, figure: Callable[[Plan], float | None], words: Callable[[float], str], none: str = ""
    ) -> str:
        """A figure of None is beyond every number."""
        found = sorted(map(figure, self.ends), key=lambda each: (each is None, each))
        return " to ".join(dict.fromkeys(none if each is None else words(each) for each in found))


def _size(amount: float) -> str:
    """To three figures, since the forecast is no better."""
    rounded = float(f"{amount:.3g}")
    return f"{rounded:,.{0 if rounded >= 100 else 1 if rounded >= 1 else 2}f}"


def gain(amount: float) -> str:
    size = _size(abs(amount))
    return size if size == _size(0) else ("+" if amount > 0 else "−") + size


def _percent(chance: float) -> str:
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"
