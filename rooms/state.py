"""The public view of a room, for one reader. Both the HTML and the JSON are made from it.

It has no hole card, no card of the shoe, and in a match no bet but the reader's own.
"""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from bson import ObjectId

from blackjack import house_rules
from blackjack.rules import Rules
from blackjack.shuffle import commitment
from common.mongo import Document
from common.numbers import number
from game.state import ShownHand, ShownRound, hand_json, show
from rooms.room import Phase, Room
from rooms.seat import RoomSeat


@dataclass(frozen=True, slots=True)
class ShownSeat:
    number: int
    name: str
    is_bot: bool
    is_away: bool
    # The clock moved for it in this round, or in the last one if it hasn't bet since.
    is_late: bool
    is_host: bool
    is_awaited: bool
    is_ready: bool
    # For the next round, where the reader may know it. 0 is a pass.
    bet: int | None
    chips: Decimal
    rebuys: int
    winnings: Decimal
    round: ShownRound
    # After a match: {"accuracy", "luck"}.
    result: Document | None

    def as_json(self, *, has_turn: bool) -> dict[str, Any]:
        round_ = self.round
        return {
            "seat": self.number,
            "name": self.name,
            "bot": self.is_bot,
            "away": self.is_away,
            "ready": self.is_ready,
            "bet": self.bet,
            "chips": number(self.chips),
            "rebuys": self.rebuys,
            "insurance": number(round_.insurance),
            "active": round_.active if has_turn else None,
            "net": None if round_.net is None else number(round_.net),
            "hands": [hand_json(hand, stakes=True) for hand in round_.hands],
        } | (self.result or {})


@dataclass(frozen=True, slots=True)
class State:
    code: str
    version: int
    phase: Phase
    rules: Rules
    seconds: int
    seconds_left: float | None
    rounds: int
    dealt: int
    round_id: str | None
    dealer: ShownHand
    seats: list[ShownSeat]
    # After a match, the best first. Some may have left.
    finishers: list[ShownSeat]
    # The reader's own seat, step and moves.
    own: ShownSeat | None
    step: int | None
    actions: list[str]
    cards_left: int
    shuffles_next: bool
    next_commitment: str
    shuffle: Document

    @property
    def awaited(self) -> list[ShownSeat]:
        return [seat for seat in self.seats if seat.is_awaited]

    @property
    def turn(self) -> ShownSeat | None:
        return self.awaited[0] if self.phase is Phase.PLAYER else None

    @property
    def host(self) -> ShownSeat | None:
        return next((seat for seat in self.seats if seat.is_host), None)

    @property
    def needs_rival(self) -> bool:
        """Whether a bet would start a match of one, and shut out the friends on their way."""
        return bool(self.rounds) and not self.dealt and len(self.seats) == 1

    @property
    def neighbour_rows(self) -> list[list[ShownSeat]]:
        """The others' seats, as an upright phone shows them."""
        others = [seat for seat in self.seats if seat is not self.own]
        return [others[first : first + 3] for first in range(0, len(others), 3)]

    @property
    def standings(self) -> list[ShownSeat]:
        return sorted(self.seats, key=lambda seat: -seat.winnings)

    @property
    def leaders(self) -> list[ShownSeat]:
        return [seat for seat in self.finishers if seat.chips == self.finishers[0].chips]

    def as_json(self) -> dict[str, Any]:
        turn, own, host = self.turn, self.own, self.host
        return {
            "room": self.code,
            "version": self.version,
            "phase": self.phase,
            "rules": house_rules.dump(self.rules),
            "seconds": self.seconds,
            "seconds_left": self.seconds_left,
            "turn": turn and turn.number,
            "you": own and own.number,
            "host": host and host.number,
            "step": self.step,
            "actions": self.actions,
            "round": self.round_id,
            "cards_left": self.cards_left,
            "match": {"round": self.dealt, "of": self.rounds} if self.rounds else None,
            "dealer": hand_json(self.dealer),
            "seats": [seat.as_json(has_turn=seat is turn) for seat in self.seats],
            "next_commitment": self.next_commitment,
            "shuffle": self.shuffle or None,
        }


def public(room: Room, player: ObjectId | None, now: float) -> State:
    own, awaited = room.seat_of(player), room.waiting_for
    seats = [_seat(room, s, is_own=s is own, is_awaited=s in awaited) for s in room.seats]
    used = room.deal.start + room.round.drawn if room.live_shoe and room.deal and room.round else 0
    shuffle: Document = dict(room.shoe.proof) if room.shoe else {}
    if shuffle.get("server_seed"):
        shuffle |= {"seeds": room.seeds, "log": room.log}
    return State(
        code=room.code,
        version=room.version,
        phase=room.phase,
        rules=room.rules,
        seconds=room.seconds,
        seconds_left=None if room.deadline is None else round(max(room.deadline - now, 0), 1),
        rounds=room.rounds,
        dealt=room.dealt,
        round_id=str(room.deal.id) if room.deal else None,
        dealer=show(room.round).dealer if room.round else ShownHand(),
        seats=seats,
        finishers=[_seat(room, seat) for seat in sorted(room.finishers, key=lambda s: -s.chips)],
        own=seats[room.seats.index(own)] if own else None,
        step=own.step if own else None,
        actions=room.legal(own) if own else [],
        cards_left=max(room.rules.shoe_size - used, 0),
        shuffles_next=room.live_shoe is None,
        next_commitment=commitment(room.next_seed),
        shuffle=shuffle,
    )


def _seat(
    room: Room, seat: RoomSeat, *, is_own: bool = False, is_awaited: bool = False
) -> ShownSeat:
    view = room.view(seat)
    return ShownSeat(
        number=seat.number,
        name=seat.name or "Left",
        is_bot=seat.is_bot,
        is_away=seat.is_away or seat.is_leaving,
        is_late=seat.is_late or (is_awaited and not room.is_in_round and seat.misses > 0),
        is_host=seat.number == room.host,
        is_awaited=is_awaited,
        is_ready=view is not None if room.is_in_round else seat.is_bot or seat.bet is not None,
        bet=seat.bet if is_own or not room.rounds else None,
        chips=view.chips if view and room.is_in_round else seat.chips,
        rebuys=seat.rebuys,
        winnings=seat.winnings,
        round=show(view) if view else ShownRound(),
        result=seat.result,
    )
