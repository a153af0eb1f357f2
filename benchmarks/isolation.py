"""Ordinary players, alone and then beside each kind of client that could stall them."""

import itertools
import random
import resource
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event

from benchmarks import hogs, report
from benchmarks.players import Browser, Player
from benchmarks.processes import Site
from benchmarks.stock import Stocked
from benchmarks.throughput import TABLES

PLAYERS, THINK_SECONDS, SECONDS = 8, 0.2, 20
HISTORY = 100_000

Hog = Callable[[Event], hogs.Answers]


def run(folder: Path, uri: str) -> None:
    print(f"{PLAYERS} players beside other loads, against the same players alone")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with Site(folder, MONGODB_URI=f"{uri}/isolation", RATE_LIMITS="on") as site:
        stocked = Stocked(site, 1000)
        cookies = stocked.add_player(HISTORY).cookies
        stocked.database.client.admin.command("fsync")

        def hog(kind: Callable[..., hogs.Answers], n: int = 0, **options: object) -> Hog:
            browser = Browser(site.port, f"127.0.0.{2 + n % 4}")
            browser.cookies = dict(cookies) if kind in (hogs.downloads, hogs.reviews) else {}
            return partial(kind, browser, **options)

        loads = {
            "300 MB uploads": [hog(hogs.uploads, chunked=chunked) for chunked in (False, True)],
            "16 unfinished POSTs": [hog(hogs.unfinished_posts) for _ in range(16)],
            "2,000 idle connections": [hog(hogs.idle_connections, count=2000)],
            "12 slow downloads": [hog(hogs.downloads, n, pause=0.1) for n in range(12)],
            "12 quick downloads": [hog(hogs.downloads, n, pause=0) for n in range(12)],
            "8 reviews": [hog(hogs.reviews) for _ in range(8)],
            "4 addresses asking for odds": [hog(hogs.odds, n) for n in range(32)],
            "12 counters with new rules": [hog(hogs.new_indices, n) for n in range(12)],
        }
        players = [Player(site.port, TABLES[n % len(TABLES)]) for n in range(PLAYERS)]
        beside([], players, site, seconds=5)
        idle, idle_memory, _ = beside([], players, site)
        report.figure("alone", f"{report.latency(idle)}; {idle_memory:.0f} MB")
        for name, load in loads.items():
            times, memory, answers = beside(load, players, site)
            got = ", ".join(f"{count} of {status}" for status, count in sorted(answers.items()))
            report.ratio(f"{name}: p99", p99(times) / p99(idle), report.latency(times), most=5)
            detail = f"{memory:.0f} MB; the load got {got or 'nothing'}"
            report.ratio(f"{name}: memory", memory / idle_memory, detail, most=2)


def beside(
    load: Sequence[Hog], players: list[Player], site: Site, seconds: float = SECONDS
) -> tuple[list[float], float, hogs.Answers]:
    """The players' times, the largest worker's peak, and the load's answers.

    It raises if any request of a player fails.
    """
    stop, memory, deadline = Event(), 0.0, time.monotonic() + seconds
    with ThreadPoolExecutor(len(load) + len(players)) as pool:
        playing = [pool.submit(_play, player, stop) for player in players]
        hogging = [pool.submit(hog, stop) for hog in load]
        try:
            while time.monotonic() < deadline:
                memory = max(memory, site.worker_megabytes())
                time.sleep(0.1)
        finally:
            stop.set()
    times = [seconds for player in playing for seconds in player.result()]
    return times, memory, sum((hog.result() for hog in hogging), hogs.Answers())


def _play(player: Player, stop: Event) -> list[float]:
    """Every tenth request comes on a new connection, as a newcomer's would."""
    times: list[float] = []
    for n in itertools.count():
        if stop.wait(random.uniform(0, 2 * THINK_SECONDS)):
            break
        if n % 10 == 0:
            player.streams.clear()
        times.append(report.timed(lambda: player.act(player.choose())))
    return times


def p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[98]
