from django.urls import path, register_converter

from game.urls import MoveConverter
from rooms.room import MOVES
from rooms.views import coaching, hosting, lobby, practice, table


class RoomMoveConverter(MoveConverter):
    moves = MOVES
    regex = "|".join(MOVES)


register_converter(RoomMoveConverter, "room_move")

urlpatterns = [
    path("rooms/", lobby.lobby, name="rooms"),
    path("rooms/practise/", practice.practise, name="practise-plan"),
    path("room/<str:code>/", table.room, name="room"),
    path("room/<str:code>/qr.svg", lobby.qr_code, name="room-qr"),
    path("room/<str:code>/sit/", table.sit),
    path("room/<str:code>/<room_move:move>/", table.move),
    path("room/<str:code>/hint/", coaching.hint),
    path("room/<str:code>/count/", coaching.count),
    path("room/<str:code>/add-bot/", hosting.add_bot),
    path("room/<str:code>/remove/", hosting.remove),
    path("room/<str:code>/rules/", hosting.rules),
    path("room/<str:code>/rematch/", hosting.rematch),
]
