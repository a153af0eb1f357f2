"""Rules, as one small value over the state machine in `round.py`, and each table's."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum

BLACKJACK = 21
DEALER_STANDS = 17
MAX_HANDS = 4
MAX_DECKS = 8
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
    # A round that leaves this many cards, or fewer, retires the shoe.
    retire_at: int = 52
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


CLASSIC = Rules("classic")
SIMPLE = replace(
    CLASSIC, name="simple", soft_aces=False, up_card=False, hole_card=False, natural_pays=None
)
CASINO = Rules(
    "casino",
    decks=6,
    retire_at=78,
    natural_pays=Decimal("1.5"),
    dealer_checks=True,
    stays_at_21=True,
    betting=True,
    actions=tuple(Action),
    natural_beats_21=True,
)
# As a player first finds it. See `house_rules.py` for what they can change.
CUSTOM = replace(CASINO, name="custom")

TABLES = {rules.name: rules for rules in (CLASSIC, SIMPLE, CASINO, CUSTOM)}
