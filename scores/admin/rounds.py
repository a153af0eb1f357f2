"""Rounds in the admin: a list, a read-only page, delete, export and an overview."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.admin.options import IncorrectLookupParameters, get_content_type_for_model
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.safestring import mark_safe

from blackjack.cards import NotACard
from scores import export
from scores.admin import overview
from scores.admin.columns import Columns
from scores.admin.lookups import PlainLookups
from scores.admin.paging import ShortCountPaginator
from scores.admin.search import TableFilter, search
from scores.models import Round, Selection

MAX_DELETE = 10_000


@admin.register(Round)
class RoundAdmin(Columns, PlainLookups):
    list_display = (
        "played_at", "table", "winner", "winning_hand", "dealers_hand", "players_hands",
        "bets", "chips_net", "source",
    )  # fmt: skip
    list_filter = ("winner", ("table", TableFilter), "source", "played_at")
    list_per_page = 50
    search_fields = ("cards",)
    search_help_text = (
        "Cards that were dealt, such as KH, or 10s ah, or Q Q for any two queens. "
        "Or a round's id or report id."
    )
    actions = ("delete_selected", "export_for_spreadsheet", "export_selected")
    # Each of these would read every round.
    sortable_by = ("played_at",)
    show_full_result_count = False
    empty_value_display = mark_safe('<span class="none">-</span>')

    class Media:
        css = {"all": ("css/cards.css", "css/admin.css")}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Round | None = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Round | None = None) -> list[Any]:
        fields = ["played_at", "source", "table", "winner"]
        if obj is None or obj.hand:
            fields.append("winning_hand")
        elif obj.cards and not obj.hands:
            fields.append("tied_hand")
        if not (obj and obj.hands):
            return [*fields, "report_id"]
        fields += ["dealers_hand", "players_hands", "actions_taken"]
        fields += ["bets", "insurance", "chips_net", "house_rules"] if obj.stake else []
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
            return search(queryset, search_term), False
        except NotACard as error:
            if not messages.get_messages(request):  # An action or a filter searches again.
                self.message_user(
                    request, f"No round has that id or player, and {error}", messages.WARNING
                )
            return queryset.none(), False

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
        return self.as_csv(rounds, spreadsheet=spreadsheet)

    def as_csv(self, rounds: Any, *, spreadsheet: bool) -> HttpResponseBase:
        return export.csv_response(rounds.iterator(export.CHUNK), spreadsheet=spreadsheet)

    def overview_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self._page(request, "overview", "Overview of rounds", **overview.figures())

    @admin.action(description="Export selected rounds for a spreadsheet", permissions=["view"])
    def export_for_spreadsheet(self, request: HttpRequest, queryset: Any) -> HttpResponseBase:
        return self.as_csv(queryset, spreadsheet=True)

    @admin.action(description="Export selected rounds for a program", permissions=["view"])
    def export_selected(self, request: HttpRequest, queryset: Any) -> HttpResponseBase:
        return self.as_csv(queryset, spreadsheet=False)

    @admin.action(description="Delete selected rounds", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, queryset: Any) -> HttpResponse | None:
        """Django's own action would load, list and log each round."""
        if "selection" in request.POST:
            # Only what was asked about. Play has gone on since, so the list may hold more.
            ids = Selection.objects.recall(request.POST["selection"])
        else:
            ids = list(queryset.values_list("pk", flat=True)[: MAX_DELETE + 1])
        if ids is None:
            message = "That confirmation is over a day old, so nothing was deleted. Select again."
            self.message_user(request, message, messages.ERROR)
            return None
        if len(ids) > MAX_DELETE:
            message = f"Delete at most {MAX_DELETE:,} rounds at a time: narrow the list first."
            self.message_user(request, message, messages.ERROR)
            return None
        if not request.POST.get("post"):
            selection = Selection.objects.remember(ids)
            return self._page(request, "delete", "Are you sure?", n=len(ids), selection=selection)
        if deleted := Round.objects.delete_ids(ids):
            LogEntry.objects.create(
                user_id=str(request.user.pk),
                content_type=get_content_type_for_model(self.model),
                object_repr=_rounds(deleted),
                action_flag=DELETION,
            )
        # A double click asks twice, and the browser shows only the second answer.
        self.message_user(request, f"Deleted {_rounds(deleted or len(ids))}.", messages.SUCCESS)
        return None

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        gone = self._gone(request, object_id)
        return gone or super().change_view(request, object_id, *args, **kwargs)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        gone = self._gone(request, object_id)
        return gone or super().delete_view(request, object_id, extra_context)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: Any) -> HttpResponse:
        """Django returns to the list only for users who may change rounds, and no one may."""
        return self._to_list(request, f"Deleted round {obj_id}.", messages.SUCCESS)

    def _gone(self, request: HttpRequest, object_id: str) -> HttpResponse | None:
        """After a delete, Back or the second half of a double click finds no round."""
        if not self.has_view_permission(request) or self.get_object(request, object_id):
            return None
        if request.method == "POST" and self.has_delete_permission(request):
            return self.response_delete(request, "", object_id)
        return self._to_list(request, "That round is not stored any more.", messages.WARNING)

    def _to_list(self, request: HttpRequest, message: str, level: int) -> HttpResponse:
        self.message_user(request, message, level)
        filters: Any = {"preserved_filters": self.get_preserved_filters(request), "opts": self.opts}
        return redirect(add_preserved_filters(filters, reverse("admin:scores_round_changelist")))

    def _page(self, request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request)
        context |= {"title": title, "opts": self.opts, "media": self.media}
        return TemplateResponse(request, f"admin/scores/round/{name}.html", context)


def _rounds(count: int) -> str:
    return f"{count:,} round{'' if count == 1 else 's'}"
