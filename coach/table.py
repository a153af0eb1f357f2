"""What the coach adds to a table's page. Its templates in `table/` fill the game's blocks."""

from functools import partial
from typing import Any

from django.http import HttpRequest

from coach.forms import game_query
from coach.standard import chosen_standard
from game import decisions
from game.seat import Seat
from players import preferences


def context(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {
        "coach": preferences.chosen(request).get("coach") == "on",
        "standard": chosen_standard(request),
        "last_decision": partial(decisions.last, seat),
        "last_was_hinted": bool(seat.round and len(seat.round.actions) - 1 in seat.hinted),
        "game": game_query(seat.rules),
    }
