"""Rooms: how soon a neighbour sees a move, a crowd beside solo players, and a long evening."""

import asyncio
import json
import multiprocessing
import random
import re
import resource
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import isolation, report
from benchmarks.friends import Friend, choice_in
from benchmarks.players import JSON, Player, State
from benchmarks.processes import Site
from benchmarks.throughput import TABLES

MOVES = 200
ROOMS, PEOPLE, WATCHERS = 100, 4, 1000
# A person takes this long over each bet and each decision.
THINK_SECONDS = (2, 8)
WARM_UP_SECONDS, SECONDS = 15, 40
LATE_ROUND, SAMPLE_ROUNDS = 500, 60


def run(folder: Path, uri: str) -> None:
    print("Rooms")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    settings = {"MONGODB_URI": f"{uri}/rooms", "RATE_LIMITS": "on"}
    with (
        Site(folder, workers=1, **settings) as first,
        Site(folder, workers=1, **settings) as second,
    ):
        _neighbour(first, second)
    with Site(folder, workers=1, MONGODB_URI=f"{uri}/rooms") as site:
        _long_evening(site)
    with Site(folder, workers=2, **settings) as site:
        _crowd(site)


def _neighbour(first: Site, second: Site) -> None:
    """Two servers of one worker each, so that the neighbour is sure to be on the other."""
    mover = Friend.host(first.port)
    neighbour = Friend(second.port, mover.code).sit("Neighbour")
    own: list[float] = []
    seen: list[float] = []

    def wait(version: int) -> float:
        neighbour.look(f"?since={version}")
        return time.perf_counter()

    with ThreadPoolExecutor(1) as pool:
        while len(own) < MOVES:
            if "pass" in neighbour.look()["actions"]:
                neighbour.act("pass")
            action = choice_in(mover.look())
            assert action
            waiting = pool.submit(wait, mover.state["version"])
            time.sleep(0.03)
            start = time.perf_counter()
            mover.act(action)
            own.append(time.perf_counter() - start)
            seen.append(waiting.result() - start)
    report.figure("the mover's answer", report.latency(own))
    ratio = statistics.median(seen) / statistics.median(own)
    report.ratio("a neighbour on another worker", ratio, report.latency(seen), most=3)


def _long_evening(site: Site) -> None:
    """An old room and new ones take turns."""

    def play_round(host: Friend) -> None:
        while host.act(choice_in(host.state) or "")["phase"] != "betting":
            pass

    def with_bots() -> Friend:
        host = Friend.host(site.port)
        for _ in range(PEOPLE - 1):
            host.act("add-bot")
        return host

    old = with_bots()
    for _ in range(LATE_ROUND):
        play_round(old)
    firsts: list[float] = []
    lates: list[float] = []
    for _ in range(SAMPLE_ROUNDS):
        for host, times in ((with_bots(), firsts), (old, lates)):
            times.append(report.timed(partial(host.act, "bet")))
            while action := host.state["phase"] != "betting" and choice_in(host.state):
                times.append(report.timed(partial(host.act, action)))
    ratio = statistics.median(lates) / statistics.median(firsts)
    report.ratio(
        f"a move after {LATE_ROUND} rounds, to the first", ratio, report.latency(lates), most=1.2
    )


def _crowd(site: Site) -> None:
    players = [Player(site.port, TABLES[n % len(TABLES)]) for n in range(isolation.PLAYERS)]
    isolation.beside([], players, site, seconds=5)
    idle, idle_memory, _ = isolation.beside([], players, site, SECONDS)
    report.figure("solo players alone", f"{report.latency(idle)}; {idle_memory:.0f} MB")
    seats = []
    for number in range(ROOMS):
        address = f"127.0.1.{number + 1}"
        host = Friend.host(site.port, seconds=30, address=address)
        others = (Friend(site.port, host.code, address).sit(f"Friend{n}") for n in range(1, PEOPLE))
        seats += [(host.url, address, friend.cookies) for friend in (host, *others)]
    no_cookies: dict[str, str] = {}
    watchers = [(url, address, no_cookies) for url, address, _ in seats[::PEOPLE]] * (
        WATCHERS // ROOMS
    )
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        crowd = pool.submit(_play_all, site.port, [*seats, *watchers])
        time.sleep(WARM_UP_SECONDS)
        times, memory, _ = isolation.beside([], players, site, SECONDS)
        answers = crowd.result()
    failed = answers.total() - answers["moves"] - answers["updates"]
    rates = (
        f"{answers[kind] / (WARM_UP_SECONDS + SECONDS):.0f} {kind}" for kind in ("moves", "updates")
    )
    report.ratio(
        f"{ROOMS} rooms and {WATCHERS:,} watchers: failures",
        failed,
        f"{' and '.join(rates)} a second",
        most=0,
    )
    report.ratio(
        "solo players beside them: p99",
        isolation.p99(times) / isolation.p99(idle),
        report.latency(times),
        most=3,
    )
    report.ratio("a worker's memory", memory / idle_memory, f"{memory:.0f} MB", most=2)


def _play_all(port: int, browsers: list[tuple[str, str, dict[str, str]]]) -> Counter[str]:
    """In a process of its own, so that it doesn't slow the solo players' threads."""
    answers: Counter[str] = Counter()

    async def everyone() -> None:
        tasks = [asyncio.create_task(_follow(port, *each, answers)) for each in browsers]
        done, _ = await asyncio.wait(tasks, timeout=WARM_UP_SECONDS + SECONDS)
        answers.update(repr(task.exception()) for task in done)

    asyncio.run(everyone())
    return answers


async def _follow(
    port: int, url: str, address: str, cookies: dict[str, str], answers: Counter[str]
) -> None:
    """As a browser does, it keeps waiting for changes while it thinks and moves."""
    jar = "; ".join(f"{name}={value}" for name, value in cookies.items())
    headers = (
        f"Host: 127.0.0.1\r\n{JSON}Cookie: {jar}\r\nX-CSRFToken: {cookies.get('csrftoken')}\r\n"
    )

    async def connect() -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", port, local_addr=(address, 0))

    async def answer(reader: asyncio.StreamReader, kind: str) -> bytes:
        head = await reader.readuntil(b"\r\n\r\n")
        answers[kind if head[9:12] == b"200" else head[9:12].decode()] += 1
        return await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))

    async def move(state: State, action: str) -> None:
        await asyncio.sleep(random.uniform(*THINK_SECONDS))
        form = f"step={state['step']}&bet=1"
        kind = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}"
        reader, writer = await connect()
        writer.write(f"POST {url}{action}/ HTTP/1.1\r\n{headers}{kind}\r\n\r\n{form}".encode())
        await answer(reader, "moves")
        writer.close()

    await asyncio.sleep(random.uniform(0, WARM_UP_SECONDS / 2))
    (reader, writer), version, moved = await connect(), 0, None
    async with asyncio.TaskGroup() as moves:
        while True:
            writer.write(f"GET {url}?since={version} HTTP/1.1\r\n{headers}\r\n".encode())
            state = json.loads(await answer(reader, "updates"))
            version = state["version"]
            if state["step"] != moved and (action := choice_in(state)):
                moved = state["step"]
                moves.create_task(move(state, action))
