"""Rate limits for each client address. The counts are in MongoDB, so all servers share them."""

import ipaddress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from blackjack_site.models import Counter
from game.sessions import session_of
from scores.http import problem


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    seconds: int = 60


LOGINS = Limit("login attempts", 10, seconds=300)
SESSIONS = Limit("new sessions", 120)
ACTIONS = Limit("actions", 1200)
REPORTS = Limit("reported rounds", 600)
ODDS = Limit("requests for odds", 300)

_POSTS = {"admin:login": LOGINS, "action": ACTIONS, "score": REPORTS}
_PRICED = {"hint", "odds", "review", "review-round", "review-download", "review-sheet", "practice"}
_SEATED = {"home", "table", "action", "hint", "coach"}


class RateLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not settings.RATE_LIMITS:
            return None
        for limit in _limits(request):
            # The window opens with an address's first request, and closes `seconds` later.
            count, ends = Counter.objects.add(f"{limit.what} {address(request)}", limit.seconds)
            if count > limit.most:
                wait = max(1, round((ends - datetime.now(UTC)).total_seconds() + 0.5))
                message = f"Too many {limit.what} from your address. Try again in {wait} s."
                response = problem(request, 429, message)
                response["Retry-After"] = str(wait)
                return response
        return None


def _limits(request: HttpRequest) -> list[Limit]:
    view = request.resolver_match.view_name if request.resolver_match else ""
    limits = [_POSTS[view]] if request.method == "POST" and view in _POSTS else []
    if view in _PRICED:
        limits.append(ODDS)
    if view in _SEATED and session_of(request).player is None:
        limits.append(SESSIONS)
    return limits


def address(request: HttpRequest) -> str:
    """The client's address. Only the hops that our own proxies added are believed."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META["REMOTE_ADDR"]]
    try:
        client = ipaddress.ip_address(hops[-1 - settings.PROXY_COUNT].strip())
    except (IndexError, ValueError):
        return str(hops[-1])
    if client.version == 4:
        return str(client)
    # One subscriber has a whole /64.
    return str(client.ipv4_mapped or ipaddress.ip_network((int(client), 64), strict=False))
