"""A hand of cards, and how it counts."""

from decimal import Decimal
from typing import NamedTuple

from blackjack.cards import Card, points
from blackjack.rules import BLACKJACK, DEALER_STANDS, Rules


def best_total(rules: Rules, hard: int, aces: int) -> int:
    """The total of cards that add up to `hard` with their `aces` as 1."""
    if not rules.soft_aces:
        return hard + 10 * aces
    return hard + 10 if aces and hard + 10 <= BLACKJACK else hard


def dealer_draws(rules: Rules, hard: int, aces: int) -> bool:
    shown = best_total(rules, hard, aces)
    soft_17 = rules.soft_aces and shown == DEALER_STANDS != hard
    return shown < DEALER_STANDS or (soft_17 and rules.hits_soft_17)


def total(rules: Rules, cards: tuple[Card, ...]) -> int:
    values = [points(card) for card in cards]
    return best_total(rules, sum(values), values.count(1))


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
    def hard(self) -> int:
        """The total with aces as 1."""
        return sum(map(points, self.cards))

    @property
    def aces(self) -> int:
        return sum(points(card) == 1 for card in self.cards)

    @property
    def natural(self) -> bool:
        return self.total == BLACKJACK and len(self.cards) == 2 and not self.from_split

    @property
    def split_ace(self) -> bool:
        return self.from_split and points(self.cards[0]) == 1

    def with_card(self, rules: Rules, card: Card, place: int) -> "Hand":
        cards = (*self.cards, card)
        return self._replace(cards=cards, places=(*self.places, place), total=total(rules, cards))
