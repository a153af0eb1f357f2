"""A cookie that shows that a browser has signed in with a player's present password.

It gives no access. Such a browser gets login attempts of its own, which no stranger's guesses can
use up.
"""

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from game.models import MEMORY
from players import names, users

COOKIE = "known"


def mark(response: HttpResponse, user: User) -> None:
    response.set_cookie(
        COOKIE,
        _proof(user),
        MEMORY,
        path=reverse("account"),
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def is_known(request: HttpRequest, name: str) -> bool:
    user = COOKIE in request.COOKIES and User.objects.filter(username=names.fold(name)).first()
    return bool(user and constant_time_compare(request.COOKIES[COOKIE], _proof(user)))


def _proof(user: User) -> str:
    return salted_hmac("known browser", users.stamp(user), algorithm="sha256").hexdigest()
