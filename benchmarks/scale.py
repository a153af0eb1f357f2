"""The same requests with a thousand rounds stored, and with a million."""

import itertools
import random
import statistics
import time
import urllib.request
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from bson import ObjectId
from pymongo import MongoClient

from benchmarks import report
from benchmarks.players import Admin, Player
from benchmarks.processes import Site
from common.mongo import Document
from game import records
from game.engine.rules import TABLES
from game.seat import Seat

SMALL, LARGE = 1000, 1_000_000
OWN_ROUNDS, MANY_OWN_ROUNDS = 200, 10_000
LIST = "/admin/scores/round/"


class Stocked:
    """A running site with `size` rounds from the last year, an admin, and a player."""

    def __init__(self, site: Site, size: int) -> None:
        self.site, self.admin, self.player = site, Admin(site), Player(site.port, "classic")
        self.database = MongoClient[Any](site.settings["MONGODB_URI"]).get_default_database()
        self.reviewer = self.add_player(OWN_ROUNDS)
        players = [ObjectId() for _ in range(size // 100)]
        self._insert(itertools.cycle(_played(5000)), size - OWN_ROUNDS, players)

    def add_player(self, rounds: int) -> Player:
        player = Player(self.site.port, "classic")
        session = self.database.game_session.find_one({"key": player.cookies["sessionid"]})
        assert session
        self._insert(_played(rounds), rounds, [session["_id"]])
        return player

    def _insert(self, rounds: Iterator[Document], count: int, players: list[ObjectId]) -> None:
        now, gap = datetime.now(UTC), timedelta(days=365) / count
        documents = (
            next(rounds)
            | {"_id": ObjectId(), "played_at": now - gap * (count - n), "counted": True}
            | {"player": players[n % len(players)], "source": "played" if n % 50 else "reported"}
            for n in range(count)
        )
        while batch := list(itertools.islice(documents, 10_000)):
            self.database.scores_round.insert_many(batch)
        self.site.manage("recount", "--repair").check_returncode()


def run(folder: Path, uri: str) -> None:
    print(f"Time with {LARGE:,} rounds, against {SMALL:,}")
    sites = [Site(folder, workers=1, MONGODB_URI=f"{uri}/{name}") for name in ("small", "large")]
    with sites[0], sites[1]:
        small, large = Stocked(sites[0], SMALL), Stocked(sites[1], LARGE)
        large.database.client.admin.command("fsync")

        def compare(name: str, most: float, n: int, call: Callable[[Stocked], object]) -> None:
            pairs = [[report.timed(partial(call, s)) for s in (small, large)] for _ in range(n + 5)]
            few, many = (list(times) for times in zip(*pairs[5:], strict=True))
            growth = statistics.median(many) / statistics.median(few)
            report.ratio(name, growth, report.latency(many), most=most)

        compare("GET /score", 1.5, 500, lambda s: s.player.fetch("/score"))
        compare("an action", 1.5, 500, lambda s: s.player.act(s.player.choose()))
        week = (datetime.now(UTC) - timedelta(days=7)).strftime("%Y-%m-%d+00:00:00%%2B00:00")
        for name, query in {
            "first page": "",
            "filter by winner": "?winner__exact=tie",
            "filter by table": "?table__exact=simple",
            "filter by source": "?source__exact=reported",
            "filter by date": f"?played_at__gte={week}",
            "search for a card": "?q=KH",
            "search for a rank": "?q=K",
            "overview": "overview/",
        }.items():
            compare(f"admin: {name}", 3, 40, partial(_admin_page, query))
        compare("a player's review", 3, 40, lambda s: s.reviewer.fetch("/review/"))
        _long_history(large)
        _export(large)


def _admin_page(query: str, stocked: Stocked) -> None:
    stocked.admin.fetch(LIST + query)


def _long_history(stocked: Stocked) -> None:
    print(f"A player with {MANY_OWN_ROUNDS:,} rounds")
    player, times, page = stocked.add_player(MANY_OWN_ROUNDS), [], b"Grade more"
    while b"Grade more" in page:
        start = time.perf_counter()
        page = player.fetch("/review/")
        times.append(time.perf_counter() - start)
    report.figure("review, while grading", f"{report.latency(times)}; all in {sum(times):.0f} s")
    for name, path in (("review, once graded", "/review/"), ("last page", "/review/?page=500")):
        times = [report.timed(partial(player.fetch, path)) for _ in range(30)]
        report.figure(name, report.latency(times))


def _export(stocked: Stocked) -> None:
    print("CSV export of every round")
    cookie = {"Cookie": f"sessionid={stocked.admin.cookies['sessionid']}"}
    request = urllib.request.Request(f"{stocked.site.url}{LIST}export/", headers=cookie)
    start, before, samples = time.monotonic(), stocked.site.worker_megabytes(), []
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as lines:
        for rows, _ in enumerate(lines):
            if rows % 20_000 == 10_000:
                samples.append(stocked.site.worker_megabytes())
    if rows != stocked.database.scores_round.count_documents({}):
        raise RuntimeError(f"The export ended after {rows} rows.")
    detail = (
        f"{before:.0f} MB before, {max(samples):.0f} MB at most; "
        f"{rows:,} rows in {time.monotonic() - start:.0f} s"
    )
    report.ratio("peak memory, against before", max(samples) / before, detail, most=1.1)


def _played(count: int) -> Iterator[Document]:
    """Rounds of random play, at each table in turn."""
    rng, seats = random.Random(21), [Seat.new(rules) for rules in TABLES.values()]
    for n in range(count):
        seat = seats[n % len(seats)]
        seat = (seat.move("rebuy") if seat.chips < 1 else seat).deal(bet=1, player_seed="seed")
        while seat.round and not seat.round.over:
            seat = seat.move(rng.choice(seat.round.legal))
        seats[n % len(seats)] = seat
        document = records.record(ObjectId(), seat).as_document()
        assert seat.shoe
        document["shuffle"]["server_seed"] = seat.shoe.server_seed
        yield document
