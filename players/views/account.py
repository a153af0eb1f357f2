"""A signed-in player's own account."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.debug import sensitive_post_parameters

from blackjack import house_rules
from blackjack.rules import TABLES
from common.http import problem, route, see, wants_json
from common.limits import ACTIONS, ODDS, PASSWORDS, UNLIMITED
from game.services import sit
from game.sessions import session_of
from game.state import public
from players import export, preferences, services
from players.forms import ConfirmForm, PasswordForm
from players.logins import login_of
from players.models import Account
from players.views.answers import (
    after_change_of_login,
    code_page,
    form_page,
    posted,
    refusals_in,
    signed_in,
    who,
)


@ensure_csrf_cookie
@route(get=UNLIMITED)
def overview(request: HttpRequest) -> HttpResponse:
    if wants_json(request):
        return who(request)
    if not (account := login_of(request).account):
        return see("login")
    return render(request, "players/account.html", {"account": account})


@sensitive_post_parameters()
@route(get=UNLIMITED, post=PASSWORDS)
@signed_in
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    form = PasswordForm(account.user, posted(request))
    if form.is_valid():
        with refusals_in(form):
            services.set_password(user=account.user, password=form.cleaned_data["new_password"])
            login_of(request).sign_in(account)
            code = services.new_recovery_code(account=account)
            page = code_page(request, code, "Your password is changed")
            return after_change_of_login(request, page)
    return form_page(request, "password", form)


@sensitive_post_parameters()
@route(get=UNLIMITED, post=PASSWORDS)
@signed_in
def new_code(request: HttpRequest, account: Account) -> HttpResponse:
    form = ConfirmForm(account.user, posted(request))
    if not form.is_valid():
        return form_page(request, "new_code", form)
    code = services.new_recovery_code(account=account)
    return after_change_of_login(request, code_page(request, code, "Your new recovery code"))


@sensitive_post_parameters()
@route(get=UNLIMITED, post=PASSWORDS)
@signed_in
def delete(request: HttpRequest, account: Account) -> HttpResponse:
    form = ConfirmForm(account.user, posted(request))
    if not form.is_valid():
        return form_page(request, "delete", form)
    services.delete(account=account)
    login_of(request).sign_out()
    page = who(request) if wants_json(request) else render(request, "players/deleted.html")
    return after_change_of_login(request, page)


@route(get=ODDS)
@signed_in
def download(request: HttpRequest, account: Account) -> HttpResponseBase:
    session = session_of(request)
    tables = [public(sit(session=session, rules=rules)).as_json() for rules in TABLES.values()]
    game = house_rules.to_fields(session.game)
    return export.json_response(account, preferences.chosen(request), game, tables)


@route(post=ACTIONS)
@signed_in
def choose(request: HttpRequest, account: Account) -> HttpResponse:
    try:
        given = preferences.sent(request)
    except preferences.BadSetting as error:
        return problem(request, 400, str(error))
    if not given:
        return problem(request, 400, f"Send any of {', '.join(preferences.NAMES)}.")
    return preferences.choose(request, JsonResponse(preferences.chosen(request) | given), given)
