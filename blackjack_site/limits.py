"""Rate limits. The counts are in MongoDB, so all servers share them."""

import functools
import ipaddress
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from blackjack_site.models import Counter
from common.http import problem
from game.sessions import session_of
from players import known_browsers, names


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
_SIGNUPS = Limit("sign-ups", 60, seconds=600)
_PASSWORDS = Limit("password checks", 10, seconds=300, by_player=True)
_PER_NAME = Limit("attempts for that name", 10, seconds=300)
# Past this many from all addresses together, each address gets only a few. None gets none, or
# strangers could lock a player out.
_PER_NAME_IN_ALL = Limit("attempts from everywhere", 50, seconds=300)
_PER_BESIEGED_NAME = Limit("guesses at that name", 3, seconds=900)

_LEARNING_POSTS = (
    "drill",
    "test",
    "test-abandon",
    "lesson",
    "skip-lessons",
    "pick-table",
    "count-drill",
    "countdown",
)
_POSTS = {
    **dict.fromkeys(("admin:login", "login", "recover"), LOGINS),
    **dict.fromkeys(("password", "recovery-code", "account-delete"), _PASSWORDS),
    **dict.fromkeys(("action", "house-rules", "account-settings", "standard", "counting"), ACTIONS),
    **dict.fromkeys(_LEARNING_POSTS, ACTIONS),
    "test-start": ODDS,
    "signup": _SIGNUPS,
    "score": REPORTS,
}
_ODDS_ROUTES = {
    "odds",
    "review",
    "review-round",
    "review-download",
    "review-sheet",
    "account-download",
    "share",
    "replay",
    "practice",
    "next-mistake",
    "strategy",
    "indices",
    "worth",
}
_SESSION_ROUTES = {
    "home",
    "table",
    "action",
    "hint",
    "count",
    "coach",
    "house-rules",
    "drill",
    "count-drill",
}
_SESSION_POSTS = {*_LEARNING_POSTS, "test-start"}


class RateLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not settings.RATE_LIMITS:
            return None
        for limit, detail in _limits(request):
            player = session_of(request).player if limit.by_player else None
            if wait := _spend(limit, f"{player or address(request)}{detail}"):
                whose = "" if player else " from your address"
                response = problem(
                    request, 429, f"Too many {limit.what}{whose}. Try again in {wait} s."
                )
                response["Retry-After"] = str(wait)
                return response
        return None


def _limits(request: HttpRequest) -> Iterator[tuple[Limit, str]]:
    """Each with what else it is counted by. Later ones don't count what an earlier one refuses."""
    view = request.resolver_match.view_name if request.resolver_match else ""
    is_post = request.method == "POST"
    if is_post and (limit := _POSTS.get(view)):
        yield from _by_name(request, view) if limit in (LOGINS, _SIGNUPS) else [(limit, "")]
    if view in _ODDS_ROUTES or (request.path in settings.HEAVY_PAGES and not is_post):
        yield ODDS, ""
    if view in ("hint", "count"):
        yield _HINTS, ""
    may_open = view in _SESSION_ROUTES or (is_post and view in _SESSION_POSTS)
    if may_open and session_of(request).player is None:
        yield SESSIONS, ""


def _by_name(request: HttpRequest, view: str) -> Iterator[tuple[Limit, str]]:
    name = names.fold(request.POST.get("username", ""))[:150]
    # Each form is counted apart, so that wrong passwords don't block a recovery.
    detail = f" {view} {name!a}"
    if known_browsers.is_known(request, name) and not _spend(_PER_NAME, f"known{detail}"):
        return
    yield _POSTS[view], ""
    yield _PER_NAME, detail
    if _spend(_PER_NAME_IN_ALL, detail):
        yield _PER_BESIEGED_NAME, detail


def _spend(limit: Limit, by: str) -> int:
    return _allowance(limit, f"{limit.what} {by}").spend()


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
