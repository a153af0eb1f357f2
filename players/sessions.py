"""The game's session, with players' logins.

A signed-in browser has a session of its own, whose `login` names the account's. That one has the
seats, so all devices play by the same compare-and-swap. Django's own login is the admin's alone.
"""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import cached_property

from common.mongo import Document, aware
from game import sessions
from game.models import MEMORY
from players import users
from players.models import Account, Game


class SessionStore(sessions.SessionStore):
    def _read(self, key: str) -> Document | None:
        document = super()._read(key)
        if not (document and (login := document.get("login"))):
            return document
        if not (found := Game.objects.with_owner(login["player"])):
            return None
        game, user = found
        # At each request, so that a change made anywhere, even in a shell, holds at once.
        is_valid = users.may_play(user) and users.stamp(user) == login["stamp"]
        return document | {"game": game, "user": user} if is_valid else None

    @property
    def _game(self) -> Document | None:
        return self._document and self._document.get("game", self._document)

    @property
    def is_signed_in(self) -> bool:
        return bool(self._document and self._document.get("login"))

    @property
    def preferences(self) -> dict[str, str]:
        """The account's."""
        chosen: dict[str, str] = self._game.setdefault("preferences", {}) if self._game else {}
        return chosen

    @cached_property
    def account(self) -> Account | None:
        if not (self._document and self.player and self.is_signed_in):
            return None
        if account := Account.objects.read(self.player):
            account.user = self._document["user"]  # A later read could find it deleted.
        return account

    def renew_cookie(self) -> None:
        """A login lasts a year from the last visit to a table or practice, to the day."""
        super().renew_cookie()
        ends = timezone.now() + MEMORY
        if not (self._document and self.is_signed_in):
            return
        if ends - aware(self._document["expire_date"]) > timedelta(days=1):
            Game.objects.filter(pk=self._document["_id"]).update(expire_date=ends)

    def sign_in(self, account: Account) -> None:
        """Under a new key, so that no earlier one reaches the account."""
        login = {"player": account.pk, "user": account.user_id, "stamp": users.stamp(account.user)}
        key = sessions.new_session_key()
        Game.objects.open(key, {}, login=login, expire_date=timezone.now() + MEMORY)
        self._end_login()
        self._document, self.account, self.cookie = self._read(key), account, key

    def sign_out(self) -> None:
        """It leaves a browser with no session."""
        self._end_login()
        self._document, self.account, self.cookie = None, None, ""

    def _end_login(self) -> None:
        if self._document and self.is_signed_in:
            Game.objects.collection.delete_one({"_id": self._document["_id"]})


def session_of(request: HttpRequest) -> SessionStore:
    session = sessions.session_of(request)
    assert isinstance(session, SessionStore)
    return session
