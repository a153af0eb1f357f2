"""The tally: an exact count of the stored rounds that costs the same however many there are.

It is an incrementally updated materialised view. One document is a checkpoint: the counts of the
rounds "folded" in so far. The tally is those counts plus the few rounds stored since. Without
transactions a fold takes several writes, ordered so that the sum stays right after a crash or a
concurrent fold between any two:

1. Take the next `epoch`, a fencing token. Any fold still under way can no longer commit.
2. Finish the last committed fold: mark its rounds `counted`, and delete the `doomed`.
3. Claim a bounded number of uncounted rounds as this `batch`. Only unclaimed rounds and lower
   batches are taken, so a stalled fold can't take rounds from a newer one.
4. Commit by compare-and-swap on the epoch: the new counts, `folded`, and the `doomed`.
5. Finish, as in 2.

A delete is a fold that subtracts rounds, and in the same commit lists them as tombstones: `doomed`.
"""

import itertools
import random
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Literal

from bson import ObjectId
from django.db import models
from django.utils import timezone
from pymongo import ReturnDocument
from pymongo.collection import Collection

from blackjack.round import Winner
from common.mongo import Document, MongoManager, NestedField, aware, collection

_TALLY = {"_id": "rounds"}
_EMPTY: Document = {"folded": 0, "doomed": [], "wins": {}, "days": {}}
# How long routine folds wait for one that has begun. It renews this lease as it works, so one
# that dies blocks no one for longer. Only speed depends on it.
_LEASE = timedelta(seconds=10)
# The most rounds in one write, and in a fold that a request waits for.
_STEP = 500
# The most rounds in a fold of a backlog. Each commit makes a reader count the backlog again, so
# commits must come less often than a count takes.
_BACKLOG_FOLD = 20_000
# More unfolded rounds than this are a backlog, as after an import.
_BACKLOG = 2000
_DELETE_AT_ONCE = 5000
# What rounds are counted by. A reported round may have no table.
_GROUPS = {
    "wins": {"$concat": [{"$ifNull": ["$table", ""]}, ":", "$winner"]},
    "days": {"$dateToString": {"date": "$played_at", "format": "%Y-%m-%d"}},
}

Counts = dict[str, Counter[str]]
# Counting a backlog is slow, so a process does one such count at a time. A caller can wait to
# "count", "skip" most of the backlog, or "try", which raises `BacklogBusy` in place of waiting.
Backlog = Literal["count", "skip", "try"]
_counting_backlog = threading.Lock()


class BacklogBusy(Exception):
    pass


class TallyManager(MongoManager["Tally"]):
    _last_folded = 0

    def wins(self, table: str | None = None, *, backlog: Backlog = "count") -> dict[Winner, int]:
        counts = self.counts("wins", backlog=backlog)
        return {
            winner: sum(
                count
                for key, count in counts.items()
                if key.endswith(f":{winner}") and (table is None or key == f"{table}:{winner}")
            )
            for winner in Winner
        }

    def counts(self, group: str, *, backlog: Backlog = "count") -> Counter[str]:
        """Rounds by "TABLE:WINNER" for `wins`, or by "YYYY-MM-DD" for `days`."""
        while True:
            folded = self._last_folded
            since = {"counted": None, "batch": {"$ne": folded}}
            unfolded = self._count(since, [group], most=_BACKLOG)[group]
            if unfolded.total() == _BACKLOG and backlog != "skip":
                if not _counting_backlog.acquire(blocking=backlog == "count"):
                    raise BacklogBusy
                try:
                    folded, unfolded = self._count_backlog(group)
                finally:
                    _counting_backlog.release()
            tally = self._read(group)
            self._last_folded = tally["folded"]
            # `folded` only grows, so no fold has committed since before the rounds were counted.
            if tally["folded"] == folded:
                return Counter(tally[group]) + unfolded

    def fold(self) -> None:
        """Routine upkeep. It does nothing while another fold is under way."""
        if not self._busy():
            self._fold()

    def fold_backlog(self) -> None:
        """Fold until few rounds are left. It stops when another fold is under way."""
        while self._is_behind() and not self._busy():
            self._fold(large=True)

    def delete_rounds(self, ids: Sequence[ObjectId]) -> int:
        for start in range(0, len(ids), _DELETE_AT_ONCE):
            for _ in _attempts():
                if self._fold(doomed=ids[start : start + _DELETE_AT_ONCE]):
                    break
        return len(ids)

    def revision(self) -> int:
        """It changes when rounds are deleted, or repaired after a change from outside."""
        return int(self._read("revision").get("revision", 0))

    def recount(self, *, repair: bool) -> tuple[Counts, Counts]:
        """The counts as kept, and as counted afresh from the same rounds, even during play."""
        for _ in _attempts():
            while self._is_behind():
                self.fold_backlog()
                time.sleep(0.1)
            tally = self._begin(large=True)
            kept = _add(tally, self._count(_batch(tally)))
            fresh = self._count({"$or": [{"counted": True}, _batch(tally)]}, holding=tally)
            tally["revision"] = tally.get("revision", 0) + repair
            if self._commit(tally, fresh if repair else kept):
                break
        return kept, fresh

    def _busy(self) -> bool:
        until = self._read("busy_until").get("busy_until")
        return until is not None and aware(until) > timezone.now()

    def _is_behind(self) -> bool:
        return self._rounds.count_documents({"counted": None}, limit=_STEP) == _STEP

    def _fold(self, doomed: Sequence[ObjectId] = (), *, large: bool = False) -> bool:
        tally = self._begin(large=large)
        if doomed:
            self._claim(tally, doomed)
        counts = _add(tally, self._count(_batch(tally), holding=tally))
        if doomed:
            leaving = self._count({"_id": {"$in": doomed}})
            counts = {group: counts[group] - leaving[group] for group in _GROUPS}
        return self._commit(tally, counts, doomed)

    def _begin(self, *, large: bool = False) -> Document:
        tally = self.collection.find_one_and_update(
            _TALLY,
            {
                "$inc": {"epoch": 1},
                "$set": {"busy_until": timezone.now() + _LEASE},
                "$setOnInsert": _EMPTY,
            },
            upsert=True,
            return_document=ReturnDocument.AFTER,
        )
        assert tally
        self._finish(tally)
        most = _BACKLOG_FOLD if large else _STEP
        ids = [found["_id"] for found in self._rounds.find(_claimable(tally), ["_id"], limit=most)]
        for start in range(0, len(ids), _STEP):
            if start:
                self._lease(tally)
            self._claim(tally, ids[start : start + _STEP])
        return tally

    def _claim(self, tally: Document, ids: Sequence[ObjectId]) -> None:
        self._rounds.update_many(
            {"_id": {"$in": ids}} | _claimable(tally),
            {"$set": {"batch": tally["epoch"]}},
            hint="_id_",  # The index of uncounted rounds would walk the whole backlog.
        )

    def _lease(self, tally: Document, length: timedelta = _LEASE) -> None:
        self.collection.update_one(_ours(tally), {"$set": {"busy_until": timezone.now() + length}})

    def _commit(self, tally: Document, counts: Counts, doomed: Sequence[ObjectId] = ()) -> bool:
        revision = tally.get("revision", 0) + bool(doomed)
        change = {**counts, "folded": tally["epoch"], "doomed": doomed, "revision": revision}
        if not self.collection.update_one(_ours(tally), {"$set": change}).matched_count:
            return False
        self._finish(change)
        self._lease(tally, timedelta(0))
        return True

    def _finish(self, tally: Document) -> None:
        """Idempotent, so any process may do it."""
        self._rounds.update_many(
            {"counted": None, "batch": tally["folded"]}, {"$set": {"counted": True}}
        )
        if tally["doomed"]:
            self._rounds.delete_many({"_id": {"$in": tally["doomed"]}})
            same_fold = _TALLY | {"folded": tally["folded"]}
            self.collection.update_one(same_fold, {"$set": {"doomed": []}})

    def _read(self, field: str) -> Document:
        """Finishes a delete that was cut short, so that the rounds agree with what is read."""
        tally = self.collection.find_one(_TALLY, ["folded", "doomed", field]) or _EMPTY
        if tally["doomed"]:
            self._finish(tally)
        return tally

    def _count(
        self,
        which: Document,
        groups: Iterable[str] = _GROUPS,
        *,
        most: int = 0,
        holding: Document | None = None,
    ) -> Counts:
        """In Python: `$group` takes two to four times as long."""
        counts: Counts = {group: Counter() for group in groups}
        fields = {"_id": 0} | {group: _GROUPS[group] for group in counts}
        for n, keys in enumerate(self._rounds.find(which, fields, limit=most, batch_size=5000), 1):
            for group, key in keys.items():
                counts[group][key] += 1
            if holding and n % 5000 == 0:
                self._lease(holding)
        return counts

    def _count_backlog(self, group: str) -> tuple[int, Counter[str]]:
        """The last fold, and the rounds since. Wins are counted in an index, ten times as fast."""
        tally = self._read(group)
        self._finish(tally)
        if group != "wins":
            return tally["folded"], self._count({"counted": None}, [group])[group]
        counts: Counter[str] = Counter()
        tables = {None, *self._rounds.distinct("table")}
        for table, winner in itertools.product(tables, Winner):
            which = {"counted": None, "table": table, "winner": winner}
            counts[f"{table or ''}:{winner}"] += self._rounds.count_documents(which)
        return tally["folded"], counts

    @property
    def _rounds(self) -> Collection[Document]:
        return collection("scores_round", self.db)


class Tally(models.Model):
    id = models.TextField(primary_key=True, db_column="_id")
    epoch = models.BigIntegerField()
    folded = models.BigIntegerField()
    doomed = NestedField()
    wins = NestedField()
    days = NestedField()
    busy_until = models.DateTimeField()
    revision = models.BigIntegerField(null=True)

    objects = TallyManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Tally up to batch {self.folded}"


def _attempts() -> Iterator[None]:
    """Exponential backoff with jitter, so that two folds don't keep cancelling each other."""
    for failures in itertools.count():
        yield
        time.sleep(random.uniform(0, min(0.05 * 2**failures, 2)))


def _ours(tally: Document) -> Document:
    """Matches the tally until another fold begins."""
    return _TALLY | {"epoch": tally["epoch"]}


def _claimable(tally: Document) -> Document:
    return {"counted": None, "batch": {"$not": {"$gte": tally["epoch"]}, "$ne": tally["folded"]}}


def _batch(tally: Document) -> Document:
    return {"counted": None, "batch": tally["epoch"]}


def _add(tally: Document, more: Counts) -> Counts:
    return {group: Counter(tally[group]) + more[group] for group in _GROUPS}
