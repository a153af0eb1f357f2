"""What the coach adds to a table's page. Its templates in `table/` fill the game's blocks."""

from functools import partial
from typing import Any

from django.http import HttpRequest

from game import decisions
from game.seat import Seat


def context(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {
        "coach": request.COOKIES.get("coach") == "on",
        "last_decision": partial(decisions.last, seat),
    }
