"""Gives each request its `game_session` and its `login`, from either of two cookies.

Cookies ignore ports, so any other Django site on this host overwrites `sessionid`. The same key
is therefore also kept under a name that only this site uses.
"""

import functools

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from common import limits
from common.http import View
from game.sessions import GameSession, set_cookie
from players.logins import Login, login_of, read_session


def game_session(get_response: View) -> View:
    # Two installations on one host get different names.
    names = ("sessionid", f"blackjack_{salted_hmac('session cookie', '').hexdigest()[:8]}")

    def middleware(request: HttpRequest) -> HttpResponse:
        keys = [key for name in names if (key := request.COOKIES.get(name))]
        spend = functools.partial(limits.spend, request, limits.SESSIONS)
        session = GameSession(keys, read=read_session, before_create=spend)
        request.game_session, request.login = session, Login(session)  # type: ignore[attr-defined]
        response: HttpResponse = get_response(request)
        if session.cookie:
            login_of(request).renew()
        for name in names:
            if session.cookie:
                set_cookie(response, name, session.cookie, httponly=True)
            elif session.cookie == "":
                response.delete_cookie(name, samesite="Lax")
        return response

    return middleware
