"""What MongoDB's errors mean, to Django and to the person who runs the site."""

import re
from collections.abc import Iterator

from bson.errors import BSONError
from django import db
from django.conf import settings
from dns.exception import DNSException
from pymongo import errors

from common.mongo import DUPLICATE_KEY

_BAD_PATTERN = 51091
# Unauthorized and AuthenticationFailed.
_DENIED = (13, 18)
_OUT_OF_DISK = 14031
# Atlas gives this one code to all its own refusals, so only their text tells them apart.
_ATLAS = 8000


def driver_error(error: BaseException) -> errors.PyMongoError | None:
    return next((c for c in _causes(error) if isinstance(c, errors.PyMongoError)), None)


def is_outage(error: BaseException) -> bool:
    """Whether the database is unreachable, too slow, full, or denies access."""
    cause = driver_error(error)
    unreachable = errors.ConnectionFailure | errors.ConfigurationError | errors.WriteConcernError
    return cause is not None and (
        isinstance(cause, unreachable)
        or (isinstance(cause, errors.BulkWriteError) and bool(cause.details["writeConcernErrors"]))
        or cause.timeout
        or _code(cause) in (*_DENIED, _OUT_OF_DISK, _ATLAS)
    )


def is_timeout(error: BaseException) -> bool:
    """Whether a server was found, but took too long."""
    cause = driver_error(error)
    return bool(cause and cause.timeout) and not isinstance(
        cause, errors.ServerSelectionTimeoutError
    )


def is_failed_lookup(error: BaseException) -> bool:
    """Whether DNS gave no answer for a `mongodb+srv://` URI. The driver calls that a bad URI."""
    return isinstance(error.__context__, DNSException)


def translate(error: Exception, sql: str) -> db.Error:
    cause = driver_error(error)
    if is_outage(error):
        return db.OperationalError(advice(error))
    if _code(cause) == DUPLICATE_KEY:
        return db.IntegrityError(f"Duplicate key in: {sql}")
    unstorable = BSONError | OverflowError | UnicodeError
    if _code(cause) == _BAD_PATTERN or any(isinstance(c, unstorable) for c in _causes(error)):
        return db.DataError(f"MongoDB can't take a value in: {sql}")
    if cause:
        return db.DatabaseError(f"MongoDB refused: {sql}")
    return db.NotSupportedError(f"djongo can't translate: {sql}")


def named_hosts() -> str:
    """Those of MONGODB_URI, with no password. For the embedded server there are none."""
    return str(settings.MONGODB_URI.split("://")[-1].split("/")[0].split("?")[0].split("@")[-1])


def advice(error: BaseException) -> str:
    """One line about an outage, with no password in it."""
    cause = driver_error(error)
    code, text = _code(cause), str(cause)
    hosts = named_hosts()
    if code == _OUT_OF_DISK:
        where = f"at {hosts}" if hosts else f"in {settings.DATA_DIR}"
        return f"MongoDB {where} is short of disk space: it needs 500 MB free to build an index."
    if not hosts:
        return (
            f"The embedded MongoDB doesn't answer. Its log is in {settings.DATA_DIR / 'mongodb'}."
        )
    if code == _ATLAS and re.search(r"quota|already using", text):
        return f"The Atlas cluster at {hosts} is over its quota. Delete data, or enlarge it."
    if code in _DENIED or (code == _ATLAS and re.search(r"(?i)auth|not allowed to", text)):
        return (
            f"MongoDB at {hosts} denied access. Check MONGODB_URI's user, password and authSource."
        )
    if code == _ATLAS:
        return f"Atlas at {hosts} refused a command. Check the cluster's alerts and limits."
    if cause and is_failed_lookup(cause):
        return f"The DNS lookup of {hosts} failed. Check MONGODB_URI's host, and the network."
    if "CERTIFICATE_VERIFY_FAILED" in text:
        return (
            f"The TLS certificate of MongoDB at {hosts} isn't trusted. Check its name and dates, "
            "or name its authority's certificate with tlsCAFile in MONGODB_URI."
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
        error = error.__cause__ if error.__suppress_context__ else error.__context__
