"""What each action is worth, per unit of the round's bet, with best play afterwards.

The hole card is as likely to be any unseen card as the player's next card is, so it can be dealt
last. Where the dealer has checked, every gain counts only the deals in which the dealer has no
natural, and one division at the end makes it conditional.
"""

import functools
from dataclasses import dataclass

import numpy as np

from game.engine.odds.dealer import STAY_TOTALS, stay_gains
from game.engine.odds.decision import Decision
from game.engine.odds.draws import POINTS, Floats, player_draws
from game.engine.rules import BLACKJACK, Action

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
def values(decision: Decision) -> Values:
    if Action.DECLINE in decision.actions:
        ten = decision.unseen[9] / sum(decision.unseen)
        side_bet = {Action.INSURE: (3 * ten - 1) / 2, Action.DECLINE: 0.0}
        return Values({action: side_bet[action] for action in decision.actions})
    if decision.natural:
        tied = 0.0 if decision.rules.dealer_checks else dealer_natural(decision)
        return Values({Action.STAY: (1 - tied) * float(decision.rules.natural_pays or 0)})
    hand, splits = decision.hand, Action.SPLIT in decision.actions
    # A split hand has the same cards out of the shoe as the pair, and more room to draw.
    futures = _Outcomes(decision, room=BLACKJACK - (hand[0] if splits else sum(hand)))
    play = futures.play(sum(hand), hand.count(1))
    joint = {Action.STAY: play.stay[0], Action.HIT: play.hit[0], Action.DOUBLE: play.double[0]}
    joint[Action.SURRENDER] = -futures.no_natural[0] / 2
    if splits:
        joint[Action.SPLIT] = 2 * futures.split_hand(hand[0], decision.doubles_after_split)
    ev = {action: float(joint[action] / futures.no_natural[0]) for action in decision.actions}
    return Values(ev, float(play.bust[0] / futures.no_natural[0]) if Action.HIT in ev else None)


def dealer_natural(decision: Decision) -> float:
    """The chance that the dealer was dealt a natural."""
    return float(decision.unseen @ _makes_natural(decision.up) / sum(decision.unseen))


def _makes_natural(up: int) -> np.ndarray:
    return np.array([{up, hole} == {1, 10} for hole in POINTS])


@dataclass(frozen=True)
class _Play:
    """One hand's prospects after each of the player's possible draws."""

    stay: Floats
    hit: Floats
    double: Floats
    bust: Floats


class _Outcomes:
    """The shoe after each draw of up to `room` points that the player could make."""

    def __init__(self, decision: Decision, room: int) -> None:
        self.rules, self.draws = decision.rules, player_draws()
        left = np.array(decision.unseen) - self.draws.counts[: self.draws.starts[room + 1]]
        possible = (left >= 0).all(axis=1)
        left[~possible] = 0
        size = left.sum(axis=1, keepdims=True)
        self.next_card = left / np.maximum(size, 1)

        makes_natural = _makes_natural(decision.up) & self.rules.dealer_checks
        naturals = left @ makes_natural
        self.no_natural = 1 - self.next_card @ makes_natural
        self.no_natural_after = 1 - (naturals[:, None] - makes_natural) / np.maximum(size - 1, 1)

        self.stay_gains = np.zeros((len(left), len(STAY_TOTALS)))
        self.stay_gains[possible] = stay_gains(self.rules, decision.up, left[possible])

    def play(self, hard: int, aces: int) -> _Play:
        draws, room = self.draws, BLACKJACK - hard
        rows = draws.starts[room + 1]
        points, aces_held = hard + draws.hard[:rows], aces + draws.counts[:rows, 0]
        if self.rules.soft_aces:
            totals = points + 10 * ((aces_held > 0) & (points + 10 <= BLACKJACK))
        else:
            totals = points + 10 * aces_held
        column = np.clip(totals, STAY_TOTALS[0], BLACKJACK) - STAY_TOTALS[0]
        stay = self.stay_gains[np.arange(rows), column]

        after = np.minimum(draws.after[:rows], rows - 1)
        busts = (points[:, None] + POINTS > BLACKJACK) | (totals[after] > BLACKJACK)
        bust = (self.next_card[:rows] * self.no_natural_after[:rows] * busts).sum(axis=1)
        safe = self.next_card[:rows] * ~busts

        # A card always adds points, so the draws with the most points are settled first.
        hit, best = np.empty(rows), stay.copy()
        for level in range(room, -1, -1):
            at = slice(draws.starts[level], draws.starts[level + 1])
            hit[at] = (safe[at] * best[after[at]]).sum(axis=1) - bust[at]
            best[at] = np.maximum(stay[at], hit[at])
        return _Play(stay, hit, 2 * ((safe * stay[after]).sum(axis=1) - bust), bust)

    def split_hand(self, card: int, doubles: bool) -> float:
        """One of the two hands. By symmetry, the other's cards don't change its value."""
        play = self.play(card, card == 1)
        choices = [play.stay] if card == 1 else [play.stay, play.hit, *[play.double] * doubles]
        return float(self.next_card[0] @ np.max(choices, axis=0)[self.draws.after[0]])
