"""Players among Django's users."""

import hashlib

from django.contrib.auth.models import User
from django.db.models import QuerySet

from common.mongo import Document, collection
from players import names

# A player's `last_name`. Their Account can't be what sets them apart from the admin's users: it
# takes a second write, which a crash can lose.
_MARK = "(player)"
_FIELDS = ("id", "username", "password", "last_name", "is_active", "is_staff", "is_superuser")


def create(name: str, password: str) -> User:
    """Raises IntegrityError if the name is taken."""
    return User.objects.create_user(names.fold(name), password=password, last_name=_MARK)


def may_play(user: User) -> bool:
    return user.last_name == _MARK and user.is_active and not (user.is_staff or user.is_superuser)


def not_players(users: QuerySet[User]) -> QuerySet[User]:
    return users.exclude(last_name=_MARK)


def from_document(document: Document) -> User:
    """All of it that a player has."""
    return User(**{name: document[name] for name in _FIELDS})


def delete(user: int) -> None:
    """The ORM would delete the account first, and a crash could leave its name taken."""
    collection(User._meta.db_table).delete_one({"id": user})


def stamp(user: User) -> str:
    """It changes with the password."""
    return hashlib.sha256(user.password.encode()).hexdigest()
