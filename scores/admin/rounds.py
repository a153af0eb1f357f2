"""Rounds in the admin: a list, a read-only page, delete, export and an overview."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.admin.options import IncorrectLookupParameters, get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from game.engine.cards import RANK_NAMES, SUIT_NAMES, NotACard, parse_cards
from scores import export
from scores.admin import overview
from scores.admin.lookups import PlainLookups
from scores.admin.paging import ShortCountPaginator
from scores.models import Round, Selection
from scores.templatetags.cards import chips, row, signed

MAX_DELETE = 10_000


@admin.register(Round)
class RoundAdmin(PlainLookups):
    list_display = (
        "played_at", "table", "winner", "winning_hand", "dealers_hand", "players_hands",
        "bets", "chips_net", "source",
    )  # fmt: skip
    list_filter = ("winner", "table", "source", "played_at")
    list_per_page = 50
    search_fields = ("cards",)
    search_help_text = "Cards that were dealt, such as KH, or 10s ah, or Q for any queen."
    actions = ("delete_selected", "export_for_spreadsheet", "export_selected")
    # Each of these would read every round.
    sortable_by = ("played_at",)
    show_full_result_count = False

    class Media:
        css = {"all": ("css/cards.css", "css/admin.css")}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Round | None = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Round | None = None) -> list[Any]:
        fields = ["played_at", "source", "table", "winner", "winning_hand"]
        if not (obj and obj.hands):
            return [*fields, "report_id"]
        fields += ["dealers_hand", "players_hands", "actions_taken"]
        fields += ["bets", "insurance", "chips_net"] if obj.stake else []
        return fields + ["deck"] + ["commitment", "player_seed", "server_seed"] * bool(obj.shuffle)

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        """Ties follow the direction of the time column, so that one index serves both."""
        return ("played_at", "id") if request.GET.get("o") == "1" else ("-played_at", "-id")

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> ShortCountPaginator:
        return ShortCountPaginator(request, queryset, per_page)

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[Any, bool]:
        try:
            cards = set(parse_cards(search_term, ranks=True))
        except NotACard as error:
            if not messages.get_messages(request):  # An action or a filter searches again.
                self.message_user(request, str(error), messages.WARNING)
            return queryset.none(), False
        for card in sorted(cards):
            suits = SUIT_NAMES if card in RANK_NAMES else [""]
            queryset = queryset.holding(*(card + suit for suit in suits))
        return queryset, False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("export/", view(self.export_view), name="scores_round_export"),
            path(
                "export/spreadsheet/",
                view(self.export_view),
                {"spreadsheet": True},
                name="scores_round_spreadsheet",
            ),
            path("overview/", view(self.overview_view), name="scores_round_overview"),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest, spreadsheet: bool = False) -> HttpResponseBase:
        """Every round that the list's filters and search match."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            rounds = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters:
            return redirect("admin:scores_round_changelist")
        return export.csv_response(rounds, spreadsheet=spreadsheet)

    def overview_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self._page(request, "overview", "Overview of rounds", **overview.figures())

    @admin.action(description="Export selected rounds for a spreadsheet", permissions=["view"])
    def export_for_spreadsheet(self, request: HttpRequest, queryset: Any) -> HttpResponseBase:
        return export.csv_response(queryset, spreadsheet=True)

    @admin.action(description="Export selected rounds for a program", permissions=["view"])
    def export_selected(self, request: HttpRequest, queryset: Any) -> HttpResponseBase:
        return export.csv_response(queryset)

    @admin.action(description="Delete selected rounds", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, queryset: Any) -> HttpResponse | None:
        """Django's own action would load, list and log each round."""
        if "selection" in request.POST:
            # Only what was asked about. Play has gone on since, so the list may hold more.
            ids = Selection.objects.recall(request.POST["selection"])
        else:
            ids = list(queryset.values_list("pk", flat=True)[: MAX_DELETE + 1])
        if ids is None:
            message = "That question is over a day old, so nothing was deleted. Select again."
            self.message_user(request, message, messages.ERROR)
            return None
        if len(ids) > MAX_DELETE:
            message = f"Delete at most {MAX_DELETE:,} rounds at a time: narrow the list first."
            self.message_user(request, message, messages.ERROR)
            return None
        if not request.POST.get("post"):
            selection = Selection.objects.remember(ids)
            return self._page(request, "delete", "Are you sure?", n=len(ids), selection=selection)
        deleted = Round.objects.delete_ids(ids)
        summary = f"{deleted:,} round{'' if deleted == 1 else 's'}"
        LogEntry.objects.create(
            user_id=str(request.user.pk),
            content_type=get_content_type_for_model(self.model),
            object_repr=summary,
            action_flag=DELETION,
        )
        self.message_user(request, f"Deleted {summary}.", messages.SUCCESS)
        return None

    def _page(self, request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request)
        context |= {"title": title, "opts": self.opts, "media": self.media}
        return TemplateResponse(request, f"admin/scores/round/{name}.html", context)

    def winning_hand(self, round_: Round) -> str | None:
        return row(round_.hand) or None

    @admin.display(description="Dealer's hand")
    def dealers_hand(self, round_: Round) -> str | None:
        return _hands([round_.dealer]) if round_.dealer else None

    @admin.display(description="Player's hands")
    def players_hands(self, round_: Round) -> str | None:
        return _hands(round_.hands, nets=len(round_.hands) > 1) if round_.hands else None

    def actions_taken(self, round_: Round) -> str:
        return ", ".join(round_.actions) or "none"

    def bets(self, round_: Round) -> str | None:
        return " + ".join(chips(hand["bet"]) for hand in round_.hands) if round_.stake else None

    def insurance(self, round_: Round) -> str:
        return chips(round_.stake["insurance"])

    @admin.display(description="Net")
    def chips_net(self, round_: Round) -> str | None:
        return signed(round_.net or 0) if round_.stake else None

    def commitment(self, round_: Round) -> str:
        return str(round_.shuffle["commitment"])

    def player_seed(self, round_: Round) -> str:
        return str(round_.shuffle["player_seed"])

    def server_seed(self, round_: Round) -> str:
        return round_.shuffle["server_seed"] or "Secret until the shoe retires"


def _hands(hands: list[dict[str, Any]], *, nets: bool = False) -> str:
    return render_to_string("admin/scores/round/hands.html", {"hands": hands, "nets": nets})
