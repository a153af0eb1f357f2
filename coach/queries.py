"""Released names. New code uses `GradedRound.objects`."""

from collections.abc import Iterator

from bson import ObjectId

from coach.models import GradedRound
from common.mongo import Document
from scores.models import Round

save_grades = GradedRound.objects.save_grades


def mistake_before(round_: Round) -> tuple[ObjectId, int] | None:
    earlier = {"player": round_.player, "played_at": {"$lt": round_.played_at}}
    found = Round.objects.collection.find_one(
        earlier | {"grade.mistakes.0": {"$exists": True}}, ["grade"], sort=[("played_at", -1)]
    )
    return (found["_id"], found["grade"]["mistakes"][0]["at"]) if found else None


def ungraded(player: ObjectId, most: int) -> Iterator[Round]:
    return iter(Round.objects.played_by(player).filter(grade={})[:most])


def grades_of(player: ObjectId) -> list[Document]:
    rounds = Round.objects.played_by(player).reverse()
    return [{"_id": r.pk, "winner": r.winner, "grade": r.grade} for r in rounds]
