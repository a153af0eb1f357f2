"""Released names. New code uses `GradedRound.objects`."""

from collections.abc import Iterator

from bson import ObjectId

from coach.models import GradedRound
from common.mongo import Document
from scores.models import Round

save_grades = GradedRound.objects.save_grades
mistake_before = GradedRound.objects.mistake_before


def ungraded(player: ObjectId, most: int) -> Iterator[Round]:
    return iter(Round.objects.played_by(player).filter(grade={})[:most])


def grades_of(player: ObjectId) -> list[Document]:
    rounds = Round.objects.played_by(player).reverse()
    return [{"_id": r.pk, "winner": r.winner, "grade": r.grade} for r in rounds]
