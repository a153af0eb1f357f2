"""A decision, as the player knows it. The odds are worked out from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

from blackjack.cards import DECK, Card, count_by_value, points
from blackjack.hand import Hand, best_total, total
from blackjack.round import Box, Round
from blackjack.rules import BLACKJACK, MAX_HANDS, ROOM, ROUND_POINTS, STARTING_CHIPS, Action, Rules

# How many aces, twos, ... ten-value cards earlier rounds have taken from a full shoe.
NONE_GONE = (0,) * 10


def unseen_cards(
    rules: Rules, seen: Sequence[Card] = (), gone: Sequence[int] = NONE_GONE
) -> tuple[int, ...]:
    """How many of each value a shoe has, less the cards `seen` and those `gone`."""
    counts = zip(count_by_value(DECK), count_by_value(seen), gone, strict=True)
    return tuple(rules.decks * per_deck - here - earlier for per_deck, here, earlier in counts)


@dataclass(frozen=True, slots=True)
class Decision:
    rules: Rules
    # Cards by their points, with the ace as 1. `up` is 0 where the dealer shows no card.
    hand: tuple[int, ...]
    up: int
    # How many aces, twos, ... ten-value cards are unseen. The hole card is one of them.
    unseen: tuple[int, ...]
    actions: tuple[Action, ...]
    # Whether the balance would still pay for a double after a split.
    can_afford_double: bool = True
    # How many hands a split of this one could end in, by the rules and the balance.
    most_hands: int = MAX_HANDS

    @classmethod
    def in_round(cls, round_: Round, gone: Sequence[int] = NONE_GONE) -> Self:
        """The decision that is open in `round_`."""
        rules, up = round_.rules, round_.dealer.cards[:1]
        seen = [*up, *round_.players_cards]
        splits = min(rules.max_hands - len(round_.hands), int(round_.chips // round_.bet))
        return cls(
            rules,
            hand=tuple(sorted(map(points, round_.hand.cards))),
            up=points(up[0]) if up else 0,
            unseen=unseen_cards(rules, seen, gone),
            actions=round_.legal,
            can_afford_double=round_.chips >= 2 * round_.bet,
            most_hands=1 + splits,
        )

    @classmethod
    def for_hand(
        cls, rules: Rules, hand: Sequence[Card], up: Sequence[Card], seen: Sequence[Card] = ()
    ) -> Self:
        """For an unsplit hand, with chips to spare. Cards may be bare ranks."""
        held = Hand(tuple(hand), total=total(rules, tuple(hand)), bet=Decimal(1))
        round_ = Round(rules, (), (Box(1, STARTING_CHIPS, (held,)),), dealer=Hand(tuple(up)))
        decision = cls.in_round(round_, count_by_value(seen))
        no_choice = decision.natural or (held.total == BLACKJACK and rules.stays_at_21)
        return replace(decision, actions=(Action.STAY,)) if no_choice else decision

    def with_full_shoe(self) -> Self:
        """The same decision, with no card seen but the hand's own and the dealer's."""
        held = [*self.hand, self.up]
        out = [held.count(value) for value in range(1, 11)]
        return replace(self, unseen=unseen_cards(self.rules, gone=out))

    @property
    def is_shoe_short(self) -> bool:
        """Whether a shared shoe might run out. The exact odds assume that it lasts."""
        if self.rules.name != ROOM.name:
            return False
        left = sum(value * count for value, count in enumerate(self.unseen, 1))
        return left < ROUND_POINTS // 2 or min(self.unseen) < 0

    @property
    def total(self) -> int:
        return best_total(self.rules, sum(self.hand), self.hand.count(1))

    @property
    def soft(self) -> bool:
        return self.rules.soft_aces and self.total != sum(self.hand)

    @property
    def natural(self) -> bool:
        """A split hand that makes 21 stays by itself, and so is never a decision."""
        return bool(self.rules.natural_pays) and self.hand == (1, 10)
