"""Make the real server refuse chosen writes, as if the process had died just before them."""

from contextlib import contextmanager

from django.db import connection


@contextmanager
def refusing(collection, unless):
    """Only documents that match `unless` can be written to `collection`."""
    database = connection.cursor().db_conn
    database.command("collMod", collection, validator=unless)
    try:
        yield
    finally:
        database.command("collMod", collection, validator={})
