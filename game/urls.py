from django.urls import path, register_converter

from blackjack.rules import TABLES, Rules
from game import picker, views
from game.seat import MOVES


class RulesConverter:
    regex = "|".join(TABLES)

    def to_python(self, value: str) -> Rules:
        return TABLES[value]

    def to_url(self, value: str) -> str:
        return value


class MoveConverter:
    moves: tuple[str, ...] = MOVES
    regex = "|".join(MOVES)

    def to_python(self, value: str) -> str:
        """An `Action` where the move is one."""
        return self.moves[self.moves.index(value)]

    def to_url(self, value: str) -> str:
        return value


register_converter(RulesConverter, "rules")
register_converter(MoveConverter, "move")

urlpatterns = [
    path("", views.table, name="home"),
    path("play/", views.play, name="play"),
    path("tables/", picker.tables, name="tables"),
    path("table/<rules:rules>/", views.table, name="table"),
    path("table/custom/rules/", picker.rules, name="house-rules"),
    path("table/<rules:rules>/<move:move>/", views.action, name="action"),
    path("check/<str:round_id>/", views.check, name="check"),
]
