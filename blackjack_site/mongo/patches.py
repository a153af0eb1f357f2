"""Changes to parts of djongo that a backend can't reach by subclassing."""

from typing import Any

from django.db.models.sql.compiler import PositionRef
from djongo.sql2mongo import converters, query, sql_tokens

from blackjack_site.mongo import parsing


class UpdateQuery(query.UpdateQuery):  # type: ignore[misc]
    def execute(self) -> None:
        """djongo forgets the filter when there is no WHERE."""
        self.kwargs.setdefault("filter", {})
        super().execute()


class SelectQuery(query.SelectQuery):  # type: ignore[misc]
    def _get_cursor(self) -> Any:
        """By default a batch is 16 MB, and takes several times that once it is decoded."""
        return super()._get_cursor().batch_size(500)


def _by_name(position: Any, compiler: Any, connection: Any) -> Any:
    """Django writes `ORDER BY 1`, and djongo needs the column's name."""
    return compiler.compile(position.source)


def install() -> None:
    for module in (converters, query, sql_tokens):
        module.sqlparse = parsing.parse
    query.SelectQuery, query.UpdateQuery = SelectQuery, UpdateQuery
    # djongo prints a notice for each SQL constraint that MongoDB has no use for, such as NOT NULL.
    query.print_warn = lambda *args, **kwargs: None
    PositionRef.as_djongo = _by_name  # type: ignore[attr-defined]
