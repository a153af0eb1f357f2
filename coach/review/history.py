"""A player's list of rounds, and its filters. Each has an index."""

from datetime import timedelta, tzinfo
from typing import Any

from bson import ObjectId
from django import forms
from django.utils import timezone

from blackjack.rules import TABLES
from coach.advice.standard import Standard
from coach.models import GradedRound
from coach.models.graded import NEWEST_FIRST
from common.mongo import Document
from scores.models import Round

# Of calendar days, today included.
_DAYS = {"today": 1, "week": 7, "month": 30}


class _Choice(forms.ChoiceField):
    def __init__(self, name: str, label: str, choices: dict[str, str]) -> None:
        invalid = f"{name} must be one of {', '.join(filter(None, choices))}."
        super().__init__(
            label=label, choices=choices, required=False, error_messages={"invalid_choice": invalid}
        )

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


class FilterForm(forms.Form):
    table = _Choice("table", "Table", {"": "All tables"} | {name: name.title() for name in TABLES})
    period = _Choice(
        "period",
        "Period",
        {"": "All time", "today": "Today", "week": "Last 7 days", "month": "Last 30 days"},
    )
    only = _Choice(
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

    @property
    def _index(self) -> list[str]:
        """Among a million rounds, MongoDB's own choice took too long for a late page."""
        if "share" in self.query:
            return ["player", "played_at", "_id", "share"]
        if "grade.mistaken" in self.query:
            return ["player", "grade.mistaken", "played_at", "_id", "table"]
        return ["player", *self.query.keys() & {"table"}, "played_at", "_id"]

    def __len__(self) -> int:
        return Round.objects.collection.count_documents(
            self.query, limit=self.most, hint=self._index
        )

    def __getitem__(self, part: slice) -> list[Round]:
        # Asked only for ids, MongoDB skips to a late page within the index.
        found = Round.objects.collection.find(self.query, ["_id"], hint=self._index)
        return GradedRound.objects.by_id([each["_id"] for each in found.sort(NEWEST_FIRST)[part]])
