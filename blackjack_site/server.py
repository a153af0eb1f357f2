"""The production web server: Granian, with a process for each worker."""

import contextlib
import gc
import multiprocessing
import os
import socket
import sys
import threading
from typing import Any

from django.core.management import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.urls import get_resolver
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from pymongo.errors import PyMongoError

from blackjack_site import open_files

# Enough to work while others wait for MongoDB. More would only contend for the GIL.
THREADS = 4
# For each worker. An idle connection is closed after 30 s, and until then costs its buffers: about
# 4 KiB, or as much of a header as it has sent.
_CONNECTIONS = 4000
_HEADER_BYTES = 32 * 1024


def claim_address(host: str, port: int) -> str:
    """Resolve `host`, and check that the port is free. Granian would share it silently."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, socket.AF_UNSPEC)[0]
        if host == "localhost":
            family, address = socket.AF_INET, ("127.0.0.1", port)
        socket.create_server(address, family=family).close()
    except OSError as error:
        raise CommandError(
            f"Can't listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from None
    return str(address[0])


def serve(address: str, port: int, workers: int) -> None:
    # A forked worker would inherit MongoDB's sockets, and the lease on the embedded server.
    multiprocessing.set_start_method("spawn", force=True)
    # The workers already use every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    Granian(
        "blackjack_site.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backpressure=_connection_limit(),
        http1_settings=HTTP1Settings(max_buffer_size=_HEADER_BYTES),
        respawn_failed_workers=True,
        workers_kill_timeout=1,  # Or an open browser tab would hold up Ctrl+C.
        log_level=LogLevels.error,
    ).serve(target_loader=_load)


def _connection_limit() -> int:
    spare = 200  # For MongoDB's sockets, and files.
    files = open_files.allow(_CONNECTIONS + spare)
    return max(files - spare, files // 2)


def _load(target: str) -> Any:
    """Runs in each worker."""
    threading.Thread(target=_follow_parent, daemon=True).start()
    application = get_internal_wsgi_application()
    from blackjack_site.gateway.app import Gateway  # It needs Django set up.

    get_resolver().url_patterns  # noqa: B018 - import the views before the first request
    with contextlib.suppress(PyMongoError):  # Requests will get a 503 until it is back.
        connection.ensure_connection()
    # An action releases the GIL dozens of times, and by default heavy work would keep it
    # for 5 ms each time.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # What is loaded by now is never garbage, so don't keep scanning it.
    return Gateway(application, THREADS)


def _follow_parent() -> None:
    """A killed server must not leave workers that hold its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
