"""The session that has a player's seats, with the writes that accounts make to it."""

import contextlib
from datetime import UTC, datetime, timedelta
from typing import ClassVar

from bson import ObjectId
from django.contrib.auth.models import User
from django.utils import timezone
from pymongo import UpdateOne
from pymongo.errors import DuplicateKeyError

from common.mongo import Document
from game.models import Session, SessionManager
from game.sessions import new_session_key
from players import users

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)
_LAST_REQUESTS = timedelta(minutes=5)


class GameManager(SessionManager):
    def claim(self, user: int, key: str) -> None:
        """Make a guest's game the user's, unless either is spoken for."""
        with contextlib.suppress(DuplicateKeyError):
            self._write_one(UpdateOne({"key": key}, {"$set": _detached() | {"owner": user}}))

    def owned_by(self, user: int, new_id: ObjectId) -> Document | None:
        """A user who has none gets an empty one. None if it is deleted just then."""
        with contextlib.suppress(DuplicateKeyError):
            empty = _detached() | {"_id": new_id, "seats": {}}
            self._write_one(UpdateOne({"owner": user}, {"$setOnInsert": empty}, upsert=True))
        return self.collection.find_one({"owner": user})

    def end_logins(self, user: int) -> None:
        self.collection.delete_many({"login.user": user})

    def close(self, which: Document, heir: ObjectId | None) -> bool:
        """After this one write no seat can change, and `closing.finish` is sure to follow."""
        closed = {"closed": True, "heir": heir}
        still_open = which | {"closed": {"$ne": True}}
        result = self.collection.update_one(still_open, {"$set": _detached() | closed})
        return bool(result.matched_count)

    def with_owner(self, player: ObjectId) -> tuple[Document, User] | None:
        """None once either is gone. Two queries here would slow an action by a tenth."""
        join = {
            "from": User._meta.db_table,
            "localField": "owner",
            "foreignField": "id",
            "as": "users",
        }
        for game in self.collection.aggregate([{"$match": {"_id": player}}, {"$lookup": join}]):
            if game["users"] and not game.get("closed"):
                return game, users.from_document(game["users"][0])
        return None

    def prefer(self, player: ObjectId, chosen: dict[str, str]) -> None:
        if fields := {f"preferences.{name}": value for name, value in chosen.items()}:
            self.collection.update_one({"_id": player}, {"$set": fields})

    def prefer_unless_set(self, player: ObjectId, chosen: dict[str, str]) -> None:
        both = {"$mergeObjects": [{"$literal": chosen}, "$preferences"]}
        self.collection.update_one({"_id": player}, [{"$set": {"preferences": both}}])

    def close_expired(self) -> bool:
        """Closes one session, if any has expired. It first lets requests under way finish."""
        return self.close({"expire_date": {"$lt": timezone.now() - _LAST_REQUESTS}}, heir=None)

    def closed(self) -> list[ObjectId]:
        """A partial index holds just these."""
        return self.collection.distinct("_id", {"closed": True})


class Game(Session):
    objects: ClassVar[GameManager] = GameManager()

    class Meta:
        proxy = True
        default_permissions = ()


def _detached() -> Document:
    """No cookie reaches it, and it doesn't expire."""
    return {"key": new_session_key(), "expire_date": _NEVER}
