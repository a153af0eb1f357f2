"""Stored rounds, with the review's queries. They use the driver: some touch thousands of rounds."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from bson import ObjectId
from pymongo import UpdateOne

from common.mongo import UNJOURNALED, Document
from scores.models.round import Round, RoundManager

# Of the grades' form and meaning. A round or a total with another is graded again.
VERSION = 2


def is_current(grade: Document | None) -> bool:
    return bool(grade and grade.get("version") == VERSION)


class GradedRoundManager(RoundManager):
    def by_id(self, ids: list[ObjectId]) -> list[Round]:
        """In the order of `ids`, without any that have been deleted."""
        found = {stored["_id"]: stored for stored in self.collection.find({"_id": {"$in": ids}})}
        return [self.from_document(found[id_]) for id_ in ids if id_ in found]

    def save_grades(self, rounds: Iterable[Round]) -> None:
        """A grade that a crash loses is worked out again."""
        if writes := [UpdateOne({"_id": r.pk}, {"$set": {"grade": r.grade}}) for r in rounds]:
            self.collection.with_options(write_concern=UNJOURNALED).bulk_write(writes)

    def maybe_mistaken_after(self, round_: Round, standard: str) -> Iterator[Round]:
        """Its player's rounds with a mistake or no grade: back from it, then from the newest."""
        wanted = [
            {"grade.version": {"$ne": VERSION}},
            {f"grade.{standard}.mistakes.0": {"$exists": True}},
        ]
        time = round_.played_at
        for place in (
            {"played_at": time, "_id": {"$lt": round_.pk}},
            {"played_at": {"$lt": time}},
            {"played_at": {"$gte": time}},
        ):
            found = self.collection.find({"player": round_.player, "$or": wanted} | place)
            yield from map(self.from_document, found.sort([("played_at", -1), ("_id", -1)]))


class GradedRound(Round):
    objects: ClassVar[GradedRoundManager] = GradedRoundManager()

    class Meta:
        proxy = True
        default_permissions = ()
