"""Django's WHERE and HAVING clauses as MongoDB filters.

djongo's own reading of them can be wrong without an error, as with NOT, nulls and patterns.
"""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db import NotSupportedError, models
from django.db.models.expressions import Col
from django.db.models.lookups import Lookup
from django.db.models.sql import Query
from django.db.models.sql.where import AND, OR, NothingNode, WhereNode

from common.mongo import Document, NestedField

_NOTHING: Document = {"_id": {"$in": []}}
_MOST_KEY_ORDERS = 1000
_COMPARISONS = {"exact": "$eq", "gt": "$gt", "gte": "$gte", "lt": "$lt", "lte": "$lte"}
# Each also has a form that ignores case, with an `i` in front.
_PATTERNS = {"exact": r"\A{}\z", "contains": "{}", "startswith": r"\A{}", "endswith": r"{}\z"}
_DATE_PARTS = {
    "year": "$year",
    "iso_year": "$isoWeekYear",
    "month": "$month",
    "week": "$isoWeek",
    "day": "$dayOfMonth",
    "week_day": "$dayOfWeek",
    "iso_week_day": "$isoDayOfWeek",
    "hour": "$hour",
    "minute": "$minute",
    "second": "$second",
}


@dataclass(frozen=True)
class Filter:
    """Passes through djongo as the one parameter of a clause."""

    document: Document

    def to_mongo(self) -> Document:
        return self.document


def unsupported(what: object) -> NotSupportedError:
    name = what if isinstance(what, str) else type(what).__name__
    return NotSupportedError(f"The MongoDB backend doesn't support {name}. See docs/queries.md.")


def rows(subquery: Query, connection: Any) -> Iterable[Any]:
    """Run a subquery by itself. The values are as MongoDB holds them."""
    query = subquery.clone()
    query.subquery = False
    chunks: Any = query.get_compiler(connection=connection).execute_sql(chunked_fetch=True)
    return itertools.chain.from_iterable(chunks)


def translate(node: Any, compiler: Any) -> Document:
    match node:
        case WhereNode(children=[]):
            return {}
        case WhereNode() if node.connector in (AND, OR):
            parts = [translate(child, compiler) for child in node.children]
            joined = parts[0] if len(parts) == 1 else {f"${node.connector.lower()}": parts}
            return {"$nor": [joined]} if node.negated else joined
        case WhereNode():
            raise unsupported(node.connector)
        case NothingNode():
            return _NOTHING
        case Lookup():
            try:
                return _lookup(node, compiler)
            except EmptyResultSet:
                return _NOTHING
            except FullResultSet:
                return {}
    raise unsupported(node)


def _lookup(lookup: Any, compiler: Any) -> Document:
    if isinstance(lookup.lhs, models.Transform):
        return _date_part(lookup, compiler)
    name, field, path = lookup.lookup_name, lookup.lhs.output_field, compiler.path(lookup.lhs)
    if hasattr(lookup, "as_filter"):
        return dict(lookup.as_filter(path))
    if name == "isnull" and isinstance(lookup.rhs, bool):
        return {path: {"$eq" if lookup.rhs else "$ne": None}}
    if name in (*_COMPARISONS, "in", "range"):
        if not isinstance(field, NestedField):
            return {path: dict(_bounds(lookup, compiler))}
        if name in ("exact", "in"):
            wanted = [v for w in _values(lookup, compiler) for v in _key_orders(w)]
            return {path: {"$in": wanted + [None] * (field.get_default() in wanted)}}
    if isinstance(field, models.CharField | models.TextField) and isinstance(lookup.rhs, str | int):
        kind, options = name.removeprefix("i"), "i" if name.startswith("i") else ""
        if kind == "regex":
            return {path: {"$regex": lookup.rhs, "$options": options}}
        if kind in _PATTERNS:
            term = compiler.connection.ops.prep_for_like_query(lookup.rhs)
            return {path: {"$regex": _PATTERNS[kind].format(term), "$options": options}}
    raise unsupported(f"this `{name}` on {type(field).__name__}")


def _key_orders(value: Any) -> list[Any]:
    """The value with its dicts' keys in every order, since MongoDB's equality depends on that."""
    orders: Iterable[Any] = [value]
    if isinstance(value, list):
        orders = map(list, itertools.product(*map(_key_orders, value)))
    elif isinstance(value, dict):
        orders = (
            dict(pairs)
            for values in itertools.product(*map(_key_orders, value.values()))
            for pairs in itertools.permutations(zip(value, values, strict=True))
        )
    if len(found := list(itertools.islice(orders, _MOST_KEY_ORDERS + 1))) > _MOST_KEY_ORDERS:
        raise unsupported("equality with so large a dict")
    return found


def _date_part(lookup: Any, compiler: Any) -> Document:
    part, column = lookup.lhs, lookup.lhs.lhs
    if getattr(part, "lookup_name", None) not in ("date", *_DATE_PARTS) or not isinstance(
        column, Col
    ):
        raise unsupported(part)
    path = compiler.path(column)
    date = {"date": f"${path}", "timezone": part.get_tzname().removeprefix("UTC") or "UTC"}
    if part.lookup_name == "date":
        value: Document = {"$toDate": {"$dateToString": date | {"format": "%Y-%m-%d"}}}
    else:
        value = {_DATE_PARTS[part.lookup_name]: date}
    tests = [{op: [value, {"$literal": bound}]} for op, bound in _bounds(lookup, compiler)]
    return {path: {"$ne": None}, "$expr": {"$and": tests}}


def _bounds(lookup: Any, compiler: Any) -> list[tuple[str, Any]]:
    """A comparison's operators, each with its value."""
    name = lookup.lookup_name
    if name not in (*_COMPARISONS, "in", "range"):
        raise unsupported(f"`{name}` here")
    values = _values(lookup, compiler)
    if name == "in":
        return [("$in", [value for value in values if _can_match(value)])]
    if not values or None in values:  # As in SQL, nothing compares with null.
        raise EmptyResultSet
    operators = ["$gte", "$lte"] if name == "range" else [_COMPARISONS[name]]
    return list(zip(operators, values, strict=True))


def _can_match(value: Any) -> bool:
    """As in SQL, null matches nothing. Nor does an integer that is too large to be stored."""
    return -(2**63) <= value < 2**63 if isinstance(value, int) else value is not None


def _values(lookup: Any, compiler: Any) -> list[Any]:
    """The right-hand side, as it is stored. A subquery is run now."""
    rhs = lookup.rhs.query if isinstance(lookup.rhs, models.Subquery) else lookup.rhs
    if isinstance(rhs, models.Value):
        return [lookup.lhs.output_field.get_db_prep_value(rhs.value, compiler.connection)]
    if isinstance(rhs, Query) and not isinstance(lookup.rhs, models.Exists):
        return [row[0] for row in rows(rhs, compiler.connection)]
    sql, params = lookup.process_rhs(compiler, compiler.connection)
    if re.sub(r"%s|[(), ]", "", "".join(sql)):
        raise unsupported("comparing with a column or an expression")
    return list(params)
