"""Requests that wait for a room to change. One thread listens for them all, while there are any."""

import asyncio
import logging
import threading
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from blackjack_site.mongo import errors
from common.waiting import Wait
from rooms import wakeups

# For each worker. Past this many, the address with the most gives up its oldest.
_PLACES = 3000
# The listener outlasts the last waiter by this long, since that one usually comes straight back.
_LINGER_SECONDS = 10
# So many rooms' latest versions are kept, for a change that comes just before its waiter.
_REMEMBERED = 10_000

_logger = logging.getLogger(__name__)


@dataclass(eq=False)
class _Waiter:
    address: str
    wait: Wait
    # False if it lost its place.
    woken: asyncio.Future[bool]


class Waiters:
    def __init__(self) -> None:
        self._all: dict[_Waiter, None] = {}
        self._by_name: dict[str, set[_Waiter]] = defaultdict(set)
        self._latest: dict[str, int] = {}
        self._last_left = 0.0
        self._listener: threading.Thread | None = None
        self._wanted = threading.Event()

    async def wait(self, wait: Wait, address: str, until: float, gone: asyncio.Task[None]) -> bool:
        """Until a change, the time, or the client has `gone`. False if it lost its place."""
        # Taken out, or a version that a restored backup has undone would never let anyone wait.
        if self._latest.get(wait.name, 0) > wait.version:
            wait.end(self._latest.pop(wait.name))
            return True
        if len(self._all) >= _PLACES:
            self._drop_oldest()
        loop = asyncio.get_running_loop()
        waiter = _Waiter(address, wait, loop.create_future())
        self._all[waiter] = None
        self._by_name[wait.name].add(waiter)
        self._listen(loop)
        try:
            either = (waiter.woken, gone)
            await asyncio.wait(
                either,
                timeout=min(wait.until, until) - time.monotonic(),
                return_when=asyncio.FIRST_COMPLETED,
            )
        finally:
            self._all.pop(waiter, None)
            self._by_name[wait.name].discard(waiter)
            if not self._by_name[wait.name]:
                del self._by_name[wait.name]
            self._last_left = time.monotonic()
        return waiter.woken.result() if waiter.woken.done() else True

    def _drop_oldest(self) -> None:
        ((greediest, _),) = Counter(waiter.address for waiter in self._all).most_common(1)
        oldest = next(waiter for waiter in self._all if waiter.address == greediest)
        del self._all[oldest]
        if not oldest.woken.done():
            oldest.woken.set_result(False)

    def _wake(self, name: str, version: int) -> None:
        if len(self._latest) >= _REMEMBERED:
            self._latest.clear()
        self._latest[name] = version
        for waiter in self._by_name.get(name, ()):
            if waiter.wait.version < version and not waiter.woken.done():
                waiter.wait.end(version)
                waiter.woken.set_result(True)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        self._wanted.set()
        if not self._listener:
            self._listener = threading.Thread(
                target=self._run, args=[loop], name="wakeups", daemon=True
            )
            self._listener.start()

    def _watched(self) -> list[str] | None:
        is_idle = not self._by_name and time.monotonic() - self._last_left > _LINGER_SECONDS
        return None if is_idle else list(self._by_name)

    def _run(self, loop: asyncio.AbstractEventLoop) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            try:
                for change in wakeups.changes(self._watched):
                    loop.call_soon_threadsafe(self._wake, *change)
            except Exception as error:
                if not errors.is_outage(error):  # Requests report those.
                    _logger.exception("Listening for changes to rooms failed.")
                time.sleep(1)
                self._wanted.set()
