"""While the database is unavailable, every request gets a quick 503."""

import logging
import time

import pymongo
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from pymongo.errors import PyMongoError

from blackjack_site.models import Counter
from blackjack_site.mongo import errors
from common.http import try_later

# How long a web server waits for any one database operation. Commands wait as long as it takes.
TIMEOUT_MS = 2500
# A circuit breaker: once the database is down, requests are refused for this long without trying.
# Otherwise those queued behind the ones that waited would each wait in turn.
PAUSE = 0.5
_PROBE_SECONDS = 0.5
_DOWN = "The database is unavailable. Nothing is lost: try again shortly."
_SLOW = "That took the database too long. Try again shortly."

logger = logging.getLogger(__name__)
_paused_until = 0.0


class Outages(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return _down(request) if time.monotonic() < _paused_until else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer(request, error)


def answer(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """A 503, if `error` is an outage."""
    global _paused_until
    if not (error and errors.is_outage(error)):
        return None
    if time.monotonic() >= _paused_until:
        if errors.is_timeout(error) and _takes_writes():
            logger.warning("A query for %r took over %d ms.", request.path, TIMEOUT_MS)
            return try_later(request, _SLOW, by_itself=False)
        _paused_until = time.monotonic() + PAUSE
    logger.error(errors.advice(error))
    return _down(request)


def _takes_writes() -> bool:
    """Tells a frozen server from one slow query, since both time out."""
    try:
        with pymongo.timeout(_PROBE_SECONDS):
            Counter.objects.find_durable({"_id": "probe"})
    except PyMongoError:
        return False
    return True


def _down(request: HttpRequest) -> HttpResponse:
    """A form may have been acted on in part, so only its sender may send it again."""
    return try_later(request, _DOWN, by_itself=request.method != "POST")
