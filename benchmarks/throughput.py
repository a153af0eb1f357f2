"""Actions per second against the floor, a worker's memory, and the time to start."""

import gzip
import itertools
import re
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import report
from benchmarks.players import FRAGMENT, Browser, Player
from benchmarks.processes import Site

PLAYERS = 16
TABLES = ("classic", "simple", "casino")
TURNS, SECONDS = 15, 2.0

Step = Callable[[], object]


def rates(folder: Path, uri: str) -> None:
    print(f"Actions per second, {PLAYERS} players, rate limits on, against the floor")
    floor = Site(folder, MONGODB_URI=f"{uri}/floor", DJANGO_SETTINGS_MODULE="benchmarks.floor")
    with floor, Site(folder, MONGODB_URI=f"{uri}/rates", RATE_LIMITS="on") as site:
        loads = {
            "floor": [_floor_step(floor.port, n) for n in range(PLAYERS)],
            "JSON": [json_step(player) for player in _players(site)],
            "HTML": [html_step(player) for player in _players(site)],
        }
        times: dict[str, list[float]] = {name: [] for name in loads}
        for steps in loads.values():
            _load(steps, seconds=2)
        # In turns, so that a change in the machine's speed falls on all three.
        for _, name in itertools.product(range(TURNS), loads):
            times[name] += _load(loads[name], seconds=SECONDS)
    detail = {n: f"{len(t) / TURNS / SECONDS:.0f}/s, {report.latency(t)}" for n, t in times.items()}
    report.figure("floor", detail["floor"])
    for name, least in (("JSON", 0.4), ("HTML", 0.25)):
        report.ratio(name, len(times[name]) / len(times["floor"]), detail[name], least=least)


def memory(folder: Path, uri: str) -> None:
    print("A worker's memory")
    with Site(folder, workers=1, MONGODB_URI=f"{uri}/memory") as site:
        kinds = itertools.cycle((json_step, html_step))
        steps = [next(kinds)(player) for player in _players(site)]
        _load(steps, actions=10_000)
        early = site.worker_megabytes()
        _load(steps, actions=90_000)
        late = site.worker_megabytes()
    detail = f"{early:.0f} MB, then {late:.0f} MB"
    report.ratio("after 100,000 actions, against 10,000", late / early, detail, most=1.1)


def start(folder: Path, uri: str) -> None:
    print("From `manage.py play` to its first answer, embedded MongoDB included")
    site, times = Site(folder), []
    for _ in range(4):
        times.append(report.timed(site.start))
        site.stop()
    report.figure("warm start", f"{statistics.median(times[1:]):.1f} s")


def _players(site: Site) -> list[Player]:
    return [Player(site.port, TABLES[n % len(TABLES)]) for n in range(PLAYERS)]


def _load(steps: list[Step], *, seconds: float = 1e9, actions: int = 10**9) -> list[float]:
    """Repeat each step in a thread of its own. Gives the time that each one took."""
    deadline, taken = time.monotonic() + seconds, itertools.count()

    def repeat(step: Step) -> list[float]:
        times = []
        while time.monotonic() < deadline and next(taken) < actions:
            times.append(report.timed(step))
        return times

    with ThreadPoolExecutor(len(steps)) as pool:
        return [seconds for times in pool.map(repeat, steps) for seconds in times]


def _floor_step(port: int, player: int) -> Step:
    browser = Browser(port)
    return lambda: browser.fetch(f"/{player}/", "step=1")


def json_step(player: Player) -> Step:
    return lambda: player.act(player.choose())


def html_step(player: Player) -> Step:
    """Plays as `Player.choose` does, from what the fragment shows."""
    action = "deal"

    def step() -> None:
        nonlocal action
        felt = gzip.decompress(player.fetch(*player.move(action), FRAGMENT))
        player.state["step"] += 1
        if b'id="deal"' in felt:
            action = "deal"
        elif b'id="decline"' in felt:
            action = "decline"
        else:
            points = re.findall(rb"points:</span> <b>\D*(\d+)", felt)[-1]
            action = "hit" if int(points) < 17 else "stay"

    return step
