"""Long work that any request may come upon, such as a chart for new rules."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

_T = TypeVar("_T")


class Busy(Exception):
    """The work got no turn. A view that has stored a move must catch it, and answer without."""


class Work(NamedTuple):
    """Requests that come upon equal work at once share one result."""

    function: Callable[..., Any]
    args: tuple[Hashable, ...]


class _Thread(threading.local):
    runner: Callable[[Work], Any] | None = None


_thread = _Thread()


def send_to(runner: Callable[[Work], Any]) -> None:
    """Says what runs this thread's heavy work. Without one, the thread does it itself."""
    _thread.runner = runner


def run(function: Callable[..., _T], *args: Hashable) -> _T:
    """Under `play`, it takes its turn with other heavy work, and may raise `Busy`."""
    return _thread.runner(Work(function, args)) if _thread.runner else function(*args)
