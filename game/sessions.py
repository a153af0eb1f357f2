"""The game's session engine. The site's, `players.sessions`, adds logins to it.

Django's own engines save the whole session at the end of any request that changed it, so the last
writer wins. This one stores the seats separately, and changes them by compare-and-swap.
"""

from copy import deepcopy
from typing import Any

from bson import ObjectId
from django.contrib.sessions.backends.base import VALID_KEY_CHARS, SessionBase, UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property

from common.mongo import Document, aware
from game.engine.rules import CLASSIC, TABLES, Rules
from game.models import Session
from game.seat import Seat


class SessionStore(SessionBase):
    _loaded: dict[str, Any] = {}

    def __init__(self, session_key: str | None = None, spare_key: str | None = None) -> None:
        """`spare_key` is used when `session_key` names no session."""
        super().__init__(session_key)
        self._spare_key = spare_key

    # Not functools', which on Python 3.11 would let only one thread read a session at a time.
    @cached_property
    def _document(self) -> Document | None:
        for key in filter(None, dict.fromkeys((self.session_key, self._spare_key))):
            if document := self._read(key):
                self._session_key = key
                return document
        return None

    def _read(self, key: str) -> Document | None:
        return Session.objects.read(key)

    @property
    def _game(self) -> Document | None:
        """The document with the seats. Accounts override it."""
        return self._document

    @property
    def player(self) -> ObjectId | None:
        """None until the session is stored."""
        return self._game["_id"] if self._game else None

    def open(self) -> ObjectId:
        """The player, in a new session if there is none."""
        self._opened()
        assert self.player
        return self.player

    def keep(self) -> None:
        """Make it last as one that has dealt does."""
        Session.objects.keep(self.open())
        self.renew_cookie()

    def seat(self, rules: Rules) -> Seat:
        """The seat at a table, as this request found it. Opens a session if there is none."""
        player = self.open()
        assert self._game
        if (stored := self._game["seats"].get(rules.name)) is None:
            new = Seat.new(rules).dump()
            stored = Session.objects.add_seat(player, rules.name, new) or new
        return Seat.load(rules, stored)

    def last_table(self) -> Rules:
        """Where the player last dealt or acted. For one who never has, the first table."""
        stored = self._game["seats"] if self._game else {}
        seats = (Seat.load(rules, stored[name]) for name, rules in TABLES.items() if name in stored)
        played = {seat.played_at: seat.rules for seat in seats if seat.played_at}
        return played[max(played)] if played else CLASSIC

    @property
    def is_replaced(self) -> bool:
        """A key that was just replaced reads the seats. It gets no login, cookie or write."""
        return self._document is not None and self._document["key"] != self.session_key

    def renew_cookie(self) -> None:
        self.modified |= self._document is not None and not self.is_replaced

    def _opened(self) -> Document:
        if self._document is None:
            self.create()
        assert self._document
        return self._document

    # What follows is Django's interface.

    def load(self) -> dict[str, Any]:
        until = self._document and not self.is_replaced and self._document["data_until"]
        if self._document and until and aware(until) > timezone.now():
            self._loaded = self.decode(self._document["data"])
        return deepcopy(self._loaded)

    def create(self) -> None:
        self._session_key = key = new_session_key()
        seats = {name: Seat.new(rules).dump() for name, rules in TABLES.items()}
        self._document = Session.objects.open(key, seats)
        self.modified = True

    def save(self, must_create: bool = False) -> None:
        key = self._opened()["key"]
        if dict(self.items()) != self._loaded:
            self._write(new_key=key)

    def cycle_key(self) -> None:
        """Change the key in place. A copy could miss an action."""
        try:
            self._write(new_key=new_session_key())
        except UpdateError:  # Another request has just renamed it.
            raise SessionInterrupted("The session's key was just replaced") from None

    def flush(self) -> None:
        """Logging out ends the login, not the game."""
        self.clear()
        self.cycle_key()

    def _write(self, *, new_key: str) -> None:
        data, document = dict(self.items()), self._opened()
        encoded = self.encode(data)
        if self.is_replaced or not Session.objects.write_data(
            document["_id"], document["key"], encoded, new_key=new_key
        ):
            raise UpdateError
        self._session_key = document["key"] = new_key
        self._loaded, self.modified = deepcopy(data), True

    def exists(self, session_key: str) -> bool:
        return Session.objects.read(session_key) is not None

    def delete(self, session_key: str | None = None) -> None:
        Session.objects.filter(key=session_key or self.session_key).delete()


def new_session_key() -> str:
    return get_random_string(32, VALID_KEY_CHARS)


def session_of(request: HttpRequest) -> SessionStore:
    assert isinstance(request.session, SessionStore)
    return request.session
