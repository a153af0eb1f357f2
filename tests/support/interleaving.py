"""Make something happen between two of a request's database operations."""

import contextlib
import itertools
import threading

from pymongo import monitoring


class _Listener(monitoring.CommandListener):
    def __init__(self):
        self.thread = threading.local()

    def started(self, event):
        getattr(self.thread, "on_command", lambda: None)()

    def succeeded(self, event):
        pass

    failed = succeeded


# It hears only clients that are made later, so conftest.py imports this.
_listener = _Listener()
monitoring.register(_listener)


@contextlib.contextmanager
def before_operation(number, rival):
    """Gives a list that holds the rival's result, if there were so many operations."""
    operations, results = itertools.count(), []

    def on_command():
        if next(operations) == number:
            thread = threading.Thread(target=lambda: results.append(rival()))
            thread.start()
            thread.join()

    _listener.thread.on_command = on_command
    try:
        yield results
    finally:
        del _listener.thread.on_command
