"""A browser's session, which holds its seats.

Django's own sessions are saved whole at the end of any request that changed them, so the last
writer wins. Here each seat is changed by compare-and-swap.
"""

from collections.abc import Callable
from typing import Any

from bson import ObjectId
from django.conf import settings
from django.contrib.sessions.backends.base import VALID_KEY_CHARS
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property

from blackjack import house_rules
from blackjack.rules import CLASSIC, TABLES, Rules
from common.mongo import Document
from game.models import MEMORY, Session
from game.seat import Seat


class GameSession:
    def __init__(
        self,
        keys: list[str],
        *,
        read: Callable[[str], Document | None],
        before_create: Callable[[], None],
    ) -> None:
        """`keys` are what the browser sent. The first for which `read` finds a session counts."""
        self.keys, self._read, self._before_create = keys, read, before_create
        # The key that the answer's cookies must carry, if any. An empty one removes them.
        self.cookie: str | None = None

    # Not functools', which on Python 3.11 would let only one thread read a session at a time.
    @cached_property
    def document(self) -> Document | None:
        """It has the seats. When signed in it is the account's, but under this browser's key."""
        return next(filter(None, map(self._read, dict.fromkeys(self.keys))), None)

    @property
    def player(self) -> ObjectId | None:
        """None until the session is stored."""
        return self.document["_id"] if self.document else None

    @property
    def key(self) -> str | None:
        return self.document["key"] if self.document else None

    @property
    def has_picked(self) -> bool:
        return bool(self._part("game"))

    @property
    def game(self) -> Rules:
        """The player's one game, which every page uses. Until they pick one it is the Casino's."""
        return house_rules.game(self._part("game"))

    def pick(self, rules: Rules) -> None:
        self.keep()
        assert self.document
        self.document["game"] = house_rules.to_fields(rules)
        Session.objects.set_game(self.open(), self.document["game"])

    def open(self) -> ObjectId:
        """The player, in a new session if there is none."""
        if self.document is None:
            self._before_create()
            seats = {name: Seat.new(rules).dump() for name, rules in TABLES.items()}
            self.document = Session.objects.open(new_session_key(), seats)
            self.renew_cookie()
        assert self.player
        return self.player

    def keep(self) -> None:
        """Make it last as one that has dealt does."""
        Session.objects.keep(self.open())
        self.renew_cookie()

    def seat(self, rules: Rules) -> Seat:
        """The seat at a table, as this request found it. Opens a session if there is none."""
        player = self.open()
        assert self.document
        if (stored := self.document["seats"].get(rules.name)) is None:
            new = Seat.new(rules).dump()
            stored = Session.objects.add_seat(player, rules.name, new) or new
        return Seat.load(rules, stored)

    def steps_besides(self, rules: Rules) -> int:
        """How many moves the player has made at the other tables."""
        seats = self._part("seats")
        return sum(seats[name]["step"] for name in TABLES.keys() & seats.keys() - {rules.name})

    def last_table(self) -> Rules:
        """Where the player last dealt or acted. For one who never has, the first table."""
        stored = self._part("seats")
        seats = (Seat.load(rules, stored[name]) for name, rules in TABLES.items() if name in stored)
        played = {seat.played_at: seat.rules for seat in seats if seat.played_at}
        return played[max(played)] if played else CLASSIC

    def renew_cookie(self) -> None:
        self.cookie = self.key

    def switch(self, key: str) -> None:
        """Give the browser another session, or with an empty key none."""
        self.document, self.cookie = self._read(key) if key else None, key

    def _part(self, name: str) -> Document:
        return (self.document or {}).get(name) or {}


def new_session_key() -> str:
    return get_random_string(32, VALID_KEY_CHARS)


def set_cookie(response: HttpResponse, name: str, value: str, **options: Any) -> None:
    """One that lasts as long as a session does."""
    response.set_cookie(name, value, MEMORY, secure=settings.HTTPS, samesite="Lax", **options)


def session_of(request: HttpRequest) -> GameSession:
    """blackjack_site/sessions.py gives each request one."""
    session: GameSession = request.game_session  # type: ignore[attr-defined]
    return session
