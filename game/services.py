"""Every change to a game. A player's moves all go through `play`."""

from collections.abc import Callable
from dataclasses import replace

from bson import ObjectId

from blackjack.round import IllegalAction
from blackjack.rules import CUSTOM, TABLES, Rules
from game import records
from game.models import Session
from game.seat import NEW_SHOE, Seat
from game.sessions import SessionStore
from scores.models import Round

MOVED_ON = "The table has moved on, perhaps in another tab. This is its current state."
EXPIRED = "Your session has expired, or you were signed out, so this is a fresh table."


class Conflict(Exception):
    """The move changed nothing. `seat` is the current one."""

    def __init__(self, message: str, seat: Seat) -> None:
        super().__init__(message)
        self.seat = seat


def sit(*, session: SessionStore, rules: Rules) -> Seat:
    """The seat, safe to show: it is durably stored, and so is its finished round."""
    found = session.seat(rules)
    assert session.player
    return _settled_seat(session.player, rules) or found


def play(*, session: SessionStore, rules: Rules, step: int, move: Callable[[Seat], Seat]) -> Seat:
    """Make a move on the seat that the player saw at `step`."""

    def conflict(message: str) -> Conflict:
        return Conflict(message, sit(session=session, rules=rules))

    # A new session's commitment isn't the one that the player saw, even at step 0.
    if session.player is None and (step or session.keys):
        raise conflict(EXPIRED)
    seat = session.seat(rules)
    if seat.owed:
        seat = sit(session=session, rules=rules)
    if step != seat.step:
        raise conflict(MOVED_ON)
    try:
        moved = move(seat)
    except IllegalAction as error:
        raise conflict(str(error)) from None
    assert session.player
    if not Session.objects.move_seat(session.player, rules.name, step, moved.dump()):
        raise conflict(MOVED_ON)
    return _settle(session.player, moved)


def offer_rules(*, player: ObjectId, rules: Rules) -> None:
    """Give them to a Custom table that has no rules of its own and no round in play."""
    if rules == CUSTOM:
        return
    Session.objects.add_seat(player, CUSTOM.name, Seat.new(CUSTOM).dump())
    seat = _settled_seat(player, CUSTOM)
    if seat and seat.rules == CUSTOM and not seat.refusal(NEW_SHOE):
        moved = seat.change_rules(rules)
        if Session.objects.move_seat(player, CUSTOM.name, seat.step, moved.dump()):
            _settle(player, moved)


def note_hint(*, session: SessionStore, seat: Seat) -> None:
    """The decision that is open will count neither for nor against the player."""
    assert session.player and seat.round  # noqa: PT018
    Session.objects.note_hint(session.player, seat.rules.name, seat.step, len(seat.round.actions))


def settle_all() -> None:
    """Empty the outboxes that crashes left, for players who may never return."""
    for rules in TABLES.values():
        for player in Session.objects.owing(rules.name):
            _settled_seat(player, rules)


def _settled_seat(player: ObjectId, rules: Rules) -> Seat | None:
    stored = Session.objects.read_seat(player, rules.name)
    return _settle(player, Seat.load(rules, stored)) if stored else None


def _settle(player: ObjectId, seat: Seat) -> Seat:
    """Make the writes in the seat's outbox. No seat is shown or changed before this.

    After a crash between the seat's write and these, `settle_all` or the player's next request
    does them. Each is idempotent.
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
