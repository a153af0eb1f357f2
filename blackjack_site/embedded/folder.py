"""The embedded server's folder: its data, its port, its key, and the locks that processes share."""

import contextlib
import os
import re
import secrets
import shutil
import socket
import time
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pymongo import MongoClient
from pymongo.errors import PyMongoError

# What the keeper adds to the log of a server that failed, before saying how.
ENDED = "\nThe server ended: "
_WANTED_MB = 500
_WRONG_VERSION = re.compile(r"Wrong mongod version|UPGRADE PROBLEM|any compatibility version")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = path / "data"
        self.leases = path / "leases"
        self.log = path / "mongod.log"
        self.port_file = path / "port"
        self.series_file = path / "series"
        # The server's one password. Whoever can read this file gets in, and nobody else.
        self.key_file = path / "key"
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

    @property
    def uri(self) -> str:
        """MongoDB takes a key file as the password of its built-in user, so no user is stored."""
        login = f"__system:{self.key_file.read_text()}"
        return f"mongodb://{login}@127.0.0.1:{self.port}/?authSource=local&directConnection=true"

    def make_private(self) -> None:
        """Also makes the key. A folder that was copied may have lost its permissions."""
        self.path.chmod(0o700)
        self.key_file.touch()
        self.key_file.chmod(0o600)
        if not self.key_file.read_text():
            self.key_file.write_text(secrets.token_hex(32))

    @property
    def series(self) -> str | None:
        """The series of MongoDB that the data is for. A folder in format 1 doesn't say."""
        with contextlib.suppress(FileNotFoundError):
            return self.series_file.read_text().strip() or None
        return None

    @property
    def has_data(self) -> bool:
        return (self.data / "storage.bson").exists()

    def remember_series(self) -> None:
        """That of the running server."""
        major, minor, *_ = self._command("buildInfo")["versionArray"]
        self.series_file.write_text(f"{major}.{minor}\n")

    def is_short_of_space(self) -> bool:
        return shutil.disk_usage(self.path).free < _WANTED_MB * 2**20

    def failure(self) -> str:
        """Why the server didn't start, in one line."""
        log = self.log.read_text(errors="replace") if self.log.exists() else ""
        if self.is_short_of_space():
            why = f"the disk of {self.path} needs {_WANTED_MB} MB free"
        elif "are too open" in log:
            why = f"the file system of {self.path} can't keep its key private. Move the folder"
        elif _WRONG_VERSION.search(log):
            why = (
                "its data is for another version of MongoDB. Write that version, such as 7.0, "
                f"in {self.series_file}"
            )
        else:
            ending = log.rpartition(ENDED)[2].strip() if ENDED in log else "it never answered"
            why = f"{ending}. Its log is {self.log}"
        return f"The embedded MongoDB didn't start: {why}."

    def leased(self) -> bool:
        for lease in list(self.leases.iterdir()):
            if held(lease):
                return True
            lease.unlink(missing_ok=True)
        return False

    def listening(self) -> bool:
        """Whether something holds the port, as a server does even when too busy to answer."""
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 5):
            return True
        return False

    def serving(self) -> bool:
        """Whether this folder's server answers. After a reboot, another may have its port."""
        with contextlib.suppress(PyMongoError, KeyError, OSError):
            options = self._command("getCmdLineOpts") if self.port else {}
            return os.path.samefile(options["parsed"]["storage"]["dbPath"], self.data)
        return False

    def stop(self) -> None:
        if not self.serving():
            return
        with contextlib.suppress(PyMongoError):  # It hangs up instead of answering.
            self._command("shutdown")
        # Emptying this file is the last thing that a clean shutdown does. After a failed one, as
        # on a full disk, the keeper leaves.
        lock, deadline = self.data / "mongod.lock", time.monotonic() + 60
        while lock.stat().st_size and held(self.keeper_lock) and time.monotonic() < deadline:
            time.sleep(0.05)

    def _command(self, name: str) -> dict[str, Any]:
        with MongoClient[Any](self.uri, serverSelectionTimeoutMS=300) as client:
            return client.admin.command(name)


def held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
