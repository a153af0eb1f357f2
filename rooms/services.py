"""Every change to a room. Each is one compare-and-swap, tried again if another came first."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from bson import ObjectId
from django.utils import timezone

from blackjack import round as engine
from blackjack.odds.decision import Decision
from blackjack.rules import ROOM, Action, Rules
from coach.models import StoredChart
from game import records
from game.seat import Seat
from rooms import play, wakeups
from rooms.models import StoredRoom, new_code
from rooms.room import Refused, Room
from rooms.seat import RoomSeat
from scores.models import Round

_MOVED_ON = "The table has moved on. This is its current state."

# Everyone in a room asks for each version, and a durable read is most of an answer's cost.
_shown: dict[str, Room] = {}
_MOST_SHOWN = 300


class NoRoom(Exception):
    pass


class NotHost(Exception):
    pass


def create(*, player: ObjectId, name: str, rules: Rules, seconds: int, rounds: int) -> Room:
    while True:
        room = Room(new_code(), replace(rules, name=ROOM.name), seconds, rounds)
        room.sit(player, name)
        room.choose_host()
        if StoredRoom.objects.store(room):
            return room


def current(code: str, version: int | None = None) -> Room:
    """The room, safe to show: its due moves are made, and it is durably stored with its rounds.

    `version` is the stored one, if the caller has just learned it. Don't change the room.
    """
    if not (room := _shown.get(code)) or room.version != version:
        room = _read(code, durably=True)
        if len(_shown) >= _MOST_SHOWN:
            _shown.clear()
        _shown[code] = room
    return change(code, lambda room: False) if play.is_due(room, _now()) else room


def change(code: str, edit: Callable[[Room], bool | None]) -> Room:
    """`edit` alters the room in place, or returns False to leave it. Due moves are stored first."""
    while True:
        room, now = _read(code), _now()
        is_due = play.is_due(room, now)
        if is_due:
            play.run_clock(room, now)
        elif edit(room) is False:
            return _read(code, durably=True)
        play.advance(room, now, _basic_strategy)
        if StoredRoom.objects.store(room):
            _settle(room)
            wakeups.send(room.code, room.version)
            if not is_due:
                return room


def own_seat(room: Room, player: ObjectId | None, step: int) -> RoomSeat:
    """The seat to move for. It must be as its player saw it."""
    if not (seat := room.seat_of(player)):
        raise Refused("You have no seat here.")
    if seat.step != step:
        raise Refused(_MOVED_ON)
    return seat


def note_hint(code: str, player: ObjectId | None, step: int) -> Room:
    """The decision that is open will count neither for nor against the player."""

    def edit(room: Room) -> bool:
        view = room.view(own_seat(room, player, step))
        assert view and room.deal  # noqa: PT018
        hinted, at = room.deal.stakes[view.own].hinted, len(view.actions)
        if is_new := at not in hinted:
            hinted.append(at)
        return is_new

    return change(code, edit)


def close(code: str) -> None:
    """For good. Hands in play stand, and are paid."""

    def edit(room: Room) -> None:
        room.is_closed = True
        for seat in list(room.seats):
            room.leave(seat)

    change(code, edit)
    change(code, Room.retire_shoe)


def hand_over(player: ObjectId, heir: ObjectId | None) -> None:
    """When a session closes. Its seats go to the heir, or leave."""
    codes = StoredRoom.objects.known_to(player)
    for code in codes:
        with contextlib.suppress(NoRoom):
            change(code, lambda room: _inherit(room, player, heir))
    # Reading those rooms may have stored rounds that were still owed to the player.
    while codes and Round.objects.hand_over(player, heir, len(codes)):
        pass


def settle_all() -> None:
    """Empty the outboxes that crashes left, in rooms that nobody may open again."""
    for code in StoredRoom.objects.owing():
        with contextlib.suppress(NoRoom):
            _read(code)


def as_solo(room: Room, box: int | None) -> Seat:
    """The table as a solo `Seat`, which is what the records and the coach read."""
    seat = Seat(room.rules, room.next_seed, shoe=room.shoe)
    if not (room.deal and room.round):
        return seat
    at = datetime.fromtimestamp(room.deal.played_at, UTC)
    seat = replace(seat, round=room.round, start=room.deal.start, played_at=at)
    if box is None:
        return seat
    stake = room.deal.stakes[box]
    return replace(
        seat,
        round=room.round.seen_from(box),
        round_id=stake.id or room.deal.id,
        hinted=tuple(stake.hinted),
        automatic=tuple(stake.automatic),
    )


def _inherit(room: Room, player: ObjectId, heir: ObjectId | None) -> None:
    has_own = any(seat.player == heir for seat in room.seats)
    keeps = heir if heir and not has_own and all(s.player != heir for s in room.former) else None
    for stake in room.deal.stakes if room.deal else ():
        stake.player = heir if stake.player == player else stake.player
    seated = [seat for seat in room.seats if seat.player == player]
    for seat in (*seated, *(seat for seat in room.former if seat.player == player)):
        seat.player, seat.name = keeps, seat.name if heir else ""
    for seat in () if keeps else seated:
        room.leave(seat)
    room.former = [seat for seat in room.former if seat.is_remembered]


def _read(code: str, *, durably: bool = False) -> Room:
    """No room is shown or changed while it owes a write."""
    if not (room := StoredRoom.objects.read(code, durably=durably)):
        raise NoRoom
    if room.owed and not durably:  # Or a crash could undo a round that has been stored.
        return _read(code, durably=True)
    _settle(room)
    return room


def _settle(room: Room) -> None:
    """Make the writes in the room's outbox. Each is idempotent."""
    if not room.owed:
        return
    assert room.deal and room.shoe  # noqa: PT018
    if "rounds" in room.owed:
        for box, stake in enumerate(room.deal.stakes):
            if stake.id:
                Round.objects.store(records.record(stake.player, as_solo(room, box)))
    if "seed" in room.owed and (proof := room.shoe.proof):
        Round.objects.reveal(str(proof["commitment"]), str(proof["server_seed"]))
    StoredRoom.objects.clear_owed(room)


def _basic_strategy(view: engine.Round) -> Action:
    return StoredChart.objects.chart(view.rules).play(Decision.in_round(view))


def _now() -> float:
    return timezone.now().timestamp()
