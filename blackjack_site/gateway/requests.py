"""One request: its WSGI environ, its whole body, its answer, and its client's hanging up."""

import asyncio
import contextlib
import io
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any

from blackjack_site.refusals import Refusal, check_length
from common.limits import address_in

Environ = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

_BODY_SECONDS = 10
# Each may hold 64 KiB. Past this many, the address with the most gives up its oldest.
_UNFINISHED_BODIES = 256

_deadlines: dict[asyncio.Timeout, str] = {}


@dataclass
class Answer:
    start: Message
    body: bytes = b""
    # The WSGI response of a download, whose body is still to be made.
    download: Any = None

    @property
    def is_shareable(self) -> bool:
        """Whether it would do for another request that is the same."""
        sets_cookie = any(name.lower() == b"set-cookie" for name, _ in self.start["headers"])
        return self.start["status"] == 200 and self.download is None and not sets_cookie


def environ_of(scope: Message) -> Environ:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for header, content in scope["headers"]:
        if b"_" in header:  # It could pass for a proxy's header.
            continue
        name, value = header.decode().upper().replace("-", "_"), content.decode("latin-1")
        name = name if name in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{name}"
        separator = "; " if name == "HTTP_COOKIE" else ","
        environ[name] = environ[name] + separator + value if name in environ else value
    return environ


async def read_body(environ: Environ, receive: Receive) -> None:
    """Stops as soon as the body is known to be oversize."""
    check_length(environ.get("CONTENT_LENGTH", ""))
    if len(_deadlines) >= _UNFINISHED_BODIES:
        _drop_oldest()
    body, more, deadline = bytearray(), True, asyncio.timeout(_BODY_SECONDS)
    try:
        async with deadline:
            _deadlines[deadline] = address_in(environ)
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ConnectionResetError
                body += message["body"]
                more = message["more_body"]
                check_length(len(body))
    except TimeoutError:
        raise Refusal(408, "The request took too long to arrive. Nothing was changed.") from None
    finally:
        _deadlines.pop(deadline, None)
    if len(body) < int(environ.get("CONTENT_LENGTH", 0)):
        raise ConnectionResetError
    environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}


def _drop_oldest() -> None:
    ((greediest, _),) = Counter(_deadlines.values()).most_common(1)
    oldest = next(deadline for deadline, address in _deadlines.items() if address == greediest)
    del _deadlines[oldest]
    if not oldest.expired():
        oldest.reschedule(0)


@contextlib.contextmanager
def watching(receive: Receive) -> Iterator[asyncio.Task[None]]:
    """Gives a task that ends when the client hangs up."""

    async def disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    gone = asyncio.create_task(disconnect())
    try:
        yield gone
    finally:
        gone.cancel()
