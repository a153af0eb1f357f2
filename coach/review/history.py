"""A player's list of rounds, and its filters. Each has an index."""

from collections.abc import Iterator
from datetime import timedelta, tzinfo

from bson import ObjectId
from django import forms
from django.utils import timezone

from blackjack.rules import CUSTOM, PLACES, ROOM
from coach.advice.standard import Standard
from coach.models import GradedRound
from coach.models.graded import NEWEST_FIRST
from common.forms import Choice
from common.mongo import Document
from scores.export import CHUNK
from scores.models import Round

# Of calendar days, today included.
_DAYS = {"today": 1, "week": 7, "month": 30}


class FilterForm(forms.Form):
    table = Choice(
        "table",
        "Table",
        {"": "All tables"}
        | {name: name.title() for name in PLACES}
        | {CUSTOM.name: "Any other game", ROOM.name: "With friends"},
    )
    period = Choice(
        "period",
        "Period",
        {"": "All time", "today": "Today", "week": "Last 7 days", "month": "Last 30 days"},
    )
    only = Choice(
        "only", "Show", {"": "All rounds", "mistakes": "Mistakes only", "public": "Public replays"}
    )

    @property
    def narrows(self) -> bool:
        return any(self.cleaned_data.values())

    def query(self, player: ObjectId | None, standard: Standard, zone: tzinfo) -> Document:
        table, period, only = (self.cleaned_data[name] for name in ("table", "period", "only"))
        # No one played a reported round, so None has no rounds.
        query: Document = {"player": player or {"$in": []}}
        if table:
            query["table"] = table
        if period:
            today = timezone.localtime(timezone=zone).replace(
                hour=0, minute=0, second=0, microsecond=0
            )
            query["played_at"] = {"$gte": today - timedelta(days=_DAYS[period] - 1)}
        if only == "mistakes":
            query["grade.mistaken"] = standard.value
        if only == "public":
            query["share"] = {"$gt": ""}
        return query


class Found:
    """The rounds that match, the newest first, for a `Paginator`. It counts up to `most`."""

    def __init__(self, query: Document, most: int) -> None:
        self.query, self.most = query, most

    def __len__(self) -> int:
        return Round.objects.collection.count_documents(
            self.query, limit=self.most, hint=_index(self.query)
        )

    def __getitem__(self, part: slice) -> list[Round]:
        # Asked only for ids, MongoDB skips to a late page within the index.
        found = Round.objects.collection.find(self.query, ["_id"], hint=_index(self.query))
        return GradedRound.objects.by_id([each["_id"] for each in found.sort(NEWEST_FIRST)[part]])


def every(query: Document) -> Iterator[Round]:
    """All that match, the newest first, read a few at a time."""
    found = Round.objects.collection.find(query, hint=_index(query), batch_size=CHUNK)
    return map(Round.objects.from_document, found.sort(NEWEST_FIRST))


def _index(query: Document) -> list[str]:
    """Among a million rounds, MongoDB's own choice took too long for a late page."""
    if "share" in query:
        return ["player", "played_at", "_id", "share"]
    if "grade.mistaken" in query:
        return ["player", "grade.mistaken", "played_at", "_id", "table"]
    return ["player", *query.keys() & {"table"}, "played_at", "_id"]
