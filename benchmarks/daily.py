"""A move in the daily hands against one at a table, and a result among few attempts and many."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from bson import ObjectId
from pymongo import MongoClient
from pymongo.database import Database

from benchmarks import report, throughput
from benchmarks.players import FRAGMENT, JSON, Browser, Player
from benchmarks.processes import Site

FEW, MANY = 100, 100_000
_TIMES = 600


def _url(days_ago: int) -> str:
    return f"/daily/{datetime.now(UTC).date() - timedelta(days=days_ago)}/"


class _Regular(Browser):
    """Works back through the dates, hitting below 17 as the table's player does."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.moves: list[tuple[str, str]] = []

    def finish(self, days_ago: int) -> None:
        state = json.loads(self.fetch(_url(days_ago), headers=JSON))
        while actions := state["actions"]:
            is_low = "hit" in actions and state["hands"][0]["total"] < 17
            action = (
                "hit" if is_low else next(a for a in ("deal", "decline", "stay") if a in actions)
            )
            self.moves.append((f"{_url(days_ago)}{action}/", f"step={state['step']}"))
            state = json.loads(self.fetch(*self.moves[-1], JSON))


def run(folder: Path, uri: str) -> None:
    print("The daily hands")
    with Site(folder, workers=1, MONGODB_URI=f"{uri}/daily") as site:
        scout = _Regular(site.port)
        for days_ago in range(_TIMES // 20 + 1):
            scout.finish(days_ago)
        for name, step_of, headers in (
            ("JSON", throughput.json_step, JSON),
            ("HTML", throughput.html_step, FRAGMENT),
        ):
            table = Player(site.port, "casino")
            move = partial(_repeat, table.other_tab(site.port), iter(scout.moves), headers)
            report.compare(
                f"a move as {name}, against a table's", step_of(table), move, times=_TIMES, most=2
            )

    _results(folder, uri)


def _repeat(browser: Browser, moves: Iterator[tuple[str, str]], headers: str) -> None:
    browser.fetch(*next(moves), headers)


def _results(folder: Path, uri: str) -> None:
    """Both sites have the same hands, or one page would have more misses to explain."""
    sites = [Site(folder, workers=1, MONGODB_URI=f"{uri}/daily-{n}") for n in (FEW, MANY)]
    with sites[0], sites[1], MongoClient[Any](uri) as mongo:
        pages = []
        for site, attempts in zip(sites, (FEW, MANY), strict=True):
            database, player = mongo[f"daily-{attempts}"], _Regular(site.port)
            database.daily_day.insert_many(mongo.daily.daily_day.find({}, ["cards"]))
            player.finish(0)
            _multiply(database, attempts)
            pages.append(partial(player.fetch, _url(0)))
            report.require(
                f"{attempts - 1:,} other".encode() in pages[-1](), "Every attempt counts."
            )
        report.compare(
            f"the result with {MANY:,} attempts, against {FEW}", *pages, times=200, most=1.1
        )


def _multiply(database: Database[Any], attempts: int) -> None:
    """Copies the one attempt, and counts the copies as the site would have."""
    own = database.daily_attempt.find_one({}, {"_id": False})
    assert own
    database.daily_attempt.insert_many(own | {"player": ObjectId()} for _ in range(attempts - 1))
    missed = {str(n): attempts for n, hand in enumerate(own["hands"]) if hand["mistakes"]}
    counts = {"finished": attempts, "missed": missed}
    database.daily_day.update_one({"_id": own["date"]}, {"$set": counts})
