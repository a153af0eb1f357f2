"""The player's time zone, which static/js/zone.js puts in a cookie."""

import functools
import zoneinfo
from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone

_names = functools.cache(zoneinfo.available_timezones)


def zone_of(request: HttpRequest) -> zoneinfo.ZoneInfo:
    return zone_named(request.COOKIES.get("zone", ""))


def local_now(request: HttpRequest) -> datetime:
    return timezone.now().astimezone(zone_of(request))


def zone_named(name: str) -> zoneinfo.ZoneInfo:
    """UTC if it isn't known."""
    return zoneinfo.ZoneInfo(name if name in _names() else "UTC")
