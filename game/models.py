"""A browser's session: a seat at each table."""

from datetime import timedelta
from typing import Any

from bson import ObjectId
from django.db import models
from django.utils import timezone

from common.mongo import UNJOURNALED, Document, IdField, MongoManager, NestedField, aware

# How long a session that never dealt lasts.
VISIT = timedelta(hours=23)
# How long one that has dealt outlasts its last action.
MEMORY = timedelta(days=365)


def _kept() -> Document:
    """A date that changes once a day, so that most actions leave its index alone."""
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    return {"$max": {"expire_date": today + MEMORY}}


class SessionManager(MongoManager["Session"]):
    def read(self, key: str) -> Document | None:
        # By key alone, which MongoDB answers without planning a query.
        session = self.collection.find_one({"key": key})
        alive = session and aware(session["expire_date"]) > timezone.now()
        return session if alive else None

    def open(self, key: str, seats: Document, **fields: Any) -> Document:
        ends = timezone.now() + VISIT
        session = {"key": key, "seats": seats, "expire_date": ends} | fields
        self.collection.insert_one(session)
        return session

    def move_seat(self, player: ObjectId, table: str, step: int, seat: Document) -> bool:
        """Compare-and-swap a seat on its `step`. Of concurrent writes, exactly one succeeds."""
        change: Document = {"$set": {f"seats.{table}": seat}}
        if seat["round"]:
            change |= _kept()
        at_step = {"_id": player, f"seats.{table}.step": step, "closed": {"$ne": True}}
        return bool(self.collection.update_one(at_step, change).matched_count)

    def is_open(self, player: ObjectId) -> bool:
        return bool(self.collection.find_one({"_id": player, "closed": {"$ne": True}}, ["_id"]))

    def keep(self, player: ObjectId) -> None:
        self.collection.update_one({"_id": player}, _kept())

    def read_game(self, player: ObjectId) -> Document:
        session = self.collection.find_one(player, ["game"]) or {}
        return session.get("game") or {}

    def set_game(self, player: ObjectId, game: Document) -> None:
        self.collection.update_one({"_id": player}, {"$set": {"game": game}})

    def set_first_game(self, player: ObjectId, game: Document) -> bool:
        """Unless the player has picked one."""
        unpicked = {"_id": player, "game": {"$in": [None, {}]}}
        return bool(self.collection.update_one(unpicked, {"$set": {"game": game}}).matched_count)

    def add_seat(self, player: ObjectId, table: str, seat: Document) -> Document | None:
        """For a session that is older than the table. Gives the seat that was stored first."""
        field = f"seats.{table}"
        self.collection.update_one({"_id": player, field: None}, {"$set": {field: seat}})
        return self.read_seat(player, table)

    def note_hint(self, player: ObjectId, table: str, step: int, action: int) -> None:
        """It changes no step, since the game is as it was."""
        self.collection.update_one(
            {"_id": player, f"seats.{table}.step": step},
            {"$addToSet": {f"seats.{table}.round.hinted": action}},
        )

    def clear_owed(self, player: ObjectId, table: str, step: int) -> None:
        """If a crash loses this, the round is only stored again, which a duplicate key stops."""
        self.collection.with_options(write_concern=UNJOURNALED).update_one(
            {"_id": player, f"seats.{table}.step": step}, {"$set": {f"seats.{table}.owed": []}}
        )

    def owing(self, table: str) -> list[ObjectId]:
        """The players whose outbox at `table` isn't empty. A partial index holds just those."""
        return self.collection.distinct("_id", {f"seats.{table}.owed": {"$gt": ""}})

    def read_seat(self, player: ObjectId, table: str) -> Document | None:
        """The seat as it is durably stored."""
        session = self.find_durable({"_id": player}, [f"seats.{table}"])
        return session["seats"][table] if session else None


class Session(models.Model):
    # Stays the same when the key changes, as at a sign-up. Stored rounds name it as `player`.
    id = IdField(primary_key=True, db_column="_id", default=ObjectId)
    key = models.CharField(max_length=40, unique=True)
    # {table: seat}, in the form that `Seat.dump` gives.
    seats = NestedField(default=dict)
    # The house rules that the player has picked, for every page. Empty until they do.
    game = NestedField(default=dict)
    expire_date = models.DateTimeField()
    # These are for accounts: see docs/architecture.md. A signed-in browser's session has a
    # `login`, which names the session that has the seats. That one has an `owner`, a user's id, and
    # their `preferences`. A closed session's rounds are going to its `heir`.
    login = NestedField(default=dict)
    owner = models.IntegerField(null=True)
    preferences = NestedField(default=dict)
    closed = models.BooleanField(null=True)
    heir = IdField(null=True)

    objects = SessionManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Session {self.pk}"
