"""The plays to learn under a set of rules, found by following its chart from the deal."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from blackjack.cards import DECK, count_by_value, rank_worth
from blackjack.odds.chart import Chart, Row, row_of
from blackjack.odds.decision import Decision
from blackjack.rules import BLACKJACK, Action, Rules
from coach.models import StoredChart
from coach.strategy.charts import cell_key, spot_name

# Cards by their points, in the order that they were dealt.
Points = tuple[int, ...]

_MOST_CARDS = 4
_PER_DECK = count_by_value(DECK)
# A play that is nearly a tie is still on the chart, so it weighs as if it cost this much.
_LEAST_COST = 0.02


@dataclass(frozen=True)
class Spot:
    """A cell of the chart, with one answer. "Double, or else hit" is two spots."""

    row: Row
    up: int
    answer: Action
    # The hands that lead to it, each with its chance in a round.
    hands: dict[Points, float]
    # What each other action gives up, in bets.
    costs: dict[Action, float]

    @functools.cached_property
    def cell(self) -> str:
        return cell_key(self.row, self.up)

    @functools.cached_property
    def key(self) -> str:
        """It names no rules, so what is learned holds wherever the play is the same."""
        return f"{self.cell} {self.answer}"

    @property
    def name(self) -> str:
        return spot_name(self.row, self.up)

    @functools.cached_property
    def chance(self) -> float:
        return sum(self.hands.values())

    @functools.cached_property
    def weight(self) -> float:
        """What its likeliest error costs a round."""
        return self.chance * max(min(self.costs.values()), _LEAST_COST)

    @property
    def is_fallback(self) -> bool:
        """Whether two cards are played another way."""
        return all(len(hand) > 2 for hand in self.hands)

    @functools.cached_property
    def is_obvious(self) -> bool:
        """Hit hard 8 or less, and stand on hard 17, soft 19 or more, or two tens."""
        kind, number = self.row
        if self.answer is Action.HIT:
            return kind == "hard" and number <= 8
        return self.answer is Action.STAY and number >= {"hard": 17, "soft": 19, "pair": 10}[kind]

    def touches(self, other: "Spot") -> bool:
        """Whether it is in the same cell, or the one beside, above or below."""
        columns = abs((self.up - 2) % 10 - (other.up - 2) % 10)  # The ace is last.
        return self.row[0] == other.row[0] and abs(self.row[1] - other.row[1]) + columns <= 1

    def is_at_border(self, every: Iterable["Spot"]) -> bool:
        """Whether the chart changes beside it."""
        return any(other.answer is not self.answer and self.touches(other) for other in every)


@functools.lru_cache(maxsize=16)  # Each answer needs them, and they take about 100 ms.
def spots(rules: Rules) -> dict[str, Spot]:
    """By their keys."""
    chart = StoredChart.objects.chart(rules)
    return spots_in(rules, chart)


def spots_in(rules: Rules, chart: Chart) -> dict[str, Spot]:
    found: dict[str, Spot] = {}
    for hand, chance, decision in _decisions(rules, chart):
        new = _spot(chart, decision)
        spot = found.setdefault(new.key, new)
        spot.hands[hand] = chance
        spot.costs.update(new.costs)
    return found


def spot_of(decision: Decision) -> Spot:
    """It has no `hands` if only a departure from the chart leads to it."""
    new = _spot(StoredChart.objects.chart(decision.rules), decision)
    return spots(decision.rules).get(new.key, new)


def _spot(chart: Chart, decision: Decision) -> Spot:
    row, answer = row_of(decision), chart.play(decision)
    values = chart.values[row][chart.ups.index(decision.up)]
    costs = {other: values[answer] - values[other] for other in decision.actions if other != answer}
    return Spot(row, decision.up, answer, {}, costs)


def decision_for(rules: Rules, hand: Points, up: int) -> Decision:
    return Decision.for_hand(rules, list(map(rank_worth, hand)), [rank_worth(up)] if up else [])


def _decisions(rules: Rules, chart: Chart) -> Iterator[tuple[Points, float, Decision]]:
    """Each set of cards that the chart's play meets before any split, with its chance."""
    holding = functools.cache(lambda cards: decision_for(rules, cards, 0))
    for up in chart.ups:
        start = _chance(rules, (), up) * _no_natural(rules, up) if up else 1.0
        drawing: list[tuple[Points, float]] = [
            ((card,), start * _chance(rules, (up,), card)) for card in range(10, 0, -1)
        ]
        for _ in range(_MOST_CARDS - 1):
            orders: dict[Points, Points] = {}
            chances: dict[Points, float] = defaultdict(float)
            for (hand, chance), card in itertools.product(drawing, range(1, 11)):
                # A question's cards all differ, so they must fit in one deck.
                if (*hand, up).count(card) < _PER_DECK[card - 1]:
                    cards = tuple(sorted((*hand, card)))
                    orders.setdefault(cards, (*hand, card))
                    chances[cards] += chance * _chance(rules, (*hand, up), card)
            drawing = []
            for cards, chance in chances.items():
                if holding(cards).total < BLACKJACK:
                    decision = replace(holding(cards), up=up)
                    yield orders[cards], chance, decision
                    if chart.play(decision) is Action.HIT:
                        drawing.append((orders[cards], chance))


def _chance(rules: Rules, seen: Points, card: int) -> float:
    left = rules.shoe_size - sum(map(bool, seen))
    return (rules.decks * _PER_DECK[card - 1] - seen.count(card)) / left


def _no_natural(rules: Rules, up: int) -> float:
    """The chance that the dealer's check lets the round go on."""
    return 1 - _chance(rules, (up,), 11 - up) if rules.dealer_checks and up in (1, 10) else 1
