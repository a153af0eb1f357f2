"""Stored rounds, with the review's queries. They use the driver: some touch thousands of rounds."""

import secrets
from collections.abc import Iterable, Iterator
from typing import ClassVar

from bson import ObjectId
from pymongo import UpdateOne

from common.mongo import UNJOURNALED, Document
from scores.models.round import Round, RoundManager

# Of the grades' form and meaning. A round or a total with another is graded again.
VERSION = 4
NEWEST_FIRST = [("played_at", -1), ("_id", -1)]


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

    def latest_grades(self, player: ObjectId, standard: str, most: int) -> list[Document]:
        """The bet and the grade of each of the player's latest rounds, the newest first."""
        parts = ("version", f"{standard}.decisions", f"{standard}.mistakes.cost")
        fields = {"stake.bet": 1} | {f"grade.{part}": 1 for part in parts}
        found = self.collection.find({"player": player}, fields, limit=most, batch_size=most)
        return list(found.sort(NEWEST_FIRST))

    def latest_bets(self, player: ObjectId, most: int) -> list[Round]:
        """Those with betting among the player's latest rounds, with only their stakes and shoes."""
        fields = ["table", "rules", "stake", "gone"]
        found = self.collection.find({"player": player}, fields, limit=most, batch_size=most)
        return [self.from_document(each) for each in found.sort(NEWEST_FIRST) if each.get("stake")]

    def share(self, round_: Round) -> None:
        """A round that is public already keeps its link."""
        private = {"_id": round_.pk, "player": round_.player, "share": {"$in": ["", None]}}
        self.collection.update_one(private, {"$set": {"share": secrets.token_urlsafe(16)}})

    def unshare(self, round_: Round) -> None:
        self.collection.update_one({"_id": round_.pk}, {"$set": {"share": ""}})

    def shared_as(self, secret: str) -> Round | None:
        found = self.collection.find_one({"share": secret})
        return self.from_document(found) if found else None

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
            yield from map(self.from_document, found.sort(NEWEST_FIRST))


class GradedRound(Round):
    objects: ClassVar[GradedRoundManager] = GradedRoundManager()

    class Meta:
        proxy = True
        default_permissions = ()
