"""Every change to a game goes through `play`."""

from collections.abc import Callable
from dataclasses import replace

from bson import ObjectId

from game import records
from game.engine.round import IllegalAction
from game.engine.rules import Rules
from game.models import Session
from game.seat import Seat
from game.sessions import SessionStore
from scores.models import Round

MOVED_ON = "The table has moved on, perhaps in another tab. This is how it stands now."
EXPIRED = "Your session has expired, so this is a fresh table."


class Conflict(Exception):
    """The move changed nothing. `seat` is how things stand."""

    def __init__(self, message: str, seat: Seat) -> None:
        super().__init__(message)
        self.seat = seat


def sit(*, session: SessionStore, rules: Rules) -> Seat:
    seat = session.seat(rules)
    assert session.player
    return _settle(session.player, seat)


def play(*, session: SessionStore, rules: Rules, step: int, move: Callable[[Seat], Seat]) -> Seat:
    """Make a move on the seat that the player saw at `step`."""
    # A new session's commitment isn't the one that the player saw, even at step 0.
    expired = session.player is None and (step or session.session_key)
    seat = sit(session=session, rules=rules)
    player = session.player
    assert player
    if expired or step != seat.step:
        raise Conflict(EXPIRED if expired else MOVED_ON, seat)
    try:
        moved = move(seat)
    except IllegalAction as error:
        raise Conflict(str(error), seat) from None
    if Session.objects.move_seat(player, rules.name, step, moved.dump()):
        return _settle(player, moved)
    current = Session.objects.read_seat(player, rules.name)
    raise Conflict(MOVED_ON, _settle(player, Seat.load(rules, current)) if current else seat)


def _settle(player: ObjectId, seat: Seat) -> Seat:
    """Give `scores` what the seat owes it. No seat is shown, or moved on, before this.

    After a crash between the seat's write and these, the player's next request does them.
    Each is safe to repeat.
    """
    if not seat.owed:
        return seat
    assert seat.shoe
    if "round" in seat.owed:
        Round.objects.store(records.record(player, seat))
    if "seed" in seat.owed and (proof := seat.shoe.proof):
        Round.objects.reveal(str(proof["commitment"]), str(proof["server_seed"]))
    Session.objects.clear_owed(player, seat.rules.name, seat.step)
    return replace(seat, owed=())
