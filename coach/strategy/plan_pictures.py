"""The planner's two pictures: the likely range over a trip, and each count's share and edge."""

import itertools
from dataclasses import dataclass, replace

from blackjack.counting.ramp import STEPS
from blackjack.odds.ruin import LIKELY, Outlook
from coach.plot import plot
from coach.strategy.planner import Answer, gain
from coach.strategy.ramps import step_name

_POINTS = 60
# The counts beyond these share a row with them.
_LOWEST, _HIGHEST = -3, STEPS[-1]


def trip(answer: Answer) -> dict[str, object]:
    rounds = [answer.rounds * (n + 1) / _POINTS for n in range(_POINTS)]
    low, high = (
        [0, *(Outlook(*plan.after(n), answer.bankroll).percentile(share) for n in rounds)]
        for plan, share in zip((answer.ends[0], answer.ends[-1]), LIKELY, strict=True)
    )
    drawn = plot(low=low, high=high, expected=[0, answer.plan.after(answer.rounds)[0]])
    band = [*drawn.lines["high"], *reversed(drawn.lines["low"])]
    return {"plot": drawn, "band": band, "low": gain(low[-1]), "high": gain(high[-1])}


@dataclass(frozen=True)
class CountRow:
    name: str
    # In percent.
    share: float
    edge: float
    is_played: bool
    # In percent of the bars' room. An edge's bar runs from where 0 is.
    share_width: float = 0
    edge_start: float = 0
    edge_width: float = 0


def counts(answer: Answer) -> list[CountRow]:
    rows = []
    # One deck never has a true count of -1.
    met = (at for at in answer.plan.counts if at.share)
    grouped = itertools.groupby(met, lambda c: min(max(c.count, _LOWEST), _HIGHEST))
    for count, group in grouped:
        each = list(group)
        share = sum(c.share for c in each)
        name = step_name(count, _LOWEST)
        edge = sum(c.share * c.edge for c in each) / share
        rows.append(CountRow(name, 100 * share, 100 * edge, bool(answer.plan.ramp.bet(count))))
    commonest, edges = max(row.share for row in rows), [0, *(row.edge for row in rows)]
    scale = 100 / (max(edges) - min(edges))
    return [
        replace(
            row,
            share_width=100 * row.share / commonest,
            edge_start=scale * (min(row.edge, 0) - min(edges)),
            edge_width=scale * abs(row.edge),
        )
        for row in rows
    ]
