"""A hand of cards, and how it counts."""

from decimal import Decimal
from typing import NamedTuple

from game.engine.cards import Card, points
from game.engine.rules import BLACKJACK, Rules


def count(rules: Rules, hard: int, aces: int) -> int:
    """The total of cards that add up to `hard` with their `aces` as 1."""
    if not rules.soft_aces:
        return hard + 10 * aces
    return hard + 10 if aces and hard + 10 <= BLACKJACK else hard


def total(rules: Rules, cards: tuple[Card, ...]) -> int:
    values = [points(card) for card in cards]
    return count(rules, sum(values), values.count(1))


class Hand(NamedTuple):
    cards: tuple[Card, ...] = ()
    # Each card's place in the round's dealing order, from 0.
    places: tuple[int, ...] = ()
    total: int = 0
    bet: Decimal = Decimal(0)
    from_split: bool = False
    surrendered: bool = False

    @property
    def bust(self) -> bool:
        return self.total > BLACKJACK

    @property
    def natural(self) -> bool:
        return self.total == BLACKJACK and len(self.cards) == 2 and not self.from_split

    @property
    def split_ace(self) -> bool:
        return self.from_split and points(self.cards[0]) == 1

    def with_card(self, rules: Rules, card: Card, place: int) -> "Hand":
        cards = (*self.cards, card)
        return self._replace(cards=cards, places=(*self.places, place), total=total(rules, cards))
