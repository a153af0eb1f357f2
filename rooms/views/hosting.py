"""What only a room's host can do."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from common.forms import valid
from common.http import route
from common.limits import ACTIONS
from game.forms import StepForm
from game.house_form import RulesForm
from game.sessions import session_of
from rooms import services
from rooms.forms import SeatForm
from rooms.room import Refused, Room
from rooms.views.answers import after_change, in_room


@route(post=ACTIONS)
@in_room
def add_bot(request: HttpRequest, code: str) -> HttpResponse:
    """With `fill`, in every free seat."""
    return _as_host(request, code, Room.fill_with_bots if "fill" in request.POST else Room.add_bot)


@route(post=ACTIONS)
@in_room
def remove(request: HttpRequest, code: str) -> HttpResponse:
    def edit(room: Room) -> None:
        number = valid(SeatForm(request.POST))["seat"]
        if not (seat := next((each for each in room.seats if each.number == number), None)):
            raise Refused("Nobody has that seat.")
        seat.step += seat.number != room.host
        room.leave(seat)

    return _as_host(request, code, edit)


@route(post=ACTIONS)
@in_room
def rules(request: HttpRequest, code: str) -> HttpResponse:
    return _as_host(
        request, code, lambda room: room.change_rules(valid(RulesForm(request.POST))["rules"])
    )


@route(post=ACTIONS)
@in_room
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    return _as_host(request, code, Room.rematch)


def _as_host(request: HttpRequest, code: str, edit: Callable[[Room], None]) -> HttpResponse:
    player = session_of(request).player

    def checked(room: Room) -> None:
        if not (seat := room.seat_of(player)) or seat.number != room.host:
            raise services.NotHost
        services.own_seat(room, player, valid(StepForm(request.POST))["step"]).step += 1
        edit(room)

    return after_change(request, services.change(code, checked))
