"""Heavy work, such as hashing a password or making a chart, must not hold up play.

Under `play`, every request starts on a thread for play. One that comes upon heavy work is stopped
there, waits its turn without a thread, and runs again from its start on the one heavy thread. If
the wait is too long, it runs again all the same, and this time is told that the site is busy.
"""

import contextlib
import enum
import threading
from collections.abc import Iterator

# Long enough for a class to sign up together, and shorter than a proxy's usual 60 s.
WAIT_SECONDS = 45
_OPTIONAL_WAIT_SECONDS = 2


class Run(enum.Enum):
    # Under another server, or in a command: heavy work is simply done.
    ONLY = enum.auto()
    FIRST = enum.auto()
    IN_TURN = enum.auto()
    REFUSED = enum.auto()


class Deferred(BaseException):
    """Ends a first run. It is no `Exception`, so Django lets it through to the gateway."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Busy(Exception):
    """The request got no turn."""


class _Thread(threading.local):
    run = Run.ONLY


_thread = _Thread()


def begin(run: Run) -> None:
    """Says which run of its request this thread is about to make."""
    _thread.run = run


def is_rerun() -> bool:
    return _thread.run in (Run.IN_TURN, Run.REFUSED)


def require() -> None:
    """Call it before heavy work. What the request has done until then, it may do again."""
    if _thread.run is Run.FIRST:
        raise Deferred(WAIT_SECONDS)
    if _thread.run is Run.REFUSED:
        raise Busy


@contextlib.contextmanager
def optional() -> Iterator[None]:
    """For a part that a page can do without. It waits only briefly, and is then skipped."""
    try:
        yield
    except Deferred as deferred:
        raise Deferred(min(deferred.seconds, _OPTIONAL_WAIT_SECONDS)) from None
    except Busy:
        pass
