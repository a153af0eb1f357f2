"""The ASGI application: it gives each request to the right threads, and sends the answer."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from blackjack_site import refusals
from blackjack_site.gateway.polls import Polls, is_poll
from blackjack_site.gateway.requests import (
    Answer,
    Environ,
    Message,
    Receive,
    environ_of,
    read_body,
    watching,
)
from blackjack_site.gateway.share import NoPlace, Share
from blackjack_site.mongo import errors
from common import heavy
from common.heavy import Run
from common.limits import address_in

Send = Callable[[Message], Awaitable[None]]
_T = TypeVar("_T")

# Heavy work pauses after a turn if there was other work this recently, but never for long.
_PLAYING_SECONDS = 1
_LONGEST_PAUSE = 1
# A long poll lets the moves that are running finish first, until it has waited this long in all.
_GIVE_WAY_SECONDS = 0.1
# A download is cut off when its reader has taken nothing for this long.
_STALL_SECONDS = 60

_logger = logging.getLogger(__name__)


class Gateway:
    def __init__(self, application: Callable[..., Any], threads: int) -> None:
        self._application = application
        self._play_threads = ThreadPoolExecutor(threads, "play")
        self._heavy_thread = ThreadPoolExecutor(1, "heavy")
        # Long polls wake in bursts, which moves shouldn't queue behind.
        self._poll_thread, self._polling = ThreadPoolExecutor(1, "polls"), Share(1, each=1)
        self._playing: set[asyncio.Future[Answer]] = set()
        # One address can put only so many requests ahead of another's.
        self._play = Share(threads, each=2 * threads)
        self._heavy = Share(1, each=1)
        # Each holds a cursor and buffers for as long as its reader takes.
        self._downloads = Share(4, each=2)
        self._polls = Polls(self._run)
        self._last_play = self._rest_until = 0.0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        try:
            if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                await read_body(environ, receive)
            answer = await (self._polls.answer if is_poll(environ) else self._run)(environ, receive)
            if answer.download is not None:
                return await self._stream(environ, answer, receive, send)
        except refusals.Refusal as refusal:
            environ[refusals.KEY] = refusal.with_traceback(None)
            answer = await self._at_once(environ, Run.REFUSED)
        except ConnectionResetError:
            return None
        await send(answer.start)
        return await send({"type": "http.response.body", "body": answer.body})

    async def _run(self, environ: Environ, receive: Receive) -> Answer:
        """As common/heavy.py describes."""
        try:
            return await self._at_once(environ, Run.FIRST)
        except heavy.Deferred as deferred:
            seconds = deferred.seconds
        try:
            with watching(receive) as gone:
                async with self._heavy.place(address_in(environ), seconds):
                    if gone.done():  # As after a reload, which has queued again.
                        raise ConnectionResetError
                    return await self._heavily(self._answer, environ, Run.IN_TURN)
        except NoPlace:
            return await self._at_once(environ, Run.REFUSED)

    async def _at_once(self, environ: Environ, run: Run) -> Answer:
        loop, work = asyncio.get_running_loop(), partial(self._answer, environ, run)
        if is_poll(environ):
            latest = loop.time() + _GIVE_WAY_SECONDS
            async with self._polling.place(address_in(environ)):
                if self._playing and (left := latest - loop.time()) > 0:
                    await asyncio.wait(self._playing, timeout=left)
                answer = await loop.run_in_executor(self._poll_thread, work)
        else:
            async with self._play.place(address_in(environ)):
                self._playing.add(running := loop.run_in_executor(self._play_threads, work))
                running.add_done_callback(self._playing.discard)
                answer = await running
        self._last_play = loop.time()
        return answer

    async def _heavily(self, work: Callable[..., _T], *args: Any) -> _T:
        """While people play, heavy work pauses as long as it worked, to leave them a core."""
        loop = asyncio.get_running_loop()
        await asyncio.sleep(self._rest_until - loop.time())
        start = loop.time()
        result = await loop.run_in_executor(self._heavy_thread, work, *args)
        end = loop.time()
        if end - self._last_play < _PLAYING_SECONDS:
            self._rest_until = end + min(end - start, _LONGEST_PAUSE)
        return result

    def _answer(self, environ: Environ, run: Run) -> Answer:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(n.encode(), v.strip().encode("latin-1")) for n, v in headers]

        heavy.begin(run)
        environ["wsgi.input"].seek(0)
        response = self._application(dict(environ), start_response)  # Django changes it.
        # Static files are streamed too, but are small and state their length.
        if response.streaming and "Content-Length" not in response and start["status"] == 200:
            return Answer(start, download=response)
        with contextlib.closing(response):
            return Answer(start, b"".join(response))

    async def _stream(self, environ: Environ, answer: Answer, receive: Receive, send: Send) -> None:
        """A download that ends early gets no last chunk, so that its reader can tell."""
        chunks: Iterator[bytes] = iter(
            () if environ["REQUEST_METHOD"] == "HEAD" else answer.download
        )
        address = address_in(environ)
        try:
            with watching(receive) as gone:
                async with self._downloads.place(address, heavy.WAIT_SECONDS):
                    await send(answer.start)
                    while not gone.done():
                        async with self._heavy.place(address):
                            chunk = await self._heavily(next, chunks, None)
                        part = {"body": chunk or b"", "more_body": chunk is not None}
                        async with asyncio.timeout(_STALL_SECONDS):
                            await send({"type": "http.response.body", **part})
                        if chunk is None:
                            break
        except NoPlace:
            busy = "Too many downloads at once. Yours will start when there is room."
            raise refusals.Refusal(503, busy) from None
        except TimeoutError:
            _logger.warning("A download was cut off: its reader had stopped.")
        except Exception as error:
            if not errors.is_outage(error):
                raise
            _logger.error("A download was cut off. %s", errors.advice(error))
        finally:
            self._heavy_thread.submit(answer.download.close)
