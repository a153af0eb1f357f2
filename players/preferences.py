"""A player's settings: in their account when they are signed in, and in cookies for a guest.

A guest's speed and sound stay in the browser, until the form that signs them up or in sends them.
"""

import re

from bson import ObjectId
from django.http import HttpRequest, HttpResponse

from game.models import Session
from game.sessions import set_cookie
from players.logins import login_of

NAMES = ("coach", "standard", "speed", "sound", "count", "checks", "nodepth", "nototals", "ramp")


def is_valid(value: str) -> bool:
    """A word, or numbers with hyphens between. Each reader has a default for any other."""
    return bool(re.fullmatch(r"[A-Za-z]{1,16}|[0-9]{1,3}(-[0-9]{1,3}){1,15}", value))


def chosen(request: HttpRequest) -> dict[str, str]:
    if (login := login_of(request)).is_signed_in:
        return login.preferences
    return {name: value for name in NAMES if is_valid(value := request.COOKIES.get(name, ""))}


def of_guest(request: HttpRequest) -> dict[str, str]:
    """What a sign-up or a sign-in brings along."""
    sent = {name: value for name in NAMES if is_valid(value := request.POST.get(name, ""))}
    return {} if login_of(request).is_signed_in else chosen(request) | sent


def choose(request: HttpRequest, name: str, value: str) -> None:
    """It holds for the rest of this request. For later ones, pass the answer to `remembering`."""
    if (login := login_of(request)).is_signed_in:
        login.preferences[name] = value
        change = {"$set": {f"preferences.{name}": value}}
        Session.objects.collection.update_one({"_id": login.session.player}, change)
    else:
        request.COOKIES[name] = value


def remembering(request: HttpRequest, response: HttpResponse, name: str) -> HttpResponse:
    if not login_of(request).is_signed_in:
        set_cookie(response, name, request.COOKIES[name])
    return response


def fill_in(player: ObjectId, values: dict[str, str]) -> None:
    """Those that the account hasn't set."""
    both = {"$mergeObjects": [{"$literal": values}, "$preferences"]}
    Session.objects.collection.update_one({"_id": player}, [{"$set": {"preferences": both}}])
