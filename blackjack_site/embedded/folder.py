"""The embedded server's folder: its data, its port, and the locks that processes meet at."""

import contextlib
import time
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pymongo import MongoClient
from pymongo.errors import PyMongoError


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = path / "data"
        self.leases = path / "leases"
        self.log = path / "mongod.log"
        self.port_file = path / "port"
        self.keeper_lock = path / "keeper.lock"
        # Held to take, return or count leases, so that no one joins a server that is stopping.
        self.gate_lock = path / "gate.lock"
        self.gate = FileLock(self.gate_lock)
        for folder in (path, self.data, self.leases):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    @property
    def port(self) -> int | None:
        with contextlib.suppress(FileNotFoundError, ValueError):
            return int(self.port_file.read_text())
        return None

    def leased(self) -> bool:
        for lease in list(self.leases.iterdir()):
            if held(lease):
                return True
            lease.unlink(missing_ok=True)
        return False

    def serving(self) -> bool:
        """Whether this folder's server answers. After a reboot, another may have its port."""
        with contextlib.suppress(PyMongoError, KeyError):
            options = self._command("getCmdLineOpts") if self.port else {}
            return bool(options["parsed"]["storage"]["dbPath"] == str(self.data))
        return False

    def stop(self) -> None:
        if not self.serving():
            return
        with contextlib.suppress(PyMongoError):  # It hangs up instead of answering.
            self._command("shutdown")
        # Emptying this file is the last thing that a clean shutdown does.
        deadline = time.monotonic() + 60
        while (self.data / "mongod.lock").stat().st_size and time.monotonic() < deadline:
            time.sleep(0.05)

    def _command(self, name: str) -> dict[str, Any]:
        client: MongoClient[Any] = MongoClient(
            "127.0.0.1", self.port, directConnection=True, serverSelectionTimeoutMS=300
        )
        with client:
            return client.admin.command(name)


def held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
