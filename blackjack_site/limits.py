"""Rate limits. The counts are in MongoDB, so all servers share them."""

import functools
import ipaddress
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth.forms import UsernameField
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from blackjack_site.models import Counter
from common.http import problem
from game.sessions import session_of


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    seconds: int = 60
    # Counted for each player who has a session. Everything else is counted for each address.
    by_player: bool = False


# Those for an address leave room for a school behind it.
LOGINS = Limit("login attempts", 100, seconds=300)
SESSIONS = Limit("new sessions", 600)
REPORTS = Limit("reported rounds", 600)
ACTIONS = Limit("actions", 1200, by_player=True)
ODDS = Limit("requests for odds", 600, by_player=True)
_HINTS = Limit("hints", 1200, by_player=True)
_LOGINS_PER_NAME = Limit("login attempts for that name", 10, seconds=300)

_POSTS = {"admin:login": LOGINS, "action": ACTIONS, "house-rules": ACTIONS, "score": REPORTS}
_ODDS_ROUTES = {
    "odds",
    "review",
    "review-round",
    "review-download",
    "review-sheet",
    "practice",
    "next-mistake",
    "strategy",
}
_SESSION_ROUTES = {"home", "table", "action", "hint", "coach", "house-rules"}


class RateLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not settings.RATE_LIMITS:
            return None
        for limit in _limits(request):
            player = session_of(request).player if limit.by_player else None
            key = f"{limit.what} {player or address(request)}"
            if limit is _LOGINS_PER_NAME:
                key += f" {_login_name(request)}"
            if wait := _allowance(limit, key).spend():
                whose = "" if player else " from your address"
                response = problem(
                    request, 429, f"Too many {limit.what}{whose}. Try again in {wait} s."
                )
                response["Retry-After"] = str(wait)
                return response
        return None


def _limits(request: HttpRequest) -> list[Limit]:
    view = request.resolver_match.view_name if request.resolver_match else ""
    limits = [_POSTS[view]] if request.method == "POST" and view in _POSTS else []
    if LOGINS in limits:
        limits.append(_LOGINS_PER_NAME)
    if view in _ODDS_ROUTES:
        limits.append(ODDS)
    if view == "hint":
        limits.append(_HINTS)
    if view in _SESSION_ROUTES and session_of(request).player is None:
        limits.append(SESSIONS)
    return limits


def _login_name(request: HttpRequest) -> str:
    """As the login form reads it."""
    return ascii(UsernameField().to_python(request.POST.get("username", "").strip()[:150]))


@dataclass
class _Allowance:
    """What this worker has drawn from a shared count, and not yet spent.

    It draws a fiftieth of the limit at a time, as a write for each action would cost a fifth of
    the site's throughput.
    """

    limit: Limit
    key: str
    # An iterator, because threads can take from one without a lock.
    left: Iterator[int] = field(default_factory=lambda: iter(()))
    ends: datetime = field(default_factory=timezone.now)

    def spend(self) -> int:
        """0 if the request may go on, or else the seconds until one may."""
        now = timezone.now()
        if now < self.ends and next(self.left, None) is not None:
            return 0
        drawn = max(1, self.limit.most // 50)
        # The window opens with a first request, and closes `seconds` later.
        count, self.ends = Counter.objects.add(self.key, self.limit.seconds, drawn)
        self.left = iter(range(count - drawn + 1, min(count, self.limit.most)))
        if count - drawn < self.limit.most:
            return 0
        return max(1, round((self.ends - now).total_seconds() + 0.5))


_allowance = functools.lru_cache(maxsize=4096)(_Allowance)


def address(request: HttpRequest) -> str:
    return address_in(request.META)


def address_in(environ: Mapping[str, Any]) -> str:
    """The client's address. Only the hops that our own proxies added are trusted."""
    hops = [*environ.get("HTTP_X_FORWARDED_FOR", "").split(","), environ["REMOTE_ADDR"]]
    try:
        client = ipaddress.ip_address(hops[-1 - settings.PROXY_COUNT].strip())
    except (IndexError, ValueError):
        return str(hops[-1])
    if client.version == 4:
        return str(client)
    # One subscriber has a whole /64.
    return str(client.ipv4_mapped or ipaddress.ip_network((int(client), 64), strict=False))
