"""Watching a room, sitting down in it, and playing."""

import math

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone

from blackjack.shuffle import commitment
from common import waiting
from common.forms import valid
from common.http import route, see, wants_page
from common.limits import ACTIONS, UNLIMITED
from game.forms import DealForm, MoveForm
from game.services import OTHER_GAME
from game.sessions import session_of
from rooms import play, results, services
from rooms.forms import NameForm, SinceForm
from rooms.models import StoredRoom
from rooms.room import BET, PASS_ROUND, NameInUse, Refused, Room
from rooms.views import pages
from rooms.views.answers import after_change, in_room, still_open

_NAME_IN_USE = (
    "Someone here has that name. If it is you in another browser, open Room there and choose "
    "“Move my seat”, or ask the host to remove that seat."
)


@route(get=UNLIMITED)
@in_room
def room(request: HttpRequest, code: str) -> HttpResponse:
    """It seats nobody, and opens no session, so a link's preview leaves no trace."""
    if (
        wants_page(request)
        and request.resolver_match
        and request.resolver_match.kwargs["code"] != code
    ):
        return see("room", services.current(code).code)
    if "since" in request.GET:
        version = _version_after(request, code, valid(SinceForm(request.GET))["since"])
    else:
        version = None
        get_token(request)  # Its cookie would keep a long poll's answer from being shared.
    return pages.room(request, results.graded(still_open(services.current(code, version))))


@route(post=ACTIONS)
@in_room
def sit(request: HttpRequest, code: str) -> HttpResponse:
    """With a seat's `key` in place of a name, that seat moves to this browser."""
    session, key = session_of(request), request.POST.get("key", "")
    if (found := still_open(services.current(code))).seat_of(session.player):
        return after_change(request, found)
    name = "" if key else valid(NameForm(request.POST))["name"]
    session.keep()
    player = session.open()

    def edit(room: Room) -> None:
        still_open(room)
        if not key:
            return room.sit(player, name)
        if not (seat := next((each for each in room.seats if each.has_key(key)), None)):
            raise Refused("That link has been used, or its seat has left.")
        return room.move_seat(seat, player)

    try:
        return after_change(request, services.change(code, edit))
    except NameInUse:
        raise ValidationError(_NAME_IN_USE) from None


@route(post=ACTIONS)
@in_room
def move(request: HttpRequest, code: str, move: str) -> HttpResponse:
    seen, player = valid(MoveForm(request.POST)), session_of(request).player

    def edit(room: Room) -> None:
        seat = services.own_seat(room, player, seen["step"])
        if reason := room.refusal(seat, move):
            raise Refused(reason)
        if move not in (BET, PASS_ROUND):
            return play.move(room, seat, move)
        if seen["commitment"] not in ("", commitment(room.next_seed)):
            raise Refused(OTHER_GAME)
        sent = valid(DealForm(request.POST, seat.chips if move == BET else None))
        return play.move(room, seat, move, bet=sent.get("bet", 0), seed=sent["player_seed"])

    return after_change(request, services.change(code, edit))


def _version_after(request: HttpRequest, code: str, since: int) -> int | None:
    """Waits for something to answer with: a change, a move that is due, or the end of the time."""
    if news := request.META.get(waiting.NEWS_KEY):
        return int(news)
    while stored := StoredRoom.objects.peek(code):
        left = (stored["state"]["deadline"] or math.inf) - timezone.now().timestamp()
        if (
            stored["version"] > since
            or left <= 0
            or not waiting.for_change(request, code, since, left)
        ):
            return int(stored["version"])
    return None
