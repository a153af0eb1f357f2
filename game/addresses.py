"""A page's address names the game that it is about, so that a friend sees the same page."""

import functools
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import reverse

from blackjack import house_rules
from blackjack.house_rules import FIELDS, Fields
from blackjack.rules import CUSTOM, ROOM, Rules
from common.forms import word
from common.http import View, is_fetch, wants_json, wants_page
from game.sessions import session_of


def game_query(rules: Rules) -> Fields:
    """What an address needs to name these rules."""
    return {"table": rules.name} | _open_fields(rules)


def table_url(rules: Rules) -> str:
    """Where one player can play these rules."""
    if rules.name == ROOM.name:
        rules = house_rules.as_game(rules)
    path, fields = reverse("table", args=[rules.name]), _open_fields(rules)
    return f"{path}?{urlencode(fields, safe=':')}" if fields else path


def names_rules(query: QueryDict) -> bool:
    return any(query.get(name, "").strip() for name in FIELDS)


def with_own_game(request: HttpRequest) -> QueryDict:
    """The address's fields, and the player's game if they name none."""
    if _names_game(request.GET):
        return request.GET
    return _with(request.GET, game_query(session_of(request).game))


def about_a_game(view: View) -> View:
    """Sends a page whose address names no game to one that names the player's."""

    @functools.wraps(view)
    def named(request: HttpRequest, **kwargs: Any) -> Any:
        if _names_game(request.GET):
            return view(request, **kwargs)
        return naming(request, game_query(session_of(request).game)) or view(request, **kwargs)

    return named


def naming(request: HttpRequest, fields: Fields) -> HttpResponse | None:
    """A redirect that adds the fields. A program with no game of its own has no use for one."""
    if request.method == "POST" or is_fetch(request) or wants_json(request):
        return None
    if not (wants_page(request) or session_of(request).has_picked):
        return None
    return HttpResponseRedirect(f"{request.path}?{_with(request.GET, fields).urlencode(safe=':')}")


def without_game(url: str) -> str:
    """The same page, for whichever game is then the player's."""
    parts = urlsplit(url)
    query = QueryDict(parts.query, mutable=True)
    for name in ("table", *FIELDS):
        query.pop(name, None)
    return parts._replace(query=query.urlencode(safe=":")).geturl()


def _names_game(query: QueryDict) -> bool:
    return names_rules(query) or word(query.get("table")) not in ("", CUSTOM.name)


def _with(query: QueryDict, fields: Fields) -> QueryDict:
    more = query.copy()
    for name, value in fields.items():
        more[name] = str(value)
    return more


def _open_fields(rules: Rules) -> Fields:
    """Only the Custom table's rules aren't fixed by its name."""
    return house_rules.to_fields(rules) if rules.name == CUSTOM.name else {}
