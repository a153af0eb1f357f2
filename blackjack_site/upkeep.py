"""Background jobs. Every web worker runs them, and any number may at once."""

import logging
import threading
from collections.abc import Callable

import pymongo
from django.contrib.sessions.backends.db import SessionStore as AdminSessions

from blackjack_site.mongo import errors
from daily import services as daily_services
from game import services
from learn.models import Learner
from players import closing
from rooms import services as room_services
from scores.models import Tally

# Requests do the urgent work themselves, and a hosted database may count every operation.
_EVERY_SECONDS = 30
_AFTER_AN_OUTAGE_SECONDS = 2
_HOURLY = 60 * 60

_logger = logging.getLogger(__name__)


def start() -> None:
    """Each runs at once too, since a worker often starts after a crash."""
    _repeat(services.settle_all, _EVERY_SECONDS)
    _repeat(room_services.settle_all, _EVERY_SECONDS)
    _repeat(daily_services.settle_all, _EVERY_SECONDS)
    _repeat(Tally.objects.fold_backlog, _EVERY_SECONDS)
    _repeat(closing.finish_all, _EVERY_SECONDS, or_when=closing.unfinished)
    _repeat(Learner.objects.sweep, _EVERY_SECONDS)
    _repeat(AdminSessions.clear_expired, _HOURLY)


def _repeat(job: Callable[[], None], seconds: int, or_when: threading.Event | None = None) -> None:
    wanted = or_when or threading.Event()

    def loop() -> None:
        while True:
            wanted.clear()
            pause = seconds
            try:
                with pymongo.timeout(0):  # A request's time limit doesn't apply.
                    job()
            except Exception as error:
                if errors.is_outage(error):  # Requests report those.
                    pause = _AFTER_AN_OUTAGE_SECONDS
                else:
                    _logger.exception("The background job %s failed.", job.__name__)
            wanted.wait(pause)

    threading.Thread(target=loop, name=job.__name__, daemon=True).start()
