"""Which account a browser is signed in to. Django's own login is the admin's alone.

A signed-in browser has a session of its own, whose `login` names the account's. That one has the
seats, so all devices play by the same compare-and-swap.
"""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import cached_property

from common.mongo import Document, aware
from game.models import MEMORY, Session
from game.sessions import GameSession, new_session_key
from players import ownership, users
from players.models import Account


def read_session(key: str) -> Document | None:
    """A guest's own. A signed-in browser gets its account's, with the `user` and its own key."""
    own = Session.objects.read(key)
    if not (own and (login := own.get("login"))):
        return own
    if not (found := ownership.with_owner(login["player"])):
        return None
    shared, user = found
    # At each request, so that a change made anywhere, even in a shell, holds at once.
    if not (users.may_play(user) and users.stamp(user) == login["stamp"]):
        return None
    return shared | {"user": user, "key": key, "expire_date": own["expire_date"]}


class Login:
    def __init__(self, session: GameSession) -> None:
        self.session = session

    @property
    def _stored(self) -> Document:
        return self.session.document or {}

    @property
    def is_signed_in(self) -> bool:
        return "user" in self._stored

    @property
    def preferences(self) -> dict[str, str]:
        """The account's."""
        chosen: dict[str, str] = self._stored.setdefault("preferences", {})
        return chosen

    @cached_property
    def account(self) -> Account | None:
        account = Account.objects.read(self._stored["_id"]) if self.is_signed_in else None
        if account:
            account.user = self._stored["user"]  # A later read could find it deleted.
        return account

    def renew(self) -> None:
        """A login lasts as long as its cookie, to the day."""
        ends = timezone.now() + MEMORY
        if self.is_signed_in and ends - aware(self._stored["expire_date"]) > timedelta(days=1):
            Session.objects.filter(key=self.session.key).update(expire_date=ends)

    def sign_in(self, account: Account) -> None:
        """Under a new key, so that no earlier one reaches the account."""
        login = {"player": account.pk, "user": account.user_id, "stamp": users.stamp(account.user)}
        key = new_session_key()
        Session.objects.open(key, {}, login=login, expire_date=timezone.now() + MEMORY)
        self._change_to(key, account)

    def sign_out(self) -> None:
        """It leaves a browser with no session."""
        self._change_to("", None)

    def _change_to(self, key: str, account: Account | None) -> None:
        if self.is_signed_in:
            Session.objects.collection.delete_one({"key": self.session.key})
        self.session.switch(key)
        self.account = account


def login_of(request: HttpRequest) -> Login:
    """blackjack_site/sessions.py gives each request one."""
    login: Login = request.login  # type: ignore[attr-defined]
    return login


def end_all(user: int) -> None:
    Session.objects.collection.delete_many({"login.user": user})
