"""Tell a device that it was signed out, before it goes on as an empty guest."""

import functools
from typing import Any

from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse

from common.http import View, problem, wants_json
from players.sessions import session_of

MESSAGE = "You were signed out. Sign in to go on with your progress."
# In the address of the sign-in page. A script's request would use up a stored message unseen.
QUERY = "signed-out"


def tell_if_signed_out(view: View) -> View:
    """It tells once, and leaves a guest. A program is told only when it tries to write."""

    @functools.wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> Any:
        is_program_reading = wants_json(request) and request.method != "POST"
        if is_program_reading or not _was_signed_out(request):
            return view(request, **kwargs)
        session_of(request).open()
        if wants_json(request):
            return problem(request, 409, MESSAGE)
        return HttpResponseRedirect(reverse("login", query={QUERY: "yes"}), status=303)

    return checked


def _was_signed_out(request: HttpRequest) -> bool:
    """Another tab may have replaced the cookie, so an account's page says that it is one."""
    session = session_of(request)
    if "X-Signed-In" in request.headers:
        return not session.is_signed_in
    return session.has_lost_login
