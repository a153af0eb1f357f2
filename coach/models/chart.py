"""Strategy charts, worked out by one worker and shared with the others."""

import functools
import hashlib
import time
from dataclasses import replace
from datetime import timedelta

from django.db import models
from django.utils import timezone
from pymongo import UpdateOne
from pymongo.errors import DuplicateKeyError

from blackjack.counting.forecast import Forecast
from blackjack.counting.indices import HiLo
from blackjack.odds.chart import Chart, basic_strategy
from blackjack.odds.decision import NONE_GONE
from blackjack.odds.draws import Counts
from blackjack.rules import CASINO, Action, Rules
from common import heavy
from common.mongo import Document, MongoManager, NestedField

# Raise it when the odds, or a chart's stored form, change.
_VERSION = 2
# About 30 KB each. Past this many, the oldest go.
_MOST = 500
# How long the others wait for a worker that has begun a chart.
_LEASE = timedelta(seconds=5)


class StoredChartManager(MongoManager["StoredChart"]):
    def chart(self, rules: Rules, gone: Counts = NONE_GONE) -> Chart:
        # Neither the table nor the cut changes a chart.
        return _remembered(replace(rules, name="", dealt=0), gone)

    def hilo(self, rules: Rules) -> HiLo:
        """For rules with betting. The cut doesn't change it either."""
        return _hilo(replace(rules, dealt=CASINO.dealt))

    def forecast(self, rules: Rules, best: int | None = None) -> Forecast:
        """With the `best` so many indices, or all of them."""
        return _forecast(self.hilo(rules), best)

    def read_or_make(self, rules: Rules, gone: Counts = NONE_GONE) -> Chart:
        key = hashlib.sha256(f"{_VERSION} {rules!r} {gone}".encode()).hexdigest()
        return self._read(key) or self._make(key, rules, gone)

    def _read(self, key: str) -> Chart | None:
        stored = self.collection.find_one({"_id": key, "chart": {"$ne": None}})
        return _load(stored["chart"]) if stored else None

    def _make(self, key: str, rules: Rules, gone: Counts) -> Chart:
        """Another worker may have begun it."""
        heavy.require()
        while not (stored := self._read(key)):
            if self._claim(key):
                made = basic_strategy(rules, gone)
                self.collection.update_one({"_id": key}, {"$set": {"chart": _dump(made)}})
                oldest = self.collection.find({}, ["_id"], sort=[("begun", -1)], skip=_MOST)
                self.collection.delete_many({"_id": {"$in": [old["_id"] for old in oldest]}})
                return made
            time.sleep(0.05)
        return stored

    def _claim(self, key: str) -> bool:
        now = timezone.now()
        abandoned = {"_id": key, "chart": None, "begun": {"$lt": now - _LEASE}}
        try:
            self.write_one(UpdateOne(abandoned, {"$set": {"begun": now}}, upsert=True))
        except DuplicateKeyError:
            return False
        return True


class StoredChart(models.Model):
    key = models.TextField(primary_key=True, db_column="_id")
    begun = models.DateTimeField()
    chart = NestedField(default=dict)

    objects = StoredChartManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Chart {self.key[:8]}"


@functools.lru_cache(maxsize=32)  # Grading looks up a chart for each decision.
def _remembered(rules: Rules, gone: Counts) -> Chart:
    return StoredChart.objects.read_or_make(rules, gone)


@functools.lru_cache(maxsize=32)  # Its indices take about 150 ms from stored charts.
def _hilo(rules: Rules) -> HiLo:
    heavy.require()
    hilo = HiLo(rules, StoredChart.objects.chart)
    hilo.indices  # noqa: B018 - or the first hint would work them out
    return hilo


# It takes about twice as long as a chart. Grading and the planner both ask for it often.
@functools.lru_cache(maxsize=32)
def _forecast(hilo: HiLo, best: int | None) -> Forecast:
    heavy.require()
    return Forecast(hilo, best)


def _dump(made: Chart) -> Document:
    rows, longer = ([[*row, c] for row, c in each.items()] for each in (made.values, made.longer))
    return {
        "ups": made.ups,
        "rows": rows,
        "longer": longer,
        "edge": made.edge,
        "shares": made.shares,
    }


def _load(stored: Document) -> Chart:
    values, longer = (
        {
            (kind, number): [{Action(name): ev for name, ev in cell.items()} for cell in cells]
            for kind, number, cells in stored[part]
        }
        for part in ("rows", "longer")
    )
    return Chart(tuple(stored["ups"]), values, longer, stored["edge"], stored["shares"])
