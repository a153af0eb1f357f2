"""A question: real cards for one of the spots, and the engine's round with them on the table."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from blackjack import round as engine
from blackjack.cards import DECK, Card, points
from blackjack.odds.decision import Decision
from blackjack.odds.values import expected_values
from blackjack.rules import Action, Rules
from coach.models import StoredChart
from coach.strategy import reasons
from coach.strategy.objections import objection
from learn.basic.spots import Points, Spot, decision_for, spot_of

# It is never shown, and makes no blackjack.
_HOLE_CARD = "5S"


@dataclass(frozen=True)
class Question:
    rules: Rules
    player: Sequence[Card]
    # None where the dealer shows no card.
    dealer: Card | None

    @classmethod
    def load(cls, rules: Rules, stored: dict[str, Any]) -> "Question":
        return cls(rules, stored["player"], stored["dealer"])

    def dump(self) -> dict[str, Any]:
        return {"player": self.player, "dealer": self.dealer}

    @property
    def code(self) -> str:
        """A page sends it back, so that an answer can't land on another player's question."""
        return "".join([*self.player, self.dealer or ""])

    @functools.cached_property
    def decision(self) -> Decision:
        return Decision.for_hand(self.rules, self.player, [self.dealer] if self.dealer else [])

    @functools.cached_property
    def spot(self) -> Spot:
        return spot_of(self.decision)

    @functools.cached_property
    def round(self) -> engine.Round:
        dealer = [self.dealer or "", _HOLE_CARD][: self.rules.up_card + self.rules.hole_card]
        round_ = engine.deal(self.rules, [*dealer, *self.player])
        declines = [Action.DECLINE] * (round_.phase is engine.Phase.INSURANCE)
        return engine.replay(round_, declines + [Action.HIT] * (len(self.player) - 2))[-1]

    @property
    def item(self) -> Spot:
        return self.spot

    @property
    def answer(self) -> str:
        return self.spot.answer

    def refusal(self, choice: str) -> str | None:
        return engine.refusal(self.round, Action(choice))

    @property
    def too_late_for(self) -> Action | None:
        """What the chart would do with this total in two cards, if that is something else."""
        chart = StoredChart.objects.chart(self.rules)
        first = chart.rows[self.spot.row][chart.ups.index(self.spot.up)][0]
        return first if len(self.player) > 2 and first is not self.spot.answer else None

    @property
    def reason(self) -> str:
        chart = StoredChart.objects.chart(self.rules)
        return reasons.reason(self.rules, chart, self.spot.row, self.spot.up, self.decision.actions)

    def cost(self, chosen: Action) -> float:
        """In bets a round, if it were chosen whenever this spot came up."""
        return self.spot.chance * self.spot.costs[chosen]

    def objection(self, chosen: Action) -> str:
        chart = StoredChart.objects.chart(self.rules)
        ev = chart.values[self.spot.row][chart.ups.index(self.spot.up)]
        return objection(self.decision, chosen, self.spot.answer, ev)


def ask(rules: Rules, spot: Spot, rng: Random) -> Question:
    """Likelier hands come more often. The coach at the table must agree with the answer."""
    hands = sorted(spot.hands, key=lambda hand: rng.expovariate(spot.hands[hand]))
    hand = next((hand for hand in hands if _is_clear(rules, spot, hand)), hands[0])
    player = [*rng.sample(hand[:2], 2), *hand[2:]]
    cards = cards_for([*player, spot.up] if spot.up else player, rng)
    return Question(rules, cards[: len(hand)], cards[-1] if spot.up else None)


def cards_for(worth: Sequence[int], rng: Random) -> list[Card]:
    """Different cards with these points."""
    deck = rng.sample(DECK, len(DECK))
    return [deck.pop(list(map(points, deck)).index(value)) for value in worth]


def _is_clear(rules: Rules, spot: Spot, hand: Points) -> bool:
    """Whether the chart's play is also the best for these exact cards. A pair's always is."""
    decision = decision_for(rules, hand, spot.up)
    return spot.row[0] == "pair" or not expected_values(decision).cost(spot.answer)
