"""Real web servers and MongoDB servers, on loopback, for the benchmarks and the tests."""

import contextlib
import getpass
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from filelock import FileLock
from pymongo import MongoClient
from pymongo.errors import PyMongoError

from blackjack_site.embedded import binary
from blackjack_site.env import NAMES

ROOT = Path(__file__).resolve().parent.parent
_PORT_LOCKS = Path(tempfile.gettempdir(), f"blackjack-ports-{getpass.getuser()}")
# Browsers refuse some ports, and the highest of those is 10080.
_PORTS = range(10_081, 20_000)
_held_ports = contextlib.ExitStack()


def free_port() -> int:
    """A port that is this process's until it ends, however long it goes unused.

    The system gives its own choice of port to the next outgoing connection too. So these are
    below its range and the embedded server's, and a lock keeps other test processes off them.
    """
    _PORT_LOCKS.mkdir(exist_ok=True)
    for port in _PORTS:
        lock = FileLock(_PORT_LOCKS / str(port), blocking=False, thread_local=False)
        with contextlib.suppress(OSError), contextlib.ExitStack() as trying:
            trying.enter_context(lock)
            socket.create_server(("127.0.0.1", port)).close()
            _held_ports.push(trying.pop_all())
            return port
    raise RuntimeError("No port is free.")


def wait_until(condition: Callable[[], object], what: str, seconds: float = 90) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError, PyMongoError):
            if condition():
                return
        time.sleep(0.02)
    raise TimeoutError(f"Waited {seconds} s for {what}.")


def megabytes(pid: str) -> float:
    """A process's resident memory, on Linux."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def environment(data_dir: Path, **settings: str) -> dict[str, str]:
    """This process's environment, with the site's defaults in place of the user's settings."""
    dropped = {*NAMES, "DJANGO_SETTINGS_MODULE"}
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {"BLACKJACK_ENV_FILE": os.devnull, "BLACKJACK_DATA_DIR": str(data_dir)} | settings


class Process:
    """A command that can be killed and started again. Its output goes to `log`."""

    def __init__(self, command: list[str], log: Path, env: dict[str, str] | None = None) -> None:
        self.command, self.log, self.env = command, log, env
        log.parent.mkdir(parents=True, exist_ok=True)

    def is_ready(self) -> bool:
        raise NotImplementedError

    def start(self) -> Self:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=ROOT, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        wait_until(lambda: self.process.poll() is not None or self.is_ready(), str(self.log))
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command} ended:\n{self.log.read_text()[-3000:]}")
        return self

    def kill(self) -> None:
        """`kill -9`, for the process and its workers at once."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


class Site(Process):
    """`manage.py play`, with the given settings."""

    def __init__(self, data_dir: Path, *, workers: int = 2, **settings: str) -> None:
        self.port, self.settings = free_port(), settings
        self.url = f"http://127.0.0.1:{self.port}"
        options = [f"--port={self.port}", f"--workers={workers}", "--no-browser"]
        super().__init__(
            [sys.executable, "manage.py", "play", *options],
            data_dir / f"site-{self.port}.log",
            environment(data_dir, **{"RATE_LIMITS": "off"} | settings),
        )

    def is_ready(self) -> bool:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.url}/healthz", timeout=30):
            return True

    def workers(self) -> list[str]:
        """Their process ids."""
        pid = self.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [c for c in children if "spawn_main" in Path(f"/proc/{c}/cmdline").read_text()]

    def worker_megabytes(self) -> float:
        """Of the largest."""
        return max(map(megabytes, self.workers()))

    def manage(self, *args: str) -> subprocess.CompletedProcess[str]:
        """Another command with the same settings."""
        command = [sys.executable, "manage.py", *args]
        return subprocess.run(command, cwd=ROOT, env=self.env, capture_output=True, text=True)


class Mongod(Process):
    def __init__(self, folder: Path, *options: str) -> None:
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        (folder / "data").mkdir(parents=True)
        where = [f"--dbpath={folder / 'data'}", "--bind_ip=127.0.0.1", f"--port={self.port}"]
        small = ["--wiredTigerCacheSizeGB=1", "--nounixsocket", "--quiet"]
        command = [next(binary.candidates()), *where, *small, *options]
        super().__init__(command, folder / "mongod.log", binary.environment())

    def client(self) -> MongoClient[Any]:
        return MongoClient(self.address, directConnection=True, serverSelectionTimeoutMS=500)

    def hello(self) -> dict[str, Any]:
        with self.client() as client:
            return client.admin.command("hello")

    def is_ready(self) -> bool:
        return bool(self.hello())
