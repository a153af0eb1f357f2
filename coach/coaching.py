"""The advice on a decision, by any standard."""

from typing import Any

from blackjack.counting.count import Count
from blackjack.odds.decision import Decision
from blackjack.odds.values import Values, expected_values
from blackjack.rules import Action
from coach.counted import Counted
from coach.judged import Coaching
from coach.models import StoredChart
from coach.standard import Standard


def coach(
    decision: Decision,
    standard: Standard,
    chosen: Action | None = None,
    *,
    bet: int | None = None,
    hinted: bool = False,
    automatic: bool = False,
) -> Coaching:
    rules = decision.rules
    if standard is Standard.HILO and not rules.betting:
        standard = Standard.BASIC
    about: dict[str, Any] = {
        "standard": standard,
        "chart": StoredChart.objects.chart(rules),
        "bet": bet if rules.betting else None,
        "hinted": hinted,
        "automatic": automatic,
    }
    if standard is Standard.HILO:
        hilo = StoredChart.objects.hilo(rules)
        averages = Values(hilo.values(decision, Count.of(decision.unseen).true))
        return Counted(decision, averages, chosen, hilo=hilo, **about)
    known = decision.with_full_shoe() if standard is Standard.BASIC else decision
    return Coaching(decision, expected_values(known), chosen, **about)
