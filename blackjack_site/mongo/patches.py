"""Changes to parts of djongo that a backend can't reach by subclassing."""

import re
from collections.abc import Iterator
from typing import Any

from djongo.sql2mongo import converters, operators, query, sql_tokens

from blackjack_site.mongo import parsing
from blackjack_site.mongo.filters import Filter
from common.mongo import Document


class _InsertQuery(query.InsertQuery):  # type: ignore[misc]
    def execute(self) -> None:
        """Rows that bring their own ids, as a dump's do, must not share one with a later row."""
        if "id" not in self._cols:
            super().execute()
            return
        rows = [dict(zip(self._cols, values, strict=True)) for values in self._values]
        self.db["__schema__"].update_one(
            {"name": self.left_table, "auto.field_names": "id"},
            {"$max": {"auto.seq": max(row["id"] for row in rows)}},
        )
        self.db[self.left_table].insert_many(rows)
        self._result_ref.last_row_id = rows[-1]["id"]


class UpdateQuery(query.UpdateQuery):  # type: ignore[misc]
    def execute(self) -> None:
        """djongo forgets the filter when there is no WHERE."""
        self.kwargs.setdefault("filter", {})
        super().execute()


class SelectQuery(query.SelectQuery):  # type: ignore[misc]
    def _get_cursor(self) -> Any:
        """By default a batch is 16 MB, and takes several times that once it is decoded."""
        return super()._get_cursor().batch_size(500)

    def _make_pipeline(self) -> list[Document]:
        return [
            fixed
            for stage in super()._make_pipeline()
            for fixed in (_group_as_sql_does(stage["$group"]) if "$group" in stage else [stage])
        ]


def _group_as_sql_does(group: Document) -> Iterator[Document]:
    """A missing field groups with null, and a sum of no numbers is null."""
    sums = {
        name: total["$sum"]
        for name, total in group.items()
        if name != "_id" and isinstance(total.get("$sum"), str)
    }
    largest = {f"{name} max": {"$max": column} for name, column in sums.items()}
    yield {"$group": group | largest | {"_id": _null_if_missing(group["_id"])}}
    for name in sums:
        yield {"$set": {name: {"$cond": [{"$isNumber": f"${name} max"}, f"${name}", None]}}}


def _null_if_missing(key: Any) -> Any:
    if isinstance(key, dict):
        return {name: _null_if_missing(part) for name, part in key.items()}
    return {"$ifNull": [key, None]}


def _where(statement: Any, query: Any, params: Any) -> Any:
    """The compiler's own filter. Only SQL that was written by hand is left to djongo."""
    only = re.fullmatch(r"(?:WHERE|HAVING) %\((\d+)\)s\s*", str(statement))
    if only and isinstance(given := params[int(only[1])], Filter):
        return given
    return operators.WhereOp(statement=statement, query=query, params=params)


def install() -> None:
    for module in (converters, query, sql_tokens):
        module.sqlparse = parsing.parse
    converters.WhereOp = _where
    query.InsertQuery, query.SelectQuery, query.UpdateQuery = _InsertQuery, SelectQuery, UpdateQuery
    # djongo prints a notice for each SQL constraint that MongoDB has no use for, such as NOT NULL.
    query.print_warn = lambda *args, **kwargs: None
