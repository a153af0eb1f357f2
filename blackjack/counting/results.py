"""What a round wins, for each number of cards seen and each running count at its start.

Hi-Lo's three kinds of card are drawn with the chances that the count gives them. That leaves out
how a round's cards change the mix within a kind, so the figures are shifted to agree with the exact
chart at the top of the shoe.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.counting.count import Count
from blackjack.counting.indices import HiLo
from blackjack.counting.plays import BASIC, HIT, INSURE, TOTALS, Plays, plays_of, with_card
from blackjack.counting.shoe import LOW_CARDS, shoe_of
from blackjack.counting.walk import LONGEST_ROUND, Average, Walk, of_kind
from blackjack.odds.dealer import STAY_TOTALS
from blackjack.rules import BLACKJACK, Rules

# The dealer's final totals, with 0 for a bust, and what each of STAY_TOTALS wins against them.
_ENDS = np.array([0, *STAY_TOTALS[1:]])
_WINS = np.sign(STAY_TOTALS[:, None] - _ENDS).astype(np.float32)
# The two hands of a split meet one dealer, so they tend to win or lose together.
_SPLIT_SQUARE = 2.8
# The chart's edge is for best play of each exact hand. With one deck, playing by totals costs this.
_COST_OF_TOTALS = 0.0003


class Results(NamedTuple):
    """Each is [cards seen, running count], as in `shoe.py`, for a bet of 1."""

    edge: Average
    mean_square: Average

    def edge_at(self, count: Count) -> float:
        widest = self.edge.shape[1] // 2
        return float(self.edge[-count.unseen, widest + min(max(count.running, -widest), widest)])


def results(hilo: HiLo, plays: Plays) -> Results:
    rules = hilo.rules
    edge, mean_square = _Grid(rules, plays, rules.shoe_size).rounds()
    (off_the_top,), _ = _Grid(rules, plays_of(hilo, 0), 1).rounds()
    exact = hilo.basic.edge - _COST_OF_TOTALS / rules.decks**1.5
    return Results(edge + (exact - off_the_top[len(off_the_top) // 2]), mean_square.copy())


class _Grid:
    """Every depth and count on one flat axis, so that drawing a card is a shift along it."""

    def __init__(self, rules: Rules, plays: Plays, depths: int) -> None:
        shoe = shoe_of(rules.decks)
        self.rules, self.plays, self.width = rules, plays, len(shoe.running)
        self.starts, size = depths * self.width, (depths + LONGEST_ROUND) * self.width

        def flat(given: NDArray[np.generic], reshuffled: float) -> NDArray[np.generic]:
            return np.append(given, np.full(size, reshuffled))[:size]

        self.places = flat(shoe.places, BASIC).astype(np.intp)
        self.next_card = {
            tag: flat(chance, chance[0, self.width // 2]).astype(np.float32)
            for tag, chance in shoe.next_card.items()
        }
        self.always = np.ones(size, np.float32)
        self._dealer: dict[int, Average] = {}

    def rounds(self) -> Average:
        found = self.draw(lambda up: _Gains(self, up).round())
        return found[:, : self.starts].reshape(2, -1, self.width)

    def draw(self, after: Callable[[int], Average]) -> Average:
        kinds = {tag: of_kind(tag, after) for tag in self.next_card}
        total = np.zeros_like(kinds[0])
        for tag, found in kinds.items():
            shift = self.width + tag
            found[..., shift:] *= self.next_card[tag][:-shift]
            total[..., :-shift] += found[..., shift:]
        return total

    def dealer(self, hand: int) -> Average:
        """The chance of each of _ENDS."""
        is_drawing = self.plays.dealer[hand] == HIT
        key = hand if is_drawing else int(TOTALS[hand] * (TOTALS[hand] <= BLACKJACK))
        if key not in self._dealer:
            self._dealer[key] = (
                self.draw(lambda card: self.dealer(with_card(hand, card)))
                if is_drawing
                else np.equal(key, _ENDS)[:, None] * self.always
            )
        return self._dealer[key]


def _net(bets: float) -> Average:
    """An average here has two rows: of the net, and of its square."""
    return np.array([[bets], [bets**2]], np.float32)


class _Gains(Walk):
    """Where the dealer checks, a hand's figures leave out the deals with a dealer's natural."""

    def __init__(self, grid: _Grid, up: int) -> None:
        super().__init__(grid.rules, grid.plays, up)
        self.grid = grid
        self.natural = self.draw(lambda card: grid.always * self.is_natural[card])
        self.played = 1 - self.natural * self.rules.dealer_checks
        ends = self.draw(lambda card: grid.dealer(self.holes[card]) * (not self.is_natural[card]))
        lost = _net(-1) * self.natural * (not self.rules.dealer_checks)
        self.stays = np.stack([_WINS @ ends, abs(_WINS) @ ends], axis=1) + lost
        self.bust = _net(-1) * self.played

    def round(self) -> Average:
        paid = _net(float(self.rules.natural_pays or 1)) * (1 - self.natural)
        unplayed, insured = _net(-1) * (1 - self.played), self._insurance()
        return self.dealt(paid + insured, unplayed + insured)

    def draw(self, after: Callable[[int], Average]) -> Average:
        return self.grid.draw(after)

    def where(self, counts: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return counts[self.grid.places]

    def stayed(self, hand: int) -> Average:
        total = int(TOTALS[hand])
        return self.bust if total > BLACKJACK else self.stays[max(total - STAY_TOTALS[0], 0)]

    def surrendered(self) -> Average:
        return _net(-0.5) * self.played

    def doubled(self, single: Average) -> Average:
        return _net(2) * single

    def split(self, one_hand: Average, card: int) -> Average:
        return np.array([[2], [_SPLIT_SQUARE]], np.float32) * one_hand

    def _insurance(self) -> Average:
        """The dealer's ace leaves more tens among the high cards. The square hardly changes."""
        highs = LOW_CARDS * self.rules.decks
        is_taken = self.where(self.plays.insurance == INSURE) & (self.up == 1)
        gain = is_taken * (3 * self.natural * highs / (highs - 1) - 1) / 2
        return np.stack([gain, 0 * gain])
