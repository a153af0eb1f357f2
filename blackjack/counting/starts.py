"""Where in the shoe rounds start, for one player against the dealer.

Not every place is as likely. High cards make short rounds, so more rounds start after them, at
low counts. This is the cut-card effect. It is worked out for an endless shoe, as the chance that a
round starts at a depth and a count, given that the cards pass through there.
"""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from blackjack.cards import DECK
from blackjack.counting.plays import BASIC, CARDS, HIT, TOTALS, Plays, with_card
from blackjack.counting.shoe import LOW_CARDS, shoe_of
from blackjack.counting.walk import LONGEST_ROUND, Average, Walk, of_kind
from blackjack.odds.draws import Floats
from blackjack.rules import BLACKJACK, Rules

_LOW = LOW_CARDS / len(DECK)
_CHANCES = {-1: _LOW, 0: 1 - 2 * _LOW, 1: _LOW}
# An average here is of chances: [place in a `Plays` table, cards used, change in the count].
_MOST_CHANGE = 12
_CHANGES = 2 * _MOST_CHANGE + 1
_NO_CARDS = np.zeros((BASIC + 1, LONGEST_ROUND, _CHANGES), np.float32)
_NO_CARDS[:, 0, _MOST_CHANGE] = 1


def starts(rules: Rules, plays: Plays) -> Floats:
    """[cards seen, running count]: the chance that a round starts there, if there is no cut."""
    shoe, rounds = shoe_of(rules.decks), _rounds(rules, plays)
    depths, width = shoe.chance.shape
    wider, inside = width + 2 * _MOST_CHANGE, slice(_MOST_CHANGE, -_MOST_CHANGE)
    started, passed = np.zeros((depths + LONGEST_ROUND, wider)), np.zeros((depths + 1, width))
    started[0, wider // 2] = passed[0, width // 2] = 1
    running, used, change = np.indices((width, LONGEST_ROUND, _CHANGES)).reshape(3, -1)
    next_start = used * wider + running + change
    for seen in range(depths):
        chances = started[seen, inside, None, None] * rounds[shoe.places[seen]]
        arrived = np.bincount(next_start, chances.ravel())
        started[seen : seen + LONGEST_ROUND] += arrived.reshape(-1, wider)
        passed[seen + 1] = np.convolve(passed[seen], list(_CHANCES.values()), "same")
    return np.asarray(shoe.chance * started[:depths, inside] / np.where(passed, passed, 1)[:-1])


def _rounds(rules: Rules, plays: Plays) -> Average:
    @functools.cache
    def dealer(hand: int) -> Average:
        if plays.dealer[hand] != HIT:
            return _NO_CARDS
        return _draw(lambda card: dealer(with_card(hand, card)))

    return _draw(lambda up: _Cards(rules, plays, up, dealer).round())


def _draw(after: Callable[[int], Average]) -> Average:
    drawn = (p * np.roll(of_kind(tag, after), _CHANGES + tag) for tag, p in _CHANCES.items())
    return np.asarray(sum(drawn))


def _any_card(then: Average) -> Average:
    return _draw(lambda _: then)


class _Cards(Walk):
    def __init__(
        self, rules: Rules, plays: Plays, up: int, dealer: Callable[[int], Average]
    ) -> None:
        super().__init__(rules, plays, up)
        ends = {card: rules.hole_card and self.is_natural[card] for card in CARDS}
        self.checked = _draw(lambda card: _NO_CARDS * ends[card])
        self.turned = _any_card(_NO_CARDS) - self.checked if rules.hole_card else _NO_CARDS
        self.drawn = _draw(lambda card: dealer(self.holes[card]) * (not ends[card]))

    def round(self) -> Average:
        return self.dealt(_any_card(_NO_CARDS), self.checked)

    def draw(self, after: Callable[[int], Average]) -> Average:
        return _draw(after)

    def where(self, counts: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return counts[:, None, None]

    def stayed(self, hand: int) -> Average:
        return self.turned if TOTALS[hand] > BLACKJACK else self.drawn

    def surrendered(self) -> Average:
        return self.turned

    def doubled(self, single: Average) -> Average:
        return single

    def split(self, one_hand: Average, card: int) -> Average:
        """The other hand takes one card if it is an ace, and else about two."""
        return _any_card(one_hand if card == 1 else _any_card(one_hand))
