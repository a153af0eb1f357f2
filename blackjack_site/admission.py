"""Holds each request to the limit and the heaviness that its view declares."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from common import heavy, limits
from common.http import View, route_of, try_later
from common.limits import Limit
from game.sessions import session_of
from players import known_browsers, names

_PER_NAME = Limit("attempts for that name", 10, seconds=300)
# Past this many from all addresses together, each address gets only a few. Each always gets those,
# or strangers could lock a player out.
_PER_NAME_IN_ALL = Limit("attempts from everywhere", 50, seconds=300)
_PER_BESIEGED_NAME = Limit("guesses at that name", 3, seconds=900)


class Admission(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: View, *_: object) -> HttpResponse | None:
        route, method = route_of(view), "GET" if request.method == "HEAD" else request.method
        if not route or method not in route.limits:
            return None
        try:
            if settings.RATE_LIMITS and not heavy.is_rerun():
                _spend(request, route.limits[method])
            if method == route.heavy:
                heavy.require()
        except (limits.TooMany, heavy.Busy) as refusal:
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, limits.TooMany):
            return try_later(request, str(error), status=429, seconds=error.seconds)
        if isinstance(error, heavy.Busy):
            return try_later(request, "The site is busy. Nothing was changed.")
        return None


def _spend(request: HttpRequest, limit: Limit) -> None:
    if limit is limits.LOGINS:
        _spend_login(request)
    else:
        limits.spend(request, limit, player=limit.by_player and session_of(request).player)


def _spend_login(request: HttpRequest) -> None:
    """Later limits don't count what an earlier one refuses."""
    name = names.fold(request.POST.get("username", ""))[:150]
    # Each form is counted apart, so that wrong passwords don't block a recovery.
    detail = f" {request.path} {name!a}"
    if known_browsers.is_known(request, name) and not limits.wait_for(_PER_NAME, f"known{detail}"):
        return
    limits.spend(request, limits.LOGINS)
    limits.spend(request, _PER_NAME, detail=detail)
    if limits.wait_for(_PER_NAME_IN_ALL, detail):
        limits.spend(request, _PER_BESIEGED_NAME, detail=detail)
