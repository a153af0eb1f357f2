"""What the site asks of a hosted database, which may cap its operations and its size."""

import time
from pathlib import Path
from typing import Any

from pymongo import MongoClient

from benchmarks import report
from benchmarks.players import Player
from benchmarks.processes import Site

WORKERS, IDLE_SECONDS, ROUNDS = 2, 90, 900


def run(folder: Path, uri: str) -> None:
    print("The database's operations and size, by its own counters")
    site = Site(folder, workers=WORKERS, MONGODB_URI=f"{uri}/usage", RATE_LIMITS="on")
    with site, MongoClient[Any](site.settings["MONGODB_URI"]) as client:

        def operations() -> int:
            return sum(client.admin.command("serverStatus")["opcounters"].values())

        def size() -> int:
            """As Atlas counts it: documents uncompressed, and indexes."""
            client.admin.command("fsync")
            stats = client.usage.command("dbStats")
            return int(stats["dataSize"] + stats["indexSize"])

        time.sleep(10)  # For each worker's first pass of upkeep.
        before = operations()
        time.sleep(IDLE_SECONDS)
        idle = (operations() - before) / IDLE_SECONDS
        report.ratio("idle: operations a second, for each worker", idle / WORKERS, "", most=1)

        players = [Player(site.port, "casino") for _ in range(3)]
        empty, before = size(), operations()
        for number in range(ROUNDS):
            players[number % len(players)].play_round()
        report.figure("a Casino round: operations", f"{(operations() - before) / ROUNDS:.1f}")
        report.figure("a Casino round: bytes", f"{(size() - empty) / ROUNDS:,.0f}")
