"""Players in the admin: their totals, a new password, and closing an account."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.formats import localize
from django.utils.html import format_html
from django.views.decorators.debug import sensitive_post_parameters

from blackjack.round import Winner
from blackjack.rules import CASINO, CUSTOM
from common.numbers import number
from players import names, services, users
from players.admin.rounds import rounds_url
from players.admin.totals import totals_of
from players.models import Account
from players.views.answers import refusals_in
from scores.admin.lookups import PlainLookups

_TOTALS = ("rounds", "won", "lost", "tied", "casino_chips", "custom_chips", "last_played")


@admin.register(Account)
class AccountAdmin(PlainLookups):
    list_display = ("name", *_TOTALS, "joined")
    list_per_page = 25
    fields = readonly_fields = ("name", "joined", *_TOTALS)
    search_fields = ("folded_name",)
    search_help_text = "Any part of a name."
    show_full_result_count = False
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def rounds(self, account: Any) -> str:
        count = sum(account.totals.wins.values())
        return format_html('<a href="{}">{}</a>', rounds_url(account.pk), f"{count:,}")

    def won(self, account: Any) -> str:
        return f"{account.totals.wins[Winner.PLAYER]:,}"

    def lost(self, account: Any) -> str:
        return f"{account.totals.wins[Winner.DEALER]:,}"

    def tied(self, account: Any) -> str:
        return f"{account.totals.wins[Winner.TIE]:,}"

    def casino_chips(self, account: Any) -> str:
        return str(number(account.totals.chips[CASINO.name]))

    def custom_chips(self, account: Any) -> str:
        return str(number(account.totals.chips[CUSTOM.name]))

    def last_played(self, account: Any) -> Any:
        return localize(account.totals.last_played)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        _add_totals(changelist.result_list)
        return changelist

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        if account := super().get_object(request, object_id, from_field):
            _add_totals([account])
        return account

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[Any, bool]:
        name = names.fold(search_term)
        return queryset.filter(folded_name__contains=name) if name else queryset, False

    def save_model(self, *_: Any) -> None:
        """Its page has nothing to edit, and writing it back could undo the player's own change."""

    def log_change(self, request: HttpRequest, obj: Account, message: Any) -> Any:
        return super().log_change(request, _nameless(obj), message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        nameless: Any = [_nameless(account) for account in queryset]
        return super().log_deletions(request, nameless)

    def delete_model(self, request: HttpRequest, obj: Account) -> None:
        services.delete(account=obj)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: Any) -> HttpResponse:
        self.message_user(request, f"Closed the account of {obj_display}.", messages.SUCCESS)
        return redirect("admin:players_account_changelist")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.password_view)
        return [
            path("<object_id>/password/", view, name="players_account_password"),
            *super().get_urls(),
        ]

    @method_decorator(sensitive_post_parameters())
    def password_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if not (account := self.get_object(request, object_id)):
            raise Http404
        user = get_object_or_404(User, pk=account.user_id)
        if not users.may_play(user):  # As when a shell has made it staff.
            raise PermissionDenied
        form = SetPasswordForm(user, request.POST if request.method == "POST" else None)
        if form.is_valid():
            with refusals_in(form):
                services.set_password(user=user, password=form.cleaned_data["new_password1"])
                self.log_change(request, account, "Reset the password.")
                message = f"{account} has the new password, and is signed out everywhere."
                self.message_user(request, message, messages.SUCCESS)
                return redirect("admin:players_account_change", account.pk)
        context = self.admin_site.each_context(request) | {
            "title": f"Reset the password of {account}",
            "opts": self.opts,
            "form": form,
        }
        return TemplateResponse(request, "admin/players/account/password.html", context)


def _nameless(account: Account) -> Account:
    """For the admin's log, which outlasts the account."""
    return Account(pk=account.pk, name=f"Player {account.pk}")


def _add_totals(accounts: Any) -> None:
    found = totals_of([account.pk for account in accounts])
    for account in accounts:
        account.totals = found[account.pk]
