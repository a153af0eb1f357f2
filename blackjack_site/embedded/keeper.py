"""The process that runs `mongod` for as long as anyone holds a lease."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock, Timeout

from blackjack_site import open_files
from blackjack_site.embedded import binary
from blackjack_site.embedded.folder import ENDED, Folder, held

# Stopped cleanly, or ended by SIGKILL or SIGTERM.
_STOPPED = (0, -9, -15)
# One for each collection, index and connection.
_OPEN_FILES = 4096


def keep(folder: Folder, mongod: str) -> None:
    # A server that outlived its keeper is adopted, and is no child of this process.
    child: subprocess.Popen[bytes] | None = None
    came_up = False
    open_files.allow(_OPEN_FILES)
    with FileLock(folder.keeper_lock) as keeping:
        while True:
            came_up = came_up or folder.listening()
            if child and child.poll() is not None and not (came_up and child.poll() in _STOPPED):
                # Nobody stopped it: it failed, as on a full disk.
                _log_failure(folder, mongod, child.returncode)
                if held(folder.gate_lock):
                    return  # The command that is waiting for it will say so.
                time.sleep(2)
            running = child.poll() is None if child else folder.listening()
            # Whoever holds the gate may be waiting for the server, so don't wait for the gate.
            with contextlib.suppress(Timeout), folder.gate.acquire(timeout=0):
                if not folder.leased():
                    folder.stop()
                    if child:
                        child.terminate()
                        child.wait()
                    keeping.release()
                    return
            if not running and any(folder.leases.iterdir()):
                child, came_up = _start(folder, mongod), False
            time.sleep(0.2)


def _start(folder: Folder, mongod: str) -> subprocess.Popen[bytes]:
    command = [
        mongod,
        f"--dbpath={folder.data}",
        "--bind_ip=127.0.0.1",
        f"--port={folder.port}",
        f"--keyFile={folder.key_file}",
        "--setParameter=enableLocalhostAuthBypass=false",
        "--quiet",
        "--wiredTigerCacheSizeGB=1",
        "--setParameter=diagnosticDataCollectionEnabled=false",
        *([] if os.name == "nt" else ["--nounixsocket"]),
    ]
    with contextlib.suppress(OSError):
        folder.log.replace(folder.log.with_suffix(".previous.log"))
    with folder.log.open("wb") as log:
        return subprocess.Popen(command, stdout=log, stderr=log, env=binary.environment())


def _log_failure(folder: Folder, mongod: str, status: int) -> None:
    """One that crashes may have written nothing."""
    how = f"crashed ({signal.strsignal(-status)})" if status < 0 else f"ended with status {status}"
    with contextlib.suppress(OSError), folder.log.open("a") as log:
        log.write(f"{ENDED}{mongod} {how}\n")


if __name__ == "__main__":
    keep(Folder(Path(sys.argv[1])), sys.argv[2])
