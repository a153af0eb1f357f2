"""The search box and the table filter of the list of rounds."""

from collections.abc import Iterator
from typing import Any

from bson import ObjectId
from django.contrib import admin
from django.http import HttpRequest

from blackjack.cards import NotACard, parse_cards
from scores.models import Round
from scores.models.round import RoundQuerySet

_NO_TABLE = "none"


def search(rounds: RoundQuerySet, text: str) -> RoundQuerySet:
    """A report's id, such as "10", can also be a card, so both are looked for."""
    named = Round.objects.ids_named(text.strip())
    try:
        cards = parse_cards(text, ranks=True)
    except NotACard:
        if not named and not ObjectId.is_valid(text.strip()):
            raise
        return rounds.filter(pk__in=named)
    dealt = rounds.holding_all(cards)
    return dealt | rounds.filter(pk__in=named) if named else dealt


class TableFilter(admin.ChoicesFieldListFilter):
    def choices(self, changelist: Any) -> Iterator[Any]:
        yield from super().choices(changelist)
        yield {
            "selected": self._wants_no_table(),
            "query_string": changelist.get_query_string({self.lookup_kwarg: _NO_TABLE}),
            "display": "No table given",
        }

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self._wants_no_table():
            return queryset.filter(table="")
        return super().queryset(request, queryset)

    def _wants_no_table(self) -> bool:
        return self.used_parameters.get(self.lookup_kwarg) == [_NO_TABLE]
