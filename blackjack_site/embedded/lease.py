"""Join the embedded server, and start it if no one has."""

import atexit
import contextlib
import functools
import logging
import os
import random
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import BaseFileLock, FileLock, Timeout
from pymongo.errors import PyMongoError

from blackjack_site.embedded import binary
from blackjack_site.embedded.folder import Folder, held

_START_SECONDS = 120
_WATCH_SECONDS = 1
_RETRY_SECONDS = 10
# Below those that systems give to outgoing connections, one of which could take it first.
_PORTS = range(20_000, 27_000)
# Windows: CREATE_NEW_PROCESS_GROUP, and CREATE_NO_WINDOW for a hidden console of its own.
_OWN_CONSOLE = 0x200 | 0x8000000

_logger = logging.getLogger(__name__)


@functools.cache
def take(path: Path) -> str:
    """The server's URI. It stays up at least until this process ends."""
    folder = Folder(path)
    lease = FileLock(folder.leases / str(os.getpid()), thread_local=False)
    with folder.gate:
        lease.acquire()
        atexit.register(_release, folder, lease)
        if held(folder.keeper_lock):
            if not folder.key_file.exists():
                raise ImproperlyConfigured(
                    f"The MongoDB in {path} is running with no password. Stop the site, and any "
                    "other command that uses it, and start again."
                )
            if not _wait_for_server(folder):
                raise ImproperlyConfigured(folder.failure())
        else:
            folder.make_private()
            if not folder.serving():
                folder.port_file.write_text(str(_free_port(folder.port)))
            _start(folder)
    threading.Thread(target=_watch, args=[folder, lease], daemon=True).start()
    return folder.uri


def _watch(folder: Folder, lease: BaseFileLock) -> None:
    """The keeper brings back a killed `mongod`, and this brings back a killed keeper."""
    while True:
        time.sleep(_WATCH_SECONDS)
        try:
            with folder.gate:
                if not lease.is_locked:
                    return
                if not held(folder.keeper_lock):
                    _start(folder)
        except (ImproperlyConfigured, OSError, PyMongoError) as error:
            _logger.error(error)
            time.sleep(_RETRY_SECONDS)


def _start(folder: Folder) -> None:
    """Call this with the gate held."""
    series = folder.series if folder.has_data else None
    unknown = folder.has_data and not series
    for mongod in binary.guesses() if unknown else binary.candidates(series):
        if _wait_for_server(folder, _start_keeper(folder, mongod)):
            if not series:
                folder.remember_series()
            return
        # A keeper that still runs has a server that is slow, not one that failed.
        if folder.is_short_of_space() or held(folder.keeper_lock):
            break
    raise ImproperlyConfigured(folder.failure())


def _wait_for_server(folder: Folder, keeper: subprocess.Popen[bytes] | None = None) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while not (folder.serving() and held(folder.keeper_lock)):
        ended = keeper.poll() is not None if keeper else not held(folder.keeper_lock)
        if ended or time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _start_keeper(folder: Folder, mongod: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "blackjack_site.embedded.keeper", str(folder.path), mongod],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Ctrl+C is for this command, not for others that share the server.
        start_new_session=True,
        creationflags=_OWN_CONSOLE if os.name == "nt" else 0,
    )


def _free_port(last: int | None) -> int:
    """The same as last time if it can be, since a running command may still look there."""
    for port in filter(None, (last, *random.sample(_PORTS, 100))):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise ImproperlyConfigured("No port is free for the embedded MongoDB.")


def _release(folder: Folder, lease: BaseFileLock) -> None:
    """The keeper would stop the server too, but only after this command had ended."""
    with folder.gate:
        lease.release(force=True)
        if folder.leased():
            return
        folder.stop()
    # Wait for the keeper to leave too. It stays if someone new has come.
    with contextlib.suppress(Timeout), FileLock(folder.keeper_lock, timeout=1):
        pass
