"""One place at a shared table."""

import secrets
from dataclasses import dataclass, field
from decimal import Decimal

from bson import ObjectId

from blackjack.rules import STARTING_CHIPS
from common.mongo import Document

# The bet of a seat that watches a round.
PASS = 0
_AWAY_AFTER = 2


def new_key() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class RoomSeat:
    number: int
    name: str
    # None for a computer player, or for a deleted account that is finishing its round.
    player: ObjectId | None = None
    is_bot: bool = False
    # The secret with which its player moves it to another browser.
    key: str = field(default_factory=new_key)
    step: int = 0
    # Between rounds. A round's stakes are taken off when it ends.
    chips: Decimal = STARTING_CHIPS
    rebuys: int = 0
    # For the next round: None until it has bet or passed. And its seed for the next shuffle.
    bet: int | None = None
    seed: str = ""
    # Its box in the round in play or last played, and whether it has run out of time in that.
    box: int | None = None
    is_late: bool = False
    # How many rounds in a row it has run out of time.
    misses: int = 0
    # It goes when the round ends.
    is_leaving: bool = False
    # In a match: the ids of its stored rounds, and all that it has bet.
    rounds: list[ObjectId] = field(default_factory=list)
    staked: int = 0
    # If it saw a match end: empty until graded, and then its "accuracy" and "luck".
    result: Document | None = None

    def has_key(self, key: str) -> bool:
        return bool(self.player) and secrets.compare_digest(self.key.encode(), key.encode())

    @property
    def is_away(self) -> bool:
        return self.misses >= _AWAY_AFTER

    @property
    def is_present(self) -> bool:
        """Whether it is a person whom the table waits for."""
        return not (self.is_bot or self.is_away or self.is_leaving)

    @property
    def is_remembered(self) -> bool:
        """Once it has left: for its player to come back to, or for a match's results."""
        return bool(self.player) or self.result is not None

    @property
    def winnings(self) -> Decimal:
        return self.chips - STARTING_CHIPS * (1 + self.rebuys)
