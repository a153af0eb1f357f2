"""Averages over every way that a round can go, for a player who follows `Plays`.

A subclass says what is averaged, and how likely each card is. The hole card is as likely to be any
unseen card as the player's next one is, so it is dealt last.
"""

import functools
import itertools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from blackjack.counting.count import TAGS
from blackjack.counting.plays import CARDS, DOUBLE, HIT, SPLIT, SURRENDER, TOTALS, Plays, with_card
from blackjack.rules import BLACKJACK, Rules

# Single precision is plenty here, and takes half the time.
Average = NDArray[np.float32]
# Hardly any round for one seat takes more cards.
LONGEST_ROUND = 18


class Walk(ABC):
    """Against one up card."""

    def __init__(self, rules: Rules, plays: Plays, up: int) -> None:
        self.rules, self.plays, self.up = rules, plays, up
        # The dealer's hand, for each second card.
        self.holes = {card: with_card(with_card(0, up), card) for card in CARDS}
        self.is_natural = {card: bool(TOTALS[h] == BLACKJACK) for card, h in self.holes.items()}
        self._after_action: dict[tuple[int, int], Average] = {}
        self._after_choice: dict[int, Average] = {}

    @abstractmethod
    def draw(self, after: Callable[[int], Average]) -> Average:
        """Over the next card."""

    @abstractmethod
    def where(self, counts: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """From a flag for each place in a `Plays` table, to one for each entry of an average."""

    @abstractmethod
    def stayed(self, hand: int) -> Average:
        """The hand may be bust."""

    @abstractmethod
    def surrendered(self) -> Average: ...

    @abstractmethod
    def doubled(self, single: Average) -> Average: ...

    @abstractmethod
    def split(self, one_hand: Average, card: int) -> Average: ...

    def dealt(self, natural: Average, unplayed: Average) -> Average:
        """Over the player's two cards. `unplayed` is for the deals that the dealer's check ends."""
        hands = {
            cards: natural if cards == (1, 10) else self._opening(*cards, hands=1) + unplayed
            for cards in itertools.combinations_with_replacement(CARDS, 2)
        }
        return self.draw(lambda one: self.draw(lambda two: hands[min(one, two), max(one, two)]))

    def _opening(self, first: int, second: int, hands: int) -> Average:
        """Each half of a split is played as if it were alone."""

        def after(action: int) -> Average:
            if action == SPLIT:
                more = min(2 * hands, self.rules.max_hands)
                return self.split(self.draw(lambda card: self._opening(first, card, more)), first)
            return self._act(with_card(with_card(0, first), second), action)

        return self._choose(self.plays.opening[hands, first, second, self.up], after)

    def _choose(self, by_count: NDArray[np.uint8], after: Callable[[int], Average]) -> Average:
        first, *others = set(by_count.tolist())
        chosen = after(first)
        for action in others:
            chosen = np.where(self.where(by_count == action), after(action), chosen)
        return chosen

    def _later(self, hand: int) -> Average:
        if hand not in self._after_choice:
            by_count = self.plays.later[hand, self.up]
            self._after_choice[hand] = self._choose(by_count, lambda each: self._act(hand, each))
        return self._after_choice[hand]

    def _act(self, hand: int, action: int) -> Average:
        if (hand, action) not in self._after_action:
            if action == HIT:
                found = self.draw(lambda card: self._later(with_card(hand, card)))
            elif action == DOUBLE:
                found = self.doubled(self.draw(lambda card: self.stayed(with_card(hand, card))))
            else:
                found = self.surrendered() if action == SURRENDER else self.stayed(hand)
            self._after_action[hand, action] = found
        return self._after_action[hand, action]


def of_kind(tag: int, after: Callable[[int], Average]) -> Average:
    """The average over the cards that have this tag."""
    if tag == -1:
        return 0.2 * after(1) + 0.8 * after(10)
    first, second, *others = (after(card) for card in CARDS if TAGS[card - 1] == tag)
    total = functools.reduce(operator.iadd, others, first + second)
    total /= 2 + len(others)
    return total
