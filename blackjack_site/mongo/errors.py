"""What MongoDB's errors mean, to Django and to the person who runs the site."""

from collections.abc import Iterator

from bson.errors import BSONError
from django import db
from django.conf import settings
from pymongo import errors

_DUPLICATE_KEY = 11000
_BAD_PATTERN = 51091
# Unauthorized, AuthenticationFailed, and Atlas's code for both.
_DENIED = (13, 18, 8000)


def driver_error(error: BaseException) -> errors.PyMongoError | None:
    return next((c for c in _causes(error) if isinstance(c, errors.PyMongoError)), None)


def is_outage(error: BaseException) -> bool:
    """Whether the database is unreachable, too slow, or closed to us."""
    cause = driver_error(error)
    away = errors.ConnectionFailure | errors.ConfigurationError | errors.WriteConcernError
    return cause is not None and (
        isinstance(cause, away) or cause.timeout or _code(cause) in _DENIED
    )


def translate(error: Exception, sql: str) -> db.Error:
    cause = driver_error(error)
    if is_outage(error):
        return db.OperationalError(advice(error))
    if _code(cause) == _DUPLICATE_KEY:
        return db.IntegrityError(f"Duplicate key in: {sql}")
    unstorable = BSONError | OverflowError | UnicodeError
    if _code(cause) == _BAD_PATTERN or any(isinstance(c, unstorable) for c in _causes(error)):
        return db.DataError(f"MongoDB can't take a value in: {sql}")
    if cause:
        return db.DatabaseError(f"MongoDB refused: {sql}")
    return db.NotSupportedError(f"djongo can't translate: {sql}")


def advice(error: BaseException) -> str:
    """One line about an outage, with no password in it."""
    cause = driver_error(error)
    if not settings.MONGODB_URI:
        return (
            f"The embedded MongoDB doesn't answer. Its log is in {settings.DATA_DIR / 'mongodb'}."
        )
    hosts = settings.MONGODB_URI.split("://")[1].split("/")[0].split("?")[0].split("@")[-1]
    if _code(cause) in _DENIED:
        return (
            f"MongoDB at {hosts} denied access. Check MONGODB_URI's user, password and authSource."
        )
    return (
        f"Can't reach MongoDB at {hosts} ({type(cause).__name__}). "
        "Check MONGODB_URI, and that the server is running."
    )


def _code(error: errors.PyMongoError | None) -> int | None:
    if isinstance(error, errors.BulkWriteError):
        return next((failure["code"] for failure in error.details["writeErrors"]), None)
    return getattr(error, "code", None)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__
