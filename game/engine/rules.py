"""The tables. Each is one small value over the state machine in `round.py`."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

BLACKJACK = 21
DEALER_STANDS = 17
MAX_HANDS = 4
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
    name: str
    decks: int = 1
    # A round that leaves this many cards, or fewer, retires the shoe.
    retire_at: int = 52
    # An ace drops from 11 to 1 where 11 would bust.
    soft_aces: bool = True
    # The dealer gets an up card and a hole card before the player's two.
    hole_card: bool = True
    # What a natural wins for each chip bet. With None it is just 21.
    natural_pays: Decimal | None = Decimal(1)
    # The dealer checks for a natural before the player acts.
    dealer_checks: bool = False
    stays_at_21: bool = False
    betting: bool = False
    actions: tuple[Action, ...] = (Action.HIT, Action.STAY)


CLASSIC = Rules("classic")
SIMPLE = replace(CLASSIC, name="simple", soft_aces=False, hole_card=False, natural_pays=None)
CASINO = Rules(
    "casino",
    decks=6,
    retire_at=78,
    natural_pays=Decimal("1.5"),
    dealer_checks=True,
    stays_at_21=True,
    betting=True,
    actions=tuple(Action),
)

TABLES = {rules.name: rules for rules in (CLASSIC, SIMPLE, CASINO)}
