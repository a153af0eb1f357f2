"""The session that has a player's seats, with the writes that accounts make to it."""

from datetime import UTC, datetime
from typing import ClassVar

from bson import ObjectId
from pymongo.errors import DuplicateKeyError

from common.mongo import Document
from game.models import Session, SessionManager
from game.sessions import new_session_key

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)
_OPEN = {"closed": {"$ne": True}}


class GameManager(SessionManager):
    def keep(self, player: ObjectId) -> bool:
        """Make it an account's, or make an empty one. False if it is closed."""
        change = {"$set": _detached(), "$setOnInsert": {"seats": {}}}
        try:
            self.collection.update_one({"_id": player} | _OPEN, change, upsert=True)
        except DuplicateKeyError:
            return False
        return True

    def close(self, which: Document, heir: ObjectId | None) -> None:
        """After this one write no seat can change, and `closing.finish` is sure to follow."""
        closed = {"closed": True, "heir": heir}
        self.collection.update_one(which | _OPEN, {"$set": _detached() | closed})

    def read_open(self, player: ObjectId) -> Document | None:
        game = self.collection.find_one(player)
        return None if not game or game.get("closed") else game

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
    return {
        "key": new_session_key(),
        "old_key_until": None,
        "data": "",
        "data_until": None,
        "expire_date": _NEVER,
    }
