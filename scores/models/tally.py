"""The tally: an exact count of the stored rounds that costs the same however many there are.

One document holds the counts of the rounds folded so far. The tally is those counts plus the few
rounds stored since. Without transactions a fold takes several writes, ordered so that a crash or
a rival between any two leaves that sum right:

1. Take the next `epoch`. Any fold still under way can no longer commit.
2. Finish the last committed fold: mark its rounds `counted`, and delete the `doomed`.
3. Claim the uncounted rounds as this `batch`. Only unclaimed rounds and lower batches are taken,
   so a stalled fold can't take rounds from a newer one.
4. Commit, in one write, if the epoch is still ours: the new counts, `folded`, and the `doomed`.
5. Finish, as in 2.

A delete is a fold that subtracts rounds and names them `doomed` in the same commit.
"""

import itertools
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from bson import ObjectId
from django.apps import apps
from django.db import models
from django.utils import timezone
from pymongo import ReturnDocument
from pymongo.collection import Collection

from game.engine.round import Winner
from scores.mongo import Document, MongoManager, NestedField

_THE_ONE = {"_id": "rounds"}
_EMPTY: Document = {"folded": 0, "doomed": [], "wins": {}, "days": {}}
# How long routine folds stand aside for one that has begun. Only speed depends on it.
_FOLD_TIME, _RECOUNT_TIME = timedelta(seconds=10), timedelta(minutes=10)
_DELETE_AT_ONCE = 5000
# What rounds are counted by. A reported round may have no table.
_GROUPS = {
    "wins": {"$concat": ["$table", ":", "$winner"]},
    "days": {"$dateToString": {"date": "$played_at", "format": "%Y-%m-%d"}},
}

Counts = dict[str, Counter[str]]


class TallyManager(MongoManager["Tally"]):
    _last_folded = 0

    def wins(self, table: str | None = None) -> dict[Winner, int]:
        counts = self.counts("wins")
        return {
            winner: sum(
                count
                for key, count in counts.items()
                if key.endswith(f":{winner}") and (table is None or key == f"{table}:{winner}")
            )
            for winner in Winner
        }

    def counts(self, group: str) -> Counter[str]:
        """Rounds by "TABLE:WINNER" for `wins`, or by "YYYY-MM-DD" for `days`."""
        while True:
            folded = self._last_folded
            unfolded = self._count({"counted": None, "batch": {"$ne": folded}}, [group])
            tally = self._read(group)
            if tally["doomed"]:
                self._finish(tally)
            self._last_folded = tally["folded"]
            # `folded` only grows, so no fold has committed since before the rounds were counted.
            if tally["folded"] == folded:
                return Counter(tally[group]) + unfolded[group]

    def fold(self) -> None:
        """Routine upkeep. It does nothing while another fold is under way."""
        if self._read("busy_until").get("busy_until", _now()) <= _now():
            self._fold()

    def delete_rounds(self, ids: Sequence[ObjectId]) -> int:
        for start in range(0, len(ids), _DELETE_AT_ONCE):
            for _ in _attempts():
                if self._fold(doomed=ids[start : start + _DELETE_AT_ONCE]):
                    break
        return len(ids)

    def recount(self, *, repair: bool) -> tuple[Counts, Counts]:
        """The counts as kept, and as counted afresh from the same rounds, even during play."""
        for _ in _attempts():
            tally = self._begin(_RECOUNT_TIME)
            kept = _add(tally, self._count(_batch(tally)))
            fresh = self._count({"$or": [{"counted": True}, _batch(tally)]})
            if self._commit(tally, fresh if repair else kept):
                break
        return kept, fresh

    def _fold(self, doomed: Sequence[ObjectId] = ()) -> bool:
        tally = self._begin()
        counts = _add(tally, self._count(_batch(tally)))
        if doomed:
            leaving = self._count({"_id": {"$in": doomed}})
            counts = {group: counts[group] - leaving[group] for group in _GROUPS}
        return self._commit(tally, counts, doomed)

    def _begin(self, right_of_way: timedelta = _FOLD_TIME) -> Document:
        tally = self.collection.find_one_and_update(
            _THE_ONE,
            {
                "$inc": {"epoch": 1},
                "$set": {"busy_until": _now() + right_of_way},
                "$setOnInsert": _EMPTY,
            },
            upsert=True,
            return_document=ReturnDocument.AFTER,
        )
        assert tally
        self._finish(tally)
        claimable = {"$not": {"$gte": tally["epoch"]}, "$ne": tally["folded"]}
        self._rounds.update_many(
            {"counted": None, "batch": claimable}, {"$set": {"batch": tally["epoch"]}}
        )
        return tally

    def _commit(self, tally: Document, counts: Counts, doomed: Sequence[ObjectId] = ()) -> bool:
        change = {**counts, "folded": tally["epoch"], "doomed": doomed, "busy_until": _now()}
        ours = _THE_ONE | {"epoch": tally["epoch"]}
        if not self.collection.update_one(ours, {"$set": change}).matched_count:
            return False
        self._finish(change)
        return True

    def _finish(self, tally: Document) -> None:
        """Anyone may do this, any number of times."""
        self._rounds.update_many(
            {"counted": None, "batch": tally["folded"]}, {"$set": {"counted": True}}
        )
        if tally["doomed"]:
            self._rounds.delete_many({"_id": {"$in": tally["doomed"]}})
            same_fold = _THE_ONE | {"folded": tally["folded"]}
            self.collection.update_one(same_fold, {"$set": {"doomed": []}})

    def _read(self, field: str) -> Document:
        return self.collection.find_one(_THE_ONE, ["folded", "doomed", field]) or _EMPTY

    def _count(self, which: Document, groups: Iterable[str] = _GROUPS) -> Counts:
        """In Python: for the usual few dozen rounds, `$group` takes four times as long."""
        counts: Counts = {group: Counter() for group in groups}
        for keys in self._rounds.find(which, {"_id": 0} | {g: _GROUPS[g] for g in counts}):
            for group, key in keys.items():
                counts[group][key] += 1
        return counts

    @property
    def _rounds(self) -> Collection[Document]:
        manager: Any = apps.get_model("scores", "Round").objects
        collection: Collection[Document] = manager.collection
        return collection


class Tally(models.Model):
    id = models.TextField(primary_key=True, db_column="_id")
    epoch = models.BigIntegerField()
    folded = models.BigIntegerField()
    doomed = NestedField()
    wins = NestedField()
    days = NestedField()
    busy_until = models.DateTimeField()

    objects = TallyManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Tally up to batch {self.folded}"


def _attempts() -> Iterator[None]:
    """Ever longer random waits, so that two folds don't keep cancelling each other."""
    for failures in itertools.count():
        yield
        time.sleep(random.uniform(0, min(0.05 * 2**failures, 2)))


def _batch(tally: Document) -> Document:
    return {"counted": None, "batch": tally["epoch"]}


def _add(tally: Document, more: Counts) -> Counts:
    return {group: Counter(tally[group]) + more[group] for group in _GROUPS}


def _now() -> Any:
    """Naive UTC, as the driver returns it."""
    return timezone.now().replace(tzinfo=None)
