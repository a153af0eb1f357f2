"""A player over HTTP, on a bare socket: the load shares the machine, so it must cost little."""

import copy
import json
import re
import socket
import time
from typing import Any, BinaryIO

from benchmarks.processes import Site

JSON = "Accept: application/json\r\n"
FRAGMENT = "Accept: text/html\r\nAccept-Encoding: gzip\r\nX-Requested-With: fetch\r\n"
PASSWORD = "eights-and-aces"

State = dict[str, Any]


class Browser:
    """Cookies, and one kept-alive connection for each port."""

    def __init__(self, port: int, address: str = "127.0.0.1") -> None:
        """`address` is the loopback address that its requests come from."""
        self.port, self.address = port, address
        self.cookies: dict[str, str] = {}
        self.streams: dict[int, BinaryIO] = {}
        self.last_used = 0.0

    def request(self, path: str, form: str | None = None, headers: str = "") -> tuple[int, bytes]:
        """A GET, or with a form or JSON a POST. Raises OSError if no whole answer comes."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers += f"Host: 127.0.0.1\r\nCookie: {cookies}\r\n"
        if form is not None:
            kind = "json" if form.startswith("{") else "x-www-form-urlencoded"
            headers += (
                f"X-CSRFToken: {self.cookies.get('csrftoken')}\r\nContent-Length: {len(form)}\r\n"
                f"Content-Type: application/{kind}\r\n"
            )
        message = (
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n{headers}\r\n{form or ''}"
        )
        try:
            stream = self._stream()
            stream.write(message.encode())
            stream.flush()
            return self._answer(stream)
        except OSError:
            self.streams.pop(self.port, None)
            raise

    def fetch(self, path: str, form: str | None = None, headers: str = "") -> bytes:
        """A request that must succeed."""
        status, body = self.request(path, form, headers)
        if status != 200:
            raise RuntimeError(f"{path} gave {status}: {body[:300]!r}")
        return body

    def enter(self, page: str, name: str) -> None:
        """`page` is "signup" or "login"."""
        self.fetch("/account/", headers=JSON)
        self.fetch(f"/account/{page}/", f"username={name}&password={PASSWORD}", JSON)

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), 60, (self.address, 0))

    def _stream(self) -> BinaryIO:
        # The server hangs up on idle connections. And a connection stays with one worker, so
        # new ones after each pause keep an uneven share from lasting a whole run.
        if time.monotonic() - self.last_used > 1:
            self.streams.clear()
        self.last_used = time.monotonic()
        if self.port not in self.streams:
            with self.connect() as connection:
                self.streams[self.port] = connection.makefile("rwb")  # type: ignore[assignment]
        return self.streams[self.port]

    def _answer(self, stream: BinaryIO) -> tuple[int, bytes]:
        head = b"".join(iter(lambda: stream.readline().strip(b"\r\n") + b"\n", b"\n")).decode()
        length = re.search(r"(?im)^content-length: (\d+)", head)
        body = stream.read(int(length[1])) if length else b""
        if not length or len(body) < int(length[1]):
            raise ConnectionResetError("The answer was cut off.")
        self.cookies.update(re.findall(r"(?im)^set-cookie: *(\w+)=([^;]*)", head))
        return int(head.split()[1]), body


class Admin(Browser):
    """Logs in to a new superuser's account."""

    def __init__(self, site: Site) -> None:
        super().__init__(site.port)
        site.manage("shell", "-c", "User.objects.create_superuser('host', password='sesame')")
        self.request("/admin/login/")
        status, _ = self.request("/admin/login/?next=/admin/", "username=host&password=sesame")
        if status != 302:
            raise RuntimeError(f"The admin's login gave {status}.")


class Player(Browser):
    def __init__(self, port: int, table: str, address: str = "127.0.0.1") -> None:
        super().__init__(port, address)
        self.url = f"/table/{table}/"
        self.state: State = {}
        self.look()

    def look(self) -> State:
        self.state = dict(json.loads(self.fetch(self.url, headers=JSON)))
        return self.state

    def move(self, action: str) -> tuple[str, str]:
        """The path and the form for an action."""
        return f"{self.url}{action}/", f"step={self.state['step']}&bet=1"

    def act(self, action: str) -> State:
        self.state = dict(json.loads(self.fetch(*self.move(action), JSON)))
        return self.state

    def choose(self) -> str:
        """Hit below 17, as the dealer does."""
        actions = self.state["actions"]
        if "hit" not in actions:
            return next(action for action in ("deal", "decline", "rebuy") if action in actions)
        return "hit" if self.state["hands"][self.state.get("active", 0)]["total"] < 17 else "stay"

    def play_round(self) -> State:
        while self.act(self.choose())["phase"] != "over":
            pass
        return self.state

    def other_tab(self, port: int) -> "Player":
        tab = copy.copy(self)
        tab.port, tab.streams = port, {}
        return tab
