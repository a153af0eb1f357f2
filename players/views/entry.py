"""Signing up, in and out."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.debug import sensitive_post_parameters

from common.http import allow, problem, wants_json
from game.engine.rules import TABLES
from players import export, preferences, services
from players.forms import RecoverForm, SignInForm, SignUpForm
from players.sessions import SessionStore
from players.views.answers import (
    after_change_of_login,
    code_page,
    current_session,
    form_page,
    posted,
    see,
    who,
)


@sensitive_post_parameters()
@ensure_csrf_cookie
@allow("GET", "POST")
def sign_up(request: HttpRequest) -> HttpResponse:
    session, form = current_session(request), SignUpForm(posted(request))
    if session.account:
        if form.is_bound:
            return problem(request, 400, "You are signed in. Sign out to create another account.")
        return see("account")
    if not settings.SIGNUPS:
        if form.is_bound:
            return problem(request, 400, "This site is taking no new accounts.")
        return who(request) if wants_json(request) else render(request, "players/closed.html")
    if form.is_valid():
        try:
            code = services.sign_up(
                session=session,
                name=form.cleaned_data["username"],
                password=form.cleaned_data["password"],
                preferences=preferences.chosen(request),
            )
        except services.Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            title = "Your account is ready"
            page = who(request) if wants_json(request) else code_page(request, code, title)
            return after_change_of_login(request, page)
    return form_page(request, "sign_up", form)


@sensitive_post_parameters()
@ensure_csrf_cookie
@allow("GET", "POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    session, form = current_session(request), SignInForm(posted(request))
    if session.account and not form.is_bound:
        return see("account")
    guest = _guest(session)
    if not (form.is_valid() and _enter(session, form)):
        return form_page(request, "sign_in", form, signups=settings.SIGNUPS, **guest)
    if wants_json(request):
        return after_change_of_login(request, who(request))
    if guest.get("has_played") and form.will_merge:
        stood = " The hand that was in play stood: Review has its result." * guest["in_round"]
        messages.success(request, f"This browser's progress was added to your account.{stood}")
    return after_change_of_login(request, see("account"))


@sensitive_post_parameters()
@ensure_csrf_cookie
@allow("GET", "POST")
def recover(request: HttpRequest) -> HttpResponse:
    session, form = current_session(request), RecoverForm(posted(request))
    if form.is_valid():
        services.set_password(user=form.user, password=form.cleaned_data["password"])
        if _enter(session, form):
            assert session.account
            code = services.new_recovery_code(account=session.account)
            page = code_page(request, code, "Your password is changed")
            return after_change_of_login(request, page)
    return form_page(request, "recover", form, **_guest(session))


@allow("POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    """A guest keeps their game."""
    if (session := current_session(request)).is_signed_in:
        session.sign_out()
    if wants_json(request):
        return after_change_of_login(request, who(request))
    messages.success(request, "You are signed out.")
    return after_change_of_login(request, see("login"))


def _enter(session: SessionStore, form: SignInForm | RecoverForm) -> bool:
    try:
        name = form.cleaned_data["username"]
        services.sign_in(session=session, user=form.user, name=name, merge=form.will_merge)
    except services.Refused as refusal:
        form.add_error(None, str(refusal))
    return not form.errors


def _guest(session: SessionStore) -> dict[str, bool]:
    """What a sign-in would bring along."""
    if not session.player or session.is_signed_in:
        return {}
    rounds = [round_ for rules in TABLES.values() if (round_ := session.seat(rules).round)]
    has_played = bool(rounds) or any(export.other_parts(session.player).values())
    return {"has_played": has_played, "in_round": not all(round_.over for round_ in rounds)}
