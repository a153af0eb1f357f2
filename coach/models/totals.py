"""Running totals of each player's graded rounds, so that a review needn't read them all.

A round that has been added in is marked `summed`, with the totals' `generation`. Without
transactions, the totals and the marks change in three writes:

1. Compare-and-swap the totals on `version`, naming the new rounds as `unmarked`.
2. Mark those rounds.
3. Empty `unmarked`.

Every reader does 2 and 3 first if they are still due, so no round is added twice. The totals are a
cache: a later generation starts from nothing, and ignores all earlier marks.
"""

import time

from bson import ObjectId
from django.db import models

from coach.models.graded import is_current
from common.mongo import Document, IdField, MongoManager, NestedField
from scores.models import Round, Tally


class TotalsManager(MongoManager["Totals"]):
    def current(self, player: ObjectId) -> "Totals":
        """A player's totals, or empty ones if they are outdated or a round in them was deleted."""
        revision = Tally.objects.revision()
        stored = self.collection.find_one(player)
        totals = self.from_document(stored) if stored else Totals(player=player)
        self._mark(totals)
        outdated = totals.figures and not is_current(totals.figures)
        if not stored or outdated or (totals.revision != revision and not self._is_whole(totals)):
            totals.generation = max(totals.generation + 1, time.time_ns() // 1000)
            totals.rounds, totals.figures = 0, {}
        elif totals.revision != revision:
            self.collection.update_one(_same_version(totals), {"$set": {"revision": revision}})
        totals.revision = revision
        return totals

    def waiting(self, totals: "Totals", most: int) -> list[Document]:
        """The id, winner, bet and grade of the oldest rounds that are not in the totals yet."""
        fields = ["winner", "stake.bet", "grade"]
        rounds = Round.objects.collection.find(_unsummed(totals), fields, limit=most)
        # Earlier generations took the oldest rounds first.
        return list(rounds.sort([("summed", -1), ("played_at", 1), ("_id", 1)]))

    def count_waiting(self, totals: "Totals", most: int) -> int:
        return Round.objects.collection.count_documents(_unsummed(totals), limit=most)

    def advance(self, totals: "Totals", added: list[ObjectId], figures: Document) -> None:
        """Store the figures with more rounds added in, unless another request was first.

        The next call of `current` marks them.
        """
        change = {
            "generation": totals.generation,
            "revision": totals.revision,
            "rounds": totals.rounds + len(added),
            "figures": figures,
            "unmarked": added,
        }
        self.swap(totals.player, totals.version, change)

    def _mark(self, totals: "Totals") -> None:
        if totals.unmarked:
            # Not those that a sign-in has since given to another player.
            still_own = {"_id": {"$in": totals.unmarked}, "player": totals.player}
            Round.objects.collection.update_many(
                still_own, {"$max": {"summed": totals.generation}}, hint="_id_"
            )
            self.collection.update_one(_same_version(totals), {"$set": {"unmarked": []}})

    def _is_whole(self, totals: "Totals") -> bool:
        summed = {"player": totals.player, "summed": {"$gte": totals.generation}}
        return Round.objects.collection.count_documents(summed) == totals.rounds


class Totals(models.Model):
    player = IdField(primary_key=True, db_column="_id")
    generation = models.BigIntegerField(default=0)
    version = models.BigIntegerField(default=0)
    # The tally's revision when all these rounds were last known to be stored.
    revision = models.BigIntegerField(default=0)
    rounds = models.BigIntegerField(default=0)
    # In the form that coach/review/summary.py gives them.
    figures = NestedField(default=dict)
    unmarked = NestedField(default=list)

    objects = TotalsManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Totals of {self.rounds} rounds"


def _same_version(totals: Totals) -> Document:
    return {"_id": totals.player, "version": totals.version}


def _unsummed(totals: Totals) -> Document:
    return {"player": totals.player, "summed": {"$not": {"$gte": totals.generation}}}
