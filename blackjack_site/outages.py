"""While the database is away, every request gets a quick 503."""

import logging
import time

from django.http import HttpRequest, HttpResponse
from pymongo.errors import ConnectionFailure

from blackjack_site.mongo import errors
from scores.http import View, problem

# How long a web server waits for any one database operation. Commands wait as long as it takes.
TIMEOUT_MS = 3500
# After a lost connection, requests are turned away for this long without trying. Otherwise those
# queued behind the ones that waited would each wait in turn.
PAUSE = 0.5

logger = logging.getLogger(__name__)
_paused_until = 0.0


def pause(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if time.monotonic() < _paused_until:
            return _unavailable(request)
        response: HttpResponse = get_response(request)
        return response

    return middleware


def report(request: HttpRequest, error: BaseException) -> HttpResponse:
    global _paused_until
    if isinstance(errors.driver_error(error), ConnectionFailure):
        _paused_until = time.monotonic() + PAUSE
    logger.error(errors.advice(error))
    return _unavailable(request)


def _unavailable(request: HttpRequest) -> HttpResponse:
    response = problem(request, 503, "The database is away. Nothing is lost: try again shortly.")
    response["Retry-After"] = "2"
    return response
