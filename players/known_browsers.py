"""A cookie that shows that a browser has signed in under a name. It gives no access.

Such a browser gets login attempts of its own, which no stranger's guesses can use up.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from players import names

COOKIE = "known"


def mark(response: HttpResponse, name: str) -> None:
    response.set_cookie(
        COOKIE,
        _proof(name),
        settings.SESSION_COOKIE_AGE,
        path=reverse("account"),
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def is_known(request: HttpRequest, name: str) -> bool:
    return constant_time_compare(request.COOKIES.get(COOKIE, ""), _proof(name))


def _proof(name: str) -> str:
    return salted_hmac("known browser", names.fold(name), algorithm="sha256").hexdigest()
