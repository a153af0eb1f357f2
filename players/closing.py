"""Finish with a closed session: a guest's at a sign-in or at its expiry, or a deleted account's.

The closed session is an outbox. Each step here is idempotent, and the session is deleted last, so
any number of workers may do them, and start again after a crash. Its chips go to no one.
"""

import math
import threading
import time

from bson import ObjectId
from django.conf import settings
from django.utils.module_loading import import_string

from game import services
from game.models import Session
from players import logins, ownership, users
from players.models import Account
from scores.models import Checkpoint, Round

# Set when a request may have left work for `finish_all`.
unfinished = threading.Event()
# Few enough for one write within a request's time limit.
_BATCH = 500
# A player is waiting.
_REQUEST_SECONDS = 1


def finish_all() -> None:
    """Expired sessions are closed one at a time, so that a merge never waits behind many."""
    while True:
        for player in ownership.closed():
            finish(player)
        if not ownership.close_expired():
            return


def begin(player: ObjectId) -> None:
    """For a request. The background job does what a long history, or an outage, leaves undone."""
    try:
        finish(player, _REQUEST_SECONDS)
    finally:
        unfinished.set()


def finish(player: ObjectId, seconds: float = math.inf) -> None:
    deadline = time.monotonic() + seconds
    if not (session := Session.objects.find_durable({"_id": player, "closed": True})):
        return
    if user := session.get("owner"):
        users.delete(user)
        logins.end_all(user)
        Account.objects.filter(pk=player).delete()
    services.leave(player=player, seats=session["seats"])
    heir = session["heir"]
    if not _hand_over(player, heir, deadline):
        return
    if heir and not ownership.with_owner(heir):  # It was deleted meanwhile.
        _hand_over(heir, None, math.inf)
    Session.objects.collection.delete_one({"_id": player})


def _hand_over(player: ObjectId, heir: ObjectId | None, deadline: float) -> bool:
    """False if time ran out."""
    while Round.objects.hand_over(player, heir, _BATCH):
        if time.monotonic() > deadline:
            return False
    Checkpoint.objects.filter(pk=player).delete()
    for path in settings.ON_SESSION_CLOSE:
        import_string(path)(player, heir)
    return True
