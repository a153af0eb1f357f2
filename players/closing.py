"""Finish with a closed game: a guest's at a sign-in or at its expiry, or a deleted account's.

The closed session is an outbox. Each step here is idempotent, and the session is deleted last, so
any number of workers may do them, and start again after a crash. Its chips go to no one.
"""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from bson import ObjectId

from blackjack.rules import TABLES, Action
from game import records
from game.seat import Seat
from players import users
from players.models import Account, Game
from scores.models import Checkpoint, Round

# Other apps add to this, to drop what they keep for a player, or give it to the heir if there is
# one. Each must be idempotent.
ON_CLOSE: list[Callable[[ObjectId, ObjectId | None], None]] = []
# Set when a request may have left work for `finish_all`.
unfinished = threading.Event()
# Few enough for one write within a request's time limit.
_BATCH = 500
# A player is waiting.
_REQUEST_SECONDS = 1
_PASSIVE_FIRST = (Action.DECLINE, Action.STAY, Action.HIT)


def finish_all() -> None:
    """Expired sessions are closed one at a time, so that a merge never waits behind many."""
    while True:
        for player in Game.objects.closed():
            finish(player)
        if not Game.objects.close_expired():
            return


def begin(player: ObjectId) -> None:
    """For a request. The background job does what a long history, or an outage, leaves undone."""
    try:
        finish(player, _REQUEST_SECONDS)
    finally:
        unfinished.set()


def finish(player: ObjectId, seconds: float = math.inf) -> None:
    deadline = time.monotonic() + seconds
    if not (game := Game.objects.find_durable({"_id": player, "closed": True})):
        return
    if user := game.get("owner"):
        users.delete(user)
        Game.objects.end_logins(user)
        Account.objects.filter(pk=player).delete()
    for name in TABLES.keys() & game["seats"].keys():
        _leave(player, Seat.load(TABLES[name], game["seats"][name]))
    heir = game["heir"]
    if not _hand_over(player, heir, deadline):
        return
    if heir and not Game.objects.with_owner(heir):  # It was deleted meanwhile.
        _hand_over(heir, None, math.inf)
    Game.objects.collection.delete_one({"_id": player})


def _hand_over(player: ObjectId, heir: ObjectId | None, deadline: float) -> bool:
    """False if time ran out."""
    while Round.objects.hand_over(player, heir, _BATCH):
        if time.monotonic() > deadline:
            return False
    Checkpoint.objects.filter(pk=player).delete()
    for hand_over in ON_CLOSE:
        hand_over(player, heir)
    return True


def _leave(player: ObjectId, seat: Seat) -> None:
    """Stand on a live hand, so that its result counts, and reveal the shoe's seed."""
    if not seat.round:
        return
    chosen = len(seat.round.actions)
    while not seat.round.over:
        seat = seat.move(next(action for action in _PASSIVE_FIRST if action in seat.legal))
        assert seat.round
    if "round" in seat.owed:
        record = records.record(player, seat)
        record.automatic = list(range(chosen, len(record.actions)))
        Round.objects.store(record)
    assert seat.shoe
    if proof := replace(seat.shoe, retired=True).proof:
        Round.objects.reveal(str(proof["commitment"]), str(proof["server_seed"]))
