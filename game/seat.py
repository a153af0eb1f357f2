"""A player's place at one table: the shoe, the chips and the round. It is stored as one value."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal

from bson import ObjectId

from blackjack import house_rules
from blackjack import round as engine
from blackjack.round import IllegalAction, Round
from blackjack.rules import STARTING_CHIPS, Action, Rules
from common.mongo import Document, aware
from game import shoes
from game.shoes import Shoe

DEAL, NEW_SHOE, REBUY = "deal", "new-shoe", "rebuy"
MOVES = (DEAL, *Action, NEW_SHOE, REBUY)
# What the site does for a player who has gone.
PASSIVE_FIRST = (Action.DECLINE, Action.STAY, Action.HIT)


@dataclass(frozen=True, slots=True)
class Seat:
    rules: Rules
    # The secret behind the next shuffle's commitment.
    next_seed: str
    step: int = 0
    chips: Decimal = STARTING_CHIPS
    shoe: Shoe | None = None
    # The round in play or last played, and the place in the shoe where it began.
    round: Round | None = None
    round_id: ObjectId = field(default_factory=ObjectId)
    start: int = 0
    # An outbox of writes still due in `scores`: the finished "round", the retired shoe's "seed".
    owed: tuple[str, ...] = ()
    # When the round was dealt or last acted on, and so when a finished one ended.
    played_at: datetime | None = None
    # The indexes of the round's actions for which a hint was asked.
    hinted: tuple[int, ...] = ()
    # And of those that `leave` chose. A seat that has been left is never stored.
    automatic: tuple[int, ...] = ()

    @classmethod
    def new(cls, rules: Rules) -> "Seat":
        return cls(rules, shoes.new_seed())

    @property
    def position(self) -> int:
        """How many cards have left the shoe."""
        return self.start + self.round.drawn if self.round else 0

    @property
    def live_shoe(self) -> Shoe | None:
        return self.shoe if self.shoe and not self.shoe.retired else None

    @property
    def legal(self) -> list[str]:
        return [move for move in MOVES if self.refusal(move) is None]

    def refusal(self, move: str) -> str | None:
        """Why `move` is illegal now, or None."""
        if isinstance(move, Action):
            return engine.refusal(self.round, move) if self.round else "Deal first."
        if move != DEAL and not self.rules.betting:
            return f"This table has no {move}."
        if self.round and not self.round.over:
            return "Finish this round first."
        if move == DEAL and self.chips < 1:
            return "You are out of chips: rebuy first."
        if move == REBUY and self.chips >= 1:
            return "You can only rebuy with less than 1 chip."
        return None

    def deal(self, *, bet: int = 1, player_seed: str) -> "Seat":
        self._require(DEAL)
        seat = replace(self, round_id=ObjectId(), start=self.position, hinted=())
        shoe = self.live_shoe
        if shoe is None:
            shoe = shoes.new_shoe(
                decks=self.rules.decks, server_seed=self.next_seed, player_seed=player_seed
            )
            seat = replace(seat, shoe=shoe, start=0, next_seed=shoes.new_seed())
        return seat._with(engine.deal(self.rules, shoe.cards[seat.start :], bet, self.chips))

    def move(self, move: str) -> "Seat":
        """Any move but the deal."""
        self._require(move)
        if isinstance(move, Action):
            assert self.round
            return self._with(engine.act(self.round, move))
        if move == REBUY:
            return replace(self, step=self.step + 1, chips=STARTING_CHIPS)
        shoe = self.shoe and replace(self.shoe, retired=True)
        return replace(self, step=self.step + 1, shoe=shoe, owed=("seed",) if shoe else ())

    def change_rules(self, rules: Rules) -> "Seat":
        """Between rounds. It retires the shoe, and keeps the chips."""
        return replace(self.move(NEW_SHOE), rules=replace(rules, name=self.rules.name))

    def leave(self) -> "Seat":
        """For good. A live hand stands, so that its result counts, and the shoe retires."""
        seat = self
        while seat.round and not seat.round.over:
            action = next(action for action in PASSIVE_FIRST if action in seat.legal)
            seat = replace(seat.move(action), automatic=(*seat.automatic, len(seat.round.actions)))
        if not seat.shoe:
            return seat
        return replace(seat, shoe=replace(seat.shoe, retired=True), owed=(*seat.owed, "seed"))

    def _require(self, move: str) -> None:
        if reason := self.refusal(move):
            raise IllegalAction(reason)

    def _with(self, round_: Round) -> "Seat":
        chips = round_.chips if self.rules.betting else self.chips
        now = datetime.now(UTC)
        seat = replace(self, step=self.step + 1, round=round_, chips=chips, played_at=now)
        if not round_.over:
            return seat
        assert seat.shoe
        if not engine.needs_shuffle(self.rules, seat.shoe.cards[seat.position :]):
            return replace(seat, owed=("round",))
        owed = ("round", "seed") if seat.start else ("round",)
        return replace(seat, shoe=replace(seat.shoe, retired=True), owed=owed)

    def dump(self) -> Document:
        """The round is kept as its bet and actions, and replayed on load."""
        shoe, round_ = self.shoe, self.round
        return {
            "step": self.step,
            "chips": str(self.chips),
            "next_seed": self.next_seed,
            "owed": self.owed,
            "rules": house_rules.dump(self.rules),
            "shoe": shoe and shoe.dump(),
            "round": round_
            and {
                "id": self.round_id,
                "start": self.start,
                "bet": round_.bet,
                "purse": str(round_.chips_before),
                "actions": round_.actions,
                "played_at": self.played_at,
                "rules": house_rules.dump(round_.rules),
                "hinted": self.hinted,
            },
        }

    @classmethod
    def load(cls, rules: Rules, stored: Document) -> "Seat":
        """`rules` are the table's own."""
        seat = cls(
            house_rules.load(rules, stored.get("rules")),
            stored["next_seed"],
            stored["step"],
            Decimal(stored["chips"]),
        )
        if not (round_ := stored["round"]):
            return seat
        shoe = Shoe.load(stored["shoe"])
        cards = shoe.cards[round_["start"] :]
        dealt_under = house_rules.load(rules, round_.get("rules"))
        dealt = engine.deal(dealt_under, cards, round_["bet"], Decimal(round_["purse"]))
        # A seat in format 1 has only the time of the deal, inside the round's id.
        played_at = round_.get("played_at") or round_["id"].generation_time
        return replace(
            seat,
            shoe=shoe,
            round=engine.replay(dealt, round_["actions"])[-1],
            round_id=round_["id"],
            start=round_["start"],
            owed=tuple(stored["owed"]),
            played_at=aware(played_at),
            hinted=tuple(round_.get("hinted", ())),
        )
