"""Tells every worker that a room has changed, through a capped collection that they tail.

It is only a hint. `changes` also looks at the rooms themselves, so a missed one costs a second.
"""

import contextlib
import time
from collections.abc import Callable, Iterator

from pymongo import CursorType, WriteConcern
from pymongo.errors import PyMongoError

from common.mongo import collection
from rooms.models import StoredRoom

_NAME = "rooms_wakeup"
_LOOK_SECONDS = 1
# As the version of a room that is gone, which no waiter has seen.
_GONE = 2**63


def send(code: str, version: int) -> None:
    with contextlib.suppress(PyMongoError):
        wakeups = collection(_NAME).with_options(write_concern=WriteConcern(w=0))
        wakeups.insert_one({"room": code, "version": version})


def changes(watched: Callable[[], list[str] | None]) -> Iterator[tuple[str, int]]:
    """Rooms and their versions, until `watched` gives None in place of the codes waited for."""
    cursor = None
    while (codes := watched()) is not None:
        versions = StoredRoom.objects.versions(codes) if codes else {}
        yield from ((code, versions.get(code, _GONE)) for code in codes)
        if not (cursor and cursor.alive):
            cursor = collection(_NAME).find(cursor_type=CursorType.TAILABLE_AWAIT)
            cursor.max_await_time_ms(500 * _LOOK_SECONDS)
        until = time.monotonic() + _LOOK_SECONDS
        while (left := until - time.monotonic()) > 0:
            if not cursor.alive:
                time.sleep(left)
            elif wakeup := next(cursor, None):
                yield wakeup["room"], wakeup["version"]
    if cursor:
        cursor.close()
