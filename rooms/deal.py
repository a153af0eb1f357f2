"""A room's round, as it is stored: who bet what, and the moves in order. The engine replays it."""

from dataclasses import dataclass, field
from decimal import Decimal

from bson import ObjectId

from blackjack import house_rules
from blackjack import round as engine
from blackjack.house_rules import Fields
from blackjack.rules import ROOM
from common.mongo import Document
from game.shoes import Shoe


@dataclass
class Stake:
    seat: int
    bet: int
    # The balance before the deal, as text.
    purse: str
    # The stored round's. A computer player's has none.
    id: ObjectId | None
    player: ObjectId | None
    # The indexes of its actions that followed a hint, and of those that the site chose.
    hinted: list[int] = field(default_factory=list)
    automatic: list[int] = field(default_factory=list)


@dataclass
class Deal:
    id: ObjectId
    rules: Fields
    # The place in the shoe where it began.
    start: int
    stakes: list[Stake]
    # The shoe's earlier cards, shuffled, if the rest of it might not last the round.
    spare: str
    # The POSIX time of the deal or of the last move.
    played_at: float
    moves: list[tuple[int, str]] = field(default_factory=list)

    def replay(self, shoe: Shoe) -> engine.Round:
        cards = (*shoe.cards[self.start :], *self.spare.split())
        stakes = [(stake.bet, Decimal(stake.purse)) for stake in self.stakes]
        dealt = engine.deal_to(house_rules.load(ROOM, self.rules), cards, stakes)
        return engine.replay_moves(dealt, self.moves)[-1]

    def log_entry(self, finished: engine.Round) -> Document:
        """What anyone needs to deal it again from the shuffle."""
        return {
            "round": str(self.id),
            "seats": [stake.seat for stake in self.stakes],
            "bets": [stake.bet for stake in self.stakes],
            "chips": [float(stake.purse) for stake in self.stakes],
            "moves": list(finished.moves),
        }
