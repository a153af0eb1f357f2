"""Long polls: see common/waiting.py.

Each move wakes every watcher of a room, so requests that are alike share their work. Without that,
100 rooms and 1,000 watchers took all of two cores.
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from blackjack_site.gateway.requests import Answer, Environ, Receive, watching
from blackjack_site.gateway.waiters import Waiters
from blackjack_site.refusals import Refusal
from common import waiting
from common.limits import address_in
from common.waiting import Wait

_SINCE = re.compile(r"(^|&)since=")
# All that an answer to a GET can depend on, besides its address and its cookies.
_HEADERS = ("HOST", "ACCEPT", "ACCEPT_ENCODING", "X_REQUESTED_WITH", "X_FORWARDED_PROTO")
_CSRF_COOKIE = re.compile(r"csrftoken=\w+(; )?")


def is_poll(environ: Environ) -> bool:
    return environ["REQUEST_METHOD"] == "GET" and bool(_SINCE.search(environ["QUERY_STRING"]))


class Polls:
    def __init__(self, run: Callable[[Environ, Receive], Awaitable[Answer]]) -> None:
        self._run, self._waiters = run, Waiters()
        # By address, what requests are now waiting for.
        self._waits = WeakValueDictionary[tuple[str, str], Wait]()
        # The runs under way. Each ends with what others may use, or None.
        self._runs: dict[tuple[str, ...], asyncio.Future[Answer | Wait | None]] = {}

    async def answer(self, environ: Environ, receive: Receive) -> Answer:
        until = environ[waiting.KEY] = time.monotonic() + waiting.SECONDS
        url = environ["PATH_INFO"], environ["QUERY_STRING"]
        while True:
            wait = self._waits.get(url)
            if not wait or min(wait.until, until) <= time.monotonic():
                if isinstance(found := await self._run_once(url, environ, receive), Answer):
                    return found
                wait = self._waits[url] = found
            with watching(receive) as gone:
                has_place = await self._waiters.wait(wait, address_in(environ), until, gone)
                if gone.done():
                    raise ConnectionResetError
            if not has_place:
                raise Refusal(503, "Too many of your requests are waiting.")
            environ[waiting.NEWS_KEY] = wait.news

    async def _run_once(
        self, url: tuple[str, str], environ: Environ, receive: Receive
    ) -> Answer | Wait:
        """For all requests that are the same, but for their CSRF tokens."""
        cookies = _CSRF_COOKIE.sub("", environ.get("HTTP_COOKIE", ""))
        key = (*url, cookies, *(environ.get(f"HTTP_{name}", "") for name in _HEADERS))
        if key in self._runs:
            return await asyncio.shield(self._runs[key]) or await self._run_own(environ, receive)
        shared, run = None, asyncio.get_running_loop().create_future()
        self._runs[key] = run
        try:
            found = await self._run_own(environ, receive)
            shared = found if isinstance(found, Wait) or found.is_shareable else None
            return found
        finally:
            self._runs.pop(key).set_result(shared)

    async def _run_own(self, environ: Environ, receive: Receive) -> Answer | Wait:
        try:
            return await self._run(environ, receive)
        except Wait as wait:
            return Wait(wait.name, wait.version, wait.until)  # Without the frames that it holds.
