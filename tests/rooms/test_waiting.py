"""Long polling, against real servers."""

import asyncio
import json
import math
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.friends import Friend as Client
from benchmarks.players import JSON, Browser
from benchmarks.processes import Site
from blackjack_site.gateway import waiters
from common import waiting
from tests.support.player import JSON as ACCEPT_JSON


@pytest.fixture
def sites(data_dir):
    """Two servers on one database."""
    with Site(data_dir, workers=1) as first, Site(data_dir, workers=1) as second:
        yield first, second


def test_waiters_hold_no_thread_and_are_woken_by_another_server_or_by_the_clock(sites):
    first, second = sites
    ada = Client.host(first.port, seconds=2)
    bo = Client(first.port, ada.code).sit("Bo")
    since = f"{ada.url}?since={bo.state['version']}"
    with ThreadPoolExecutor(21) as pool:
        waits = [pool.submit(Browser(second.port).fetch, since, headers=JSON) for _ in range(20)]
        with socket.create_connection(("127.0.0.1", second.port)) as gone:
            gone.sendall(f"GET {since} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        for _ in range(20):
            Browser(second.port).fetch("/healthz")
        assert not any(wait.done() for wait in waits)
        bo.port = second.port
        seated = pool.submit(bo.look, f"?since={bo.state['version']}")
        version = ada.act("bet")["version"]
        watched = [json.loads(wait.result()) for wait in waits]
        assert {(state["version"], state["you"]) for state in watched} == {(version, None)}
        assert seated.result()["you"] == 1
    dealt = json.loads(Browser(second.port).fetch(f"{ada.url}?since={version}", headers=JSON))
    assert [len(seat["hands"]) for seat in dealt["seats"]] == [1, 0]


def test_under_another_server_a_wait_ends_with_the_same_state(ada, monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS", 0.1)
    state = ada.state
    assert ada.client.get(ada.url, {"since": state["version"]}, headers=ACCEPT_JSON).json() == state
    assert ada.client.get(ada.url, {"since": "soon"}, headers=ACCEPT_JSON).status_code == 400


def test_the_address_with_the_most_waiters_gives_up_its_oldest(monkeypatch):
    monkeypatch.setattr(waiters, "_PLACES", 3)
    monkeypatch.setattr(waiters.Waiters, "_listen", lambda *_: None)

    async def crowd():
        room, never = waiters.Waiters(), asyncio.create_task(asyncio.Event().wait())
        until = time.monotonic() + 0.05
        waits = (
            room.wait(waiting.Wait("code", 1, math.inf), address, until, never)
            for address in "abbbc"
        )
        return await asyncio.gather(*waits)

    assert asyncio.run(crowd()) == [True, False, False, True, True]
