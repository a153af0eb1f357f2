"""A player's settings: in their account when they are signed in, and in cookies for a guest.

A guest's speed and sound stay in the browser, until the form that signs them up or in sends them.
"""

import contextlib
import re

from bson import ObjectId
from django.http import HttpRequest, HttpResponse

from blackjack.counting.ramp import SIT_OUTS, STEPS
from blackjack.rules import MAX_BET
from common.forms import word
from game.models import Session
from game.sessions import set_cookie
from players.logins import login_of

NO_RAMP = "none"
_SWITCH = ("off", "on")
# The first of each is the default.
CHOICES = {
    "coach": _SWITCH,
    "standard": ("basic", "hilo", "perfect"),
    "speed": ("Normal", "Slow", "Fast", "Instant"),
    "sound": ("false", "true"),
    "count": ("off", "hidden", "shown"),
    "checks": _SWITCH,
    "nodepth": _SWITCH,
    "nototals": _SWITCH,
    "ramp_sit_out": (NO_RAMP, *map(str, SIT_OUTS)),
}
NAMES = (*CHOICES, "ramp")

_SYNONYMS = {"on": "true", "true": "on", "off": "false", "false": "off", "hi-lo": "hilo"}


class BadSetting(ValueError):
    pass


def clean(name: str, text: str) -> str:
    """The value as it is stored. Every way to set one goes through here."""
    if name == "ramp":
        return _clean_ramp(word(text))
    known = {choice.lower(): choice for choice in CHOICES[name]}
    if value := known.get(word(text)) or known.get(_SYNONYMS.get(word(text), "")):
        return value
    raise BadSetting(f"{name} must be one of {', '.join(CHOICES[name])}.")


def sent(request: HttpRequest) -> dict[str, str]:
    """The settings in a form. A bad one raises `BadSetting`."""
    return {name: clean(name, request.POST[name]) for name in NAMES if name in request.POST}


def chosen(request: HttpRequest) -> dict[str, str]:
    login = login_of(request)
    return _valid(login.preferences if login.is_signed_in else request.COOKIES)


def of_guest(request: HttpRequest) -> dict[str, str]:
    """What a sign-up or a sign-in brings along."""
    return {} if login_of(request).is_signed_in else chosen(request) | _valid(request.POST.dict())


def choose(request: HttpRequest, response: HttpResponse, values: dict[str, str]) -> HttpResponse:
    """Stores clean values, and gives `response` back, with a guest's in its cookies."""
    login = login_of(request)
    if not login.is_signed_in:
        for name, value in values.items():
            set_cookie(response, name, value)
    elif values:
        change = {"$set": {f"preferences.{name}": value for name, value in values.items()}}
        Session.objects.collection.update_one({"_id": login.session.player}, change)
    return response


def fill_in(player: ObjectId, values: dict[str, str]) -> None:
    """Those that the account hasn't set."""
    both = {"$mergeObjects": [{"$literal": values}, "$preferences"]}
    Session.objects.collection.update_one({"_id": player}, [{"$set": {"preferences": both}}])


def _valid(given: dict[str, str]) -> dict[str, str]:
    found = {}
    for name in filter(given.get, NAMES):
        with contextlib.suppress(BadSetting):
            found[name] = clean(name, given[name])
    return found


def _clean_ramp(text: str) -> str:
    if text in (NO_RAMP, "off"):
        return NO_RAMP
    bets = [
        int(bet) if re.fullmatch(r"\d{1,9}", bet) else -1 for bet in re.split(r"[-,;/\s]+", text)
    ]
    if len(bets) != len(STEPS) or min(bets) < 0 or not 1 <= max(bets) <= MAX_BET:
        raise BadSetting(
            f"ramp must be {len(STEPS)} bets from 0 to {MAX_BET}, not all 0, with hyphens between, "
            "or none."
        )
    return "-".join(map(str, bets))
