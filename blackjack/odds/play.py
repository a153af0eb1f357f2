"""Best play of one hand, after every draw that the player could make.

The hole card is as likely to be any unseen card as the player's next card is, so it can be dealt
last. Where the dealer has checked, only the deals in which the dealer has no natural count: each
figure is a joint one, and dividing by `stake` makes it conditional.

Everything is worked out for several deals at once, such as one for each up card. A deal is the
first axis of each array, and a row of `player_draws()` is the second.
"""

import functools
from dataclasses import dataclass

import numpy as np

from blackjack.odds.dealer import Removed, natural_chance, stay_gain
from blackjack.odds.draws import POINTS, Floats, Ints, player_draws, sizes
from blackjack.rules import BLACKJACK, Rules


@dataclass(frozen=True)
class Deals:
    rules: Rules
    # Each deal's up card, and how many of each value are unseen.
    ups: Ints
    shoes: Ints

    def left(self, drawn: Ints) -> Ints:
        """[deal, draw, value]. A draw that a shoe can't supply leaves it empty."""
        left = self.shoes[:, None] - drawn
        left[sizes(np.minimum(left, 0)) < 0] = 0
        return left

    def stakes(self, left: Ints) -> Floats:
        """The chance that the hand is played at all."""
        return 1 - natural_chance(self.ups, left) * self.rules.dealer_checks

    def returns(self, left: Ints, removed: Removed, totals: Ints) -> Floats:
        """What staying gives back for one chip, that chip included. So a bust gives back 0."""
        gains = [
            stay_gain(self.rules, up, shoe, removed, totals)
            for up, shoe in zip(self.ups.tolist(), self.shoes, strict=True)
        ]
        back = np.array(gains) + 1 - natural_chance(self.ups, left) * self.rules.natural_beats_21
        return np.where(totals > BLACKJACK, 0, back)


@dataclass(frozen=True)
class Play:
    """Gains for one chip bet, with best play afterwards."""

    stay: Floats
    hit: Floats
    double: Floats
    stake: Floats


def totals_after(rules: Rules, hard: int, aces: int) -> Ints:
    """A hand's total after each draw that leaves its hard total at 21 or less."""
    draws = player_draws()
    rows = draws.starts[BLACKJACK - hard + 1]
    points, held = hard + draws.hard[:rows], aces + draws.counts[:rows, 0]
    tens = (held > 0) & (points + 10 <= BLACKJACK) if rules.soft_aces else held
    return np.asarray(points + 10 * tens)


@functools.cache
def _first_draws(rows: int) -> Removed:
    return Removed.of(player_draws().counts[:rows])


def play(deals: Deals, hard: int, aces: int) -> Play:
    draws, totals = player_draws(), totals_after(deals.rules, hard, aces)
    left = deals.left(draws.counts[: len(totals)])
    stay = deals.returns(left, _first_draws(len(totals)), totals)
    after = np.minimum(draws.after[: len(totals)], len(totals) - 1)
    fits = (hard + draws.hard[: len(totals), None] + POINTS <= BLACKJACK) & (
        totals[after] <= BLACKJACK
    )
    safe = left * fits / np.maximum(sizes(left), 1)[..., None]

    # A card always adds points, so the draws with the most points are settled first.
    hit, best = np.empty_like(stay), stay.copy()
    for level in range(BLACKJACK - hard, -1, -1):
        at = slice(draws.starts[level], draws.starts[level + 1])
        hit[:, at] = np.vecdot(safe[:, at], best[:, after[at]])
        best[:, at] = np.maximum(stay[:, at], hit[:, at])
    stake = deals.stakes(left)
    return Play(stay - stake, hit - stake, 2 * (np.vecdot(safe, stay[:, after]) - stake), stake)
