"""A decision, as the player knows it. The odds are worked out from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from game.engine.cards import DECK, Card, by_value, points
from game.engine.hand import Hand, count, total
from game.engine.round import Round
from game.engine.rules import BLACKJACK, MAX_HANDS, STARTING_CHIPS, Action, Rules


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
    doubles_after_split: bool = True
    # How many hands a split of this one could end in, by the rules and the balance.
    most_hands: int = MAX_HANDS

    @property
    def total(self) -> int:
        return count(self.rules, sum(self.hand), self.hand.count(1))

    @property
    def soft(self) -> bool:
        return self.rules.soft_aces and self.total != sum(self.hand)

    @property
    def natural(self) -> bool:
        """A split hand that makes 21 stays by itself, and so is never a decision."""
        return bool(self.rules.natural_pays) and self.hand == (1, 10)


def unseen(rules: Rules, seen: Sequence[Card], gone: Sequence[int] = (0,) * 10) -> tuple[int, ...]:
    counts = zip(by_value(DECK), by_value(seen), gone, strict=True)
    return tuple(rules.decks * per_deck - here - earlier for per_deck, here, earlier in counts)


def facing(round_: Round, gone: Sequence[int]) -> Decision:
    """The decision open in `round_`, when `gone` cards of each value went to earlier rounds."""
    up = round_.dealer.cards[:1]
    return Decision(
        round_.rules,
        hand=tuple(sorted(map(points, round_.hand.cards))),
        up=points(up[0]) if up else 0,
        unseen=unseen(round_.rules, [*up, *(c for h in round_.hands for c in h.cards)], gone),
        actions=round_.legal,
        doubles_after_split=round_.chips >= 2 * round_.bet,
        most_hands=1
        + min(round_.rules.max_hands - len(round_.hands), int(round_.chips // round_.bet)),
    )


def from_full_shoe(decision: Decision) -> Decision:
    """The same decision, with no card seen but the hand's own and the dealer's."""
    held = [*decision.hand, decision.up]
    out = [held.count(value) for value in range(1, 11)]
    return replace(decision, unseen=unseen(decision.rules, (), out))


def for_hand(
    rules: Rules, hand: Sequence[Card], up: Sequence[Card], seen: Sequence[Card] = ()
) -> Decision:
    """The decision for an unsplit hand, with chips to spare. Cards may be bare ranks."""
    held = Hand(tuple(hand), total=total(rules, tuple(hand)), bet=Decimal(1))
    round_ = Round(rules, (), 1, STARTING_CHIPS, hands=(held,), dealer=Hand(tuple(up)))
    decision = facing(round_, by_value(seen))
    no_choice = decision.natural or (held.total == BLACKJACK and rules.stays_at_21)
    return replace(decision, actions=(Action.STAY,)) if no_choice else decision
