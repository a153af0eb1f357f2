"""Join the embedded server, and start it if no one has."""

import atexit
import contextlib
import functools
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import BaseFileLock, FileLock, Timeout

from blackjack_site.embedded import binary
from blackjack_site.embedded.folder import Folder, held

_START_SECONDS = 120


@functools.cache
def take(path: Path) -> str:
    """The server's URI. It stays up at least until this process ends."""
    folder = Folder(path)
    lease = FileLock(folder.leases / str(os.getpid()), thread_local=False)
    with folder.gate:
        lease.acquire()
        atexit.register(_give_back, folder, lease)
        keeper = None if held(folder.keeper_lock) else _start_keeper(folder)
        deadline = time.monotonic() + _START_SECONDS
        while not (folder.serving() and held(folder.keeper_lock)):
            if (keeper and keeper.poll() is not None) or time.monotonic() > deadline:
                raise ImproperlyConfigured(
                    f"The embedded MongoDB didn't start: {folder.log} says why. "
                    "To use a server of your own, set MONGODB_URI."
                )
            time.sleep(0.02)
    return f"mongodb://127.0.0.1:{folder.port}/?directConnection=true"


def _start_keeper(folder: Folder) -> subprocess.Popen[bytes]:
    mongod = binary.mongod()
    if not folder.serving():
        folder.port_file.write_text(str(_free_port(folder.port)))
    return subprocess.Popen(
        [sys.executable, "-m", "blackjack_site.embedded.keeper", str(folder.path), mongod],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl+C is for this command, not for others that share the server.
    )


def _free_port(last: int | None) -> int:
    """The same as last time if it can be, since a running command may still look there."""
    try:
        probe = socket.create_server(("127.0.0.1", last or 0))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])


def _give_back(folder: Folder, lease: BaseFileLock) -> None:
    """The keeper would stop the server too, but only after this command had ended."""
    with folder.gate:
        lease.release(force=True)
        if folder.leased():
            return
        folder.stop()
    # Wait for the keeper to leave too. It stays if someone new has come.
    with contextlib.suppress(Timeout), FileLock(folder.keeper_lock, timeout=1):
        pass
