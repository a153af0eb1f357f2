"""The hint and the count in a room. They are as at a table, and a match has neither."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from coach.advice import decisions, spot_checks
from coach.advice.judges import advise
from coach.advice.settings import settings_of
from common.http import route, wants_page
from common.limits import ACTIONS, HINTS
from game.sessions import session_of
from rooms import services
from rooms.room import Refused, Room
from rooms.views import pages
from rooms.views.answers import after_change, in_room, still_open


@route(get=HINTS, errors="json")
@in_room
def hint(request: HttpRequest, code: str) -> HttpResponse:
    room, player = _open_game(code), session_of(request).player
    seat = room.seat_of(player)
    view = seat and room.view(seat)
    if not (seat and view and (decision := decisions.current(services.as_solo(room, seat.box)))):
        raise Refused("There is no decision open to give a hint on.")
    advice = advise(decision, settings_of(request).standard, bet=view.bet)
    room = services.note_hint(code, player, seat.step)
    return (
        pages.room(request, room, hint=advice)
        if wants_page(request)
        else JsonResponse(advice.as_json())
    )


@route(get=HINTS, post=ACTIONS, errors="json")
@in_room
def count(request: HttpRequest, code: str) -> HttpResponse:
    """A POST answers a spot check."""
    room = _open_game(code)
    seat = room.seat_of(session_of(request).player)
    solo = services.as_solo(room, seat.box if seat else None)
    if request.method != "POST":
        now = decisions.count(solo)
        return JsonResponse({"running": now.running, "true": now.exact})
    if not (form := spot_checks.AnswerForm(request.POST)).is_valid():
        return pages.room(request, room, status=400, check_error=True)
    if seat and seat.box is not None and form.cleaned_data["step"] == seat.step:
        spot_checks.answer(solo, form.cleaned_data["said"])
    return after_change(request, room)


def _open_game(code: str) -> Room:
    if (room := still_open(services.current(code))).rounds:
        raise Refused("A match has no hint, and no count.")
    return room
