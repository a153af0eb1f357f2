"""What the coach adds to a table's page. Its templates in `table/` fill the game's blocks."""

import zlib
from functools import partial
from typing import Any

from django.http import HttpRequest

from coach.counting import settings_of
from coach.forms import game_query
from coach.standard import chosen_standard
from game import decisions
from game.seat import Seat
from players import preferences

_CHECK_EVERY = 4


def context(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {
        "coach": preferences.chosen(request).get("coach") == "on",
        "standard": chosen_standard(request),
        "last_decision": partial(decisions.last, seat),
        "last_was_hinted": bool(seat.round and len(seat.round.actions) - 1 in seat.hinted),
        "game": game_query(seat.rules),
        **(_counting(request, seat) if seat.rules.betting else {}),
    }


def _counting(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    settings = settings_of(request)
    is_between = seat.round and seat.round.over and seat.live_shoe
    # By the round's id, so that a player can't tell when one is coming.
    is_due = settings.checks and is_between and zlib.crc32(seat.round_id.binary) % _CHECK_EVERY == 0
    return {"counting": settings, "count": partial(decisions.count, seat), "check_is_due": is_due}
