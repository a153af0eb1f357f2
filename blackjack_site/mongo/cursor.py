"""A cursor that raises Django's database errors. djongo's are all one class, with no message."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from djongo import cursor

from blackjack_site.mongo import errors
from blackjack_site.mongo.filters import unsupported


class Cursor(cursor.Cursor):  # type: ignore[misc]
    sql = ""

    @property
    def description(self) -> Any:
        raise unsupported("raw(), or a cursor's description")

    def execute(self, sql: str, params: Sequence[Any] = ()) -> None:
        self.sql = sql
        with self._translated():
            super().execute(sql, params)

    # A SELECT only reaches the server when its rows are fetched.
    def fetchone(self) -> Any:
        with self._translated():
            return super().fetchone()

    def fetchmany(self, size: int = 1) -> Any:
        with self._translated():
            return super().fetchmany(size)

    def fetchall(self) -> Any:
        with self._translated():
            return super().fetchall()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # djongo's wrappers quote the query's values, which must stay out of logs.
            raise errors.translate(error, self.sql) from errors.driver_error(error)
