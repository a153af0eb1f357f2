"""What each action is worth, per unit of the round's bet, with best play afterwards."""

import functools
from dataclasses import dataclass

import numpy as np

from blackjack.hand import best_total
from blackjack.odds.dealer import natural_chance
from blackjack.odds.decision import Decision
from blackjack.odds.play import Deals, play
from blackjack.odds.split import split
from blackjack.rules import BLACKJACK, Action

# Values closer than this are equal, as far as floats can tell.
TOLERANCE = 1e-9


@dataclass(frozen=True, slots=True)
class Values:
    ev: dict[Action, float]
    # The chance that one more card busts the hand. None when a hit isn't on offer.
    bust: float | None = None

    @property
    def best(self) -> Action:
        return max(self.ev, key=self.ev.__getitem__)

    def cost(self, action: Action) -> float:
        """The value that choosing `action` gives up."""
        cost = self.ev[self.best] - self.ev[action]
        return cost if cost > TOLERANCE else 0.0


@functools.lru_cache(maxsize=16384)
def expected_values(decision: Decision) -> Values:
    if Action.DECLINE in decision.actions:
        ten = decision.unseen[9] / sum(decision.unseen)
        side_bet = {Action.INSURE: (3 * ten - 1) / 2, Action.DECLINE: 0.0}
        return Values({action: side_bet[action] for action in decision.actions})
    if decision.natural:
        tied = 0.0 if decision.rules.dealer_checks else dealer_natural(decision)
        return Values({Action.STAY: (1 - tied) * float(decision.rules.natural_pays or 0)})
    hand = decision.hand
    deal = Deals(decision.rules, np.array([decision.up]), np.array([decision.unseen]))
    played = play(deal, sum(hand), hand.count(1))
    stake = played.stake[0, 0]
    joint = {
        Action.STAY: played.stay[0, 0],
        Action.HIT: played.hit[0, 0],
        Action.DOUBLE: played.double[0, 0],
        Action.SURRENDER: -stake / 2,
    }
    if Action.SPLIT in decision.actions:
        hands = min(decision.most_hands, decision.rules.max_hands)
        (gain,) = split(deal, hand[0], hands=hands, doubles=decision.can_afford_double)
        joint[Action.SPLIT] = gain
    ev = {action: float(joint[action] / stake) for action in decision.actions}
    return Values(ev, _bust(decision, deal) / float(stake) if Action.HIT in ev else None)


def dealer_natural(decision: Decision) -> float:
    """The chance that the dealer has, or will draw, a natural."""
    return float(natural_chance(np.array([decision.up]), np.array([[decision.unseen]]))[0, 0])


def _bust(decision: Decision, deal: Deals) -> float:
    hard, aces = sum(decision.hand), decision.hand.count(1)
    busts = [best_total(deal.rules, hard + c, aces + (c == 1)) > BLACKJACK for c in range(1, 11)]
    stakes = deal.stakes(deal.left(np.eye(10, dtype=np.int64)))[0]
    return float((deal.shoes[0] * stakes) @ busts / sum(decision.unseen))
