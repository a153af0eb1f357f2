"""Every change to an account. Without transactions, the order of the writes keeps each safe."""

from bson import ObjectId
from django.contrib.auth.models import User
from django.db import IntegrityError

from game.engine.rules import CUSTOM
from game.services import offer_rules
from players import closing, recovery, users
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
        user = users.create(name, password)
    except IntegrityError:
        raise Refused(TAKEN) from None
    account = sign_in(session=session, user=user, name=name, merge=True, preferences=preferences)
    return new_recovery_code(account=account)


def sign_in(
    *, session: SessionStore, user: User, name: str, merge: bool, preferences: dict[str, str]
) -> Account:
    """A user's first makes the account, so it also finishes a sign-up that a crash cut short."""
    guest = None if session.is_signed_in else session.player
    account = Account.objects.filter(user=user).first()
    if guest and merge and not account:
        Game.objects.claim(user.pk, str(session.session_key))
    game = Game.objects.owned_by(user.pk, account.pk if account else ObjectId())
    if game.get("closed"):
        raise Refused("That account has just been closed.")
    if not account:
        fields = {"user": user, "name": name, "folded_name": user.username}
        account, _ = Account.objects.get_or_create(id=game["_id"], defaults=fields)
    if merge and preferences:
        Game.objects.prefer_unless_set(account.pk, preferences)
    if merge and guest:
        offer_rules(player=account.pk, rules=session.seat(CUSTOM).rules)
    if guest:
        # By its key, which it has lost if it has become an account's.
        Game.objects.close({"key": session.session_key}, heir=account.pk if merge else None)
        closing.finish(guest, _CLOSING_SECONDS)
    session.sign_in(account, user)
    return account


def set_password(*, user: User, password: str) -> None:
    """It signs every device out, and ends the recovery code, which an intruder may have made."""
    user.set_password(password)
    user.save(update_fields=["password"])
    Account.objects.filter(user=user).update(recovery="")
    Game.objects.end_logins(user.pk)


def new_recovery_code(*, account: Account) -> str:
    code = recovery.new_code()
    account.recovery = recovery.hashed(code)
    Account.objects.filter(pk=account.pk).update(recovery=account.recovery)
    return code


def delete(*, account: Account) -> None:
    Game.objects.owned_by(account.user_id, account.pk)
    Game.objects.close({"_id": account.pk}, heir=None)
    closing.finish(account.pk, _CLOSING_SECONDS)
