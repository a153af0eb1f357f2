"""Players' own shares of the tally. A long history is counted once, up to a checkpoint."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pymongo
from bson import ObjectId
from django.db import models
from django.utils import timezone

from common.mongo import Document, IdField, MongoManager, NestedField, aware, collection
from scores.models.tally import Tally

# A checkpoint is made, or moved on, once this many rounds can be added to it.
_EVERY = 500
# It stays this far behind, since a round is stored a moment after it is played.
_BEHIND = timedelta(minutes=10)

_START = datetime.min.replace(tzinfo=UTC)


class CheckpointManager(MongoManager["Checkpoint"]):
    def wins(self, players: list[ObjectId]) -> dict[ObjectId, Counter[str]]:
        """How many of each player's rounds had each winner."""
        stored = {each["_id"]: each for each in self.collection.find({"_id": {"$in": players}})}
        revision = Tally.objects.revision()
        wins = {}
        for player in players:
            start = stored.get(player, {"_id": player, "version": 0, "revision": None})
            if start["revision"] != revision:
                start |= {"revision": revision, "until": _START, "wins": {}}
            wins[player] = self._count_from(start)
        return wins

    def discard(self, player: ObjectId) -> None:
        """The player has gained older rounds. It also stops one that is being counted."""
        change = {"$inc": {"version": 1}, "$set": {"revision": None}}
        self.collection.update_one({"_id": player}, change, upsert=True)

    def _count_from(self, start: Document) -> Counter[str]:
        until = timezone.now() - _BEHIND
        older, newer = _count(start["_id"], start["until"], until)
        wins = older + Counter(start["wins"])
        if older.total() >= _EVERY:
            moved = {"revision": start["revision"], "until": until, "wins": wins}
            self.swap(start["_id"], start["version"], moved)
        return wins + newer


class Checkpoint(models.Model):
    player = IdField(primary_key=True, db_column="_id")
    version = models.BigIntegerField(default=0)
    # The tally's, when the rounds played up to `until` had these `wins`.
    revision = models.BigIntegerField(null=True)
    until = models.DateTimeField(null=True)
    wins = NestedField(default=dict)

    objects = CheckpointManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Wins of {self.player}"


def _count(player: ObjectId, since: datetime, until: datetime) -> tuple[Counter[str], Counter[str]]:
    """The winners up to `until`, and after it. It reads only an index."""
    older, newer = Counter[str](), Counter[str]()
    which = {"player": player, "played_at": {"$gt": since}}
    fields = {"_id": 0, "played_at": 1, "winner": 1}
    with pymongo.timeout(0):  # Or a very long history would never get its checkpoint.
        for each in collection("scores_round").find(
            which, fields, hint="player_1_played_at_1_winner_1"
        ):
            (older if aware(each["played_at"]) <= until else newer)[each["winner"]] += 1
    return older, newer
