"""Long work that any request may come upon, such as a chart for new rules."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

_T = TypeVar("_T")


class _Thread(threading.local):
    runner: Callable[[Callable[[], Any]], Any] | None = None


_thread = _Thread()


def send_to(runner: Callable[[Callable[[], Any]], Any]) -> None:
    """Says what runs this thread's heavy work. Without one, the thread does it itself."""
    _thread.runner = runner


def run(work: Callable[..., _T], *args: Any) -> _T:
    """Under `play`, it takes its turn with other heavy work, and may be refused with a 503."""
    return _thread.runner(partial(work, *args)) if _thread.runner else work(*args)
