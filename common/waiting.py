"""Long polling. A view that has nothing new says so, and is run again when there may be.

Under `play` the request waits on the gateway's event loop, and holds no thread. Under any other
server it sleeps in its own, and looks again from time to time.

A long poll is a GET with `since` in its address. What it waits for may depend on nothing else.
"""

import time

from django.http import HttpRequest

# How long a request may wait in all. It is shorter than a proxy's usual 60 s.
SECONDS = 25
# Where the gateway puts the monotonic time at which a request must be answered.
KEY = "blackjack.wait_until"
# And, for a run that follows a wake-up, the version that it told of.
NEWS_KEY = "blackjack.woken_by"

_OWN_KEY = "blackjack.sleep_until"
_SLEEP_SECONDS = 0.3


class Wait(BaseException):
    """Ends a run of the request. It is no `Exception`, so Django lets it through to the gateway."""

    def __init__(self, name: str, version: int, until: float) -> None:
        """`until` is the monotonic time at which to look again in any case."""
        self.name, self.version, self.until = name, version, until
        self.news: int | None = None

    def end(self, news: int) -> None:
        """No later request will join it."""
        self.until, self.news = 0, news


def for_change(request: HttpRequest, name: str, version: int, seconds: float) -> bool:
    """Waits until `name` may have passed `version`, or for `seconds`. False if time has run out.

    The view may be run again from its start in place of a return, so it must have written nothing.
    """
    now = time.monotonic()
    until = request.META.get(KEY, None) or request.META.setdefault(_OWN_KEY, now + SECONDS)
    if until <= now:
        return False
    if KEY in request.META:
        raise Wait(name, version, now + seconds)
    time.sleep(min(seconds, until - now, _SLEEP_SECONDS))
    return True
