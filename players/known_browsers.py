"""A cookie that shows that a browser has signed in with a player's present password.

It gives no access. Such a browser gets login attempts of its own, which no stranger's guesses can
use up.
"""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from game.sessions import set_cookie
from players import names, users

COOKIE = "known"


def mark(response: HttpResponse, user: User) -> None:
    set_cookie(response, COOKIE, _proof(user), path=reverse("account"), httponly=True)


def is_known(request: HttpRequest, name: str) -> bool:
    user = COOKIE in request.COOKIES and User.objects.filter(username=names.fold(name)).first()
    return bool(user and constant_time_compare(request.COOKIES[COOKIE], _proof(user)))


def _proof(user: User) -> str:
    return salted_hmac("known browser", users.stamp(user), algorithm="sha256").hexdigest()
