"""From an ASGI request to a WSGI environ, with its whole body."""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from blackjack_site.refusals import Refusal, is_oversize

Environ = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

_BODY_SECONDS = 10
# Each may hold 64 KiB. Past this many, the one that has taken longest is given up.
_UNFINISHED_BODIES = 256

_deadlines: dict[asyncio.Timeout, None] = {}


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
    """Stops once the body is known to be oversize. Django refuses it by its length."""
    if is_oversize(environ.get("CONTENT_LENGTH", "")):
        return
    if len(_deadlines) >= _UNFINISHED_BODIES:
        oldest = next(iter(_deadlines))
        del _deadlines[oldest]
        if not oldest.expired():
            oldest.reschedule(0)
    body, more, deadline = bytearray(), True, asyncio.timeout(_BODY_SECONDS)
    try:
        async with deadline:
            _deadlines[deadline] = None
            while more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ConnectionResetError
                body += message["body"]
                more = message["more_body"]
    except TimeoutError:
        raise Refusal(408, "The request took too long to arrive. Nothing was changed.") from None
    finally:
        _deadlines.pop(deadline, None)
    if len(body) < int(environ.get("CONTENT_LENGTH", 0)):
        raise ConnectionResetError
    environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
