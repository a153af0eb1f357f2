"""The daily hands in an account's download. It has no cards, since some may be unplayed."""

from bson import ObjectId

from common.mongo import Document
from daily.models import Attempt


def exported(player: ObjectId) -> Document:
    return {
        each.date: {
            "started_at": each.started_at,
            "finished_at": each.finished_at,
            "hands": each.hands,
        }
        for each in Attempt.objects.matching({"player": player})
    }
