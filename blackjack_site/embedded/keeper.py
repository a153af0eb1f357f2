"""The process that runs `mongod` for as long as anyone holds a lease."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock, Timeout

from blackjack_site.embedded import binary
from blackjack_site.embedded.folder import Folder, held

# Still running, stopped cleanly, or ended by SIGKILL or SIGTERM.
_RUNNING_OR_STOPPED = (None, 0, -9, -15)


def keep(folder: Folder, mongod: str) -> None:
    # A server that outlived its keeper is adopted, and is no child of this process.
    child: subprocess.Popen[bytes] | None = None
    with FileLock(folder.keeper_lock) as keeping:
        while True:
            if child and child.poll() not in _RUNNING_OR_STOPPED:
                # It wasn't killed: it failed, as on a full disk.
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
                child = _start(folder, mongod)
            time.sleep(0.2)


def _start(folder: Folder, mongod: str) -> subprocess.Popen[bytes]:
    command = [
        mongod,
        f"--dbpath={folder.data}",
        "--bind_ip=127.0.0.1",
        f"--port={folder.port}",
        "--quiet",
        "--wiredTigerCacheSizeGB=1",
        "--setParameter=diagnosticDataCollectionEnabled=false",
        *([] if os.name == "nt" else ["--nounixsocket"]),
    ]
    with contextlib.suppress(OSError):
        folder.log.replace(folder.log.with_suffix(".previous.log"))
    with folder.log.open("wb") as log:
        return subprocess.Popen(command, stdout=log, stderr=log, env=binary.environment())


if __name__ == "__main__":
    keep(Folder(Path(sys.argv[1])), sys.argv[2])
