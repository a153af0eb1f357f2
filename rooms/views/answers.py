"""What the views of a room share: finding it, refusing, and answering with its state."""

import functools
import re
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from common import limits
from common.http import View, after_write, is_fetch, problem, wants_json
from game.sessions import session_of
from rooms import services
from rooms.models import StoredRoom
from rooms.room import Refused, Room
from rooms.views import pages

_NO_ROOM = (
    "No room has that code. Check it for a slip. A room also ends 30 days after its last round."
)


class Closed(Exception):
    pass


def plain_code(typed: str) -> str:
    """As it is stored, from how it is read out."""
    return re.sub(r"[\W_]", "", typed).lower()[:20]


def in_room(view: View) -> View:
    """Answers each way that a request can be refused, with the room as it is now."""

    @functools.wraps(view)
    def answered(request: HttpRequest, code: str, **kwargs: Any) -> Any:
        code = plain_code(code)
        # Or one who guesses could still tell a right code from a wrong one.
        if limits.is_spent(request, limits.WRONG_CODES) and not _has_sat(request, code):
            limits.spend(request, limits.WRONG_CODES)
        try:
            try:
                return view(request, code, **kwargs)
            except ValidationError as error:
                status, why = 400, error.messages[0]
            except services.NotHost:
                status, why = 403, "Only the host can do that."
            except Refused as refusal:
                status, why = 409, str(refusal)
            return pages.room(request, still_open(services.current(code)), status=status, error=why)
        except services.NoRoom:
            limits.spend(request, limits.WRONG_CODES)
            return _gone(request, code, _NO_ROOM)
        except Closed:
            return _gone(request, code, "The site's owner has closed this room.")

    return answered


def still_open(room: Room) -> Room:
    if room.is_closed:
        raise Closed
    return room


def after_change(request: HttpRequest, room: Room, status: int = 200) -> HttpResponse:
    url = reverse("room", args=[room.code])
    return after_write(request, lambda: pages.room(request, room, status=status), url)


def _has_sat(request: HttpRequest, code: str) -> bool:
    player = session_of(request).player
    return player is not None and code in StoredRoom.objects.known_to(player)


def _gone(request: HttpRequest, code: str, why: str) -> HttpResponse:
    if is_fetch(request) or wants_json(request):
        return problem(request, 404, why)
    return pages.lobby(request, status=404, code=code, code_error=why)
