"""Every change to an account. Without transactions, the order of the writes keeps each safe."""

from bson import ObjectId
from django.contrib.auth.models import User
from django.db import IntegrityError

from players import closing, logins, ownership, recovery, users
from players.logins import Login
from players.models import Account
from players.preferences import fill_in

TAKEN = "That name is taken. If it is yours, sign in."
WRONG_CODE = "That name and recovery code don't match."
_CLOSED = "That account has just been closed."


class Refused(Exception):
    pass


def sign_up(*, login: Login, name: str, password: str, preferences: dict[str, str]) -> str:
    """The guest's session becomes the account's, as it stands. Gives the recovery code."""
    try:
        user = users.create(name, password)
    except IntegrityError:
        raise Refused(TAKEN) from None
    account = sign_in(login=login, user=user, name=name, merge=True, preferences=preferences)
    return new_recovery_code(account=account)


def sign_in(
    *, login: Login, user: User, name: str, merge: bool, preferences: dict[str, str]
) -> Account:
    session = login.session
    guest = None if login.is_signed_in else session.player
    key = session.key if guest else None
    account = _account_of(user, name, key if merge else None)
    if merge and preferences:
        fill_in(account.pk, preferences)
    if guest:
        # By its key, which it has lost if it has become an account's.
        ownership.close({"key": key}, heir=account.pk if merge else None)
        closing.begin(guest)
    login.sign_in(account)
    return account


def _account_of(user: User, name: str, guest_key: str | None) -> Account:
    """A first sign-in makes it, from the guest's session. So it also finishes a broken sign-up."""
    account = Account.objects.filter(user=user).first()
    if not account:
        # A deletion removes the user first, so this tells it from a first sign-in.
        if not User.objects.filter(pk=user.pk).exists():
            raise Refused(_CLOSED)
        if guest_key:
            ownership.claim(user.pk, guest_key)
    session = ownership.owned_by(user.pk, account.pk if account else ObjectId())
    if not (session and ownership.with_owner(session["_id"])):
        ownership.close({"owner": user.pk}, heir=None)  # In case that has just made it again.
        raise Refused(_CLOSED)
    if not account:
        fields = {"user": user, "name": name, "folded_name": user.username}
        account, _ = Account.objects.get_or_create(id=session["_id"], defaults=fields)
    account.user = user
    return account


def recover(*, user: User, code: str, password: str) -> None:
    """The code is tied to the password that it replaces, so a crash can't use it up in vain."""
    account = Account.objects.filter(user=user).first()
    is_right = account and recovery.matches(code, account.recovery)
    if not (account and is_right and Account.objects.use_code(account, users.stamp(user))):
        raise Refused(WRONG_CODE)
    set_password(user=user, password=password)


def set_password(*, user: User, password: str) -> None:
    """It signs every device out, and ends the recovery code, which an intruder may have made."""
    unchanged = User.objects.filter(pk=user.pk, password=user.password)
    user.set_password(password)
    if not unchanged.update(password=user.password):
        raise Refused("The account was changed elsewhere just then, so this password wasn't set.")
    Account.objects.filter(user=user).update(recovery="")
    logins.end_all(user.pk)


def new_recovery_code(*, account: Account) -> str:
    code = recovery.new_code()
    account.recovery = recovery.hashed(code)
    Account.objects.filter(pk=account.pk).update(recovery=account.recovery, recovery_stamp=None)
    return code


def delete(*, account: Account) -> None:
    ownership.owned_by(account.user_id, account.pk)
    ownership.close({"_id": account.pk}, heir=None)
    closing.begin(account.pk)
