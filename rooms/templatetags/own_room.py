from django import template
from django.http import HttpRequest

from game.sessions import session_of
from rooms.models import StoredRoom

register = template.Library()


@register.filter
def own_room(request: HttpRequest) -> str | None:
    """The code of the room that the player should be led back to."""
    player = session_of(request).player
    return StoredRoom.objects.last_seating(player) if player else None
