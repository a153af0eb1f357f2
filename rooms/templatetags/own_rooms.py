from django import template
from django.http import HttpRequest

from game.sessions import session_of
from rooms.models import StoredRoom

register = template.Library()


@register.filter
def own_rooms(request: HttpRequest) -> list[tuple[str, list[str]]]:
    """To lead a player back to: their latest room, and the latest that has other people in it."""
    player = session_of(request).player
    rooms = StoredRoom.objects.seating(player) if player else []
    with_people = [(code, names) for code, names in rooms if names]
    return list(dict(rooms[:1] + with_people[:1]).items())
