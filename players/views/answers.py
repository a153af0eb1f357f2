"""What the account's views share. Each answers with a page, or on request with JSON."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import render

from common.forms import first_error
from common.http import View, is_fetch, problem, see, wants_json, way_back
from players import known_browsers, signed_out
from players.logins import login_of
from players.services import Refused


@contextlib.contextmanager
def refusals_in(form: forms.Form) -> Iterator[None]:
    """A refusal ends the block, and becomes the form's error."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


def signed_in(view: View) -> View:
    """Passes the view the `account`."""

    @functools.wraps(view)
    def checked(request: HttpRequest) -> Any:
        if account := login_of(request).account:
            return view(request, account)
        if wants_json(request) or is_fetch(request):
            return problem(request, 400, "Sign in first.")
        return see("login")

    return checked


def posted(request: HttpRequest) -> Any:
    """A form's data. An empty POST is still one."""
    return request.POST if request.method == "POST" else None


def who(request: HttpRequest, **more: str) -> HttpResponse:
    account = login_of(request).account
    return JsonResponse({"username": account and account.name, **more})


def form_page(
    request: HttpRequest, template: str, form: forms.Form, **context: Any
) -> HttpResponse:
    if wants_json(request):
        return problem(request, 400, first_error(form)) if form.errors else who(request)
    status = 400 if form.errors else 200
    context |= {"form": form, "back": way_back(request)}
    return render(request, f"players/{template}.html", context, status=status)


def code_page(request: HttpRequest, code: str, title: str) -> HttpResponse:
    """The only time that the code is shown. A redirect would have to store it."""
    if wants_json(request):
        return who(request, recovery_code=code)
    return render(
        request, "players/code.html", {"code": code, "title": title, "back": way_back(request)}
    )


def after_change_of_login(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Forms that were drawn before it stop working, so a reload can't replace a new code."""
    rotate_token(request)
    if account := login_of(request).account:
        known_browsers.mark(response, account.user)
    return signed_out.note_login(request, response)
