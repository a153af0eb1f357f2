"""Rate limits. The counts are in MongoDB, so all servers share them."""

import functools
import ipaddress
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from pymongo import ReturnDocument

from common.mongo import UNJOURNALED, aware, collection


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    seconds: int = 60
    # Counted for each player who has a session. Everything else is counted for each address.
    by_player: bool = False


# For what costs little and changes nothing.
UNLIMITED = Limit("requests", 0)
ACTIONS = Limit("actions", 1200, by_player=True)
HINTS = Limit("hints", 1200, by_player=True)
ODDS = Limit("requests for these pages", 600, by_player=True)
PASSWORDS = Limit("password checks", 10, seconds=300, by_player=True)
# Those for an address leave room for a school behind it.
LOGINS = Limit("login attempts", 300, seconds=300)
REPORTS = Limit("reported rounds", 600)
SIGNUP_FORMS = Limit("sign-up attempts", 1200, seconds=600)
NEW_ROOMS = Limit("new rooms", 120, seconds=600)
# No route declares these. They are spent where the thing is made, or found to be missing.
WRONG_CODES = Limit("wrong room codes", 120)
SIGNUPS = Limit("sign-ups", 120, seconds=600)
SESSIONS = Limit("new sessions", 600)


class TooMany(Exception):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def spend(request: HttpRequest, limit: Limit, *, player: object = None, detail: str = "") -> None:
    """Count one for the player, or else for the request's address. May raise `TooMany`."""
    if wait := wait_for(limit, f"{player or address(request)}{detail}"):
        whose = "" if player else " from your address"
        raise TooMany(f"Too many {limit.what}{whose}. Try again in {wait} s.", wait)


def is_spent(request: HttpRequest, limit: Limit) -> bool:
    """Whether this worker has refused the request's address, in the window that is open."""
    allowance = _allowance(limit, f"{limit.what} {address(request)}")
    return settings.RATE_LIMITS and allowance.has_refused and timezone.now() < allowance.ends


def wait_for(limit: Limit, by: str) -> int:
    """Count one. Gives 0 if it is within the limit, or else the seconds until one would be."""
    if limit is UNLIMITED or not settings.RATE_LIMITS:
        return 0
    return _allowance(limit, f"{limit.what} {by}").spend()


def count_events(key: str, seconds: int, events: int = 1) -> tuple[int, datetime]:
    """Gives the count in the window that is open, and when that ends."""
    now = timezone.now()
    is_open = {"$gt": ["$ends", now]}
    change = {
        "count": {"$cond": [is_open, {"$add": ["$count", events]}, events]},
        "ends": {"$cond": [is_open, "$ends", now + timedelta(seconds=seconds)]},
    }
    counters = collection("blackjack_site_counter").with_options(write_concern=UNJOURNALED)
    counter = counters.find_one_and_update(
        {"_id": key}, [{"$set": change}], upsert=True, return_document=ReturnDocument.AFTER
    )
    assert counter
    return counter["count"], aware(counter["ends"])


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
    has_refused: bool = False

    def spend(self) -> int:
        """0 if the request may go on, or else the seconds until one may."""
        now = timezone.now()
        if now < self.ends and next(self.left, None) is not None:
            return 0
        drawn = max(1, self.limit.most // 50)
        # The window opens with a first request, and closes `seconds` later.
        count, self.ends = count_events(self.key, self.limit.seconds, drawn)
        self.left = iter(range(count - drawn + 1, min(count, self.limit.most)))
        self.has_refused = count - drawn >= self.limit.most
        if not self.has_refused:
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
