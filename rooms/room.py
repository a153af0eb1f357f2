"""A room: who sits where, and what each of them may do. `play.py` moves its rounds on.

A request loads one, changes it in place, and stores it by compare-and-swap.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from bson import ObjectId

from blackjack import round as engine
from blackjack.rules import ROOM, STARTING_CHIPS, Action, Rules
from common.mongo import Document
from game import shoes
from game.shoes import Shoe
from players import names
from rooms.deal import Deal
from rooms.seat import RoomSeat, new_key

BET, PASS_ROUND, REBUY, LEAVE = "bet", "pass", "rebuy", "leave"
MOVES = (BET, PASS_ROUND, *Action, REBUY, LEAVE)

# So many people who have left keep their chips.
_MOST_FORMER = 50


class Phase(StrEnum):
    BETTING = "betting"
    INSURANCE = "insurance"
    PLAYER = "player"
    FINISHED = "finished"


class Refused(Exception):
    """The room doesn't allow that now."""


class NameInUse(Exception):
    pass


@dataclass
class Room:
    code: str
    rules: Rules
    # How long a turn lasts, or 0 for no clock.
    seconds: int
    # How many rounds a match has, or 0 in an open game. And how many have been dealt.
    rounds: int
    dealt: int = 0
    version: int = 0
    seats: list[RoomSeat] = field(default_factory=list)
    former: list[RoomSeat] = field(default_factory=list)
    host: int | None = None
    # The POSIX time at which the table stops waiting, and whether it was started again.
    deadline: float | None = None
    was_restarted: bool = False
    # The secret behind the next shuffle's commitment.
    next_seed: str = field(default_factory=shoes.new_seed)
    # The shoe in use or last used, the players' seeds for it, and a log of its finished rounds.
    shoe: Shoe | None = None
    seeds: list[str] = field(default_factory=list)
    log: list[Document] = field(default_factory=list)
    # The round in play or last played. `round` is replayed from `deal`, and isn't stored.
    deal: Deal | None = None
    round: engine.Round | None = None
    # An outbox of writes still due in `scores`: the finished "rounds", the retired shoe's "seed".
    owed: list[str] = field(default_factory=list)
    is_closed: bool = False

    @property
    def phase(self) -> Phase:
        if self.round and self.is_in_round:
            return Phase(self.round.phase)
        can_go_on = self.dealt < self.rounds and any(
            s.chips >= 1 for s in self.seats if not s.is_bot
        )
        is_over = self.finishers or (self.is_in_match and not can_go_on)
        return Phase.FINISHED if is_over else Phase.BETTING

    @property
    def finishers(self) -> list[RoomSeat]:
        """Those who were at the table when its match ended, whether or not they still are."""
        return [seat for seat in (*self.seats, *self.former) if seat.result is not None]

    @property
    def is_in_round(self) -> bool:
        return bool(self.round and not self.round.over)

    @property
    def is_in_match(self) -> bool:
        """Whether a match has had its first deal."""
        return bool(self.rounds and self.dealt)

    @property
    def live_shoe(self) -> Shoe | None:
        return self.shoe if self.shoe and not self.shoe.retired else None

    @property
    def waiting_for(self) -> list[RoomSeat]:
        if self.round and self.is_in_round:
            boxes = self.round.waiting_for
            return [seat for seat in self.seats if seat.box in boxes]
        if self.phase is Phase.FINISHED:
            return []
        undecided = (seat for seat in self.seats if seat.is_present and seat.bet is None)
        return [seat for seat in undecided if seat.chips >= 1 or not self.rounds]

    def seat_of(self, player: ObjectId | None) -> RoomSeat | None:
        own = (seat for seat in self.seats if seat.player == player and not seat.is_leaving)
        return next(own, None) if player else None

    def view(self, seat: RoomSeat) -> engine.Round | None:
        """The round as that seat sees it, if it was dealt in."""
        return self.round.seen_from(seat.box) if self.round and seat.box is not None else None

    def legal(self, seat: RoomSeat) -> list[str]:
        return [move for move in MOVES if self.refusal(seat, move) is None]

    def refusal(self, seat: RoomSeat, move: str) -> str | None:
        """Why `move` is illegal for that seat now, or None."""
        if move == LEAVE:
            return None
        if isinstance(move, Action):
            view = self.view(seat)
            return engine.refusal(view, move) if view else "You aren't in this round."
        if self.phase is not Phase.BETTING:
            return "Wait for this round to end." if self.is_in_round else "The match is over."
        if seat.bet is not None:
            return "You are ready for the next deal already."
        if move != BET and self.rounds:
            return f"A match has no {move}."
        if move == BET and seat.chips < 1:
            return "You are out of chips."
        if move == REBUY and seat.chips >= 1:
            return "You can only rebuy with less than 1 chip."
        return None

    def why_no_seat(self, player: ObjectId | None) -> str | None:
        """Why that player, who has no seat, can't take one."""
        if player and any(seat.player == player for seat in self.seats):
            return None
        if len(self.seats) >= self.rules.most_seats:
            return f"This room is full: all {self.rules.most_seats} seats are taken."
        if self.is_in_match and not (player and any(s.player == player for s in self.former)):
            return "Seats closed when this match began."
        return None

    def sit(self, player: ObjectId, name: str) -> None:
        """One who comes back has the chips that they left with."""
        if own := next((seat for seat in self.seats if seat.player == player), None):
            own.is_leaving = False
            return
        if reason := self.why_no_seat(player):
            raise Refused(reason)
        if self._has_name(name):
            raise NameInUse
        before = next((seat for seat in self.former if seat.player == player), None)
        self.former = [seat for seat in self.former if seat is not before]
        self._add(replace(before or RoomSeat(0, name, player), name=name, misses=0))

    def move_seat(self, seat: RoomSeat, player: ObjectId) -> None:
        """To its player's other browser. The link that did it stops working."""
        if any(other.player == player for other in (*self.seats, *self.former)):
            raise Refused("This browser has had a seat here, so it can't take another's chips.")
        seat.player, seat.key, seat.misses = player, new_key(), 0
        if self.deal and self.is_in_round and seat.box is not None:
            self.deal.stakes[seat.box].player = player

    def add_bot(self) -> None:
        if reason := self.why_no_seat(None):
            raise Refused(reason)
        free = (name for n in range(1, 99) if not self._has_name(name := f"Bot {n}"))
        self._add(RoomSeat(0, next(free), is_bot=True))

    def fill_with_bots(self) -> None:
        self.add_bot()
        while not self.why_no_seat(None):
            self.add_bot()

    def leave(self, seat: RoomSeat) -> None:
        """In mid-round the seat stays until it has stood and been paid."""
        if self.is_in_round and seat.box is not None:
            seat.is_leaving = True
            return
        self.seats.remove(seat)
        if seat.is_remembered:
            gone = replace(seat, bet=None, seed="", box=None, is_leaving=False)
            self.former = [gone, *self.former][:_MOST_FORMER]

    def change_rules(self, rules: Rules) -> None:
        if self.is_in_round or (self.is_in_match and self.phase is not Phase.FINISHED):
            raise Refused("Rules change only between rounds, and not during a match.")
        if len(self.seats) > rules.most_seats:
            raise Refused(f"That game seats only {rules.most_seats}. Remove some seats first.")
        self.rules, self.deadline = replace(rules, name=ROOM.name), None
        # Bets and seeds, with any on their way, were for another game.
        self.next_seed = shoes.new_seed()
        for seat in self.seats:
            seat.bet, seat.seed = None, ""
            seat.step += seat.number != self.host
        self.retire_shoe()

    def finish(self) -> None:
        if not self.finishers:
            for seat in self.seats:
                seat.result = {}
        self.retire_shoe()

    def rematch(self) -> None:
        if self.phase is not Phase.FINISHED:
            raise Refused("The match isn't over.")
        self.dealt, self.former = 0, []
        for seat in self.seats:
            seat.chips, seat.rounds, seat.staked, seat.box = STARTING_CHIPS, [], 0, None
            seat.result = None

    def retire_shoe(self) -> None:
        if self.live_shoe:
            self.shoe = replace(self.live_shoe, retired=True)
            self.owed.append("seed")

    def choose_host(self) -> None:
        """The host stays while they are present. Otherwise it is the next person who is."""
        people = [seat for seat in self.seats if not (seat.is_bot or seat.is_leaving)]
        from_host = sorted(people, key=lambda s: (s.is_away, s.number < (self.host or 0), s.number))
        self.host = from_host[0].number if people else None

    def _has_name(self, name: str) -> bool:
        return any(names.fold(seat.name) == names.fold(name) for seat in self.seats)

    def _add(self, seat: RoomSeat) -> None:
        taken = {other.number for other in self.seats}
        seat.number = min(set(range(len(taken) + 1)) - taken)
        self.seats = sorted([*self.seats, seat], key=lambda each: each.number)
