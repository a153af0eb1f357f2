"""Finish with a closed game: a guest's at a sign-in, or a deleted account's.

The closed session is an outbox. Each step here is idempotent, and the session is deleted last, so
any number of workers may do them, and start again after a crash. Its chips go to no one.
"""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from bson import ObjectId

from game import records
from game.engine.rules import TABLES, Action
from game.seat import Seat
from players import users
from players.models import Account, Game
from scores.models import Checkpoint, Round

# Other apps add to this, to drop what they keep for a player, or give it to the heir if there is
# one. Each must be idempotent.
ON_CLOSE: list[Callable[[ObjectId, ObjectId | None], None]] = []
# Few enough for one write within a request's time limit.
_BATCH = 500
_PASSIVE_FIRST = (Action.DECLINE, Action.STAY, Action.HIT)


def finish_all() -> None:
    for player in Game.objects.closed():
        finish(player)


def finish(player: ObjectId, seconds: float = math.inf) -> None:
    """If time runs out, `finish_all` does the rest."""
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
    while Round.objects.hand_over(player, heir, _BATCH):
        if time.monotonic() > deadline:
            return
    if heir and not Game.objects.with_owner(heir):  # It was deleted meanwhile.
        while Round.objects.hand_over(heir, None, _BATCH):
            pass
        heir = None
    Checkpoint.objects.filter(pk=player).delete()
    for hand_over in ON_CLOSE:
        hand_over(player, heir)
    Game.objects.collection.delete_one({"_id": player})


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
