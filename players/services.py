"""Every change to an account. Without transactions, the order of the writes keeps each safe."""

from bson import ObjectId
from django.contrib.auth.models import User
from django.db import IntegrityError

from players import closing, names, recovery
from players.models import Account, Game
from players.sessions import SessionStore

TAKEN = "That name is taken. If it is yours, sign in."
# A player is waiting. A background job moves the rest of a long history.
_CLOSING_SECONDS = 1


class Refused(Exception):
    pass


def sign_up(*, session: SessionStore, name: str, password: str, preferences: dict[str, str]) -> str:
    """The guest's game becomes the account's, as it stands. Gives the recovery code."""
    try:
        user = User.objects.create_user(names.fold(name), password=password)
    except IntegrityError:
        raise Refused(TAKEN) from None
    account = _open(user, name, session.player)
    Account.objects.change(account.pk, {"preferences": preferences})
    _enter(session, account, user, merge=False)
    return new_recovery_code(account=account)


def sign_in(*, session: SessionStore, user: User, name: str, merge: bool) -> None:
    account = Account.objects.filter(user=user).first()
    if account is None:  # A crash cut the sign-up short.
        account = _open(user, name, session.player if merge else None)
    _enter(session, account, user, merge=merge)


def set_password(*, user: User, password: str) -> None:
    """It signs every device out, and ends the recovery code, which an intruder may have made."""
    user.set_password(password)
    user.save(update_fields=["password"])
    Account.objects.filter(user=user).update(recovery="")


def new_recovery_code(*, account: Account) -> str:
    code = recovery.new_code()
    account.recovery = recovery.hashed(code)
    Account.objects.change(account.pk, {"recovery": account.recovery})
    return code


def delete(*, account: Account) -> None:
    Game.objects.keep(account.pk)
    Game.objects.close({"_id": account.pk}, heir=None)
    closing.finish(account.pk, _CLOSING_SECONDS)


def _open(user: User, name: str, guest: ObjectId | None) -> Account:
    """With the guest's id, unless another account has that."""
    fields = {"name": name, "folded_name": user.username}
    try:
        return Account.objects.create(id=guest or ObjectId(), user=user, **fields)
    except IntegrityError:
        return Account.objects.get_or_create(user=user, defaults=fields)[0]


def _enter(session: SessionStore, account: Account, user: User, *, merge: bool) -> None:
    if not Game.objects.keep(account.pk):
        raise Refused("That account has just been closed.")
    if session.player and not session.is_signed_in:
        # By its key, which it has lost if it has become an account's, as at a sign-up.
        Game.objects.close({"key": session.session_key}, heir=account.pk if merge else None)
        closing.finish(session.player, _CLOSING_SECONDS)
    session.sign_in(account, user)
