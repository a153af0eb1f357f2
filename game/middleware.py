"""Django's session middleware, with a second cookie.

Cookies ignore ports, so any other Django site on this host overwrites `sessionid`. The same key
is therefore also kept under a name that only this site uses.
"""

import functools
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from game.sessions import SessionStore


class SessionMiddleware(middleware.SessionMiddleware):
    SessionStore: type[SessionStore]

    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(
            request.COOKIES.get(settings.SESSION_COOKIE_NAME),
            request.COOKIES.get(_spare_cookie(settings.SECRET_KEY)),
        )

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        response = super().process_response(request, response)
        if (cookie := response.cookies.get(settings.SESSION_COOKIE_NAME)) and cookie.value:
            spare = _spare_cookie(settings.SECRET_KEY)
            response.cookies[spare] = cookie.value
            response.cookies[spare].update(cookie)
        return response


@functools.cache
def _spare_cookie(secret: str) -> str:
    """Two installations on one host get different names."""
    return f"blackjack_{salted_hmac('session cookie', '', secret).hexdigest()[:8]}"
