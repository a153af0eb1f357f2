"""Background jobs. Every web worker runs them, and any number may at once."""

import logging
import threading
import time
from collections.abc import Callable

import pymongo

from blackjack_site.mongo import errors
from game import services
from learn.models import Learner
from players import closing
from scores.models import Tally

_EVERY_SECONDS = 2
_AFTER_A_BUG_SECONDS = 60

_logger = logging.getLogger(__name__)


def start() -> None:
    jobs = (
        services.settle_all,
        closing.finish_all,
        Tally.objects.fold_backlog,
        Learner.objects.sweep,
    )
    for job in jobs:
        threading.Thread(target=_repeat, args=[job], name=job.__name__, daemon=True).start()


def _repeat(job: Callable[[], None]) -> None:
    while True:
        time.sleep(_EVERY_SECONDS)
        try:
            with pymongo.timeout(0):  # No player is waiting, so a request's limit doesn't apply.
                job()
        except Exception as error:
            if not errors.is_outage(error):  # Requests report those.
                _logger.exception("The background job %s failed.", job.__name__)
                time.sleep(_AFTER_A_BUG_SECONDS)
