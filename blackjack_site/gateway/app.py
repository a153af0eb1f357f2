"""The ASGI application: it gives each request to the right threads, and sends the answer."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings

from blackjack_site import refusals
from blackjack_site.gateway.requests import Environ, Message, Receive, environ_of, read_body
from blackjack_site.gateway.share import Share
from blackjack_site.limits import address_in
from blackjack_site.mongo import errors
from common import heavy

Send = Callable[[Message], Awaitable[None]]
_T = TypeVar("_T")

# How long heavy work and downloads may wait for a place. The first few heavy requests in the queue
# wait longer, so that one person's tabs outlast a new worker's strategy charts.
_WAIT_SECONDS = 1
_LONG_WAIT_REQUESTS, _LONG_WAIT_SECONDS = 4, 8
# So many requests for play may wait for heavy work of their own, each on a spare thread.
_SPARE_THREADS = 100
# Heavy work pauses after a turn if there was other work this recently, but never for long.
_PLAYING_SECONDS = 1
_LONGEST_PAUSE = 0.25
# A download is cut off when its reader has taken nothing for this long.
_STALL_SECONDS = 60

_logger = logging.getLogger(__name__)


@dataclass
class _Answer:
    start: Message
    body: bytes = b""
    # The WSGI response of a download, whose body is still to be made.
    download: Any = None


class Gateway:
    def __init__(self, application: Callable[..., Any], threads: int) -> None:
        self._application = application
        self._play_threads = ThreadPoolExecutor(threads + _SPARE_THREADS, "play")
        self._heavy_thread = ThreadPoolExecutor(1, "heavy")
        # One address can put only so many requests ahead of another's.
        self._play = Share(threads, each=2 * threads)
        self._spare = Share(_SPARE_THREADS, each=_SPARE_THREADS // 2)
        self._heavy = Share(1, each=1)
        self._downloads = Share(4, each=2, busy="Too many downloads at once. Try again shortly.")
        self._under_way: dict[heavy.Work, asyncio.Task[Any]] = {}
        self._last_play = self._rest_until = 0.0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        try:
            if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                await read_body(environ, receive)
            if _is_heavy(scope):
                answer = await self._soon(environ, self._answer, environ)
            else:
                answer = await self._at_once(environ)
            if answer.download is not None:
                return await self._stream(environ, answer, receive, send)
        except refusals.Refusal as refusal:
            environ[refusals.KEY] = refusal.with_traceback(None)
            answer = await self._at_once(environ)
        except ConnectionResetError:
            return None
        await send(answer.start)
        return await send({"type": "http.response.body", "body": answer.body})

    def _answer(self, environ: Environ) -> _Answer:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(n.encode(), v.strip().encode("latin-1")) for n, v in headers]

        response = self._application(environ, start_response)
        # Static files are streamed too, but are small and state their length.
        if response.streaming and "Content-Length" not in response and start["status"] == 200:
            return _Answer(start, download=response)
        with contextlib.closing(response):
            return _Answer(start, b"".join(response))

    async def _stream(
        self, environ: Environ, answer: _Answer, receive: Receive, send: Send
    ) -> None:
        """A download that ends early gets no last chunk, so that its reader can tell."""
        chunks: Iterator[bytes] = iter(
            () if environ["REQUEST_METHOD"] == "HEAD" else answer.download
        )
        gone = asyncio.create_task(_disconnect(receive))
        try:
            async with self._downloads.place(address_in(environ), _WAIT_SECONDS):
                await send(answer.start)
                while not gone.done():
                    chunk = await self._in_turn(environ, None, next, chunks, None)
                    part = {"body": chunk or b"", "more_body": chunk is not None}
                    async with asyncio.timeout(_STALL_SECONDS):
                        await send({"type": "http.response.body", **part})
                    if chunk is None:
                        break
        except TimeoutError:
            _logger.warning("A download was cut off: its reader had stopped.")
        except Exception as error:
            if not errors.is_outage(error):
                raise
            _logger.error("A download was cut off. %s", errors.advice(error))
        finally:
            gone.cancel()
            self._heavy_thread.submit(answer.download.close)

    async def _at_once(self, environ: Environ) -> _Answer:
        """A request that comes upon heavy work gives its place to the next."""
        loop, address = asyncio.get_running_loop(), address_in(environ)
        place = contextlib.AsyncExitStack()

        async def step_aside(work: heavy.Work) -> Any:
            async with self._spare.place(address, 0):
                await place.aclose()
                return await self._once(environ, work)

        def elsewhere(work: heavy.Work) -> Any:
            try:
                return asyncio.run_coroutine_threadsafe(step_aside(work), loop).result()
            except refusals.Refusal as refusal:
                raise heavy.Busy(str(refusal)) from None

        def answer() -> _Answer:
            heavy.send_to(elsewhere)
            return self._answer(environ)

        async with place:
            await place.enter_async_context(self._play.place(address, None))
            self._last_play = loop.time()
            return await loop.run_in_executor(self._play_threads, answer)

    def _once(self, environ: Environ, work: heavy.Work) -> asyncio.Task[Any]:
        if work not in self._under_way:
            turn = self._soon(environ, work.function, *work.args)
            self._under_way[work] = asyncio.create_task(turn)
            self._under_way[work].add_done_callback(lambda _: self._under_way.pop(work))
        return self._under_way[work]

    async def _soon(self, environ: Environ, work: Callable[..., _T], *args: Any) -> _T:
        """In turn, or else refused."""
        wait = _LONG_WAIT_SECONDS if self._heavy.waiting < _LONG_WAIT_REQUESTS else _WAIT_SECONDS
        return await self._in_turn(environ, wait, work, *args)

    async def _in_turn(
        self, environ: Environ, wait: float | None, work: Callable[..., _T], *args: Any
    ) -> _T:
        """While people play, heavy work pauses as long as it worked, to leave them a core."""
        loop = asyncio.get_running_loop()
        async with self._heavy.place(address_in(environ), wait):
            await asyncio.sleep(self._rest_until - loop.time())
            start = loop.time()
            result = await loop.run_in_executor(self._heavy_thread, work, *args)
            end = loop.time()
            if end - self._last_play < _PLAYING_SECONDS:
                self._rest_until = end + min(end - start, _LONGEST_PAUSE)
            return result


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _is_heavy(scope: Message) -> bool:
    is_page = scope["path"] in settings.HEAVY_PAGES and scope["method"] != "POST"
    return is_page or bool(scope["path"].startswith(settings.HEAVY_PATHS))
