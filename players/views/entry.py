"""Signing up, in and out."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.debug import sensitive_post_parameters

from blackjack.rules import TABLES
from common import heavy, limits
from common.http import go_to, problem, route, see, wants_json, way_back
from common.limits import ACTIONS, LOGINS, SIGNUP_FORMS, UNLIMITED
from game.sessions import session_of
from players import export, preferences, services, signed_out
from players.forms import RecoverForm, SignInForm, SignUpForm
from players.logins import login_of
from players.models import Account
from players.views.answers import (
    after_change_of_login,
    code_page,
    form_page,
    posted,
    refusals_in,
    who,
)
from scores.models import Round


@sensitive_post_parameters()
@ensure_csrf_cookie
@route(get=UNLIMITED, post=SIGNUP_FORMS)
def sign_up(request: HttpRequest) -> HttpResponse:
    login, form = login_of(request), SignUpForm(posted(request))
    if login.account:
        if form.is_bound:
            return problem(request, 400, "You are signed in. Sign out to create another account.")
        return see("account")
    if not settings.SIGNUPS:
        if form.is_bound:
            return problem(request, 400, "This site is taking no new accounts.")
        return who(request) if wants_json(request) else render(request, "players/closed.html")
    if form.is_valid():
        heavy.require()  # Now, or the limit would count both runs.
        limits.spend(request, limits.SIGNUPS)
        with refusals_in(form):
            code = services.sign_up(
                login=login,
                name=form.cleaned_data["username"],
                password=form.cleaned_data["password"],
                preferences=preferences.of_guest(request),
            )
            title = "Your account is ready"
            page = who(request) if wants_json(request) else code_page(request, code, title)
            return after_change_of_login(request, page)
    return form_page(request, "sign_up", form)


@sensitive_post_parameters()
@ensure_csrf_cookie
@route(get=UNLIMITED, post=LOGINS)
def sign_in(request: HttpRequest) -> HttpResponse:
    login, form = login_of(request), SignInForm(posted(request))
    onward = go_to(way_back(request) or reverse("account"))
    if login.account and not form.is_bound:
        return onward
    guest = _guest(request)
    if form.is_valid():
        with refusals_in(form):
            _enter(request, form)
    if not form.is_valid():
        why = signed_out.MESSAGE if signed_out.QUERY in request.GET else ""
        return form_page(request, "sign_in", form, signups=settings.SIGNUPS, why=why, **guest)
    if wants_json(request):
        return after_change_of_login(request, who(request))
    if guest.get("has_progress") and form.will_merge:
        stood = " The hand that was in play stood: Review has its result." * guest["in_round"]
        messages.success(request, f"This browser's progress was added to your account.{stood}")
    return after_change_of_login(request, onward)


@sensitive_post_parameters()
@ensure_csrf_cookie
@route(get=UNLIMITED, post=LOGINS)
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoverForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            given = form.cleaned_data
            services.recover(user=form.user, code=given["code"], password=given["password"])
            code = services.new_recovery_code(account=_enter(request, form))
            page = code_page(request, code, "Your password is changed")
            return after_change_of_login(request, page)
    return form_page(request, "recover", form, **_guest(request))


@route(post=ACTIONS)
def sign_out(request: HttpRequest) -> HttpResponse:
    """A guest keeps their game."""
    if (login := login_of(request)).is_signed_in:
        login.sign_out()
    if wants_json(request):
        return after_change_of_login(request, who(request))
    messages.success(request, "You are signed out.")
    return after_change_of_login(request, see("login"))


def _enter(request: HttpRequest, form: SignInForm | RecoverForm) -> Account:
    return services.sign_in(
        login=login_of(request),
        user=form.user,
        name=form.cleaned_data["username"],
        merge=form.will_merge,
        preferences=preferences.of_guest(request),
    )


def _guest(request: HttpRequest) -> dict[str, bool]:
    """What a sign-in would bring along."""
    if login_of(request).is_signed_in:
        return {}
    session = session_of(request)
    rounds, has_more = [], bool(preferences.chosen(request))
    if session.player:
        rounds = [round_ for rules in TABLES.values() if (round_ := session.seat(rules).round)]
        has_more |= session.has_picked or Round.objects.played_by(session.player).exists()
        has_more |= any(export.other_parts(session.player).values())
    in_round = not all(round_.over for round_ in rounds)
    return {"has_progress": bool(rounds) or has_more, "in_round": in_round}
