"""Every change to a seat."""

import contextlib
from dataclasses import replace

from bson import ObjectId

from blackjack import house_rules, shuffle
from blackjack.rules import CUSTOM, TABLES, Rules
from common.mongo import Document
from game import records
from game.models import Session
from game.seat import DEAL, NEW_SHOE, Seat
from game.sessions import GameSession
from scores.models import Round

MOVED_ON = "The table has moved on, perhaps in another tab. This is its current state."
EXPIRED = "Your session has expired, or you were signed out, so this is a fresh table."
OTHER_GAME = "This page was out of date, so nothing was played. Here is the table as it is now."


class Conflict(Exception):
    """The move changed nothing."""


def sit(*, session: GameSession, rules: Rules) -> Seat:
    """The seat, safe to show: it is durably stored, and so is its finished round."""
    found = session.seat(rules)
    assert session.player
    return _settled_seat(session.player, rules) or found


def seat_for(
    *,
    session: GameSession,
    rules: Rules,
    move: str,
    step: int,
    round: str = "",
    commitment: str = "",
) -> Seat:
    """The seat to make `move` on. It must allow that, and be the one that the player saw."""
    # A new session's commitment isn't the one that the player saw, even at step 0.
    if session.player is None and (step or session.keys):
        raise Conflict(EXPIRED)
    seat = session.seat(rules)
    if seat.owed:
        seat = sit(session=session, rules=rules)
    if step != seat.step:
        raise Conflict(MOVED_ON)
    # After a sign-in in another tab, the same step can be another game's.
    if round not in ("", str(seat.round_id)):
        raise Conflict(OTHER_GAME)
    if reason := seat.refusal(move):
        raise Conflict(reason)
    if move == DEAL and commitment not in ("", shuffle.commitment(seat.next_seed)):
        raise Conflict(OTHER_GAME)
    return seat


def play(*, player: ObjectId, seat: Seat, moved: Seat) -> Seat:
    """Store the seat as a move has left it, unless another move on `seat` came first."""
    if not Session.objects.move_seat(player, seat.rules.name, seat.step, moved.dump()):
        raise Conflict(MOVED_ON)
    return _settle(player, moved)


def leave(*, player: ObjectId, seats: Document) -> None:
    """Finish a closed session's rounds. Its seats can't change, so a repeat gives the same ones."""
    for name, rules in TABLES.items():
        if name in seats:
            _settle(player, Seat.load(rules, seats[name]).leave())


def pick_game(*, session: GameSession, rules: Rules) -> None:
    session.pick(rules)
    _deal_at_custom(session.open(), rules)


def inherit_game(*, player: ObjectId, rules: Rules) -> None:
    """A guest's, for an account that has picked none."""
    if Session.objects.set_first_game(player, house_rules.to_fields(rules)):
        _deal_at_custom(player, rules)


def note_hint(*, session: GameSession, seat: Seat) -> None:
    """The decision that is open will count neither for nor against the player."""
    assert session.player and seat.round  # noqa: PT018
    Session.objects.note_hint(session.player, seat.rules.name, seat.step, len(seat.round.actions))


def settle_all() -> None:
    """Empty the outboxes that crashes left, for players who may never return."""
    for rules in TABLES.values():
        for player in Session.objects.owing(rules.name):
            _settled_seat(player, rules)


def _deal_at_custom(player: ObjectId, rules: Rules) -> None:
    """A live round is left alone. Once it is over, the table offers the change."""
    Session.objects.add_seat(player, CUSTOM.name, Seat.new(CUSTOM).dump())
    seat = _settled_seat(player, CUSTOM)
    if seat and seat.rules != rules and not seat.refusal(NEW_SHOE):
        with contextlib.suppress(Conflict):
            play(player=player, seat=seat, moved=seat.change_rules(rules))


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
