"""Rules, as one small value over the state machine in `round.py`, and each table's."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum

from blackjack.cards import DECK

BLACKJACK = 21
DEALER_STANDS = 17
MAX_HANDS = 4
MAX_DECKS = 8
MAX_SEATS = 7
# No round can use this many points, with aces as 1. A shoe with fewer retires.
ROUND_POINTS = 150
MAX_BET = 500
STARTING_CHIPS = Decimal(1000)


class Action(StrEnum):
    HIT = "hit"
    STAY = "stay"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


@dataclass(frozen=True, slots=True)
class Rules:
    # The table that deals them. It is no part of their value: two tables can deal the same game.
    name: str = field(compare=False)
    decks: int = 1
    # The percentage of the shoe that is dealt before a shuffle. With 0, every round has one.
    dealt: int = 0
    # An ace drops from 11 to 1 where 11 would bust.
    soft_aces: bool = True
    # The dealer gets a first card, face up, before the player's two.
    up_card: bool = True
    # The dealer gets a second card, face down, before the player's two.
    hole_card: bool = True
    # What a natural wins for each chip bet. With None it is just 21.
    natural_pays: Decimal | None = Decimal(1)
    # The dealer checks for a natural before the player acts.
    dealer_checks: bool = False
    # The dealer's natural beats a drawn 21, as it must where the dealer checks. Else it is just 21.
    natural_beats_21: bool = False
    hits_soft_17: bool = False
    stays_at_21: bool = False
    betting: bool = False
    actions: tuple[Action, ...] = (Action.HIT, Action.STAY)
    # The hard totals that may double. With None, any two cards may.
    doubles_on: tuple[int, ...] | None = None
    doubles_after_split: bool = True
    max_hands: int = MAX_HANDS
    resplits_aces: bool = False

    def may_double(self, total: int, *, soft: bool) -> bool:
        return self.doubles_on is None or (total in self.doubles_on and not soft)

    @property
    def shoe_size(self) -> int:
        return self.decks * len(DECK)

    @property
    def retire_at(self) -> int:
        """A round that leaves this many cards, or fewer, retires the shoe."""
        return self.shoe_size * (100 - self.dealt) // 100

    @property
    def most_seats(self) -> int:
        """With no more than these, a whole shoe always has the cards for one round."""
        return {1: 2, 2: 5}.get(self.decks, MAX_SEATS)


CLASSIC = Rules("classic")
SIMPLE = replace(
    CLASSIC, name="simple", soft_aces=False, up_card=False, hole_card=False, natural_pays=None
)
CASINO = Rules(
    "casino",
    decks=6,
    dealt=75,
    natural_pays=Decimal("1.5"),
    dealer_checks=True,
    stays_at_21=True,
    betting=True,
    actions=tuple(Action),
    natural_beats_21=True,
)
# As a player first finds it. See `house_rules.py` for what they can change.
CUSTOM = replace(CASINO, name="custom")

# Where several seats share a shoe. It has no address of its own, so it is none of the TABLES.
ROOM = replace(CASINO, name="room")

TABLES = {rules.name: rules for rules in (CLASSIC, SIMPLE, CASINO, CUSTOM)}
# Every place that a stored round can name.
PLACES = TABLES | {ROOM.name: ROOM}
