"""Answer with a room: as JSON, as the whole page, or as the part that the page's script swaps."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from coach.advice import table as coach
from coach.advice.settings import settings_of
from coach.strategy.ramps import in_short
from common.http import is_fetch, shared_url, state_json, wants_json
from game import buttons, house_wording
from game import pages as table_pages
from game.sessions import session_of
from rooms import services
from rooms.forms import USUAL_SECONDS
from rooms.room import Room
from rooms.seat import RoomSeat
from rooms.state import State, public

_SHARED = "rooms/shared.html"


def room(
    request: HttpRequest, room: Room, *, status: int = 200, error: str = "", **extra: Any
) -> HttpResponse:
    """`extra` adds to the context, or overrides it."""
    player = session_of(request).player
    state, seat = public(room, player, timezone.now().timestamp()), room.seat_of(player)
    if wants_json(request):
        return state_json(state.as_json(), status, error)
    here, size = reverse("room", args=[room.code]), room.rules.shoe_size
    key = "" if seat else request.GET.get("key", "")
    context = {
        "state": state,
        "address": here,
        "invitation": invitation(request, room.code),
        "about": house_wording.about(room.rules),
        "games": house_wording.GAMES,
        "betting": True,
        "between_rounds": not room.is_in_round,
        "error": error,
        "settings": settings_of(request),
        "shoe_size": size,
        "discards": size - state.cards_left,
        "is_local": not room.shoe or room.shoe.source == "local",
        "proof": json.dumps(state.shuffle) if state.shuffle.get("server_seed") else "",
        "why_no_seat": room.why_no_seat(player),
        "name": request.POST.get("name", ""),
        "moving": next(
            ({"name": s.name, "key": key} for s in room.seats if key and s.has_key(key)), None
        ),
        **(_seated(request, room, seat, state, here) if seat else {}),
        **extra,
    }
    if is_fetch(request):  # With no request, its forms get no CSRF token: the script sends one.
        return HttpResponse(render_to_string(_SHARED, context), status=status)
    return render(request, "rooms/room.html", context | {"felt": _SHARED}, status=status)


def lobby(request: HttpRequest, *, status: int = 200, **extra: str) -> HttpResponse:
    typed = {"seconds": str(USUAL_SECONDS)} | request.POST.dict()
    context: dict[str, Any] = {"rules": session_of(request).game, "typed": typed, **extra}
    context |= {"lengths": ("10", "20", "50"), "clocks": ("15", "30", "60", "0")}
    return render(request, "rooms/lobby.html", context, status=status)


def invitation(request: HttpRequest, code: str) -> str:
    return shared_url(request, reverse("room", args=[code]))


def _seated(
    request: HttpRequest, room: Room, seat: RoomSeat, state: State, here: str
) -> dict[str, Any]:
    assert state.own
    solo, shown = services.as_solo(room, seat.box), state.own.round
    # A player who is alone with bots is practising, so their ramp takes the standings' place.
    is_practice = not room.rounds and 0 < sum(s.is_bot for s in room.seats) == len(room.seats) - 1
    ramp = settings_of(request).ramp if is_practice else None
    last = shown.bet if shown.hands or not ramp else ramp.lowest
    context: dict[str, Any] = {
        "ramp": ramp and in_short(ramp),
        "round": shown,
        "seat_key": seat.key,
        "buttons": buttons.at_table(solo, shown, here) if room.is_in_round and shown.hands else (),
        **table_pages.bet_fields(seat.chips, last, request.POST.dict()),
    }
    if room.rounds:
        return context
    return context | coach.context(request, solo, is_dealt_in=seat.box is not None)
