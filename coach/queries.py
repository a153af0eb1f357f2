"""Released names. New code uses `GradedRound.objects`."""

from collections.abc import Iterator

from bson import ObjectId

from coach.models import GradedRound
from coach.models.graded import is_current
from coach.standard import Standard
from common.mongo import Document
from scores.models import Round

save_grades = GradedRound.objects.save_grades


def mistake_before(round_: Round) -> tuple[ObjectId, int] | None:
    for other in GradedRound.objects.maybe_mistaken_after(round_, Standard.PERFECT):
        if other.played_at < round_.played_at and is_current(other.grade):
            return other.pk, other.grade[Standard.PERFECT]["mistakes"][0]["at"]
    return None


def ungraded(player: ObjectId, most: int) -> Iterator[Round]:
    return iter(Round.objects.played_by(player).filter(grade={})[:most])


def grades_of(player: ObjectId) -> list[Document]:
    rounds = Round.objects.played_by(player).reverse()
    return [{"_id": r.pk, "winner": r.winner, "grade": r.grade} for r in rounds]
