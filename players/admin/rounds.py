"""The admin's rounds, with who played each."""

from typing import Any

from bson import ObjectId
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.html import format_html

from blackjack.cards import NotACard
from players import names
from players.models import Account
from scores.admin import RoundAdmin
from scores.admin.search import search
from scores.export import CHUNK, csv_response
from scores.models import Round

admin.site.unregister(Round)


def rounds_url(player: ObjectId) -> str:
    return reverse("admin:scores_round_changelist", query={"player": str(player)})


def _label(player: ObjectId, known: dict[ObjectId, str]) -> str:
    """No name has brackets, so none can pass for a guest."""
    return known.get(player) or f"(guest {str(player)[-6:]})"


def _labels(rounds: list[Round]) -> list[str]:
    known = Account.objects.names([round_.player for round_ in rounds if round_.player])
    return [_label(round_.player, known) if round_.player else "" for round_ in rounds]


class PlayerFilter(admin.SimpleListFilter):
    """It shows only once a link has chosen a player, since there may be thousands."""

    title = "player"
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        if (text := self.value()) is None:
            return []
        if not ObjectId.is_valid(text):
            raise IncorrectLookupParameters
        return [(text, _label(ObjectId(text), Account.objects.names([ObjectId(text)])))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(player=self.value())


@admin.register(Round)
class RoundWithPlayerAdmin(RoundAdmin):
    list_display = (RoundAdmin.list_display[0], "played_by", *RoundAdmin.list_display[1:])  # type: ignore[assignment]
    list_filter = (PlayerFilter, *RoundAdmin.list_filter)  # type: ignore[assignment]
    search_help_text = f"{RoundAdmin.search_help_text} Or a player's whole name."

    def played_by(self, round_: Round) -> str | None:
        if not round_.player:
            return None
        known = getattr(round_, "known_names", None)
        label = _label(
            round_.player, Account.objects.names([round_.player]) if known is None else known
        )
        return format_html('<a href="{}">{}</a>', rounds_url(round_.player), label)

    def as_csv(self, rounds: Any, *, spreadsheet: bool) -> HttpResponseBase:
        return csv_response(rounds.iterator(CHUNK), spreadsheet=spreadsheet, players=_labels)

    def get_fields(self, request: HttpRequest, obj: Round | None = None) -> list[Any]:
        time, *others = super().get_fields(request, obj)
        return [time, "played_by", *others]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """One query names the page's players."""
        changelist = super().get_changelist_instance(request)
        known = Account.objects.names([r.player for r in changelist.result_list if r.player])
        for round_ in changelist.result_list:
            round_.known_names = known
        return changelist

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[Any, bool]:
        """A name, such as "Jack", can also be a card, so both are looked for."""
        name = names.fold(search_term)
        if not (account := name and Account.objects.filter(folded_name=name).first()):
            return super().get_search_results(request, queryset, search_term)
        own = queryset.filter(player=account.pk)
        try:
            return own | search(queryset, search_term), False
        except NotACard:
            return own, False
