"""Tell a device that it was signed out, before it goes on as an empty guest."""

import functools
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from common.http import View, is_fetch, problem, see, wants_json
from game.sessions import set_cookie
from players.logins import login_of

MESSAGE = "You were signed out. Sign in to go on with your progress."
# In the address of the sign-in page. A script's request would use up a stored message unseen.
QUERY = "signed-out"
# It outlasts a login that ends elsewhere, even once a table has opened a guest's session.
_COOKIE = "signed_in"


def note_login(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Lets the browser remember whether it is signed in."""
    if login_of(request).is_signed_in:
        set_cookie(response, _COOKIE, "yes")
    elif _COOKIE in request.COOKIES:
        response.delete_cookie(_COOKIE, samesite="Lax")
    return response


def tell_if_signed_out(view: View) -> View:
    """It tells once, and leaves a guest. A program is told only when it tries to write."""

    @functools.wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> Any:
        if wants_json(request) and request.method != "POST":
            return view(request, **kwargs)
        # Signing out in another tab removes the cookie, so an open page says what it has seen.
        was_signed_in = request.COOKIES.get(_COOKIE) or "X-Signed-In" in request.headers
        if login_of(request).is_signed_in or not was_signed_in:
            response = view(request, **kwargs)
        elif wants_json(request):
            response = problem(request, 409, MESSAGE)
        else:
            is_page = request.method == "GET" and not is_fetch(request)
            back = request.get_full_path() if is_page else reverse("learn")
            response = see("login", **{QUERY: "yes", "next": back})
        return note_login(request, response)

    return checked
