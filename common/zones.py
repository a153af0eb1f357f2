"""The player's time zone, which static/js/zone.js puts in a cookie."""

import functools
import zoneinfo

from django.http import HttpRequest

_names = functools.cache(zoneinfo.available_timezones)


def zone_of(request: HttpRequest) -> zoneinfo.ZoneInfo:
    """UTC if it isn't known."""
    name = request.COOKIES.get("zone", "")
    return zoneinfo.ZoneInfo(name if name in _names() else "UTC")
