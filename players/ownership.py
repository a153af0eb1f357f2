"""Whose a session is: a guest's, an account's, or closed and on its way to an heir."""

import contextlib
from datetime import UTC, datetime, timedelta

from bson import ObjectId
from django.contrib.auth.models import User
from django.utils import timezone
from pymongo import UpdateOne
from pymongo.errors import DuplicateKeyError

from common.mongo import Document
from game.models import Session
from game.sessions import new_session_key
from players import users

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)
_LAST_REQUESTS = timedelta(minutes=5)


def claim(user: int, key: str) -> None:
    """Make a guest's session the user's, unless either is spoken for."""
    with contextlib.suppress(DuplicateKeyError):
        Session.objects.write_one(UpdateOne({"key": key}, {"$set": _detached() | {"owner": user}}))


def owned_by(user: int, new_id: ObjectId) -> Document | None:
    """A user who has none gets an empty one. None if it is deleted just then."""
    with contextlib.suppress(DuplicateKeyError):
        empty = _detached() | {"_id": new_id, "seats": {}}
        Session.objects.write_one(UpdateOne({"owner": user}, {"$setOnInsert": empty}, upsert=True))
    return Session.objects.collection.find_one({"owner": user})


def close(which: Document, heir: ObjectId | None) -> bool:
    """After this one write no seat can change, and `closing.finish` is sure to follow."""
    closed = {"closed": True, "heir": heir}
    still_open = which | {"closed": {"$ne": True}}
    result = Session.objects.collection.update_one(still_open, {"$set": _detached() | closed})
    return bool(result.matched_count)


def with_owner(player: ObjectId) -> tuple[Document, User] | None:
    """None once either is gone. Two queries here would slow an action by a tenth."""
    join = {
        "from": User._meta.db_table,
        "localField": "owner",
        "foreignField": "id",
        "as": "users",
    }
    pipeline: list[Document] = [{"$match": {"_id": player}}, {"$lookup": join}]
    for session in Session.objects.collection.aggregate(pipeline):
        if session["users"] and not session.get("closed"):
            return session, users.from_document(session["users"][0])
    return None


def close_expired() -> bool:
    """Closes one session, if any has expired. It first lets requests under way finish."""
    return close({"expire_date": {"$lt": timezone.now() - _LAST_REQUESTS}}, heir=None)


def closed() -> list[ObjectId]:
    """A partial index holds just these."""
    return Session.objects.collection.distinct("_id", {"closed": True})


def _detached() -> Document:
    """No cookie reaches it, and it doesn't expire."""
    return {"key": new_session_key(), "expire_date": _NEVER}
