"""Clients that would take the whole site if they could. Each runs until `stop` is set."""

import contextlib
import json
import random
import socket
from collections import Counter
from threading import Event
from urllib.parse import urlencode

from benchmarks.players import JSON, Browser, Player
from blackjack.house_rules import FIELDS

_POST = "POST /table/classic/deal/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken=" + "a" * 32
_FORM = "Content-Type: application/x-www-form-urlencoded"
_FILE = b'--x\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n'

# The statuses that a client got.
Answers = Counter[int]


def status_of(connection: socket.socket) -> int:
    return int(connection.recv(12, socket.MSG_WAITALL)[9:])


def upload(browser: Browser, megabytes: int, *, chunked: bool) -> int:
    """Sends a multipart form for as long as the site takes it."""
    length = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {megabytes * 10**6}"
    kind = "Content-Type: multipart/form-data; boundary=x"
    with browser.connect() as connection:
        connection.sendall(f"{_POST}\r\n{kind}\r\n{length}\r\n\r\n".encode())
        with contextlib.suppress(ConnectionError):
            for n in range(megabytes):
                part = (b"" if n else _FILE).ljust(10**6, b"x")
                connection.sendall(b"%x\r\n%b\r\n" % (len(part), part) if chunked else part)
        return status_of(connection)


def unfinished_post(browser: Browser) -> socket.socket:
    """It sends 5 of its 50 bytes."""
    connection = browser.connect()
    connection.sendall(f"{_POST}\r\n{_FORM}\r\nContent-Length: 50\r\n\r\nstep=".encode())
    return connection


def asking(browser: Browser, path: str) -> socket.socket:
    """A GET whose answer is still to be read."""
    connection = browser.connect()
    cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    headers = f"Host: 127.0.0.1\r\nCookie: {cookies}\r\nConnection: close"
    connection.sendall(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    return connection


def download(browser: Browser) -> socket.socket:
    return asking(browser, "/review/rounds.csv")


def uploads(browser: Browser, stop: Event, *, chunked: bool) -> Answers:
    answers = Answers()
    while not stop.wait(0.2):
        answers[upload(browser, 300, chunked=chunked)] += 1
    return answers


def unfinished_posts(browser: Browser, stop: Event) -> Answers:
    answers = Answers()
    while not stop.is_set():
        with unfinished_post(browser) as connection:
            answers[status_of(connection)] += 1
    return answers


def downloads(browser: Browser, stop: Event, *, pause: float) -> Answers:
    answers = Answers()
    while not stop.is_set():
        with download(browser) as connection:
            answers[status_of(connection)] += 1
            while connection.recv(1024 if pause else 10**6) and not stop.wait(pause):
                pass
    return answers


def idle_connections(browser: Browser, stop: Event, *, count: int) -> Answers:
    with contextlib.ExitStack() as connections:
        for _ in range(count):
            connections.enter_context(browser.connect())
        stop.wait()
    return Answers()


def reviews(browser: Browser, stop: Event) -> Answers:
    answers = Answers()
    while not stop.is_set():
        answers[browser.request("/review/")[0]] += 1
    return answers


def odds(browser: Browser, stop: Event) -> Answers:
    """The costliest hand, from ever different shoes, until the quota is spent."""
    answers = Answers()
    while not (stop.is_set() or answers[429]):
        seen = ",".join(random.choices("A234567890", k=12))
        path = f"/odds/?table=casino&player=2,2&dealer=2&seen={seen}"
        answers[browser.request(path, headers=random.choice((JSON, "")))[0]] += 1
    return answers


def counter(browser: Browser, **rules: str) -> Player:
    """A player who is judged by Hi-Lo, with a decision open under those house rules."""
    player = Player(browser.port, "custom", browser.address)
    player.cookies["standard"] = "hilo"
    path, form = player.move("rules")
    player.state = json.loads(player.fetch(path, f"{form}&{urlencode(rules)}", JSON))
    while "hit" not in player.state["actions"]:
        player.act(player.choose())
    return player


def new_indices(browser: Browser, stop: Event) -> Answers:
    """Hi-Lo hints, each under rules that need three new charts."""
    answers = Answers()
    while not stop.wait(0.5):
        rules = {name: random.choice(FIELDS[name]) for name in FIELDS if name != "hole"}
        answers[counter(browser, **rules).request("/table/custom/hint/")[0]] += 1
    return answers
