"""The review's calls to the driver: each may touch thousands of rounds, and the ORM is slower."""

from collections.abc import Iterable, Iterator

from bson import ObjectId
from pymongo import UpdateOne

from common.mongo import UNJOURNALED, Document
from scores.models import Round


def ungraded(player: ObjectId, most: int) -> Iterator[Round]:
    """A player's newest rounds that have no grade."""
    found = Round.objects.collection.find({"player": player, "grade": {}})
    for document in found.sort([("played_at", -1), ("_id", -1)]).limit(most):
        yield Round.objects.from_document(document)


def by_id(ids: list[ObjectId]) -> list[Round]:
    """In the order of `ids`, without any that have been deleted."""
    found = {
        stored["_id"]: stored for stored in Round.objects.collection.find({"_id": {"$in": ids}})
    }
    return [Round.objects.from_document(found[id_]) for id_ in ids if id_ in found]


def save_grades(rounds: Iterable[Round]) -> None:
    """A grade that a crash loses is worked out again."""
    if writes := [UpdateOne({"_id": r.pk}, {"$set": {"grade": r.grade}}) for r in rounds]:
        Round.objects.collection.with_options(write_concern=UNJOURNALED).bulk_write(writes)


def mistake_before(round_: Round) -> tuple[ObjectId, int] | None:
    """The same player's latest earlier round with a mistake, and that decision's index."""
    earlier = {"player": round_.player, "played_at": {"$lt": round_.played_at}}
    found = Round.objects.collection.find_one(
        earlier | {"grade.mistakes.0": {"$exists": True}}, ["grade"], sort=[("played_at", -1)]
    )
    return (found["_id"], found["grade"]["mistakes"][0]["at"]) if found else None


def grades_of(player: ObjectId) -> list[Document]:
    """The id, winner and grade of all a player's rounds, oldest first."""
    rounds = Round.objects.collection.find({"player": player}, ["winner", "grade"])
    return list(rounds.sort([("played_at", 1), ("_id", 1)]))
