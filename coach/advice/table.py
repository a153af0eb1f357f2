"""The coach's part of a table's page. What the player has switched off isn't worked out."""

import zlib
from typing import Any

from django.http import HttpRequest

from coach.advice import decisions
from coach.advice.advice import Advice
from coach.advice.count_settings import count_settings
from coach.advice.judges import advise
from coach.advice.standard import Standard, chosen_standard
from coach.game_form import game_query
from common import heavy
from game.seat import Seat
from players import preferences

_CHECK_EVERY = 4


def context(request: HttpRequest, seat: Seat, *, game_over: bool) -> dict[str, Any]:
    is_on, standard = preferences.chosen(request).get("coach") == "on", chosen_standard(request)
    return {
        "coach": is_on,
        "standard": standard,
        "advice": _on_last_move(seat, standard) if is_on else None,
        "hint": None,
        "game": game_query(seat.rules),
        **(_counting(request, seat, game_over) if seat.rules.betting else {}),
    }


def _on_last_move(seat: Seat, standard: Standard) -> Advice | None:
    if seat.round and seat.round.actions:
        *earlier, chosen = seat.round.actions
        hinted = len(earlier) in seat.hinted
        with heavy.optional():  # The move is made, so the player must see it.
            return advise(decisions.last(seat), standard, chosen, hinted=hinted)
    return None


def _counting(request: HttpRequest, seat: Seat, game_over: bool) -> dict[str, Any]:
    settings = count_settings(request)
    # By the round's id, so that a player can't tell when a spot check is coming.
    is_due = zlib.crc32(seat.round_id.binary) % _CHECK_EVERY == 0
    return {
        "counting": settings,
        "count": None if settings.count == "off" else decisions.count(seat),
        "is_asking": settings.checks and is_due and game_over and seat.live_shoe is not None,
    }
