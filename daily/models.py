"""A date's hands, and one player's attempt at them. docs/data.md has each field's form."""

from bson import ObjectId
from django.db import models
from django.utils import timezone
from pymongo import InsertOne, ReturnDocument, UpdateOne
from pymongo.errors import DuplicateKeyError

from blackjack.cards import Card
from common.mongo import Document, IdField, MongoManager, NestedField
from daily.hands import HANDS

# A count is repeated soon after it is cut short, so only so many are remembered.
_RECEIPTS = 200


class DayManager(MongoManager["Day"]):
    def read(self, date: str) -> "Day | None":
        stored = self.collection.find_one({"_id": date}, {"receipts": False})
        return self.from_document(stored) if stored else None

    def open(self, date: str, shoes: list[list[Card]]) -> "Day":
        """With these shoes, unless another request has stored its own."""
        first = {"$setOnInsert": {"cards": list(map(" ".join, shoes)), "finished": 0}}
        stored = self.collection.find_one_and_update(
            {"_id": date}, first, upsert=True, return_document=ReturnDocument.AFTER
        )
        assert stored
        return self.from_document(stored)

    def count_in(self, attempt: "Attempt", times: int = 1) -> None:
        """Add a finished attempt, or with -1 take it out. A repeat changes nothing."""
        receipt = f"{attempt.pk} {times}"
        misses = {f"missed.{n}": times for n, right in enumerate(attempt.marks) if not right}
        change = {
            "$inc": {"finished": times} | misses,
            "$push": {"receipts": {"$each": [receipt], "$slice": -_RECEIPTS}},
        }
        self.collection.update_one({"_id": attempt.date, "receipts": {"$ne": receipt}}, change)


class Day(models.Model):
    """Its cards are drawn when the first player deals, and come from no seed."""

    date = models.CharField(primary_key=True, max_length=10, db_column="_id")
    # Each hand's shoe.
    cards = NestedField(default=list)
    # How many have finished, and by each hand's index, how many of those made a mistake in it.
    finished = models.IntegerField(default=0)
    missed = NestedField(default=dict)
    receipts = NestedField(default=list)

    objects = DayManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Hands of {self.date}"

    def shoe(self, hand: int) -> list[Card]:
        return list(self.cards[hand].split())


class AttemptManager(MongoManager["Attempt"]):
    def read(self, player: ObjectId | None, date: str) -> "Attempt":
        """One who hasn't dealt gets a blank, at step 0."""
        stored = self.collection.find_one({"player": player, "date": date}) if player else None
        return self.from_document(stored) if stored else Attempt(player=player, date=date)

    def matching(self, which: Document) -> list["Attempt"]:
        return list(map(self.from_document, self.collection.find(which, sort=[("date", 1)])))

    def store(self, attempt: "Attempt") -> bool:
        """A move, by compare-and-swap on its step. A unique index lets in only one first move."""
        play = {name: getattr(attempt, name) for name in ("step", "hands", "finished_at", "owed")}
        if attempt.step > 1:
            before = {"_id": attempt.pk, "player": attempt.player, "step": attempt.step - 1}
            return bool(self.collection.update_one(before, {"$set": play}).matched_count)
        whose = {name: getattr(attempt, name) for name in ("player", "date", "started_at")}
        return self._write_unique(InsertOne({"_id": attempt.pk} | whose | play))

    def give(self, attempt: "Attempt", heir: ObjectId) -> bool:
        """Unless they have one for that date."""
        return self._write_unique(UpdateOne({"_id": attempt.pk}, {"$set": {"player": heir}}))

    def _write_unique(self, write: InsertOne[Document] | UpdateOne) -> bool:
        try:
            self.write_one(write)
        except DuplicateKeyError:
            return False
        return True


class Attempt(models.Model):
    id = IdField(primary_key=True, db_column="_id", default=ObjectId)
    player = IdField()
    date = models.CharField(max_length=10)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    step = models.IntegerField(default=0)
    # Each hand dealt: its `actions`, the indexes of its `mistakes`, and once it is over, `net`.
    hands = NestedField(default=list)
    # An outbox. Once it is finished, until the drill and the day's counts have it, this is the day
    # by the player's clock.
    owed = models.IntegerField(default=0)

    objects = AttemptManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player} on {self.date}"

    @property
    def marks(self) -> list[bool]:
        """For each hand that is over, whether it had no mistake."""
        return [not hand["mistakes"] for hand in self.hands if "net" in hand]

    @property
    def played(self) -> int:
        return len(self.marks)

    @property
    def right(self) -> int:
        return sum(self.marks)

    @property
    def is_over(self) -> bool:
        return self.played == HANDS

    @property
    def hand_id(self) -> str | None:
        """A page sends it back, so that a move can't land on another player's attempt."""
        return f"{self.pk}-{len(self.hands)}" if self.hands else None

    def net(self, hands: int = HANDS) -> int:
        """Of the first so many."""
        return sum(hand.get("net", 0) for hand in self.hands[:hands])
