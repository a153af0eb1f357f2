"""The coach's part of a table's page. What the player has switched off isn't worked out."""

from typing import Any

from django.http import HttpRequest

from coach.advice import decisions, spot_checks
from coach.advice.advice import Advice
from coach.advice.judges import advise
from coach.advice.settings import Settings, settings_of
from coach.advice.standard import Standard
from common import heavy
from game.seat import Seat


def context(request: HttpRequest, seat: Seat, *, is_dealt_in: bool = True) -> dict[str, Any]:
    """One who only watched the round in a room still has the count."""
    settings = settings_of(request)
    return {
        "settings": settings,
        "advice": _on_last_move(seat, settings.standard)
        if settings.coach and is_dealt_in
        else None,
        "hint": None,
        **(_counting(seat, settings, is_dealt_in) if seat.rules.betting else {}),
    }


def _on_last_move(seat: Seat, standard: Standard) -> Advice | None:
    if seat.round and seat.round.actions:
        *earlier, chosen = seat.round.actions
        hinted = len(earlier) in seat.hinted
        if len(earlier) in seat.automatic:
            return None
        with heavy.optional():  # The move is made, so the player must see it.
            return advise(decisions.last(seat), standard, chosen, hinted=hinted)
    return None


def _counting(seat: Seat, settings: Settings, is_dealt_in: bool) -> dict[str, Any]:
    is_due = settings.checks and is_dealt_in and spot_checks.is_due(seat)
    check = spot_checks.answered(seat) if is_due else {}
    return {
        "count": decisions.count(seat) if check or settings.count != "off" else None,
        "is_asking": is_due and not check,
        "check": check,
    }
