"""Stored rounds, with the review's queries. They use the driver: some touch thousands of rounds."""

from collections.abc import Iterable
from typing import ClassVar

from bson import ObjectId
from pymongo import UpdateOne

from common.mongo import UNJOURNALED
from scores.models.round import Round, RoundManager


class GradedRoundManager(RoundManager):
    def by_id(self, ids: list[ObjectId]) -> list[Round]:
        """In the order of `ids`, without any that have been deleted."""
        found = {stored["_id"]: stored for stored in self.collection.find({"_id": {"$in": ids}})}
        return [self.from_document(found[id_]) for id_ in ids if id_ in found]

    def save_grades(self, rounds: Iterable[Round]) -> None:
        """A grade that a crash loses is worked out again."""
        if writes := [UpdateOne({"_id": r.pk}, {"$set": {"grade": r.grade}}) for r in rounds]:
            self.collection.with_options(write_concern=UNJOURNALED).bulk_write(writes)

    def mistake_before(self, round_: Round) -> tuple[ObjectId, int] | None:
        """The same player's latest earlier round with a mistake, and that decision's index."""
        earlier = {"player": round_.player, "played_at": {"$lt": round_.played_at}}
        found = self.collection.find_one(
            earlier | {"grade.mistakes.0": {"$exists": True}}, ["grade"], sort=[("played_at", -1)]
        )
        return (found["_id"], found["grade"]["mistakes"][0]["at"]) if found else None


class GradedRound(Round):
    objects: ClassVar[GradedRoundManager] = GradedRoundManager()

    class Meta:
        proxy = True
        default_permissions = ()
