from django import template
from django.http import HttpRequest

from common.zones import local_now
from daily.hands import HANDS
from daily.models import Attempt
from game.sessions import session_of

register = template.Library()


@register.filter
def todays_hands(request: HttpRequest) -> str:
    """How far the player has got, in a few words."""
    attempt = Attempt.objects.read(session_of(request).player, str(local_now(request).date()))
    if attempt.is_over:
        return f"{attempt.right} of {HANDS} right"
    return f"{attempt.played} of {HANDS} played" if attempt.hands else "not played yet"
